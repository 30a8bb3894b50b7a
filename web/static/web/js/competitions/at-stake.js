// What today's Medal means for a player who is in a competition.

import { getIfPossible } from "../api.js";
import { h, sprite } from "../dom.js";
import { isKnockedOut, stake } from "./words.js";

const MOST_SHOWN = 3;

export async function atStake() {
  const list = await getIfPossible("/me/competitions?status=playing&limit=10");
  return (list?.results ?? [])
    .filter((each) => each.entered && !isKnockedOut(each))
    .slice(0, MOST_SHOWN)
    .map((each) =>
      h(
        "a.at-stake",
        { href: `#/competitions/${each.id}` },
        sprite("cup"),
        h("span", h("b", h("bdi", each.name)), stake(each)),
      ),
    );
}
