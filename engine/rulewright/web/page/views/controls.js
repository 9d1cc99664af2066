// Small parts that several views use.
import { addressOf } from "../address.js";
import { h, instead, withValue } from "../dom.js";
import { SEATED } from "../table.js";

/** @typedef {import("../state.js").State} State */
/** @typedef {import("../dom.js").Child} Child */
/** @typedef {import("../types.js").Choice} Choice */

/**
 * For a link within the page, which can also be opened in another tab.
 * @param {State} state
 * @param {Partial<import("../address.js").Place>} changes
 */
export function stepTo(state, changes) {
  return {
    href: `#${addressOf({ ...state.place, rule: "", ...changes })}`,
    onclick: (/** @type {MouseEvent} */ event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      state.go(changes);
      if (!changes.rule) scrollTo(0, 0);
    },
  };
}

/**
 * Its content is drawn only while it is open.
 * @param {State} state
 * @param {string} id
 * @param {Child} summary
 * @param {() => Child} content
 */
export function fold(state, id, summary, content) {
  const open = state.openGame.unfolded.has(id);
  const onclick = instead(() => state.unfold(id, !open));
  return h("details", { key: id, open }, h("summary", { onclick }, summary), open && content());
}

/**
 * A value that is not among the choices stays, so that it never turns into another unseen.
 * @param {import("../dom.js").Props} props
 * @param {string} value
 * @param {[string, Choice[]][]} groups
 * @param {(value: string) => void} choose
 */
export function select(props, value, groups, choose) {
  const options = (/** @type {Choice[]} */ choices) =>
    choices.map((one) => h("option", { key: one.value, value: one.value }, one.label));
  const isListed = groups.some(([, choices]) => choices.some((one) => one.value === value));
  return h(
    "select",
    { ...props, value, onchange: withValue(choose) },
    groups.map(([label, choices]) =>
      label && choices.length ? h("optgroup", { key: label, label }, options(choices)) : options(choices),
    ),
    !isListed && options([{ value, label: value.startsWith(SEATED) ? "(has left the table)" : value }]),
  );
}

/** For `select`. @param {(Choice & {group: string})[]} choices @returns {[string, Choice[]][]} */
export const grouped = (choices) =>
  [...new Set(choices.map(({ group }) => group))].map((group) => [group, choices.filter((one) => one.group === group)]);

/** @param {string} id @param {Child} label @param {Child} control @param {Child[]} more */
export const labelled = (id, label, control, ...more) =>
  h("div.field", { key: id }, h("label", { for: id }, label), control, more);

/**
 * @param {string} id
 * @param {Child} label
 * @param {boolean} checked
 * @param {(isOn: boolean) => void} set
 * @param {import("../dom.js").Props} props
 */
export const checkbox = (id, label, checked, set, props = {}) =>
  h(
    "label.check",
    { key: id },
    h("input", { id, type: "checkbox", checked, onchange: () => set(!checked), ...props }),
    h("span", {}, label),
  );

/**
 * A `ref` that keeps a CSS variable at a bar's height, also when that changes between drawings, as when a phone is turned.
 * @param {string} variable
 */
export function heightAs(variable) {
  /** @type {HTMLElement} */
  let bar;
  const measure = () => document.body.style.setProperty(variable, `${bar.getBoundingClientRect().height}px`);
  const observer = new ResizeObserver(measure);
  return (/** @type {HTMLElement} */ element) => {
    if (element !== bar) observer.disconnect();
    observer.observe((bar = element));
    measure();
  };
}

/** Phones must not correct what is typed. */
export const AS_TYPED = {
  type: "text",
  autocomplete: "off",
  autocapitalize: "off",
  autocorrect: "off",
  spellcheck: "false",
};

/** Puts the focus on it once it has been drawn. @param {string} id */
export function focusOn(id) {
  queueMicrotask(() => {
    const element = document.getElementById(id);
    element?.focus();
    if (element instanceof HTMLInputElement) element.select();
  });
}

/** @type {WeakSet<object>} */
const focused = new WeakSet();

/** A `ref` that takes the focus when it is first drawn for that occasion. @param {object} occasion */
export const focusOnceFor = (occasion) => (/** @type {HTMLElement} */ element) => {
  if (!focused.has(occasion))
    queueMicrotask(() => {
      element.closest("[role=group]")?.scrollIntoView({ block: "nearest" });
      element.focus();
    });
  focused.add(occasion);
};
