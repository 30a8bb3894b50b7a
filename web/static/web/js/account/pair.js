// Letting a program act for the player: typing its code, seeing what it asks for, and answering.

/** @import { Visit } from "../router.js" */
/** @import { Submit } from "../common/forms.js" */

import { ApiError, ensurePlayer, get, post, request } from "../api.js";
import { field, form, input } from "../common/forms.js";
import { h, link } from "../dom.js";
import { rich, t } from "../language.js";
import { actions, page, panel, signpost } from "../layout.js";
import { notify } from "../messages.js";
import { redirect } from "../router.js";
import { currentPlayer, session } from "../session.js";
import { task } from "../task.js";
import { signInLink } from "./fields.js";

const TITLE = t("Pair a program");
const READ = t("See your games, scores and matches, and your clubs with their invite links");
const PLAY = t("Play in your name, your one Medal attempt and rated matches included");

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
    t("Sign in to the account that the program is to use."),
    task(t("Go on as a guest"), goOnAsGuest),
    signInLink(t("Sign in")),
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
    title: t("Eight letters"),
  });
  return page(
    TITLE,
    t("It never needs your password"),
    panel(
      null,
      problem && h("p.problem", { role: "alert" }, problem),
      form(
        field(t("Code"), box, t("The eight letters that the program shows.")),
        t("Continue"),
        (typed) => redirect(`#/pair?code=${lettersOf(typed.code)}`),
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
      notify(t("That code is used or has expired. If the program is paired, it is listed here."));
      await redirect("#/account");
    }
  }
  async function refuse() {
    await request("DELETE", `/pairings/${user_code}`).catch((error) => {
      if (error.status !== 404) throw error;
    });
    notify(t("The program was refused."));
    await redirect("#/account");
  }
  const { guest, username } = currentPlayer();
  const player = h("bdi", username);
  const rights = scope === "play" ? [READ, PLAY] : [READ];
  return page(
    TITLE,
    // Translators: this stands under the title "Pair a program".
    guest ? rich("with the guest {player}", { player }) : rich("with {player}", { player }),
    panel(
      // Translators: a list of what the program would be allowed to do follows.
      rich("“{name}” asks to", { name: h("bdi", name) }),
      h(
        "ul.consequences",
        rights.map((right) => h("li", right)),
      ),
      h("p", t("It cannot see your email address, change your account or manage your clubs.")),
      h(
        "p",
        rich(
          "A program chooses its own name. Allow it only if you started this, and it shows {code}.",
          { code: h("b", user_code) },
        ),
      ),
      form(null, t("Allow"), allow, { beside: task(t("Refuse"), refuse) }),
      guest && actions(signInLink(t("Sign in first"))),
    ),
  );
}

export const pairedPage = () =>
  signpost(
    t("The program is paired"),
    t(
      "Go back to it, and it will carry on by itself. You can end its access on your account page.",
    ),
    link(t("Your account"), "#/account", "primary"),
  );
