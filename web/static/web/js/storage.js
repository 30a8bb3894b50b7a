// JSON in localStorage. Where the browser refuses to store, values last until the tab closes.

const PREFIX = "golf:";
/** @type {Map<string, string>} */
const unstored = new Map();

/** @param {string} key */
export function read(key) {
  try {
    return JSON.parse(unstored.get(key) ?? localStorage.getItem(PREFIX + key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * Store a value; null removes it.
 * @param {string} key
 * @param {unknown} value
 */
export function write(key, value) {
  try {
    if (value === null) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, JSON.stringify(value));
    unstored.delete(key);
  } catch {
    unstored.set(key, JSON.stringify(value));
  }
}

/** @param {string} start */
export function keysUnder(start) {
  const keys = new Set([...storedKeys(), ...unstored.keys()]);
  return [...keys].filter((key) => key.startsWith(start));
}

function storedKeys() {
  try {
    return Object.keys(localStorage)
      .filter((key) => key.startsWith(PREFIX))
      .map((key) => key.slice(PREFIX.length));
  } catch {
    return [];
  }
}

/**
 * Whether the last value written under this key will outlast the tab.
 * @param {string} key
 */
export const isStored = (key) => !unstored.has(key);

/**
 * Call `listener(key)` whenever another tab writes.
 * @param {(key: string) => void} listener
 */
export function watch(listener) {
  addEventListener("storage", ({ key }) => {
    if (key?.startsWith(PREFIX)) listener(key.slice(PREFIX.length));
  });
}
