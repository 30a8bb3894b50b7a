// Forms that show the server's objections beside the fields they concern.

import { fill, h } from "../dom.js";
import { actions } from "../layout.js";
import { oneAtATime } from "../task.js";

let fieldCount = 0;

/** Label an input, select or textarea. */
export function field(label, control, hint) {
  control.id = `field-${++fieldCount}`;
  const notes = h("div", { id: `${control.id}-notes` }, hint && h("p.quiet", hint), h("p.problem"));
  control.setAttribute("aria-describedby", notes.id);
  return h("div.field", h("label", { for: control.id }, label), control, notes);
}

export const input = (name, props) => h("input", { name, required: true, ...props });

/** `options` are `[value, label]` pairs. */
export const select = (options, chosen, onchange) =>
  h(
    "select",
    { onchange },
    options.map(([value, label]) => h("option", { value, selected: value === chosen }, label)),
  );

/** A form that calls `submit(values)` once at a time, and keeps what was typed if that fails. */
export function form(fields, label, submit) {
  const problem = h("p.problem", { role: "alert" });
  const send = h("button.button.primary", label);
  const element = h("form", fields, problem, actions(send));
  const attempt = oneAtATime(send, () => submit(Object.fromEntries(new FormData(element))));

  element.addEventListener("submit", async (event) => {
    event.preventDefault();
    for (const note of element.querySelectorAll(".problem")) fill(note);
    for (const control of element.elements) control.removeAttribute("aria-invalid");
    try {
      await attempt();
    } catch (error) {
      const unplaced = Object.entries(error.errors ?? {}).filter(([name, messages]) => {
        const control = element.elements[name];
        if (!control) return true;
        control.setAttribute("aria-invalid", "true");
        fill(control.parentElement.querySelector(".problem"), messages.join(" "));
        return false;
      });
      const invalid = element.querySelector("[aria-invalid]");
      invalid?.focus();
      if (!invalid || unplaced.length) fill(problem, error.message);
    }
  });
  return element;
}
