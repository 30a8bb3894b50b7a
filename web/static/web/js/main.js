import { get } from "./api.js";
import { showSessionState } from "./guest.js";
import { restoreSession } from "./kept-session.js";
import { t } from "./language.js";
import { adoptLanguage } from "./language-choice.js";
import { watchForMatchStarts } from "./match-starts.js";
import { notify } from "./messages.js";
import { loadModes } from "./modes.js";
import { installServiceWorker } from "./offline.js";
import { guardAgainstSecondPresses } from "./presses.js";
import { redirect, showPage, startRouter } from "./router.js";
import { ROUTES } from "./routes.js";
import { ownKey, rememberPlayer, session } from "./session.js";
import { applyLook } from "./settings.js";
import { showSiteSettings } from "./site.js";
import { read } from "./storage.js";
import { sendLeftovers } from "./table/outbox.js";

// What cannot be sent now is kept, and the table says so itself.
const catchUp = () => loadModes().then(sendLeftovers).then(refreshPlayer).catch(console.debug);

/** The player may have changed their name on another device. */
async function refreshPlayer() {
  const me = session && (await get("/me"));
  if (me) {
    rememberPlayer(me);
    await adoptLanguage(me);
  }
  if (session && read(ownKey("reminder"))) {
    import("./reminders/device.js").then((device) => device.keepUpToDate()).catch(console.debug);
  }
}

addEventListener("online", catchUp);
addEventListener("sessionchange", showSessionState);
addEventListener("sessionend", ({ detail: { player, revoked } }) => {
  if (revoked && !player.guest) {
    notify(t("You have been signed out. Sign in to carry on where you were."));
    redirect("#/sign-in");
  } else {
    if (revoked) notify(t("The server no longer knows your guest account, so you start afresh."));
    showPage();
  }
});

// Without a touch listener, Safari on iOS shows no :active state.
addEventListener("touchstart", () => {}, { passive: true });

// A link that was sent in a chat names its page in the path: see web/urls.py.
if (location.pathname !== "/") {
  history.replaceState(null, "", `/${location.hash || `#${location.pathname}`}`);
}

applyLook();
guardAgainstSecondPresses();
showSessionState();
showSiteSettings();
watchForMatchStarts();
restoreSession()
  .then(() => startRouter(ROUTES))
  .then(catchUp)
  .then(installServiceWorker)
  .catch(console.debug);
