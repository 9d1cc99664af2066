// The steps that lead a first author to a move of their own. Python tells from the rules how far they have come.
import { chooseAction, chooseActor } from "../../page/choosing.js";
import { button, h, prose } from "../../page/dom.js";
import { SEATED } from "../../page/table.js";

/** @typedef {import("./editing.js").Editing} Editing */

/** @param {Editing} editing */
export function guideView(editing) {
  const { answer, isCurrent } = editing.check;
  const guide = !editing.isReadOnly && answer?.file === editing.file && answer.guide;
  if (!guide) return null;
  // Half-typed rules have mistakes, and the step must stay in sight through them.
  const step = (editing.step = guide.step ?? editing.step);
  if (!step) return null;
  const doing = (/** @type {import("./types.js").Fix | null} */ fix, props = {}) =>
    fix && button(fix.title, () => editing.editor.mend({ fix }), { disabled: !isCurrent, ...props });
  return h(
    "div.card.guide",
    { key: "guide", role: "group", "aria-label": "Guide" },
    h("h2", { "aria-live": "polite" }, `Step ${step.number} of ${step.of}: ${step.title}`),
    h("p", {}, prose(step.words)),
    step.yaml && h("pre", {}, step.yaml),
    h(
      "div.row",
      {},
      step.number === step.of
        ? button("Play it", () => play(editing.state, step.action), { disabled: !guide.step })
        : doing(guide.fix),
      doing(guide.close, { key: "close", class: "quiet" }),
    ),
  );
}

/** With a character at the table, so that what it costs is kept. @param {Editing["state"]} state @param {string} action */
async function play(state, action) {
  await state.settled();
  const { table } = state.openGame;
  const entry = state.rules?.characters[0];
  const actor = table.seating.characters[0] ?? table.seat({ name: entry?.title ?? "", scores: entry?.scores ?? {} });
  state.go({ view: "play" });
  chooseAction(state, action);
  if (!state.actor) chooseActor(state, SEATED + actor.id);
}
