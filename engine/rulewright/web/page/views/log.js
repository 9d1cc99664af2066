// The log of rolls, newest first.
import { proposeActor } from "../choosing.js";
import { button, h, prose } from "../dom.js";
import { altersTheTable } from "../table.js";
import { focusOn, fold, stepTo } from "./controls.js";

/** @typedef {import("../state.js").State} State */
/** @typedef {import("../types.js").Entry} Entry */

const DEEPEST = 8;
const MOST_ANSWERS_SHOWN = 4;

/** @param {State} state @param {import("../dom.js").Child} unfinished A roll that is under way, or went wrong. */
export function logView(state, unfinished) {
  const { table } = state.openGame;
  const { log } = table;
  return h(
    "section.log.in-sight",
    { "aria-labelledby": "log" },
    h(
      "div.heading",
      {},
      h("h2", { id: "log", tabindex: "-1" }, "Rolls"),
      log.length > 0 &&
        button("Clear", () => confirm("Clear the log? Characters stay as they are.") && (table.log = []), {
          class: "quiet",
        }),
    ),
    unfinished,
    log.map((entry) => entryView(state, entry)),
    !log.length &&
      !unfinished &&
      h("p.empty", {}, "Press Roll, or Enter in any field. Each roll is kept here, with its working."),
  );
}

/** @param {Entry["told"]} lines */
export const told = (lines) => lines.map(({ text, kind }, at) => h("p", { class: at ? kind : "verdict" }, text));

/** @param {State} state @param {Entry} entry */
function entryView(state, entry) {
  return h(
    "article",
    { key: entry.id, class: altersTheTable(entry) && !entry.isApplied && "is-undone" },
    h("h3", {}, entry.headline),
    told(entry.told),
    arrivals(entry),
    answers(state, entry),
    entry.notes.map((note) => h("p.note", {}, prose(note))),
    consequences(state, entry),
    fold(state, entry.id, "Working", () => working(state, entry)),
  );
}

/** One whose name was taken has another at the table. @param {Entry} entry */
function arrivals({ newcomers }) {
  const names = newcomers.map(({ name, seatedAs = name }) => (seatedAs === name ? name : `${name} (as ${seatedAs})`));
  return names.length > 0 && h("p.change", {}, `Joining the table: ${names.join(", ")}`);
}

/** @param {State} state @param {Entry} entry */
function answers(state, { id, asked = [] }) {
  const lines = () => asked.map((text) => h("p.answered", {}, text));
  return asked.length > MOST_ANSWERS_SHOWN ? fold(state, `${id}-asked`, "Questions and answers", lines) : lines();
}

/** What has become of a roll's changes, and what can be done about that. @param {State} state @param {Entry} entry */
export function consequences(state, entry) {
  const { table } = state.openGame;
  const { isApplied, passers_by } = entry;
  const canTurn = table.canTurn(entry);
  const status =
    (isApplied ? "Applied at the table" : "Not applied") + (canTurn ? "." : "; the scores have changed since.");
  return [
    altersTheTable(entry) &&
      h(
        "div.row",
        { key: "turn" },
        canTurn && button(isApplied ? "Undo" : "Apply", () => table.turn(entry)),
        h("span.about", {}, status),
      ),
    passers_by.length > 0 &&
      h(
        "div.row",
        { key: "passers-by" },
        h("span.about", {}, "Not kept, unless you"),
        passers_by.map(({ name }, at) =>
          button(`Add ${name || "this character"} to the table`, () => seat(state, entry, at), { key: name }),
        ),
      ),
  ];
}

/** @param {State} state @param {Entry} entry @param {number} at */
function seat(state, entry, at) {
  const { table } = state.openGame;
  const character = entry.passers_by[at];
  const { id } = table.seat(character);
  table.amend(entry, { passers_by: entry.passers_by.filter((one) => one !== character) });
  if (character.name) return focusOn(`card-${id}`);
  proposeActor(state, id);
  state.unfold(id, true);
  focusOn(`name-${id}`);
}

/** @param {State} state @param {Entry} entry */
function working(state, { working: lines, credits, dice, seed }) {
  const facts = [dice.length > 0 && `Dice: ${dice.join(", ")}`, seed !== null && `Seed: ${seed}`, ...credits];
  return [workingLines(state, lines), facts.map((fact) => fact && h("p.about", {}, fact))];
}

/** @param {State} state @param {import("../types.js").Line[]} lines */
export function workingLines(state, lines) {
  return h(
    "ol.working",
    {},
    lines.map(({ depth, label, value, detail, house_rule, rule }) =>
      h(
        "li",
        { vars: { depth: Math.min(depth, DEEPEST) } },
        rule ? h("a", stepTo(state, { view: "rules", rule }), label) : label,
        value && [label.endsWith("?") ? " " : ": ", h("b", {}, value)],
        detail && h("span.detail", {}, ` (${detail})`),
        house_rule && [" ", h("mark", {}, `house rule: ${house_rule}`)],
      ),
    ),
  );
}
