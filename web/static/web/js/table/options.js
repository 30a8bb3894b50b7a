// How the table sounds and looks, one tap away from it.

import { button, h, sprite } from "../dom.js";
import { t } from "../language.js";
import { dialog } from "../messages.js";
import { changeSettings, settings } from "../settings.js";
import { soundsAreOn, switchSounds } from "../sounds.js";

export function optionsButton() {
  const control = button(sprite("sliders"), showOptions, "turf.wordless");
  control.ariaLabel = control.title = t("Options");
  return control;
}

function showOptions() {
  const { fourColours, leftHanded } = settings();
  const switches = [
    switchRow(t("Sound and vibration"), soundsAreOn(), switchSounds),
    switchRow(t("Four-colour deck"), fourColours, (on) => changeSettings({ fourColours: on })),
    switchRow(t("Left-handed layout"), leftHanded, (on) => changeSettings({ leftHanded: on })),
  ];
  dialog(t("Options"), switches, (close) => button(t("Done"), () => close(), "primary"));
}

/** @type {(label: string, checked: boolean, change: (on: boolean) => void) => HTMLElement} */
function switchRow(label, checked, change) {
  const box = h("input", { type: "checkbox", role: "switch", checked });
  box.addEventListener("change", () => change(box.checked));
  return h("label.switch", label, box);
}
