// A player's public page.

/** @import { Visit } from "../router.js" */

import { ensurePlayer, get, post } from "../api.js";
import { titlesPanel } from "../boards/honours.js";
import { formatDate } from "../boards/periods.js";
import { field, form, option } from "../common/forms.js";
import { fill, h } from "../dom.js";
import { t } from "../language.js";
import { page, panel } from "../layout.js";
import { session } from "../session.js";
import { badgesPanel } from "./badges.js";
import { attemptsTable, streakPanel } from "./figures.js";
import { ratingPanel } from "./rating.js";

/** @param {Visit} visit */
export async function playerPage({ params: [id] }) {
  const { player, joined_at, streak, modes, badges, honours, rating } = await get(`/players/${id}`);
  const attempts = attemptsTable(modes);
  return page(
    h("bdi", player.username),
    t("Playing since {month}", {
      month: formatDate(joined_at, { month: "long", year: "numeric" }),
    }),
    streakPanel({ streak, modes }),
    badgesPanel(badges),
    ratingPanel(rating),
    titlesPanel(honours),
    attempts && panel(null, attempts),
    player.id !== session?.player.id && reportPanel(player),
  );
}

/** @param {Api.PlayerName} player */
function reportPanel({ id }) {
  const thanks = h("p", { role: "status" });
  /** @type {import("../common/forms.js").Submit} */
  async function send({ reason, note }) {
    await ensurePlayer();
    await post(`/players/${id}/reports`, { reason, ...(note && { note }) });
    fill(thanks, t("Thank you. The moderators have your report."));
  }
  const reasons = [
    ["name", t("Their name is offensive or misleading")],
    ["cheating", t("I think that they cheat")],
  ].map(([value, label]) =>
    option({ type: "radio", name: "reason", value, required: true }, label),
  );
  const fields = [
    h("fieldset", h("legend", t("What is wrong?")), reasons),
    field(t("Note (optional)"), h("textarea", { name: "note", rows: 3, maxlength: 500 })),
  ];
  return panel(
    null,
    h("details", h("summary", t("Report")), form(fields, t("Send report"), send), thanks),
  );
}
