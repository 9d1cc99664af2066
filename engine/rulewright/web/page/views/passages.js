// An author's own words for a rule, which Python has filled in and set as HTML.
import { h, instead } from "../dom.js";

/** @typedef {import("../state.js").State} State */

// In the address, it tells a place in the handout from the name of a rule.
export const ANCHOR = "#";

/** A link to a rule opens Rules there. Any other gets a tab of its own, so that a roll can go on. @param {State} state */
export const followLink = (state) => (/** @type {MouseEvent} */ event) => {
  const link = event.composedPath().find((one) => one instanceof HTMLAnchorElement);
  const address = link?.getAttribute("href");
  if (address?.startsWith(ANCHOR)) instead(() => state.go({ view: "rules", rule: address }))(event);
  else if (link) Object.assign(link, { target: "_blank", rel: "noreferrer" });
};

/** @param {State} state @param {string} html @param {import("../dom.js").Props} [props] */
export const passage = (state, html, props = {}) => h("div.own-words", { html, onclick: followLink(state), ...props });

/** What stands under a field. @param {State} state @param {string} id @param {{rule?: string, about: string}} field */
export const helpFor = (state, id, { rule, about }) =>
  rule ? passage(state, rule, { id, class: "about" }) : about && h("p.about", { id }, about);
