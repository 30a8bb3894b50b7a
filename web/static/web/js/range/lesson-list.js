// The lessons, in order.

import { h } from "../dom.js";
import { t } from "../language.js";
import { THEMES } from "./themes.js";

/** @type {Record<string, string>} The title of each, by the name in its address. */
export const LESSONS = {
  rules: t("The rules"),
  ...Object.fromEntries(Object.entries(THEMES).map(([theme, { name }]) => [theme, name])),
};

export const lessonList = () =>
  h(
    "ol.rows",
    Object.entries(LESSONS).map(([name, title]) =>
      h("li", h("a", { href: `#/lessons/${name}` }, title)),
    ),
  );
