// The only module that talks to the server.

import { session, setSession } from "./session.js";

const ROOT = "/api/v1";
const TIMEOUT_MS = 20000;
let clockOffset = 0;
let newGuest = null;

/** A problem answer, or with status 0 no answer at all. */
export class ApiError extends Error {
  constructor(status, { code, detail, errors }, retryAfter = 0) {
    super(detail ?? "The server is having trouble. Try again in a moment.");
    Object.assign(this, { status, code, errors, retryAfter });
  }

  /** Whether the same request may succeed later. */
  get temporary() {
    return this.status === 0 || this.status === 429 || this.status >= 500;
  }
}

/** The time by the server's clock, which is the one that turns the day. */
export const now = () => Date.now() + clockOffset;

export async function request(method, path, body, token = session?.token) {
  const { response, text } = await exchange(ROOT + path, {
    method,
    body: body && JSON.stringify(body),
    headers: {
      ...(body && { "Content-Type": "application/json" }),
      ...(token && { Authorization: `Bearer ${token}` }),
    },
    cache: "no-cache",
    // A save that starts as the tab closes should still arrive.
    keepalive: method === "PUT",
    signal: AbortSignal.timeout(TIMEOUT_MS),
  });
  if (response.status === 204) return null;
  const answer = parse(text);
  if (response.ok && answer) return answer;
  // PATCH /me also answers 401 to a wrong current password, which ends nothing.
  const revoked = response.status === 401 && !(method === "PATCH" && path === "/me");
  if (revoked && token && token === session?.token) setSession(null, { revoked });
  // What is not JSON came from a proxy or a sign-in portal, and says nothing about the request.
  const status = answer ? response.status : 502;
  throw new ApiError(status, answer ?? {}, Number(response.headers.get("Retry-After")));
}

async function exchange(url, options) {
  try {
    const response = await fetch(url, options);
    const serverTime = Date.parse(response.headers.get("Date"));
    // The header has whole seconds, so following a small difference would make clocks stutter.
    if (Math.abs(serverTime - now()) > 3000) clockOffset = serverTime - Date.now();
    return { response, text: await response.text() };
  } catch {
    throw new ApiError(0, { code: "offline", detail: "There is no connection to the server." });
  }
}

function parse(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

export const get = (path) => request("GET", path);

export const post = (path, body = {}) => request("POST", path, body);

/** Follow a list's `next`, on this origin whatever host a proxy made the server name. */
export const getNext = ({ next }) => get(next.slice(next.indexOf(ROOT) + ROOT.length));

/** The player, who becomes a guest if this device has none. */
export async function ensurePlayer() {
  if (!session) {
    newGuest ??= post("/accounts")
      .then((guest) => session ?? setSession(guest))
      .finally(() => {
        newGuest = null;
      });
    await newGuest;
  }
  return session.player;
}
