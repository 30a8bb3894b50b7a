// The lessons, in order.

import { h } from "../dom.js";
import { THEMES } from "./themes.js";

/** @type {Record<string, string>} The title of each, by the name in its address. */
export const LESSONS = {
  rules: "The rules",
  ...Object.fromEntries(Object.entries(THEMES).map(([theme, { name }]) => [theme, name])),
};

export const lessonList = () =>
  h(
    "ol.rows",
    Object.entries(LESSONS).map(([name, title]) =>
      h("li", h("a", { href: `#/lessons/${name}` }, title)),
    ),
  );
