// The choices that are kept on this device: rules and deals, and how the table looks.

import { read, write } from "./storage.js";

const USUAL = { rules: "standard", shuffle: "winnable", fourColours: false, leftHanded: false };

/** @returns {typeof USUAL} */
export const settings = () => ({ ...USUAL, ...read("settings") });

/** @param {Partial<typeof USUAL>} changes */
export function changeSettings(changes) {
  write("settings", { ...settings(), ...changes });
  applyLook();
}

export function applyLook() {
  const { classList } = document.documentElement;
  classList.toggle("four-colours", settings().fourColours);
  classList.toggle("left-handed", settings().leftHanded);
}
