// A match's short sounds, which are synthesised, and the switch that this device remembers.

import { fill, h } from "../dom.js";
import { read, write } from "../storage.js";
import { icon } from "./icons.js";

/** Each sound's notes, in hertz. */
const TUNES = {
  joined: [523],
  turned: [587, 784],
  tick: [988],
  holeOver: [784, 659, 523],
  won: [523, 659, 784, 1047],
};
const NOTE_SECONDS = 0.09;
const VOLUME = 0.12;

/** @type {AudioContext | null} */
let audio = null;

const isOn = () => read("sounds") ?? true;

// A browser lets a page make sound only once it has been pressed.
function wake() {
  if (!isOn()) return;
  audio ??= new AudioContext();
  audio.resume();
}

/** @param {AbortSignal} signal */
export function allowSounds(signal) {
  if (navigator.userActivation?.hasBeenActive) wake();
  for (const press of ["click", "keydown"]) addEventListener(press, wake, { signal });
  signal.addEventListener("abort", () => audio?.suspend());
}

/** @param {keyof TUNES} name */
export function playSound(name) {
  if (!isOn() || audio?.state !== "running") return;
  for (const [index, frequency] of TUNES[name].entries()) {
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
  const props = { type: "button", role: "switch", title: "Sound", "aria-label": "Sound" };
  const control = h(`button.button.sound.${kind}`, props);
  function draw() {
    control.ariaChecked = String(isOn());
    fill(control, icon(isOn() ? "sound" : "silence"));
  }
  control.addEventListener("click", () => {
    write("sounds", !isOn());
    draw();
    wake();
    playSound("joined");
  });
  draw();
  return control;
}
