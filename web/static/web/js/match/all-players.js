// Everyone in a big match, whose snapshot has only the leaders.

import { get } from "../api.js";
import { button, h } from "../dom.js";
import { dialog } from "../messages.js";
import { everyItem } from "../shared/lists.js";
import { scrollable } from "../shared/sheets.js";
import { task } from "../task.js";
import { count } from "../words.js";

/**
 * @param {Api.Match} match
 * @param {(seats: Api.MatchPlayer[]) => HTMLElement} draw
 */
export const allPlayersButton = ({ id }, draw) =>
  task("All players", async () => {
    const seats = await everyItem(await get(`/matches/${id}/players?limit=100`));
    const list = h("div.all-players", scrollable("All players", draw(seats)));
    dialog(count(seats.length, "player"), list, (close) => button("Close", () => close()));
  });
