import { notify } from "./messages.js";
import { loadModes } from "./modes.js";
import { redirect, showPage } from "./router.js";
import { sendLeftovers } from "./table/outbox.js";

// What cannot be sent now is kept, and the table says so itself.
const catchUp = () => loadModes().then(sendLeftovers).catch(console.debug);

addEventListener("hashchange", showPage);
addEventListener("online", catchUp);
addEventListener("sessionend", ({ detail: { player, revoked } }) => {
  if (revoked && !player.guest) {
    notify("You have been signed out. Sign in to carry on where you were.");
    redirect("#/account");
  } else {
    showPage();
  }
});

// Without a touch listener, Safari on iOS shows no :active state.
addEventListener("touchstart", () => {}, { passive: true });

showPage().then(catchUp);
