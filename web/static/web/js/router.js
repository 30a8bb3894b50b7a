// Hash routes. A page is `async ({params, query, signal}) => element`; `signal` aborts on leaving.

import { get } from "./api.js";
import { button, fill, link } from "./dom.js";
import { signpost } from "./layout.js";
import { notify } from "./messages.js";
import { loadModes } from "./modes.js";
import { tablePage } from "./table/page.js";

// Only the table is part of the first load.
const lazy = (file, name) => async (visit) => {
  const [module] = await Promise.all([import(`./pages/${file}.js`), pageStyles()]);
  return module[name](visit);
};

const ROUTES = [
  [/^\/(?:(play|new)\/(daily))?$/, "today", tablePage],
  [/^\/(play|new)\/(\w+)$/, "modes", tablePage],
  [/^\/modes$/, "modes", lazy("chooser", "chooserPage")],
  [/^\/archive(?:\/(daily|medal))?$/, "modes", lazy("archive", "archivePage")],
  [/^\/try\/(games|daily|medal)\/([\w-]+)$/, "modes", lazy("archive", "tryPage")],
  [/^\/solutions\/(daily|medal)\/([\d-]+)$/, "modes", lazy("replay", "solutionPage")],
  [/^\/games\/([\w-]+)$/, "boards", lazy("replay", "gamePage")],
  [/^\/rounds\/([\w-]+)$/, "boards", lazy("replay", "roundPage")],
  [/^\/boards\/(\w+)$/, "boards", lazy("leaderboard", "leaderboardPage")],
  [/^\/clubs$/, "clubs", lazy("clubs", "clubsPage")],
  [/^\/clubs\/([\w-]+)$/, "clubs", lazy("club", "clubPage")],
  [/^\/join\/([\w-]+)$/, "clubs", lazy("clubs", "invitationPage")],
  [/^\/stats$/, "you", lazy("statistics", "statisticsPage")],
  [/^\/account$/, "you", lazy("account", "accountPage")],
  [/^\/help$/, "help", lazy("help", "helpPage")],
];

const main = document.querySelector("main");
let current = null;
let styles = null;

function pageStyles() {
  const load = (name) =>
    new Promise((onload, onerror) => {
      const href = new URL(`../css/${name}.css`, import.meta.url);
      const sheet = document.createElement("link");
      document.head.append(Object.assign(sheet, { rel: "stylesheet", href, onload, onerror }));
    });
  styles ??= Promise.all(["pages", "replay"].map(load));
  return styles;
}

/** Draw the page that the address names. */
export async function showPage() {
  const first = current === null;
  current?.abort();
  current = new AbortController();
  const { signal } = current;
  const [path, search] = (location.hash.slice(1) || "/").split("?");
  const [pattern, section, render] = ROUTES.find(([route]) => route.test(path)) ?? [];

  main.setAttribute("aria-busy", "true");
  let content;
  try {
    await loadModes();
    const query = new URLSearchParams(search);
    content = await render?.({ params: path.match(pattern).slice(1), query, signal });
  } catch (error) {
    content = failure(error, signal);
  }
  if (signal.aborted) return;

  fill(main, content ?? lost());
  main.removeAttribute("aria-busy");
  document.title = `${main.querySelector("h1").textContent} · Daily Golf`;
  for (const item of document.querySelectorAll("[data-section]")) {
    item.ariaCurrent = item.dataset.section === section ? "page" : null;
  }
  if (!first) {
    scrollTo(0, 0);
    main.focus({ preventScroll: true });
  }
}

/** Change the address without drawing anything or adding to the history. */
export const setAddress = (hash) => history.replaceState(null, "", hash);

/** Go to another page in place of this one. */
export function redirect(hash) {
  setAddress(hash);
  return showPage();
}

const lost = () =>
  signpost(
    "Out of bounds",
    "There is nothing here, or nothing that you can see yet.",
    link("Today’s hole", "#/", "primary"),
  );

// A browser remembers that a module failed to load, and only a reload makes it ask again. But a
// reload with no server would swap the client, which can play on offline, for an error page.
const reloadIfReachable = () =>
  get("/modes").then(
    () => location.reload(),
    (error) => notify(error.message),
  );

function failure(error, signal) {
  if (error.status === 404) return lost();
  const fromServer = error.status !== undefined;
  if (!fromServer && navigator.onLine) console.error(error);
  const retry = fromServer ? showPage : reloadIfReachable;
  addEventListener("online", retry, { signal });
  return signpost(
    "Play is suspended",
    fromServer ? error.message : "This page could not be loaded. Check your connection.",
    button("Try again", retry, "primary"),
    error.status === 403 ? link("Your account", "#/account") : link("Today’s hole", "#/"),
  );
}
