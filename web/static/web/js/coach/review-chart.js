// A score after each move of a line: the best still attainable, or the one to expect.

import { fill, h, setVars, svg } from "../dom.js";
import { number, t } from "../language.js";
import { counted } from "../words.js";

/**
 * Better is higher, so the line steps down at each move that cost something.
 * @param {import("../dom.js").Child} title
 * @param {number[]} scores
 * @param {number[]} marked The indexes of the moves to mark with a cross.
 * @param {(step: number) => void} seek
 */
export function reviewChart(title, scores, marked, seek) {
  const last = scores.length - 1;
  const [best, worst] = [Math.min(...scores), Math.max(...scores)];
  /** @param {number} step */
  const x = (step) => (100 * step) / last;
  /** @param {number} strokes */
  const y = (strokes) => (85 * (strokes - best)) / Math.max(worst - best, 1);
  /** @param {number} step */
  const at = (step) => ({ x: x(step), y: y(scores[step]) });
  const steps = scores.map((strokes, step) => `H${x(step)}V${y(strokes)}`);
  const line = `M0 ${y(scores[0])}${steps.join("")}`;

  const ball = h("span.ball");
  const reading = h("b");
  const plot = h(
    "div.review-plot",
    {
      role: "img",
      "aria-label": t("The score goes from {first} to {last}.", {
        first: scores[0],
        last: scores[last],
      }),
    },
    svg(
      "svg",
      { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
      svg("path.ground", { d: `${line}V100H0z` }),
      svg("path.attainable", { d: line }),
    ),
    [...new Set([best, worst])].map((each) =>
      h("span.level", { vars: { y: y(each) } }, number(each)),
    ),
    marked.map((index) => h("span.slip", { vars: at(index + 1) }, "×")),
    ball,
  );
  plot.addEventListener("click", ({ clientX }) => {
    const { left, width } = plot.getBoundingClientRect();
    seek(Math.round(((clientX - left) / width) * last));
  });
  return {
    element: h("div.review", h("p.review-title", title, reading), plot),
    /** @param {number} step */
    point(step) {
      setVars(ball, at(step));
      fill(reading, counted.strokes(scores[step]));
    },
  };
}
