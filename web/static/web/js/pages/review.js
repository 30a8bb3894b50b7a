// The review: the best score still attainable after each move, as a chart and in words.

import { fill, h, setVars, svg } from "../dom.js";
import { count, number } from "../words.js";

/** Better is higher, so the line steps down at each move that cost something. */
export function reviewChart({ attainable, lost_at: lostAt }, seek) {
  const last = attainable.length - 1;
  const [best, worst] = [attainable[0], attainable[last]];
  const x = (step) => (100 * step) / last;
  const y = (strokes) => (85 * (strokes - best)) / Math.max(worst - best, 1);
  const at = (step) => ({ x: x(step), y: y(attainable[step]) });
  const line = `M0 0${attainable.map((strokes, step) => `H${x(step)}V${y(strokes)}`).join("")}`;

  const ball = h("span.ball");
  const reading = h("b");
  const plot = h(
    "div.review-plot",
    {
      role: "img",
      "aria-label": `The best attainable score goes from ${number(best)} to ${number(worst)}.`,
      onclick: ({ clientX }) => {
        const { left, width } = plot.getBoundingClientRect();
        seek(Math.round(((clientX - left) / width) * last));
      },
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
  return {
    element: h("div.review", h("p.review-title", "Best score still attainable", reading), plot),
    point(step) {
      setVars(ball, at(step));
      fill(reading, count(attainable[step], "stroke"));
    },
  };
}

export function verdict({ best_strokes: best, attainable, lost_at: lostAt }) {
  const dropped = attainable.at(-1) - best;
  const target = `The best possible was ${count(best, "stroke")}.`;
  if (dropped === 0) return "Nobody could have done better: this line matches the solver’s score.";
  if (lostAt !== null) return `The clear was on until move ${lostAt + 1}, marked ×. ${target}`;
  if (best > 0) return `This deal could not be cleared, by anyone. ${target}`;
  return `A clear, ${count(dropped, "stroke")} short of perfect. ${target}`;
}

export const CONSOLATION =
  "The solver sees the whole stock, and the player did not. A move that cost strokes here may " +
  "well have been the right choice on the cards in sight.";
