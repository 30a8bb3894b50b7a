// The player's handicap, and its trend.

import { h } from "../dom.js";
import { figures, panel } from "../layout.js";
import { folded } from "../shared/lists.js";
import { number } from "../words.js";
import { lineChart } from "./line-chart.js";

const MEANING =
  "The strokes that your choices gave away, on average, in your last 20 Medal and match holes. " +
  "Luck is left out, and lower is better.";

/** @param {Api.Handicap} handicap */
export const handicapPanel = ({ value, holes, trend }) =>
  panel(
    "Handicap",
    value === null
      ? h("p", "Play a Medal or a live match to get one.")
      : figures([
          ["Handicap", number(value)],
          ["Holes counted", holes],
        ]),
    h("p.quiet", MEANING),
    trend.length > 1 &&
      folded(
        "How it has moved",
        lineChart({
          labels: trend.map((_, index) => `Hole ${index + 1}`),
          lines: [{ name: "Handicap", values: trend }],
          lowerIsBetter: true,
        }),
      ),
  );
