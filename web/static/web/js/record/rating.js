// A player's match rating, and how it got there.

import { h } from "../dom.js";
import { figures, panel } from "../layout.js";
import { matchOptions } from "../modes.js";
import { folded } from "../shared/lists.js";
import { moment, number } from "../words.js";
import { lineChart } from "./line-chart.js";

/** @param {Api.Rating | null} rating */
export function ratingPanel(rating) {
  if (!rating) return null;
  const { value, provisional, rank, played, history } = rating;
  return panel(
    "Match rating",
    figures([
      [provisional ? "Provisional" : "Rating", number(value)],
      ["Rank", number(rank)],
      ["Rated matches", number(played)],
    ]),
    provisional && h("p.quiet", "A new rating is provisional, and moves quickly until it settles."),
    history.length > 1 &&
      folded(
        "How it has moved",
        lineChart({
          labels: history.map(({ at }) => moment(at)),
          lines: [{ name: "Rating", values: history.map((point) => point.rating) }],
        }),
      ),
    h("p", h("a", { href: `#/boards/${matchOptions().mode}` }, "All ratings")),
  );
}
