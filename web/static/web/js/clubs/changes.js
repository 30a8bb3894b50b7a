// Buttons that change something in a club, and then show the result.

import { confirmed, notify } from "../messages.js";
import { redirect, showPage } from "../router.js";
import { task } from "../task.js";

/**
 * Say what was done, and draw the page again where the player was on it.
 * @param {string} done
 */
export async function changed(done) {
  const top = scrollY;
  notify(done);
  await showPage();
  scrollTo(0, top);
}

/**
 * For a deletion: what is gone already, perhaps by a press whose answer was lost, is no failure.
 * @param {{status?: number}} error
 */
export function unlessGone(error) {
  if (error.status !== 404) throw error;
}

/**
 * A button that asks first, does its work, says so, and then shows `destination` or this page again.
 * @param {string} label
 * @param {{question: string, warning: string, done: string, destination?: string}} words
 * @param {() => Promise<unknown>} work
 */
export function confirmButton(label, { question, warning, done, destination }, work) {
  async function run() {
    if (!(await confirmed(question, warning, label))) return;
    await work();
    if (!destination) return changed(done);
    notify(done);
    await redirect(destination);
  }
  return task(label, run, "danger");
}
