// Building elements. Strings only ever become text nodes, so a name can never turn into markup.

/** @typedef {Node | string | number | false | null | undefined | Children} Child */
/** @typedef {readonly Child[]} Children */
/** @typedef {Record<string, string | number>} Vars */
/** @typedef {string | number | boolean | null | undefined} Attribute */
/** @typedef {Record<string, Attribute | Vars | ((event: never) => unknown)>} Props */

/**
 * The element that a selector such as "a.button" makes.
 * @template {string} Selector
 * @typedef {Selector extends `${infer Tag}.${string}` ? Tagged<Tag> : Tagged<Selector>} Made
 */
/**
 * @template Tag
 * @typedef {Tag extends keyof HTMLElementTagNameMap ? HTMLElementTagNameMap[Tag] : HTMLElement} Tagged
 */

/**
 * `h("a.button", { href }, "Play")`. The props are optional: `onclick` and the like listen,
 * `vars` sets CSS custom properties, and the rest are attributes.
 * @template {string} Selector
 * @param {Selector} selector
 * @param {Props | Child} [props]
 * @param {Child[]} children
 */
export function h(selector, props, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = build(document.createElement(tag), classes, props, children);
  return /** @type {Made<Selector>} */ (element);
}

/**
 * Like `h`, for the elements of a drawing.
 * @param {string} selector
 * @param {Props | Child} [props]
 * @param {Child[]} children
 */
export function svg(selector, props, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  return build(element, classes, props, children);
}

/**
 * @template {HTMLElement | SVGElement} E
 * @param {E} element
 * @param {string[]} classes
 * @param {Props | Child} props
 * @param {Child[]} children
 */
function build(element, classes, props, children) {
  for (const [name, value] of Object.entries(isProps(props) ? props : {})) {
    if (!isPresent(value)) continue;
    if (typeof value === "function") {
      element.addEventListener(name.slice("on".length), /** @type {EventListener} */ (value));
    } else if (typeof value === "object") setVars(element, value);
    else element.setAttribute(name, value === true ? "" : String(value));
  }
  if (classes.length) element.classList.add(...classes);
  return fill(element, isProps(props) ? null : props, children);
}

/** @type {(value: Props | Child) => value is Props} */
const isProps = (value) => value?.constructor === Object;

/**
 * For `filter`: whether a value is anything but null, undefined or false.
 * @template T
 * @param {T} value
 * @returns {value is Exclude<T, null | undefined | false>}
 */
export const isPresent = (value) => value !== null && value !== undefined && value !== false;

/** @type {(child: Child) => (Node | string)[]} */
function flatten(child) {
  if (!isPresent(child)) return [];
  if (child instanceof Node) return [child];
  return typeof child === "object" ? child.flatMap(flatten) : [String(child)];
}

/**
 * Replace an element's children. Lists are flattened; null and false are left out.
 * @template {Element} E
 * @param {E} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...flatten(children));
  return element;
}

/**
 * The element that matches `selector`, where the page is known to have one.
 * @param {string} selector
 * @param {ParentNode} [root]
 */
export function find(selector, root = document) {
  const element = root.querySelector(selector);
  if (!element) throw new Error(`The page has no ${selector}.`);
  return /** @type {HTMLElement} */ (element);
}

/** @type {(element: ElementCSSInlineStyle, vars: Vars) => void} */
export function setVars(element, vars) {
  for (const [name, value] of Object.entries(vars)) {
    element.style.setProperty(`--${name}`, String(value));
  }
}

/**
 * A drawing from the page's sprite sheet.
 * @param {string} name
 */
export const sprite = (name, kind = "icon") =>
  svg(`svg.${kind}`, { "aria-hidden": "true" }, svg("use", { href: `#${name}` }));

/**
 * Words for screen readers only.
 * @param {Child} words
 */
export const unseen = (words) => h("span.unseen", words);

/** @type {(label: Child, onclick: () => unknown, kind?: string) => HTMLButtonElement} */
export const button = (label, onclick, kind = "plain") =>
  h(`button.button.${kind}`, { type: "button", onclick }, label);

/** @type {(label: string, onclick: () => unknown) => HTMLButtonElement} */
export const closeButton = (label, onclick) =>
  h("button.button.close", { type: "button", "aria-label": label, onclick }, sprite("close"));

/** @type {(label: Child, href: string, kind?: string) => HTMLAnchorElement} */
export const link = (label, href, kind = "plain") => h(`a.button.${kind}`, { href }, label);

/**
 * Start the CSS animation of class `name`, even if it has run before.
 * @param {Element} element
 * @param {string} name
 */
export function animate(element, name) {
  element.classList.remove(name);
  // This makes the browser notice that the class has gone, without laying out the page.
  element.getAnimations();
  element.classList.add(name);
}

/**
 * Run `tick` every second until `signal` aborts.
 * @param {() => void} tick
 * @param {AbortSignal} signal
 */
export function everySecond(tick, signal) {
  const timer = setInterval(() => (signal.aborted ? clearInterval(timer) : tick()), 1000);
}
