// Choosing a language. The server words the page, so the choice is a cookie and then a reload.

import { ApiError, get, request } from "./api.js";
import { h } from "./dom.js";
import { LANGUAGE, t } from "./language.js";
import { notify } from "./messages.js";
import { session } from "./session.js";

/**
 * Each language under its own name for itself.
 * @param {string[]} languages
 * @param {string} chosen
 */
export const languageOptions = (languages, chosen) =>
  languages.map((value) => {
    const name = new Intl.DisplayNames(value, { type: "language" }).of(value) ?? value;
    const label = name[0].toLocaleUpperCase(value) + name.slice(1);
    return h("option", { value, lang: value, selected: value === chosen }, label);
  });

/** @param {string[]} languages */
export function languageMenu(languages) {
  if (languages.length < 2) return null;
  const menu = h("select", { "aria-label": t("Language") }, languageOptions(languages, LANGUAGE));
  menu.addEventListener("change", async () => {
    try {
      await choose(menu.value);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      menu.value = LANGUAGE;
      notify(error.message);
    }
  });
  return menu;
}

/** @param {string} language */
async function choose(language) {
  try {
    // Either request shows that the server is there. Without it, a reload would change nothing.
    await (session ? request("PATCH", "/me", { language }) : get("/site"));
  } catch (error) {
    // A player who is banned may still read the page in their own language.
    if (!(error instanceof ApiError) || error.temporary) throw error;
  }
  // Not translated: it is a cookie.
  const cookie = `golf-language=${language};Path=/;SameSite=Lax`;
  // biome-ignore lint/suspicious/noDocumentCookie: the oldest browsers have no cookieStore.
  document.cookie = cookie;
  location.reload();
}

/**
 * An account from before there were languages takes the first that it is seen in, for its pushes.
 * @param {Api.Me} me
 */
export const adoptLanguage = ({ language }) =>
  language || LANGUAGE === "en" || request("PATCH", "/me", { language: LANGUAGE });
