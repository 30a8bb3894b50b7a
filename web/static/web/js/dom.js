// Building elements. Strings only ever become text nodes, so a name can never turn into markup.

/**
 * `h("a.button", { href }, "Play")`. The props are optional: `onclick` and the like listen,
 * `vars` sets CSS custom properties, and the rest are attributes.
 */
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  return build(document.createElement(tag), classes, rest);
}

export function svg(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), classes, rest);
}

function build(element, classes, rest) {
  const props = rest[0]?.constructor === Object ? rest.shift() : {};
  for (const [name, value] of Object.entries(props)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "vars") setVars(element, value);
    else if (isPresent(value)) element.setAttribute(name, value === true ? "" : value);
  }
  if (classes.length) element.classList.add(...classes);
  return fill(element, rest);
}

const isPresent = (value) => value !== null && value !== undefined && value !== false;

/** Replace an element's children. Lists are flattened; null and false are left out. */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(isPresent));
  return element;
}

export function setVars(element, vars) {
  for (const [name, value] of Object.entries(vars)) element.style.setProperty(`--${name}`, value);
}

/** A drawing from the page's sprite sheet. */
export const sprite = (name, kind = "icon") =>
  svg(`svg.${kind}`, { "aria-hidden": "true" }, svg("use", { href: `#${name}` }));

export const button = (label, onclick, kind = "plain") =>
  h(`button.button.${kind}`, { type: "button", onclick }, label);

export const link = (label, href, kind = "plain") => h(`a.button.${kind}`, { href }, label);

/** Start the CSS animation of class `name`, even if it has run before. */
export function animate(element, name) {
  element.classList.remove(name);
  element.getBoundingClientRect();
  element.classList.add(name);
}

/** Run `tick` every second until `signal` aborts. */
export function everySecond(tick, signal) {
  const timer = setInterval(() => (signal.aborted ? clearInterval(timer) : tick()), 1000);
}
