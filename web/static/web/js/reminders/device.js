// This browser's subscription to reminders. The service worker shows them.

import { ApiError, get, post, request } from "../api.js";
import { t } from "../language.js";
import { installServiceWorker } from "../offline.js";
import { ownKey, session } from "../session.js";
import { read, write } from "../storage.js";

const BLOCKED = t(
  "This browser blocks the site’s notifications. Allow them in its settings first.",
);
const NO_SERVICE = t("This browser could not reach its push service. Try again later.");

/** An iPhone has these only in an app on its Home Screen, and no browser has them on plain HTTP. */
export const canBeReminded = () =>
  "serviceWorker" in navigator && "PushManager" in window && "Notification" in window;

const timeZone = () => Intl.DateTimeFormat().resolvedOptions().timeZone;

/** @param {number} hour */
export const hourName = (hour) =>
  new Date(2027, 0, 1, hour).toLocaleTimeString([], { hour: "numeric", minute: "2-digit" });

export async function currentSubscription() {
  const worker = canBeReminded() ? await navigator.serviceWorker.getRegistration() : null;
  return (await worker?.pushManager.getSubscription()) ?? null;
}

/**
 * Call it straight from a press, since Safari asks for permission only then.
 * @param {number} hour
 */
export async function remindAt(hour) {
  if ((await Notification.requestPermission()) !== "granted") {
    throw new ApiError(403, { detail: BLOCKED });
  }
  await tellServer(hour);
}

/** @param {number} hour */
async function tellServer(hour) {
  const key = ownKey("reminder");
  const subscription = await subscribe((await get("/site")).push_key);
  const sent = /** @type {Api.PushSubscriptionRequest} */ (subscription.toJSON());
  await post("/me/reminders", { subscription: sent, hour, time_zone: timeZone() });
  write(key, { hour, told: factsOf(subscription) });
}

/** @param {string} applicationServerKey */
async function subscribe(applicationServerKey) {
  try {
    await installServiceWorker();
    const { pushManager } = await navigator.serviceWorker.ready;
    const options = { userVisibleOnly: true, applicationServerKey };
    return await pushManager.subscribe(options).catch(async (error) => {
      // The site was set up afresh, and the browser still holds a subscription for its old key.
      if (error.name !== "InvalidStateError") throw error;
      await (await pushManager.getSubscription())?.unsubscribe();
      return pushManager.subscribe(options);
    });
  } catch (error) {
    console.debug(error);
    throw new ApiError(0, { detail: NO_SERVICE });
  }
}

/**
 * When any of these changes the server must be told again. A reminder ends with its sign-in.
 * @param {PushSubscription | null} subscription
 */
const factsOf = (subscription) =>
  [subscription?.endpoint, timeZone(), session?.token.slice(-8)].join(" ");

/** For a player who has travelled or signed in again, or whose browser has a new subscription. */
export async function keepUpToDate() {
  const { hour, told } = read(ownKey("reminder"));
  if (!canBeReminded() || Notification.permission !== "granted") return;
  if (told !== factsOf(await currentSubscription())) await tellServer(hour);
}

/** @param {string} id */
export const endReminder = (id) =>
  request("DELETE", `/me/reminders/${id}`).catch((error) => {
    if (error.status !== 404) throw error;
  });

/** The push service then refuses the server's pushes, even if the server could not be told. */
export async function unsubscribe() {
  if (session) write(ownKey("reminder"), null);
  await (await currentSubscription())?.unsubscribe();
}
