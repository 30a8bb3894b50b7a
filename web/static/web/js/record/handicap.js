// The player's handicap, and its trend.

import { folded } from "../common/lists.js";
import { h } from "../dom.js";
import { number, t } from "../language.js";
import { figures, panel } from "../layout.js";
import { lineChart } from "./line-chart.js";

const MEANING = t(
  "The strokes that your choices gave away, on average, in your last 20 Medal and match holes. " +
    "Luck is left out, and lower is better.",
);

/** @param {Api.Handicap} handicap */
export const handicapPanel = ({ value, holes, trend }) =>
  panel(
    t("Handicap"),
    value === null
      ? h("p", t("Play a Medal or a live match to get one."))
      : figures([
          [t("Handicap"), number(value)],
          [t("Holes counted"), holes],
        ]),
    h("p.quiet", MEANING),
    trend.length > 1 &&
      folded(
        t("How it has moved"),
        lineChart({
          labels: trend.map((_, index) => t("Hole {hole}", { hole: index + 1 })),
          lines: [{ name: t("Handicap"), values: trend }],
          lowerIsBetter: true,
        }),
      ),
  );
