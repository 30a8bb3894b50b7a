// #/matches: the ways into a match, and the player's own matches.

/** @import { Submit } from "../common/forms.js" */

import { ensurePlayer, get, post } from "../api.js";
import { field, form, input } from "../common/forms.js";
import { inviteCode } from "../common/invite-code.js";
import { everyItem, paged } from "../common/lists.js";
import { h, link } from "../dom.js";
import { sentences, t } from "../language.js";
import { page, panel } from "../layout.js";
import { matchOptions } from "../modes.js";
import { tile } from "../play/tile.js";
import { session } from "../session.js";
import { task } from "../task.js";
import { joinMatch } from "./invitation.js";
import { matchRow, soonestFirst } from "./match-list.js";
import { botChoices } from "./players.js";
import { chosenSettings, settingsFields, startAgainstBot } from "./setup.js";

export async function matchesPage() {
  const none = { results: [], next: null };
  const [unfinished, past] = await Promise.all([
    session ? get("/me/matches?status=open,playing&limit=50") : none,
    session ? get("/me/matches?status=finished,cancelled&limit=10") : none,
  ]);
  const current = soonestFirst(await everyItem(unfinished));
  const list = h("ul.rows");
  const more = await paged("matches", list, past, matchRow);
  const pasted = input("invite_code", { autocomplete: "off", autocapitalize: "none" });
  return page(
    t("Live matches"),
    t("One deal, and the stock turns for everyone at once"),
    current.length > 0 && panel(t("Now and next"), h("ul.rows", current.map(matchRow))),
    h("div.tiles", botTile(), quickTile()),
    h(
      "div.tiles",
      panel(
        t("Play with friends"),
        h(
          "p.quiet",
          t("You get a link to send. Up to {n} can play, guests too.", {
            n: matchOptions().max_players,
          }),
        ),
        form(settingsFields(), t("Make the match"), create),
      ),
      panel(
        t("Join a match"),
        form(field(t("Invite link or code"), pasted), t("Join"), ({ invite_code: text }) =>
          joinMatch(inviteCode(text) || text),
        ),
      ),
    ),
    past.results.length > 0 && panel(t("Past matches"), list, more),
  );
}

/** @param {Api.Match} match */
function goTo({ id }) {
  location.hash = `#/matches/${id}`;
}

/** @type {Submit} */
async function create(values) {
  await ensurePlayer();
  goTo(await post("/matches", chosenSettings(values)));
}

function botTile() {
  const buttons = botChoices().map(({ bot, name, style }) => {
    const control = task(name, async () => goTo(await startAgainstBot(bot)), "primary");
    control.title = style;
    return control;
  });
  return tile(
    "flag",
    t("Play a bot"),
    t("One hole, right now. A bot sees only what you see."),
    ...buttons,
  );
}

function quickTile() {
  const guest = session?.player.guest ?? true;
  const text = t("Three rated holes against someone of your own strength.");
  return tile(
    "cup",
    t("Quick match"),
    sentences(text, guest && t("It needs a name and a password.")),
    guest
      ? link(t("Choose a name"), "#/account?then=matches", "primary")
      : task(t("Find a rival"), async () => goTo(await post("/matches/quick")), "primary"),
    link(t("Ratings"), "#/boards/match"),
  );
}
