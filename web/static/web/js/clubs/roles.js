// What a player may do in a club, and the page for someone who is not in it.

import { signInLink } from "../account/fields.js";
import { ensurePlayer, get } from "../api.js";
import { link } from "../dom.js";
import { t } from "../language.js";
import { signpost } from "../layout.js";

/** @type {(club: Api.Club, player: Api.PlayerName) => boolean} */
export const organises = (club, player) =>
  club.members.some(({ id, role }) => id === player.id && role !== "member");

/**
 * Draw a page of a club, or tell an outsider how to get in.
 * @param {string} id
 * @param {(club: Api.Club, me: Api.PlayerName) => Promise<HTMLElement> | HTMLElement} draw
 */
export async function forMembers(id, draw) {
  const me = await ensurePlayer();
  const club = await get(`/clubs/${id}`).catch((error) => {
    if (error.status !== 404) throw error;
  });
  return club ? draw(club, me) : outsidersPage();
}

export const outsidersPage = () =>
  signpost(
    t("Not one of your clubs"),
    t("You are not in this club, or it has ended. To join it, ask a member for the invite link."),
    link(t("Your clubs"), "#/clubs", "primary"),
    signInLink(t("Sign in")),
  );
