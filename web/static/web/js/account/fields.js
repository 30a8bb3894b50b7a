// What the forms and links that lead into an account share.

import { input } from "../common/forms.js";
import { link } from "../dom.js";
import { session } from "../session.js";

/** @param {string | null} [value] */
export const nameInput = (value) =>
  input("username", {
    value,
    autocomplete: "username",
    autocapitalize: "none",
    spellcheck: "false",
  });

/**
 * @param {string} name
 * @param {"current-password" | "new-password"} autocomplete
 */
export const passwordInput = (name, autocomplete) =>
  input(name, { type: "password", autocomplete });

/**
 * The page named by `?then=`, which is where to go once signed in.
 * @param {URLSearchParams} query
 */
export const destinationOf = (query) => (query.has("then") ? `#/${query.get("then")}` : null);

/**
 * A link to the sign-in page that comes back to this one, for anyone who has not signed in.
 * @param {string} label
 */
export const signInLink = (label) =>
  (session?.player.guest ?? true) &&
  link(label, `#/sign-in?then=${encodeURIComponent(location.hash.slice("#/".length))}`);
