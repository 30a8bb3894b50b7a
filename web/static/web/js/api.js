// The only module that talks to the server.

import { restoreSession } from "./kept-session.js";
import { LANGUAGE, t } from "./language.js";
import { currentPlayer, latestSession, session, setSession } from "./session.js";

export const ROOT = "/api/v1";
const TIMEOUT_MS = 20000;
const EXPORT_TIMEOUT_MS = 600000;
const SLOW_MS = 4000;
let clockOffset = 0;
/** @type {Promise<unknown> | null} */
let newGuest = null;

/** A problem answer, or with status 0 no answer at all. */
export class ApiError extends Error {
  /**
   * @param {number} status
   * @param {{code?: string, detail?: string, errors?: Api.Problem["errors"]}} problem
   * @param {number} [retryAfter] Seconds.
   */
  constructor(status, { code, detail, errors }, retryAfter = 0) {
    super(detail ?? t("The server is having trouble. Try again in a moment."));
    this.status = status;
    this.code = code;
    this.errors = errors;
    this.retryAfter = retryAfter;
  }

  /** Whether the same request may succeed later. */
  get temporary() {
    return this.status === 0 || this.status === 429 || this.status >= 500;
  }
}

export const noConnection = () =>
  new ApiError(0, { code: "offline", detail: t("There is no connection to the server.") });

/** @param {unknown} error */
export const isTemporary = (error) => error instanceof ApiError && error.temporary;

/**
 * The server's answer, or what the device has if a poor connection is slow to give one.
 * @template T
 * @param {Promise<T>} answer
 * @param {T | null} stored
 * @returns {Promise<T>}
 */
export function unlessSlow(answer, stored) {
  if (stored === null) return answer;
  return Promise.race([answer, new Promise((resolve) => setTimeout(resolve, SLOW_MS, stored))]);
}

/**
 * A sentence for the player about anything that was thrown. A fault of ours goes to the console.
 * @param {unknown} error
 */
export function explain(error) {
  if (error instanceof ApiError) return error.message;
  console.error(error);
  return t("Something went wrong on this page. Reload it and try again.");
}

/** The time by the server's clock, which is the one that turns the day. */
export const now = () => Date.now() + clockOffset;

/**
 * Call the API. The schema gives the types of the body and the answer from the method and path.
 * @template {Api.Method} Method
 * @template {string} Path
 * @param {Method} method
 * @param {Api.Route<Method, Path>} path
 * @param {Api.Body<Method, Path>} [body]
 * @param {string} [token]
 * @returns {Promise<Api.Answer<Method, Path>>}
 */
export const request = (method, path, body, token) => send(method, path, body, token);

/**
 * @param {Api.Method} method
 * @param {string} path
 * @param {unknown} [body]
 */
async function send(method, path, body, token = session?.token) {
  const { response, text } = await exchange(ROOT + path, {
    method,
    body: body ? JSON.stringify(body) : undefined,
    headers: {
      ...(body ? { "Content-Type": "application/json" } : {}),
      ...(token && { Authorization: `Bearer ${token}` }),
    },
    // What a token fetches is private, and must not outlast a sign-out in the browser's cache.
    cache: token ? "no-store" : "no-cache",
    // A save that starts as the tab closes should still arrive.
    keepalive: method === "PUT",
    signal: AbortSignal.timeout(path === "/me/export" ? EXPORT_TIMEOUT_MS : TIMEOUT_MS),
  });
  if (response.status === 204) return null;
  const answer = parse(text);
  if (response.ok && answer) return answer;
  // Changing or deleting the account also answers 401 to a wrong password, which ends nothing.
  const revoked = response.status === 401 && !(method !== "GET" && path === "/me");
  if (revoked && token && token === latestSession()?.token) setSession(null, { revoked });
  // What is not JSON came from a proxy or a sign-in portal, and says nothing about the request.
  const status = answer ? response.status : 502;
  throw new ApiError(status, answer ?? {}, Number(response.headers.get("Retry-After")));
}

/**
 * @param {string} url
 * @param {RequestInit & {headers: Record<string, string>}} options
 */
async function exchange(url, options) {
  try {
    const headers = { ...options.headers, "Accept-Language": LANGUAGE };
    const response = await fetch(url, { ...options, headers });
    const serverTime = Date.parse(response.headers.get("Date") ?? "");
    // The header has whole seconds, so following a small difference would make clocks stutter.
    if (Math.abs(serverTime - now()) > 3000) clockOffset = serverTime - Date.now();
    return { response, text: await response.text() };
  } catch {
    throw noConnection();
  }
}

/** @param {string} text */
function parse(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

/**
 * @template {string} Path
 * @param {Api.Route<"GET", Path>} path
 * @returns {Promise<Api.Answer<"GET", Path>>}
 */
export const get = (path) => send("GET", path);

/**
 * The text of an answer that is a file, and not JSON.
 * @param {string} path
 */
export async function getFile(path) {
  const { response, text } = await exchange(ROOT + path, {
    headers: session ? { Authorization: `Bearer ${session.token}` } : {},
    cache: "no-store",
    signal: AbortSignal.timeout(TIMEOUT_MS),
  });
  if (!response.ok) throw new ApiError(response.status, parse(text) ?? {});
  return text;
}

/**
 * For something that the page can do without: null if the request fails.
 * @template {string} Path
 * @param {Api.Route<"GET", Path>} path
 * @returns {Promise<Api.Answer<"GET", Path> | null>}
 */
export const getIfPossible = (path) => send("GET", path).catch(() => null);

/**
 * @template {string} Path
 * @param {Api.Route<"POST", Path>} path
 * @param {Api.Body<"POST", Path>} [body]
 * @returns {Promise<Api.Answer<"POST", Path>>}
 */
export const post = (path, body) => send("POST", path, body ?? {});

/**
 * Follow a list's `next`, on this origin whatever host a proxy made the server name.
 * @template {{next: string | null}} List
 * @param {List} list
 * @returns {Promise<List>}
 */
export const getNext = ({ next }) =>
  send("GET", next?.slice(next.indexOf(ROOT) + ROOT.length) ?? "");

/**
 * The player, who becomes a guest if this device has none.
 * @param {string} [invite_code] A club's, which some sites need before they admit a new player.
 */
export async function ensurePlayer(invite_code) {
  // A new guest would take the place of the one in the cookies.
  if (!(await restoreSession())) throw noConnection();
  if (!session) {
    newGuest ??= post("/accounts", { invite_code })
      .then((guest) => latestSession() ?? setSession(guest))
      .finally(() => {
        newGuest = null;
      });
    await newGuest;
  }
  return currentPlayer();
}
