// A figure over time, as a line chart with the same values in a table under it.

import { columnHeading, figureCell, nameHeading, rowHeading } from "../common/sheets.js";
import { h, svg } from "../dom.js";
import { number, t } from "../language.js";

/**
 * @typedef {object} Chart
 * @property {string[]} labels What each point is called, oldest first.
 * @property {{name: string, values: (number | null)[]}[]} lines The main line, then one to compare.
 * @property {{name: string, value: number}} [level] A fixed value to compare with, such as par.
 * @property {boolean} [lowerIsBetter] Turns the axis over, so that better is always higher.
 */

/** @param {Chart} chart */
export function lineChart({ labels, lines, level, lowerIsBetter = false }) {
  const all = [...lines.flatMap(({ values }) => values), level?.value ?? null].filter(
    (value) => value !== null,
  );
  const low = Math.floor(Math.min(...all));
  const high = Math.max(Math.ceil(Math.max(...all)), low + 1);
  /** @param {number} index */
  const x = (index) => (labels.length > 1 ? (100 * index) / (labels.length - 1) : 50);
  /** @param {number} value */
  const y = (value) => (100 * (lowerIsBetter ? value - low : high - value)) / (high - low);

  const paths = lines.map(({ values }, index) => {
    const points = values.flatMap((value, i) => (value === null ? [] : `${x(i)} ${y(value)}`));
    if (!points.length) return null;
    return index
      ? svg("path.compared", { d: `M${points.join("L")}h0` })
      : [
          svg("path.main", { d: `M${points.join("L")}` }),
          svg("path.dots", { d: points.map((point) => `M${point}h0`).join("") }),
        ];
  });
  const plot = h(
    "div.plot",
    { role: "img", "aria-label": summaryOf(labels, lines[0]) },
    svg(
      "svg",
      { viewBox: "0 0 100 100", preserveAspectRatio: "none", "aria-hidden": "true" },
      level && svg("path.level", { d: `M0 ${y(level.value)}H100` }),
      paths.reverse(),
    ),
    [low, high].map((value) => h("span", { vars: { y: y(value) } }, number(value))),
  );
  return h(
    "div.line-chart",
    plot,
    h(
      "p.ends",
      { "aria-hidden": "true" },
      h("span", labels[0]),
      labels.length > 1 && h("span", labels.at(-1)),
    ),
    h(
      "p.legend",
      { "aria-hidden": "true" },
      lines.map(({ name }, index) => h(index ? "span.compared" : "span.main", name)),
      level && h("span.level", level.name),
    ),
    h("details", h("summary", t("Show as a table")), tableOf(labels, lines)),
  );
}

/** @type {(labels: string[], line: Chart["lines"][0]) => string} */
function summaryOf(labels, { name, values }) {
  const known = values.filter((value) => value !== null);
  return t(
    "{name}, from {start} to {end}: {first} at first, {last} at last, " +
      "and always between {low} and {high}.",
    {
      name,
      start: labels[0],
      end: labels[labels.length - 1],
      first: known[0],
      last: known[known.length - 1],
      low: Math.min(...known),
      high: Math.max(...known),
    },
  );
}

/** @type {(labels: string[], lines: Chart["lines"]) => HTMLElement} */
function tableOf(labels, lines) {
  const headings = lines.map(({ name }) => columnHeading(name));
  const rows = labels.map((label, i) =>
    h(
      "tr",
      rowHeading(label),
      lines.map(({ values }) => figureCell(values[i])),
    ),
  );
  return h(
    "table.sheet",
    h("thead", h("tr", nameHeading(t("When")), headings)),
    h("tbody", rows.reverse()),
  );
}
