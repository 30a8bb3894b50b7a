// A player's match rating, and how it got there.

import { folded } from "../common/lists.js";
import { h } from "../dom.js";
import { number, t } from "../language.js";
import { figures, panel } from "../layout.js";
import { matchOptions } from "../modes.js";
import { moment } from "../words.js";
import { lineChart } from "./line-chart.js";

/** @param {Api.Rating | null} rating */
export function ratingPanel(rating) {
  if (!rating) return null;
  const { value, provisional, rank, played, history } = rating;
  return panel(
    t("Match rating"),
    figures([
      [provisional ? t("Provisional") : t("Rating"), number(value)],
      [t("Rank"), number(rank)],
      [t("Rated matches"), number(played)],
    ]),
    provisional &&
      h("p.quiet", t("A new rating is provisional, and moves quickly until it settles.")),
    history.length > 1 &&
      folded(
        t("How it has moved"),
        lineChart({
          labels: history.map(({ at }) => moment(at)),
          lines: [{ name: t("Rating"), values: history.map((point) => point.rating) }],
        }),
      ),
    h("p", h("a", { href: `#/boards/${matchOptions().mode}` }, t("All ratings"))),
  );
}
