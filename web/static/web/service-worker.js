// Keeps one release of the client, whole, so that it opens with no network.
//
// The server puts `RELEASE` in front of this file. A release's files have its version in their URLs,
// so a page can only ever be given its own scripts. Nothing from the API is kept here.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const CACHE = `golf-${RELEASE.version}`;
const PAGE = "/";
const ICON = "/static/web/pictures/icon-192.png";
/** The links that players send each other open the same page: see web/urls.py. */
const OPENS_PAGE = /^\/($|(challenge|games|rounds|join|join-match|play)\/)/;
/** How long a poor connection is given before the kept page is shown. */
const PATIENCE_MS = 4000;

/** @param {Response} page */
const languageOf = (page) => page.headers.get("Content-Language") ?? "";

/**
 * Keep the page in the player's language, with that language's catalogue and no other.
 * @param {string[]} files To keep with it.
 */
async function keepPage(files) {
  const page = await fetch(PAGE, { cache: "no-store" });
  // In the middle of an upgrade, the page may come from a server that runs another release.
  if (!page.ok || !(await page.clone().text()).includes(RELEASE.version)) {
    throw new Error("The page does not belong to this release.");
  }
  const cache = await caches.open(CACHE);
  await cache.addAll(files.concat(RELEASE.catalogues[languageOf(page)] ?? []));
  await cache.put(PAGE, page);
}

// A new worker takes over only when the last tab that uses the old release has closed.
async function dropOtherReleases() {
  const others = (await caches.keys()).filter((name) => name !== CACHE);
  await Promise.all(others.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/**
 * The server's page if it comes in time, so that an upgrade shows at the next load.
 * @param {FetchEvent} event
 */
async function openPage(event) {
  const { request } = event;
  const kept = await caches.match(PAGE, { cacheName: CACHE, ignoreVary: true });
  if (!kept) return fetch(request);
  const fresh = fetch(request).then(
    (response) => (response.status < 500 ? response : kept),
    () => kept,
  );
  const keepIfChanged = async (/** @type {Response} */ page) =>
    languageOf(page) === languageOf(kept) || keepPage([]);
  event.waitUntil(fresh.then(keepIfChanged).catch(console.debug));
  /** @type {Promise<Response>} */
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, kept));
  return Promise.race([fresh, late]);
}

/** @param {Request} request */
const openFile = async (request) =>
  (await caches.match(request, { ignoreVary: true })) ?? fetch(request);

worker.addEventListener("install", (event) => event.waitUntil(keepPage(RELEASE.files)));
worker.addEventListener("activate", (event) => event.waitUntil(dropOtherReleases()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const { pathname } = new URL(request.url);
  if (request.method !== "GET") return;
  if (request.mode === "navigate" && OPENS_PAGE.test(pathname)) event.respondWith(openPage(event));
  else if (pathname.startsWith("/static/")) event.respondWith(openFile(request));
});

// Every push must be shown, or the browser ends the subscription.
worker.addEventListener("push", (event) => {
  const { title, body, url } = event.data?.json() ?? {};
  // With the tag, one that is sent again after a lost answer replaces the first.
  const options = { body, data: url, tag: `${url} ${body}`, icon: ICON };
  event.waitUntil(worker.registration.showNotification(title, options));
});
worker.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(openAt(event.notification.data));
});

/**
 * A tab that shows another page is left alone, since a match may be going on in it.
 * @param {string} url
 */
async function openAt(url) {
  const { pathname, hash } = new URL(url);
  const wanted = new URL(pathname + hash, worker.location.origin).href;
  const tabs = await worker.clients.matchAll({ type: "window" });
  const there = tabs.find((tab) => tab.url === wanted || tab.url === `${wanted}#/`);
  await (there ? there.focus() : worker.clients.openWindow(wanted));
}
