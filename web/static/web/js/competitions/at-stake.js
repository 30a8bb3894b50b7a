// What today's Medal means for a player who is in a competition, and who won one that has ended.

import { getIfPossible, now } from "../api.js";
import { h, sprite } from "../dom.js";
import { sentences, t } from "../language.js";
import { ownKey } from "../session.js";
import { read, write } from "../storage.js";
import { isKnockedOut, stake } from "./words.js";

const MOST_SHOWN = 3;
const NEWS_MS = 12 * 60 * 60 * 1000;

export async function atStake() {
  const list = await getIfPossible("/me/competitions?status=playing&limit=10");
  if (!list) return [];
  const playing = list.results.filter((each) => each.entered && !isKnockedOut(each));
  const ended = await justEnded(playing);
  return [
    ...ended.map((each) => line(each, champions(each))),
    ...playing.slice(0, MOST_SHOWN).map((each) => line(each, stake(each))),
  ];
}

/**
 * Those that this device last saw being played, and that now have a winner. Each is news for a while.
 * @param {Api.Competition[]} playing
 */
async function justEnded(playing) {
  const key = ownKey("competitions");
  /** @type {Record<string, number | null>} When each one's end was first told. */
  const followed = Object.fromEntries(playing.map(({ id }) => [id, null]));
  const ended = [];
  for (const [id, toldAt] of Object.entries(read(key) ?? {})) {
    if (id in followed || (toldAt && now() > toldAt + NEWS_MS)) continue;
    const competition = await getIfPossible(`/competitions/${id}`);
    if (!competition?.winners.length) continue;
    followed[id] = toldAt ?? now();
    ended.push(competition);
  }
  write(key, Object.keys(followed).length ? followed : null);
  return ended;
}

/** @param {Api.Competition} competition */
const champions = ({ winners }) =>
  sentences(...winners.map(({ username }) => t("{name} is the champion.", { name: username })));

/** @type {(competition: Api.Competition, text: string | null) => HTMLElement} */
const line = ({ id, name }, text) =>
  h(
    "a.at-stake",
    { href: `#/competitions/${id}` },
    sprite("cup"),
    h("span", h("b", h("bdi", name)), text),
  );
