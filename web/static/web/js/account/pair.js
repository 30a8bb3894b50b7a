// Letting a program act for the player: typing its code, seeing what it asks for, and answering.

/** @import { Visit } from "../router.js" */
/** @import { Submit } from "../shared/forms.js" */

import { ApiError, ensurePlayer, get, post, request } from "../api.js";
import { h, link } from "../dom.js";
import { actions, page, panel, signpost } from "../layout.js";
import { notify } from "../messages.js";
import { redirect } from "../router.js";
import { currentPlayer, session } from "../session.js";
import { field, form, input } from "../shared/forms.js";
import { task } from "../task.js";
import { signInLink } from "./fields.js";

const TITLE = "Pair a program";
const READ = "See your games, scores and matches, and your clubs with their invite links";
const PLAY = "Play in your name, your one Medal attempt and rated matches included";

/** @param {Visit} visit */
export async function pairPage({ query }) {
  if (!session) return signedOutPage();
  const code = lettersOf(query.get("code") ?? "");
  if (!code) return codePage("", null);
  try {
    return questionPage(await get(`/pairings/${code}`));
  } catch (error) {
    if (error instanceof ApiError && error.status === 404) return codePage(code, error.message);
    throw error;
  }
}

/** @param {string} typed */
const lettersOf = (typed) =>
  typed
    .normalize("NFKC")
    .toUpperCase()
    .replace(/[^A-Z]/g, "");

function signedOutPage() {
  async function goOnAsGuest() {
    await ensurePlayer();
    await redirect(location.hash);
  }
  return signpost(
    TITLE,
    "Sign in to the account that the program is to use.",
    task("Go on as a guest", goOnAsGuest),
    signInLink("Sign in"),
  );
}

/**
 * @param {string} code
 * @param {string | null} problem
 */
function codePage(code, problem) {
  const box = input("code", {
    value: code,
    autocomplete: "off",
    autocapitalize: "characters",
    spellcheck: "false",
    pattern: "(?:.*\\p{L}){8}.*",
    title: "Eight letters",
  });
  return page(
    TITLE,
    "It never needs your password",
    panel(
      null,
      problem && h("p.problem", { role: "alert" }, problem),
      form(field("Code", box, "The eight letters that the program shows."), "Continue", (typed) =>
        redirect(`#/pair?code=${lettersOf(typed.code)}`),
      ),
    ),
  );
}

/** @param {Api.Pairing} pairing */
function questionPage({ user_code, name, scope }) {
  /** @type {Submit} */
  async function allow(_, unanswered) {
    try {
      await post("/pairings", { user_code });
      await redirect("#/paired");
    } catch (error) {
      // After a lost answer the program may have used the code already, and then it is listed.
      if (!(unanswered.length && error instanceof ApiError && error.status === 404)) throw error;
      notify("That code is used or has expired. If the program is paired, it is listed here.");
      await redirect("#/account");
    }
  }
  async function refuse() {
    await request("DELETE", `/pairings/${user_code}`).catch((error) => {
      if (error.status !== 404) throw error;
    });
    notify("The program was refused.");
    await redirect("#/account");
  }
  const { guest, username } = currentPlayer();
  const rights = scope === "play" ? [READ, PLAY] : [READ];
  return page(
    TITLE,
    [guest ? "with the guest " : "with ", h("bdi", username)],
    panel(
      ["“", h("bdi", name), "” asks to"],
      h(
        "ul.consequences",
        rights.map((right) => h("li", right)),
      ),
      h("p", "It cannot see your email address, change your account or manage your clubs."),
      h(
        "p",
        "A program chooses its own name. Allow it only if you started this, and it shows ",
        h("b", user_code),
        ".",
      ),
      form(null, "Allow", allow, { beside: task("Refuse", refuse) }),
      guest && actions(signInLink("Sign in first")),
    ),
  );
}

export const pairedPage = () =>
  signpost(
    "The program is paired",
    "Go back to it, and it will carry on by itself. You can end its access on your account page.",
    link("Your account", "#/account", "primary"),
  );
