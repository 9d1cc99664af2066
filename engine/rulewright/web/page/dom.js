// Views describe the page, and `patch` makes it so. It keeps the elements that it can, so that focus and caret stay.

/**
 * Attributes, but for these: `key` tells siblings apart, `on…`, `value` and `checked` are properties, `vars` are CSS
 * variables, `html` is markup that Python has escaped, and `ref` is given the element after each patch.
 * @typedef {Record<string, any>} Props
 */
/** @typedef {{tag: string, props: Props, children: (Described | string)[]}} Described */
/** @typedef {Described | string | false | null | undefined | Children} Child */
/** @typedef {{readonly length: number, [at: number]: Child}} Children */

const DRAWN = new Set(["svg", "path"]);
const LIVE = ["value", "checked"];
/** @type {WeakMap<Node, Described>} */
const descriptions = new WeakMap();

/** @param {Child} child @returns {(Described | string)[]} */
const flattened = (child) =>
  Array.isArray(child) ? child.flatMap(flattened) : child ? [/** @type {Described} */ (child)] : [];

/**
 * @param {string} selector A tag, and classes after dots.
 * @param {Props} [props]
 * @param {Child[]} children
 * @returns {Described}
 */
export function h(selector, props = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const all = [...classes, props.class].filter(Boolean).join(" ");
  return {
    tag,
    props: { ...props, key: `${selector} ${props.key ?? props.id ?? ""}`, class: all || null },
    children: flattened(children),
  };
}

/** A message, with what stands between backticks set as code. @param {string} text */
export const prose = (text) => text.split(/`([^`]*)`/).map((part, at) => (at % 2 ? h("code", {}, part) : part));

/** @param {string} label @param {() => unknown} onclick @param {Props} [props] */
export const button = (label, onclick, props = {}) =>
  h("button", { type: "button", onclick: () => void onclick(), ...props }, label);

/** A handler that takes the place of what the browser would do. @param {() => unknown} act */
export const instead = (act) => (/** @type {Event} */ event) => {
  event.preventDefault();
  act();
};

/** A handler that is given what the control holds. @param {(value: string) => void} take */
export const withValue = (take) => (/** @type {Event} */ event) =>
  take(/** @type {HTMLInputElement} */ (event.target).value);

/** @param {Element} parent @param {Child} content */
export function patch(parent, content) {
  /** @type {Map<string, ChildNode[]>} */
  const spare = new Map();
  for (const node of parent.childNodes) {
    const key = descriptions.get(node)?.props.key ?? node.nodeName;
    spare.get(key)?.push(node) ?? spare.set(key, [node]);
  }
  const children = flattened(content);
  const nodes = children.map(
    (child) => spare.get(typeof child === "string" ? "#text" : child.props.key)?.shift() ?? created(child),
  );
  // Removing comes first, so that what stays need not move: an element that is moved loses the focus.
  for (const node of [...spare.values()].flat()) {
    if (node.contains(document.activeElement)) focusAround(parent);
    node.remove();
  }
  let next = parent.firstChild;
  nodes.forEach((node, at) => {
    if (node === next) next = node.nextSibling;
    else parent.insertBefore(node, next);
    const child = children[at];
    if (typeof child !== "string") update(/** @type {HTMLElement} */ (node), child);
    else if (node.nodeValue !== child) node.nodeValue = child;
  });
}

/** The keyboard goes on from the part of the page that it was in. @param {Element} parent */
function focusAround(parent) {
  const part = parent.closest("section");
  part?.setAttribute("tabindex", "-1");
  part?.focus({ preventScroll: true });
}

/** @param {Described | string} child */
function created(child) {
  if (typeof child === "string") return document.createTextNode(child);
  return DRAWN.has(child.tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", child.tag)
    : document.createElement(child.tag);
}

/** @param {HTMLElement & Record<string, any>} element @param {Described} described */
function update(element, described) {
  const { props } = described;
  const before = descriptions.get(element)?.props ?? {};
  if (props === before) return;
  descriptions.set(element, described);
  for (const name of Object.keys({ ...before, ...props })) {
    const value = props[name];
    if (value === before[name] || ["key", "ref", ...LIVE].includes(name)) continue;
    if (name.startsWith("on")) element[name] = value;
    else if (name === "html") element.innerHTML = value;
    else if (name === "vars")
      Object.entries(value).forEach(([one, text]) => element.style.setProperty(`--${one}`, text));
    else if (value === false || value === null || value === undefined) element.removeAttribute(name);
    else element.setAttribute(name, value === true ? "" : value);
  }
  if (!("html" in props) && (described.children.length || !props.ref)) patch(element, described.children);
  // An option has the value "" until it has a text, which then takes its place.
  if (described.tag === "option") element.setAttribute("value", props.value);
  for (const name of LIVE) if (name in props && element[name] !== props[name]) element[name] = props[name];
  props.ref?.(element);
}
