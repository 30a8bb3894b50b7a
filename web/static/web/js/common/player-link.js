// A player's name, which leads to their public page.

import { h } from "../dom.js";
import { t } from "../language.js";
import { session } from "../session.js";

/** @param {Api.PlayerName} player */
export const playerLink = ({ id, username }) => [
  h("a.player", { href: `#/players/${id}` }, h("bdi", username)),
  id === session?.player.id && h("span.badge", t("You")),
];
