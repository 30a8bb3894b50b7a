// The copy of the session that is kept in cookies. profiles/cookies.py says why, and how it is safe.

import { latestSession, session, setSession } from "./session.js";

const ADDRESS = "/kept-session";
const COOKIE = "golf_first_half";
const TIMEOUT_MS = 20000;

const firstHalf = () => document.cookie.match(`(?:^|; )${COOKIE}=([^;]+)`)?.[1];

function forget() {
  // Not translated: a cookie's attributes.
  const expired = `${COOKIE}=; Max-Age=0; Path=/`;
  // biome-ignore lint/suspicious/noDocumentCookie: Safari has the Cookie Store only from 18.4.
  document.cookie = expired;
}

/** Bring the cookies up to date with who is playing. If that fails, the next visit tries again. */
function keepSession() {
  const kept = firstHalf();
  if (kept && session?.token.startsWith(kept)) return;
  forget();
  if (!session) return;
  const headers = { Authorization: `Bearer ${session.token}` };
  fetch(ADDRESS, { method: "PUT", headers }).catch(console.debug);
}

/** If storage has no session, take the cookies'. False means that the server could not be asked. */
export async function restoreSession() {
  const first_half = firstHalf();
  if (session || !first_half) return true;
  try {
    const response = await fetch(ADDRESS, {
      method: "POST",
      body: JSON.stringify({ first_half }),
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    if ([400, 401].includes(response.status)) forget();
    else if (!response.ok) return false;
    else {
      const kept = await response.json();
      if (!latestSession()) setSession(kept);
    }
    return true;
  } catch {
    return false;
  }
}

addEventListener("sessionchange", keepSession);
