// Short synthesised sounds, the buzzes that go with them, and the one switch for both.

import { fill, h, sprite } from "./dom.js";
import { t } from "./language.js";
import { read, write } from "./storage.js";

/** Each sound's notes, in hertz, and its pattern of buzzes and pauses, in milliseconds. */
const TUNES = {
  joined: { notes: [523], buzz: [] },
  turned: { notes: [587, 784], buzz: [12] },
  tick: { notes: [988], buzz: [] },
  stock: { notes: [196], buzz: [6] },
  refused: { notes: [147, 131], buzz: [15, 50, 15] },
  holeOver: { notes: [784, 659, 523], buzz: [30] },
  won: { notes: [523, 659, 784, 1047, 784, 1047, 1319], buzz: [30, 60, 30, 60, 120] },
};
/** A run climbs a pentatonic scale, in which no two notes clash however fast they come. */
const SEMITONES = [0, 2, 4, 7, 9];
const FIRST_NOTE_HERTZ = 330;
const HIGHEST_STEP = 12;
const NOTE_SECONDS = 0.09;
const VOLUME = 0.12;

/** @type {AudioContext | null} */
let audio = null;

export const soundsAreOn = () => read("sounds") ?? true;

/** @param {boolean} on */
export function switchSounds(on) {
  write("sounds", on);
  wake();
  playSound("joined");
}

// A browser lets a page make sound only once it has been pressed.
function wake() {
  if (!soundsAreOn()) return;
  audio ??= new AudioContext();
  audio.resume();
}

/** @param {AbortSignal} signal */
export function allowSounds(signal) {
  if (navigator.userActivation?.hasBeenActive) wake();
  for (const press of ["click", "keydown"]) {
    addEventListener(press, wake, { signal, capture: true });
  }
  signal.addEventListener("abort", () => audio?.suspend());
}

/** @param {keyof TUNES} name */
export const playSound = (name) => perform(TUNES[name]);

/**
 * The sound of the move that led to a position: each card of a run is higher and firmer.
 * @param {{run: number}} position
 */
export function soundOfMove({ run }) {
  if (!run) return playSound("stock");
  const step = Math.min(run - 1, HIGHEST_STEP);
  const octaves = Math.floor(step / SEMITONES.length) + SEMITONES[step % SEMITONES.length] / 12;
  perform({ notes: [FIRST_NOTE_HERTZ * 2 ** octaves], buzz: [8 + 2 * step] });
}

/** @param {{notes: number[], buzz: number[]}} tune */
function perform({ notes, buzz }) {
  if (!soundsAreOn() || !audio) return;
  // Safari has no way to buzz, and Chromium logs an error if the page has not been pressed.
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(buzz);
  for (const [index, frequency] of notes.entries()) {
    const start = audio.currentTime + index * NOTE_SECONDS;
    const end = start + 2 * NOTE_SECONDS;
    const note = new OscillatorNode(audio, { type: "triangle", frequency });
    const fade = new GainNode(audio);
    fade.gain.setValueAtTime(VOLUME, start).exponentialRampToValueAtTime(0.001, end);
    note.connect(fade).connect(audio.destination);
    note.start(start);
    note.stop(end);
  }
}

export function soundSwitch(kind = "plain") {
  const props = { type: "button", role: "switch", title: t("Sound"), "aria-label": t("Sound") };
  const control = h(`button.button.wordless.${kind}`, props);
  function draw() {
    control.ariaChecked = String(soundsAreOn());
    fill(control, sprite(soundsAreOn() ? "sound" : "silence"));
  }
  control.addEventListener("click", () => {
    switchSounds(!soundsAreOn());
    draw();
  });
  draw();
  return control;
}
