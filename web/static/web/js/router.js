// Drawing the page that the address names. The addresses themselves are in routes.js.

import { ApiError, explain } from "./api.js";
import { fill, find, link } from "./dom.js";
import { t } from "./language.js";
import { signpost } from "./layout.js";
import { loadModes, refreshModes } from "./modes.js";
import { session } from "./session.js";
import { task } from "./task.js";

/**
 * @typedef {object} Visit
 * @property {string[]} params What the route's pattern captured.
 * @property {URLSearchParams} query
 * @property {AbortSignal} signal Aborts when the player leaves the page.
 */
/** @typedef {Element | null | undefined | void} Content Nothing means that there is no such page. */
/** @typedef {(visit: Visit) => Content | Promise<Content>} Page */
/** @typedef {[pattern: RegExp, menuSection: string, page: Page]} Route */

/** @type {Route[]} */
let routes = [];
/** @type {AbortController | null} */
let currentVisit = null;

/**
 * Draw the first page, and another whenever the address changes.
 * @param {Route[]} allRoutes
 */
export function startRouter(allRoutes) {
  routes = allRoutes;
  addEventListener("hashchange", showPage);
  addEventListener("click", redrawIfLinkedHere);
  return showPage();
}

/**
 * A link to the open page changes no address, but the page may be out of date: Today after midnight.
 * @param {MouseEvent} event
 */
function redrawIfLinkedHere({ target, ctrlKey, metaKey, shiftKey, defaultPrevented }) {
  if (ctrlKey || metaKey || shiftKey || defaultPrevented || !(target instanceof Element)) return;
  if (location.hash && target.closest("a")?.getAttribute("href") === location.hash) showPage();
}

/** Draw the page that the address names. */
export async function showPage() {
  const first = currentVisit === null;
  currentVisit?.abort();
  currentVisit = new AbortController();
  const { signal } = currentVisit;
  const { path, search, route: [pattern, section, render] = [] } = readAddress();

  const main = find("main");
  main.setAttribute("aria-busy", "true");
  /** @type {Content} */
  let content;
  try {
    await (section === "today" ? loadModes() : refreshModes());
    const params = pattern?.exec(path)?.slice(1) ?? [];
    content = await render?.({ params, query: new URLSearchParams(search), signal });
  } catch (error) {
    content = errorPage(error, signal);
  }
  if (signal.aborted) return;

  fill(main, content ?? notFoundPage());
  main.removeAttribute("aria-busy");
  setTitle(find("h1", main).textContent);
  for (const item of document.querySelectorAll("[data-section]")) {
    item.ariaCurrent = item.getAttribute("data-section") === section ? "page" : null;
  }
  // A page can mark where the player should arrive, such as the row that they left from.
  const landing = main.querySelector("[data-landing]");
  if (landing instanceof HTMLElement) {
    landing.scrollIntoView({ block: "center" });
    landing.focus({ preventScroll: true });
  } else if (!first) {
    scrollTo(0, 0);
    main.focus({ preventScroll: true });
  }
}

/** A link in a sentence often comes with whatever followed it, which no route has a use for. */
function readAddress() {
  const address = location.hash.slice(1).replace(/[/.,;:!)\]]+(?=\?|$)/g, "");
  const [whole, search] = address.replace(/^\/?/, "/").split("?");
  /** @param {string} path */
  const routeOf = (path) => routes.find(([pattern]) => pattern.test(path));
  const path = routeOf(whole) ? whole : whole.replace(/(\w)\/?[^\w/-].*/, "$1");
  return { path, search, route: routeOf(path) };
}

/** @param {string} title */
export function setTitle(title) {
  document.title = `${title} · ${find(".brand").textContent}`;
}

/**
 * Change the address without drawing anything or adding to the history.
 * @param {string} hash
 */
export const setAddress = (hash) => history.replaceState(history.state, "", hash);

/**
 * Go to another page in place of this one.
 * @param {string} hash
 */
export function redirect(hash) {
  history.replaceState(null, "", hash);
  return showPage();
}

const notFoundPage = () =>
  signpost(
    t("Out of bounds"),
    t("There is nothing here, or nothing that you can see yet."),
    link(t("Today’s hole"), "#/", "primary"),
  );

/**
 * @param {unknown} error
 * @param {AbortSignal} signal
 */
function errorPage(error, signal) {
  const status = error instanceof ApiError ? error.status : null;
  if (status === 404) return notFoundPage();
  if (status === 403 && !session) {
    const signIn = `#/sign-in?then=${encodeURIComponent(location.hash.slice("#/".length))}`;
    return signpost(t("By invitation"), explain(error), link(t("Sign in"), signIn, "primary"));
  }
  addEventListener("online", showPage, { signal });
  return signpost(
    t("Play is suspended"),
    explain(error),
    task(t("Try again"), showPage, "primary"),
    status === 403 ? link(t("Your account"), "#/account") : link(t("Today’s hole"), "#/"),
  );
}
