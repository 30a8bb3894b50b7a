// Installing the service worker, which lets the client open with no network.

const WORKER_URL = "/service-worker.js";

// Registering a worker takes a Trusted Types policy. The Content-Security-Policy allows one, by
// this name, so once it is made here nothing can make another. It vouches for one URL and no HTML.
const policy = window.trustedTypes?.createPolicy("service-worker", {
  createScriptURL: () => WORKER_URL,
});

/** Browsers offer service workers only over HTTPS and on localhost. */
export function installServiceWorker() {
  const url = policy?.createScriptURL(WORKER_URL) ?? WORKER_URL;
  return navigator.serviceWorker?.register(url);
}
