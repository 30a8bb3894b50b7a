// Two players' lines of one hole, replayed together, with the stock turning for both at once.

import { explain, get } from "../api.js";
import { field, select } from "../common/forms.js";
import { button, fill, h } from "../dom.js";
import { sentences, t } from "../language.js";
import { actions, panel } from "../layout.js";
import { acceptsOf } from "../modes.js";
import { Playback } from "../replay/playback.js";
import { replay, TURN } from "../rules.js";
import { Board } from "../table/board.js";
import { cardName, counted } from "../words.js";
import { isMe, nameOf, nameTag } from "./players.js";
import { inOrder } from "./scorecard.js";

/**
 * @param {Api.Match} match
 * @param {AbortSignal} signal
 */
export function sideBySide(match, signal) {
  // The player's own line comes first, and the best of the others beside it.
  const seats = inOrder(match)
    .filter(({ games }) => games.length)
    .sort((a, b) => Number(isMe(b)) - Number(isMe(a)));
  if (seats.length < 2) return null;
  const choice = { hole: 0, left: 0, right: 1 };
  const tables = h("div.two-tables");
  const caption = h("p.caption", { role: "status" });
  const playback = new Playback(signal);
  let newestLoad = 0;

  async function load() {
    const thisLoad = ++newestLoad;
    const chosen = [seats[choice.left], seats[choice.right]];
    const ids = chosen.flatMap(({ games }) => games[choice.hole] ?? []);
    playback.load(0, () => {});
    if (ids.length < 2) return fill(tables, h("p", t("One of these two did not play this hole.")));
    try {
      const games = await Promise.all(ids.map((id) => get(`/games/${id}`)));
      if (thisLoad === newestLoad) show(chosen, games);
    } catch (error) {
      fill(tables, h("p", explain(error), " ", button(t("Try again"), load, "turf")));
    }
  }

  /** @type {(chosen: Api.MatchPlayer[], games: Api.Game[]) => void} */
  function show(chosen, games) {
    const frames = framesOf(games.map(({ moves }) => moves));
    const sides = games.map((game, i) => replayTable(game, chosen[i], choice.hole + 1));
    fill(
      tables,
      sides.map(({ element }) => element),
    );
    playback.load(frames.length - 1, (step) => {
      const [before, after] = [frames[step - 1], frames[step]];
      const positions = sides.map((side, i) => side.draw(after[i]));
      const news = positions.flatMap(({ waste }, i) => {
        if (!before || before[i] === after[i] || !waste) return [];
        const card = cardName(waste);
        if (after[i].endsWith(TURN)) return t("The stock turns the {card}.", { card });
        return t("{name} plays the {card}.", { name: nameOf(chosen[i]), card });
      });
      fill(caption, sentences(...new Set(news)) || t("The deal."));
    });
  }

  /** @type {(label: string, part: keyof choice, names: string[]) => HTMLElement} */
  const menu = (label, part, names) =>
    field(
      label,
      select(
        names.map((name, i) => [String(i), name]),
        String(choice[part]),
        (value) => {
          choice[part] = Number(value);
          load();
        },
      ),
    );
  const played = Math.max(...seats.map(({ games }) => games.length));
  const holes = Array.from({ length: played }, (_, i) => t("Hole {hole}", { hole: i + 1 }));
  const names = seats.map(nameOf);
  load();
  return [
    panel(
      t("Side by side"),
      actions(
        played > 1 && menu(t("Hole"), "hole", holes),
        seats.length > 2 && [menu(t("Player"), "left", names), menu(t("Against"), "right", names)],
      ),
      playback.slider,
    ),
    h("div.side-by-side", tables, playback.controls, caption),
  ];
}

/**
 * @param {Api.Game} game
 * @param {Api.MatchPlayer} seat
 * @param {number} hole
 */
function replayTable(game, seat, hole) {
  const board = new Board(game.deal, hole);
  const cardsLeft = h("b");
  const review = h(
    "a",
    { href: `#/games/${game.id}`, "aria-label": t("Review: {name}", { name: nameOf(seat) }) },
    t("Review"),
  );
  return {
    element: h(
      "div",
      { role: "group", "aria-label": nameOf(seat) },
      h("p", h("span.who", nameTag(seat)), cardsLeft, !seat.bot && review),
      board.element,
    ),
    /** @param {string} moves */
    draw(moves) {
      const position = replay(game.deal, acceptsOf(game.rules), moves);
      board.draw(position, moves);
      fill(cardsLeft, counted.cards(position.cardsLeft));
      return position;
    },
  };
}

/**
 * The lines as they stand at each step. Every step plays one more card of each run, and a shorter
 * run waits for the longer one before the stock turns.
 * @param {string[]} lines
 */
function framesOf(lines) {
  let frame = lines.map(() => "");
  const frames = [frame];
  while (frame.some((played, i) => played !== lines[i])) {
    const next = frame.map((played, i) => lines[i].charAt(played.length));
    const turning = next.every((move) => move === TURN || move === "");
    frame = frame.map((played, i) => (turning || next[i] !== TURN ? played + next[i] : played));
    frames.push(frame);
  }
  return frames;
}
