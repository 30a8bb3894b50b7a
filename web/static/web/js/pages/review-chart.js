// The best score still attainable after each move of a line.

import { fill, h, setVars, svg } from "../dom.js";
import { count, number } from "../words.js";

/**
 * Better is higher, so the line steps down at each move that cost something.
 * @param {import("../dom.js").Child} title
 * @param {number[]} attainable
 * @param {number | null} lostAt The index of the move that gave up the clear.
 * @param {(step: number) => void} seek
 */
export function reviewChart(title, attainable, lostAt, seek) {
  const last = attainable.length - 1;
  const [best, worst] = [attainable[0], attainable[last]];
  /** @param {number} step */
  const x = (step) => (100 * step) / last;
  /** @param {number} strokes */
  const y = (strokes) => (85 * (strokes - best)) / Math.max(worst - best, 1);
  /** @param {number} step */
  const at = (step) => ({ x: x(step), y: y(attainable[step]) });
  const line = `M0 0${attainable.map((strokes, step) => `H${x(step)}V${y(strokes)}`).join("")}`;

  const ball = h("span.ball");
  const reading = h("b");
  const plot = h(
    "div.review-plot",
    {
      role: "img",
      "aria-label": `The best attainable score goes from ${number(best)} to ${number(worst)}.`,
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
    lostAt !== null && h("span.slip", { vars: at(lostAt + 1) }, "×"),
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
      fill(reading, count(attainable[step], "stroke"));
    },
  };
}
