// Forms that show the server's objections beside the fields they concern.

/** @import { Child, Props } from "../dom.js" */

import { ApiError, explain } from "../api.js";
import { fill, h } from "../dom.js";
import { sentences } from "../language.js";
import { actions } from "../layout.js";
import { oneAtATime } from "../task.js";

/** @typedef {Record<string, string>} Values What was typed, by field name. */

/**
 * Does a form's work. `unanswered` has the values of earlier attempts whose answer never came,
 * newest first: the server may have acted on any of them.
 * @typedef {(values: Values, unanswered: Values[]) => Promise<void>} Submit
 */

let fieldCount = 0;

/**
 * Label an input, select or textarea.
 * @param {string} label
 * @param {HTMLElement} control
 * @param {Child} [hint]
 */
export function field(label, control, hint) {
  control.id = `field-${++fieldCount}`;
  const notes = h("div", { id: `${control.id}-notes` }, hint && h("p.quiet", hint), h("p.problem"));
  control.setAttribute("aria-describedby", notes.id);
  return h("div.field", h("label", { for: control.id }, label), control, notes);
}

/**
 * @param {string} name
 * @param {Props} [props]
 */
export const input = (name, props) => h("input", { name, required: true, ...props });

/**
 * @param {string[][]} options `[value, label]` pairs
 * @param {string} chosen
 * @param {(value: string) => void} onChoice
 */
export function select(options, chosen, onChoice) {
  const menu = h(
    "select",
    options.map(([value, label]) => h("option", { value, selected: value === chosen }, label)),
  );
  menu.addEventListener("change", () => onChoice(menu.value));
  return menu;
}

/**
 * A radio button or a checkbox, with its label and a note under that.
 * @param {Props} props
 * @param {Child} label
 * @param {Child} [note]
 */
export const option = (props, label, note) =>
  h("label.option", h("input", props), h("span", label, note && h("span.quiet", note)));

/**
 * A form that calls `submit` once at a time, and keeps what was typed if that fails.
 * @param {Child} fields
 * @param {string} label
 * @param {Submit} submit
 * @param {{kind?: string, beside?: Child}} [look] The button's class, and what stands before it.
 */
export function form(fields, label, submit, { kind = "primary", beside } = {}) {
  const problem = h("p.problem", { role: "alert" });
  const send = h(`button.button.${kind}`, label);
  const element = h("form", fields, problem, actions(beside, send));
  /** @type {Values[]} */
  let unanswered = [];

  const attempt = oneAtATime(send, async () => {
    const values = /** @type {Values} */ (Object.fromEntries(new FormData(element)));
    for (const note of element.querySelectorAll(".problem")) fill(note);
    for (const control of element.elements) control.removeAttribute("aria-invalid");
    try {
      await submit(values, unanswered);
    } catch (error) {
      if (!(error instanceof ApiError)) return fill(problem, explain(error));
      if (error.status === 0 || error.status >= 500) unanswered = [values, ...unanswered];
      if (!showBesideFields(element, error.errors ?? {})) fill(problem, error.message);
    }
  });
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    attempt();
  });
  return element;
}

/**
 * Returns whether that said everything: false if there are no errors, or one has no field.
 * @param {HTMLFormElement} element
 * @param {Record<string, string[]>} errors
 */
function showBesideFields(element, errors) {
  const placed = Object.entries(errors).flatMap(([name, messages]) => {
    const control = element.elements.namedItem(name);
    if (!(control instanceof HTMLElement)) return [];
    const note = control.closest(".field")?.querySelector(".problem");
    if (!note) return [];
    control.setAttribute("aria-invalid", "true");
    fill(note, sentences(...messages));
    return [control];
  });
  placed[0]?.focus();
  return placed.length > 0 && placed.length === Object.keys(errors).length;
}
