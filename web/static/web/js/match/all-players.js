// Everyone in a big match, whose snapshot has only the leaders.

import { get } from "../api.js";
import { everyItem } from "../common/lists.js";
import { scrollable } from "../common/sheets.js";
import { button, h } from "../dom.js";
import { t } from "../language.js";
import { dialog } from "../messages.js";
import { task } from "../task.js";
import { counted } from "../words.js";

/**
 * @param {Api.Match} match
 * @param {(seats: Api.MatchPlayer[]) => HTMLElement} draw
 */
export const allPlayersButton = ({ id }, draw) =>
  task(t("All players"), async () => {
    const seats = await everyItem(await get(`/matches/${id}/players?limit=100`));
    const list = h("div.all-players", scrollable(t("All players"), draw(seats)));
    dialog(counted.players(seats.length), list, (close) => button(t("Close"), () => close()));
  });
