// Paged lists, and the tabs between sibling pages.

import { getNext } from "../api.js";
import { h, link } from "../dom.js";
import { task } from "../task.js";

/** Put a list's first page in `container`, and return the button that fetches the others. */
export function paged(container, first, row) {
  let last = first;
  container.append(...first.results.map(row));
  if (!first.next) return null;
  const more = task("Show more", async () => {
    last = await getNext(last);
    const rows = last.results.map(row);
    container.append(...rows);
    if (last.next) return;
    // The button is about to go, and the focus must not go with it.
    const landing = rows[0] ?? container;
    landing.tabIndex = -1;
    landing.focus({ preventScroll: true });
    more.remove();
  });
  return more;
}

export function tabs(label, links, current) {
  const items = links.map(([text, href]) => {
    const item = link(text, href, "turf");
    if (href === current) item.setAttribute("aria-current", "page");
    return item;
  });
  return h("nav.tabs", { "aria-label": label }, items);
}

export const yourTabs = (current) =>
  tabs(
    "You",
    [
      ["Statistics", "#/stats"],
      ["Account", "#/account"],
    ],
    current,
  );
