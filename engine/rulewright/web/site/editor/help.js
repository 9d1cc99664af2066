// Completion, hover and definitions in CodeMirror. Python knows the answers.
import { autocompletion } from "@codemirror/autocomplete";
import { EditorView, hoverTooltip, keymap } from "@codemirror/view";
import { h, patch, prose } from "../../page/dom.js";

/** @typedef {(ask: string, offset: number) => Promise<any>} Ask */

const AFTER_WHICH_TO_OFFER = /[\p{L}\p{N}_.{['"]$/u;
const REST_OF_A_WORD = /^[\p{L}\p{N}_-]*$/u;

/** @param {string} key @param {() => unknown} act */
const bound = (key, act) => ({
  key,
  run() {
    act();
    return true;
  },
});

/** @param {import("./editing.js").Editing} editing */
export function help(editing) {
  /** @type {Ask} */
  const ask = (what, offset) => editing.ask(what, offset);
  return [
    autocompletion({ override: [(context) => offers(ask, context)], icons: false, selectOnOpen: false }),
    hoverTooltip((_, offset) => description(ask, offset)),
    keymap.of([
      bound("F12", () => editing.define()),
      bound("Shift-F12", () => editing.explain(true)),
      bound("F2", () => editing.rename()),
    ]),
    EditorView.domEventHandlers({
      mousedown(event, view) {
        const offset = event.ctrlKey || event.metaKey ? view.posAtCoords(event) : null;
        if (offset !== null) editing.define(offset);
        return offset !== null;
      },
    }),
  ];
}

/** @param {Ask} ask @param {import("@codemirror/autocomplete").CompletionContext} context */
async function offers(ask, { explicit, state, pos }) {
  if (!explicit && !AFTER_WHICH_TO_OFFER.test(state.sliceDoc(Math.max(0, pos - 2), pos))) return null;
  /** @type {{from?: number, offers?: {label: string, text: string, kind: string, about: string}[]}} */
  const { from, offers: found = [] } = await ask("complete", pos);
  if (from === undefined) return null;
  return {
    from,
    validFor: REST_OF_A_WORD,
    options: found.map(({ label, text, kind, about }) => ({
      label,
      apply: text,
      type: kind,
      detail: about.replaceAll("`", ""),
    })),
  };
}

/** @param {{title: string, lines: string[]}} found */
export const described = ({ title, lines }) => [
  h("p", {}, h("b", {}, prose(title))),
  lines.map((line) => h("p", {}, prose(line))),
];

/** @param {Ask} ask @param {number} offset */
async function description(ask, offset) {
  const found = await ask("hover", offset);
  if (!found.title) return null;
  const dom = Object.assign(document.createElement("div"), { className: "description" });
  patch(dom, described(found));
  return { pos: found.from, end: found.to, above: true, create: () => ({ dom }) };
}
