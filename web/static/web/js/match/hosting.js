// What the host, or an organiser of the club, can do to an open match.

/** @import { Submit } from "../common/forms.js" */
/** @import { Connection } from "./page.js" */

import { getIfPossible, post, request } from "../api.js";
import { organises } from "../clubs/roles.js";
import { form } from "../common/forms.js";
import { h, sprite } from "../dom.js";
import { t } from "../language.js";
import { actions, panel } from "../layout.js";
import { confirmed, notify } from "../messages.js";
import { session } from "../session.js";
import { task } from "../task.js";
import { moment } from "../words.js";
import { unlessGone } from "./leaving.js";
import { botChoices, nameOf } from "./players.js";
import { localTime, nameField, startField } from "./setup.js";

/** @param {Api.Match} match */
export async function organisesItsClub(match) {
  const club = match.club && (await getIfPossible(`/clubs/${match.club.id}`));
  return Boolean(club && session && organises(club, session.player));
}

/** @type {(match: Api.Match, connection: Connection) => HTMLElement} */
export function startButton({ id, starts_at }, { take }) {
  const start = async () => take(await post(`/matches/${id}/start`));
  if (!starts_at) return task(t("Start the match"), start, "primary");
  const warning = t("It is booked for {time}. Nobody can join once it has started.", {
    time: moment(starts_at),
  });
  return task(t("Start now"), async () => {
    if (await confirmed(t("Start before the tee time?"), warning, t("Start now"))) await start();
  });
}

/** @type {(match: Api.Match, seat: Api.MatchPlayer, connection: Connection) => HTMLElement} */
export function removeButton({ id }, seat, { refresh }) {
  async function remove() {
    const { bot, player } = seat;
    const question = t("Remove {name}?", { name: `\u2068${nameOf(seat)}\u2069` });
    if (bot) await request("DELETE", `/matches/${id}/bots/${bot}`).catch(unlessGone);
    else if (await confirmed(question, t("They cannot join this match again."), t("Remove"))) {
      await request("DELETE", `/matches/${id}/players/${player?.id}`).catch(unlessGone);
    } else return;
    // The list of all players is as it was fetched, and may be open.
    control.closest("dialog li")?.remove();
    await refresh();
  }
  const control = task(sprite("close"), remove, "wordless");
  control.ariaLabel = t("Remove {name}", { name: nameOf(seat) });
  return control;
}

/** @type {(match: Api.Match, connection: Connection) => HTMLElement} */
export function hostsPanel(match, connection) {
  const { id, name, starts_at } = match;
  const bots = botChoices().map(({ bot, name: label }) => {
    const add = async () => connection.take(await post(`/matches/${id}/bots`, { bot }));
    return Object.assign(task(label, add), { ariaLabel: t("Add {level} bot", { level: label }) });
  });

  /** @type {Submit} */
  async function save(values) {
    const moved = starts_at && values.starts_at !== localTime(starts_at);
    const start = moved ? new Date(values.starts_at).toISOString() : undefined;
    const changes = { name: values.name, starts_at: start };
    connection.take(await request("PATCH", `/matches/${id}`, changes));
    notify(t("The match is changed."));
  }

  async function cancel() {
    const warning = t("It is called off for everyone, and that cannot be undone.");
    if (!(await confirmed(t("Cancel the match?"), warning, t("Call it off")))) return;
    await request("DELETE", `/matches/${id}`);
    await connection.refresh();
  }

  return panel(
    null,
    h("div.add-bots", h("p.quiet", t("Add a bot")), actions(bots)),
    h(
      "details",
      h("summary", starts_at ? t("Rename, move or cancel") : t("Rename or cancel")),
      form([nameField(name), starts_at && startField(starts_at)], t("Save"), save, {
        kind: "plain",
        beside: task(t("Cancel the match"), cancel, "danger"),
      }),
    ),
  );
}
