// Rules: the handout, opened at the rule that the address names.
import { button, h, instead } from "../dom.js";
import { download } from "../files.js";
import { fold, stepTo } from "./controls.js";
import { houseRules } from "./form.js";
import { troubleNote } from "./troubles.js";

/** @typedef {import("../desk.js").Desk} Desk */

// In the address, it tells a place in the handout from the name of a rule.
const ANCHOR = "#";
/** The step for which each handout was last scrolled. @type {WeakMap<Element, number>} */
const shown = new WeakMap();

/** @param {Desk} desk */
export function rulesView(desk) {
  const { handout, rulebook } = desk.sitting;
  const { answer, trouble } = handout;
  if (rulebook.inForce) handout.want({ ask: "handout", ...rulebook.inForce });
  if (!answer) return trouble ? troubleNote(trouble) : h("p.empty", { role: "status" }, "Writing the handout…");
  const contents = () =>
    h(
      "ul",
      {},
      answer.contents.map(({ title, anchor, level }) =>
        h("li", { class: `level-${level}` }, h("a", stepTo(desk, { rule: ANCHOR + anchor }), title)),
      ),
    );
  const onclick = (/** @type {MouseEvent} */ event) => {
    const rule = /** @type {Element} */ (event.target).closest("a")?.getAttribute("href");
    if (rule) instead(() => desk.go({ rule }))(event);
  };
  return [
    h(
      "div.side.in-sight",
      {},
      houseRules(desk),
      h(
        "nav",
        { "aria-label": "Contents" },
        h("div.wide-only", {}, contents()),
        h("div.narrow-only", {}, fold(desk, "contents", "Contents", contents)),
      ),
      button("Save the handout, to print", () => download(answer.page, desk.rules?.title ?? "", "html")),
    ),
    h(
      "div.handout",
      {},
      trouble && troubleNote(trouble),
      desk.rules?.about && h("p.opening", {}, desk.rules.about),
      h("div.blocks", {
        html: answer.html,
        onclick,
        ref: (/** @type {HTMLElement} */ element) => reveal(element, desk, answer),
      }),
    ),
  ];
}

/** @param {HTMLElement} handout @param {Desk} desk @param {import("../types.js").Handout} answer */
function reveal(handout, { steps, place: { rule } }, { anchors }) {
  if (shown.get(handout) === steps) return;
  shown.set(handout, steps);
  const anchor = rule.startsWith(ANCHOR) ? rule.slice(1) : anchors[rule];
  const target = [...handout.querySelectorAll("[id]")].find(({ id }) => id === anchor);
  if (!(target instanceof HTMLElement)) return;
  target.tabIndex = -1;
  target.focus({ preventScroll: true });
  target.scrollIntoView();
}
