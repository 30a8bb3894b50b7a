// Paged lists, and the tabs between sibling pages.

import { getNext } from "../api.js";
import { h, link } from "../dom.js";
import { t } from "../language.js";
import { session } from "../session.js";
import { task } from "../task.js";

/**
 * The items of a list's first page and of all that follow it.
 * @template Item
 * @param {Api.List<Item>} page
 * @returns {Promise<Item[]>}
 */
export const everyItem = async (page) =>
  page.next ? [...page.results, ...(await everyItem(await getNext(page)))] : page.results;

/**
 * Put a list's first page in `container`, and return the button that fetches the others.
 * Someone who follows a link in the list and comes back finds the same rows, with that link in view.
 * @template Item
 * @param {string} name Tells this list from the others on its page.
 * @param {HTMLElement} container
 * @param {Api.List<Item>} first
 * @param {(item: Item) => HTMLElement} row
 */
export async function paged(name, container, first, row) {
  let last = first;
  container.append(...first.results.map(row));

  async function appendNextPage() {
    last = await getNext(last);
    const rows = last.results.map(row);
    container.append(...rows);
    return rows;
  }

  container.addEventListener("click", ({ target }) => {
    const href = target instanceof Element && target.closest("a")?.hash;
    const place = { address: location.hash, name, href, rows: container.children.length };
    if (href) history.replaceState({ place }, "");
  });
  const { place } = history.state ?? {};
  if (place?.name === name && place.address === location.hash) {
    while (last.next && container.children.length < place.rows) await appendNextPage();
    const followed = [...container.querySelectorAll("a")].find(({ hash }) => hash === place.href);
    followed?.setAttribute("data-landing", "");
  }

  if (!last.next) return null;
  const more = task(t("Show more"), async () => {
    const rows = await appendNextPage();
    if (last.next) return;
    // The button is about to go, and the focus must not go with it.
    const landing = rows[0] ?? container;
    landing.tabIndex = -1;
    landing.focus({ preventScroll: true });
    more.remove();
  });
  return more;
}

/**
 * Something that is one tap away. It starts open for someone who is coming back to a row in it.
 * @type {(title: string, ...children: import("../dom.js").Child[]) => HTMLElement}
 */
export function folded(title, ...children) {
  const element = h("details.folded", h("summary", title), children);
  element.open = element.querySelector("[data-landing]") !== null;
  return element;
}

/**
 * @param {string} label
 * @param {string[][]} links `[text, href]` pairs
 * @param {string} current
 */
export function tabs(label, links, current) {
  const items = links.map(([text, href]) => {
    const item = link(text, href, "turf");
    if (href === current) item.setAttribute("aria-current", "page");
    return item;
  });
  return h("nav.tabs", { "aria-label": label }, items);
}

/** @param {string} current */
export function yourTabs(current) {
  const links = [
    [t("Statistics"), "#/stats"],
    [t("Account"), "#/account"],
  ];
  if (session?.player.guest ?? true) links.push([t("Sign in"), "#/sign-in"]);
  return tabs(t("You"), links, current);
}
