// The page's language: its messages, and its way with numbers and lists.
//
// Messages are written in English where they are used, each as a whole sentence in one literal, and
// `make messages` collects them. The page loads its language's catalogue before any module.

/** @import { Child } from "./dom.js" */
/** @typedef {Record<string, string | number>} Values */
/** @typedef {Record<string, Child | ((inside: Child) => Child)>} Parts */

const catalogue = globalThis.CATALOGUE;

/** The language's tag, as the API knows it. */
export const LANGUAGE = catalogue?.language ?? "en";
/** For `Intl` and the `toLocale…` methods. Mexico, say, does not write numbers as Spain does. */
export const LOCALE = catalogue
  ? (navigator.languages.find((tag) => tag.startsWith(`${LANGUAGE}-`)) ?? LANGUAGE)
  : "en-GB";

const ONE_DECIMAL = { maximumFractionDigits: 1 };
const NUMBERS = new Intl.NumberFormat(LOCALE, ONE_DECIMAL);
const PLURALS = new Intl.PluralRules(LOCALE, ONE_DECIMAL);
const PLACEHOLDER = /\{(\w+)\}/g;
const PLACEHOLDER_OR_TAG = /\{(\w+)\}|<(\w+)>(.*?)<\/\2>/gs;

/** @param {number} value */
export const number = (value) => NUMBERS.format(value).replace("-", "−");

/**
 * "A, B and C", or as a disjunction "A, B or C", or as a unit "A, B, C".
 * @param {string[]} items
 * @param {Intl.ListFormatType} [type]
 */
export const listOf = (items, type) => new Intl.ListFormat(LOCALE, { type }).format(items);

/**
 * `t("Hole {hole} of {holes}", { hole, holes })`. A number is written as the language writes it.
 * @type {(message: string, values?: Values) => string}
 */
export const t = (message, values) => filled(translated(message) ?? message, values);

/**
 * For a word with two meanings: `inContext("suit", "clubs")`.
 * @type {(context: string, message: string, values?: Values) => string}
 */
export const inContext = (context, message, values) =>
  filled(translated(`${context}\u0004${message}`) ?? message, values);

/**
 * `plural("{n} card left.", "{n} cards left.", n)`.
 * @type {(one: string, many: string, n: number, values?: Values) => string}
 */
export const plural = (one, many, n, values) => filled(formFor(one, many, n), { n, ...values });

/**
 * A sentence that holds elements, as children for `h`. A placeholder may be any child, and a tag is
 * a function of what it encloses: `rich("Read <a>the rules</a>.", { a: (text) => h("a", text) })`.
 * @type {(message: string, parts: Parts) => Child[]}
 */
export const rich = (message, parts) => built(translated(message) ?? message, parts);

/** @type {(one: string, many: string, n: number, parts: Parts) => Child[]} */
export const richPlural = (one, many, n, parts) => built(formFor(one, many, n), { n, ...parts });

/**
 * Whole sentences one after another. Those that are absent are left out.
 * @param {(string | false | null | undefined)[]} each
 */
export const sentences = (...each) =>
  each
    .filter(Boolean)
    .join(" ")
    .replace(/([。！？]) /g, "$1");

/** @param {string} key */
function translated(key) {
  const found = catalogue?.messages[key];
  return Array.isArray(found) ? found[0] : found;
}

/** @type {(one: string, many: string, n: number) => string} */
function formFor(one, many, n) {
  const category = PLURALS.select(n);
  const forms = catalogue?.messages[one];
  if (!Array.isArray(forms)) return category === "one" ? one : many;
  // Gettext has no form for fractions or millions, so they take its last.
  return forms[catalogue?.forms[category] ?? forms.length - 1];
}

/**
 * @template T
 * @param {T} value
 */
const written = (value) => (typeof value === "number" ? number(value) : value);

/** @type {(text: string, values?: Values) => string} */
const filled = (text, values) =>
  text.replace(PLACEHOLDER, (_, name) => String(written(values?.[name])));

/** @type {(text: string, parts: Parts) => Child[]} */
function built(text, parts) {
  /** @type {Child[]} */
  const children = [];
  let end = 0;
  for (const found of text.matchAll(PLACEHOLDER_OR_TAG)) {
    const [whole, name, tag, inside] = found;
    const part = parts[name ?? tag];
    const child = typeof part === "function" ? part(built(inside, parts)) : written(part);
    children.push(text.slice(end, found.index), child);
    end = found.index + whole.length;
  }
  return [...children, text.slice(end)].filter((child) => child !== "");
}
