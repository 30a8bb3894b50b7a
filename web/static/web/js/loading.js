// Fetching a page's script and stylesheets when the page is first opened.

import { ApiError, get, noConnection } from "./api.js";
import { h } from "./dom.js";
import { t } from "./language.js";

/** @import { Page, Visit } from "./router.js" */

/** Every page that is loaded on demand gets these files from css/. */
const COMMON_STYLES = ["forms", "pages", "sheet", "replay", "distribution"];

/** @type {Map<string, Promise<unknown>>} */
const stylesheets = new Map();

/** @param {string} name */
export function loadStylesheet(name) {
  const loading =
    stylesheets.get(name) ??
    new Promise((onload, reject) => {
      const href = new URL(`../css/${name}.css`, import.meta.url).href;
      const sheet = h("link", { rel: "stylesheet", href, onload, onerror });
      function onerror() {
        stylesheets.delete(name);
        sheet.remove();
        reject(noConnection());
      }
      document.head.append(sheet);
    });
  stylesheets.set(name, loading);
  return loading;
}

/**
 * `onDemand(() => import("./clubs/page.js"), "seasons")("clubPage")` is a page that first loads
 * that module and css/seasons.css.
 * @template Module
 * @param {() => Promise<Module>} importModule
 * @param {string[]} styles
 * @returns {(name: {[N in keyof Module]: Module[N] extends Page ? N : never}[keyof Module]) => Page}
 */
export function onDemand(importModule, ...styles) {
  let failedBefore = false;

  async function load() {
    // Stylesheets go first, because a failed one can be asked for again and a module cannot.
    await Promise.all([...COMMON_STYLES, ...styles].map(loadStylesheet));
    try {
      return await importModule();
    } catch (error) {
      if (!(error instanceof TypeError)) throw error;
      if (failedBefore) await reloadIfReachable();
      failedBefore = true;
      throw new ApiError(0, { detail: t("This page could not be loaded. Check your connection.") });
    }
  }

  return (name) => async (/** @type {Visit} */ visit) => {
    const module = await load().catch(async (error) => {
      if (await wasUpgraded()) await reloadIfReachable();
      throw error;
    });
    return /** @type {Page} */ (module[name])(visit);
  };
}

/** A server has only its own release's files, so after an upgrade this very module is gone. */
const wasUpgraded = () =>
  fetch(import.meta.url, { method: "HEAD", cache: "no-store" }).then(
    ({ status }) => status === 404,
    () => false,
  );

// Chromium remembers that a module failed to load, and only a reload makes it ask again. But a
// reload with no server could swap the client, which can play on offline, for an error page.
async function reloadIfReachable() {
  await get("/modes");
  location.reload();
  await new Promise((resolve) => addEventListener("pagehide", resolve));
}
