// Rules: the handout, opened at the rule that the address names.
import { button, h } from "../dom.js";
import { download } from "../files.js";
import { fold, stepTo } from "./controls.js";
import { houseRules } from "./form.js";
import { errorNote } from "./errors.js";
import { ANCHOR, linksToRules } from "./passages.js";

/** @typedef {import("../state.js").State} State */
/** @typedef {import("../types.js").Handout} Handout */

/** @type {WeakMap<Element, string>} */
const filled = new WeakMap();
/** The step for which each handout was last scrolled. @type {WeakMap<ShadowRoot, number>} */
const shown = new WeakMap();

/** @param {State} state */
export function rulesView(state) {
  const { handout, rulebook } = state.openGame;
  const { answer, error } = handout;
  if (rulebook.inForce) handout.want({ ask: "handout", ...rulebook.inForce });
  if (!answer) return error ? errorNote(error) : h("p.empty", { role: "status" }, "Writing the handout…");
  const contents = () =>
    h(
      "ul",
      {},
      answer.contents.map(({ title, anchor, level }) =>
        h("li", { class: `level-${level}` }, h("a", stepTo(state, { rule: ANCHOR + anchor }), title)),
      ),
    );
  return [
    h(
      "div.side.in-sight",
      {},
      button("Save the handout, to print", () => download(answer.page, state.rules?.title ?? "", "html")),
      houseRules(state),
      h(
        "nav",
        { "aria-label": "Contents" },
        h("div.wide-only", {}, contents()),
        h("div.narrow-only", {}, fold(state, "contents", "Contents", contents)),
      ),
    ),
    h(
      "div.handout",
      {},
      error && errorNote(error),
      h("div.pages", {
        ...linksToRules(state),
        ref: (/** @type {HTMLElement} */ host) => reveal(fill(host, answer), state, answer),
      }),
    ),
  ];
}

/**
 * The saved handout's own markup and style, in a shadow root, where the page's style does not reach them.
 * @param {HTMLElement} host
 * @param {Handout} answer
 */
function fill(host, { html, style }) {
  const root = host.shadowRoot ?? host.attachShadow({ mode: "open" });
  if (filled.get(host) === html) return root;
  filled.set(host, html);
  root.innerHTML = html;
  const [own, paper] = [new CSSStyleSheet(), new CSSStyleSheet()];
  own.replaceSync(style);
  // Only the document can say what the paper is like.
  for (const rule of own.cssRules)
    if (rule instanceof CSSPageRule) paper.insertRule(rule.cssText, paper.cssRules.length);
  root.adoptedStyleSheets = [own];
  document.adoptedStyleSheets = [paper];
  return root;
}

/** @param {ShadowRoot} handout @param {State} state @param {Handout} answer */
function reveal(handout, { steps, place: { rule } }, { anchors }) {
  if (shown.get(handout) === steps) return;
  shown.set(handout, steps);
  const target = handout.getElementById((rule.startsWith(ANCHOR) ? rule.slice(1) : anchors[rule]) ?? "");
  if (!target) return;
  for (const away of handout.querySelectorAll("details")) away.open ||= away.contains(target);
  target.tabIndex = -1;
  target.focus({ preventScroll: true });
  target.scrollIntoView();
}
