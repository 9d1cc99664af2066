// An author's own words for a rule, which Python has filled in and set as HTML.
import { h } from "../dom.js";
import { stepTo } from "./controls.js";

/** @typedef {import("../state.js").State} State */

// In the address, it tells a place in the handout from the name of a rule.
export const ANCHOR = "#";

/**
 * Handlers for markup whose links within the page are bare anchors. Such a link gets its whole address as it is about
 * to be used, for a new tab to open. Any other link gets a tab of its own, so that a roll can go on.
 * @param {State} state
 * @param {(anchor: string) => Partial<import("../address.js").Place>} placeOf
 */
export function linksTo(state, placeOf) {
  const prepare = (/** @type {MouseEvent} */ event) => {
    const link = event.composedPath().find((one) => one instanceof HTMLAnchorElement);
    if (!link) return null;
    const written = (link.dataset.written ??= link.getAttribute("href") ?? "");
    const step = written.startsWith(ANCHOR) ? stepTo(state, placeOf(written)) : null;
    Object.assign(link, step ? { href: step.href } : { target: "_blank", rel: "noreferrer" });
    return step;
  };
  return {
    onpointerdown: prepare,
    oncontextmenu: prepare,
    onclick: (/** @type {MouseEvent} */ event) => prepare(event)?.onclick(event),
  };
}

/** A link to a rule opens Rules there. @param {State} state */
export const linksToRules = (state) => linksTo(state, (rule) => ({ view: "rules", rule }));

/** @param {State} state @param {string} html @param {import("../dom.js").Props} [props] */
export const passage = (state, html, props = {}) => h("div.own-words", { html, ...linksToRules(state), ...props });

/** What stands under a field. @param {State} state @param {string} id @param {{rule?: string, about: string}} field */
export const helpFor = (state, id, { rule, about }) =>
  rule ? passage(state, rule, { id, class: "about" }) : about && h("p.about", { id }, about);
