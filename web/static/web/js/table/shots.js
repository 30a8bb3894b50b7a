// A finished line as a hole of golf: each run is a shot, and a clear ends in the cup.

import { svg } from "../dom.js";
import { plural } from "../language.js";
import { TURN } from "../rules.js";

const TEE = 16;
const CUP = 276;
const GROUND = 66;
const HIGHEST = 54;

/** @param {import("./hole.js").Hole} hole */
export function shotsPicture({ moves, position }) {
  const runs = moves.split(TURN).flatMap((run) => run.length || []);
  const played = runs.reduce((sum, run) => sum + run, 0);
  const perCard = (CUP - TEE) / (played + position.cardsLeft);
  let ball = TEE;
  let label = null;
  const arcs = runs.map((run) => {
    const length = run * perCard;
    const height = Math.min(4 + 0.8 * length, HIGHEST);
    if (run === position.longestRun && run > 2) {
      label ??= svg("text", { x: ball + length / 2, y: GROUND - height / 2 + 6 }, run);
    }
    ball += length;
    return `q${length / 2} ${-2 * height} ${length} 0`;
  });
  const description = plural(
    "Your longest run was {n} card.",
    "Your longest run was {n} cards.",
    position.longestRun,
  );
  return svg(
    "svg.shots",
    { viewBox: "0 0 300 82", role: "img", "aria-label": description },
    svg("path.far", { d: "M0 50Q50 28 110 46t100-4 90 2v38H0z" }),
    svg("path.near", { d: "M0 62q150-8 300 0v20H0z" }),
    svg("ellipse.putting-green", { cx: CUP - 6, cy: GROUND + 3, rx: 28, ry: 7 }),
    svg("ellipse.cup", { cx: CUP, cy: GROUND + 2, rx: 6, ry: 2.4 }),
    svg("path.pole", { d: `M${CUP} ${GROUND + 2}V20` }),
    svg("path.pin", { d: `M${CUP} 19l19 7-19 7z` }),
    svg("path.flight", { d: `M${TEE} ${GROUND}${arcs.join("")}`, pathLength: 1 }),
    label,
    svg("circle.golf-ball", { cx: ball, cy: GROUND - (position.cleared ? 0 : 1), r: 3.6 }),
  );
}
