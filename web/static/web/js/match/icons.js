// The icons that only a match uses, which are kept out of the first load's sprite sheet.

import { svg } from "../dom.js";

const STROKES = {
  ready: "m4 13 5 5L20 7",
  thinking: "M5 12h.1M12 12h.1M19 12h.1",
  away: "M20 14A8.5 8.5 0 1 1 10 4a7 7 0 0 0 10 10z",
  finished: "M8 20V3l11 4.5L8 12",
  left: "m6 6 12 12M18 6 6 18",
};

/** @param {keyof STROKES} name */
export const icon = (name) =>
  svg(
    "svg.icon",
    { viewBox: "0 0 24 24", "aria-hidden": "true" },
    svg("path", { d: STROKES[name] }),
  );
