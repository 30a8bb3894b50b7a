// The badges for playing on many days of a month.

import { formatDate } from "../boards/periods.js";
import { h, sprite } from "../dom.js";
import { t } from "../language.js";
import { panel } from "../layout.js";

/** @type {Record<string, string>} */
const LEVELS = { bronze: t("Bronze"), silver: t("Silver"), gold: t("Gold") };
const RULE = t("Play on 10 days of a month for bronze, on 20 for silver, and on all for gold.");

/**
 * @param {Api.Badge[]} badges
 * @param {number} [daysThisMonth] Given on the player's own record, which also says the rule.
 */
export function badgesPanel(badges, daysThisMonth) {
  if (!badges.length && !daysThisMonth) return null;
  return panel(
    t("Badges"),
    badges.length > 0 && h("ul.month-badges", badges.map(badge)),
    daysThisMonth !== undefined && [
      h("p", t("Days played this month: {days}", { days: daysThisMonth })),
      h("p.quiet", RULE),
    ],
  );
}

/** @param {Api.Badge} badge */
const badge = ({ month, level }) =>
  h(
    `li.${level}`,
    sprite("medal"),
    h("b", LEVELS[level]),
    h("span", formatDate(`${month}-01`, { month: "short", year: "numeric" })),
  );
