// The log of rolls, newest first.
import { proposeActor } from "../choosing.js";
import { button, h, prose } from "../dom.js";
import { focusOn, fold, stepTo } from "./controls.js";

/** @typedef {import("../desk.js").Desk} Desk */
/** @typedef {import("../types.js").Entry} Entry */

const DEEPEST = 8;

/** @param {Desk} desk @param {import("../dom.js").Child} trouble */
export function logView(desk, trouble) {
  const { table } = desk.sitting;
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
    trouble,
    log.map((entry) => entryView(desk, entry)),
    !log.length && h("p.empty", {}, "Press Roll, or Enter in any field. Each roll is kept here, with its working."),
  );
}

/** @param {Entry["told"]} lines */
export const told = (lines) => lines.map(({ text, kind }, at) => h("p", { class: at ? kind : "verdict" }, text));

/** @param {Desk} desk @param {Entry} entry */
function entryView(desk, entry) {
  return h(
    "article",
    { key: entry.id, class: entry.changes.length > 0 && !entry.isApplied && "is-undone" },
    h("h3", {}, entry.headline),
    told(entry.told),
    entry.notes.map((note) => h("p.note", {}, prose(note))),
    consequences(desk, entry),
    fold(desk, entry.id, "Working", () => working(desk, entry)),
  );
}

/** What has become of a roll's changes, and what can be done about that. @param {Desk} desk @param {Entry} entry */
export function consequences(desk, entry) {
  const { table } = desk.sitting;
  const { changes, isApplied, newcomers } = entry;
  const canTurn = table.canTurn(entry);
  const state =
    (isApplied ? "Applied at the table" : "Not applied") + (canTurn ? "." : "; the scores have changed since.");
  return [
    changes.length > 0 &&
      h(
        "div.row",
        { key: "turn" },
        canTurn && button(isApplied ? "Undo" : "Apply", () => table.turn(entry)),
        h("span.about", {}, state),
      ),
    newcomers.length > 0 &&
      h(
        "div.row",
        { key: "newcomers" },
        h("span.about", {}, "Not kept, unless you"),
        newcomers.map(({ name }, at) =>
          button(`Add ${name || "this character"} to the table`, () => seat(desk, entry, at), { key: name }),
        ),
      ),
  ];
}

/** @param {Desk} desk @param {Entry} entry @param {number} at */
function seat(desk, entry, at) {
  const { table } = desk.sitting;
  const newcomer = entry.newcomers[at];
  const { id } = table.seat(newcomer);
  table.amend(entry, { newcomers: entry.newcomers.filter((one) => one !== newcomer) });
  if (newcomer.name) return focusOn(`card-${id}`);
  proposeActor(desk, id);
  desk.unfold(id, true);
  focusOn(`name-${id}`);
}

/** @param {Desk} desk @param {Entry} entry */
function working(desk, { working: lines, credits, dice, seed }) {
  const facts = [dice.length > 0 && `Dice: ${dice.join(", ")}`, seed !== null && `Seed: ${seed}`, ...credits];
  return [
    h(
      "ol.working",
      {},
      lines.map(({ depth, label, value, detail, house_rule, rule }) =>
        h(
          "li",
          { vars: { depth: Math.min(depth, DEEPEST) } },
          rule ? h("a", stepTo(desk, { view: "rules", rule }), label) : label,
          value && [": ", h("b", {}, value)],
          detail && h("span.detail", {}, ` (${detail})`),
          house_rule && [" ", h("mark", {}, `house rule: ${house_rule}`)],
        ),
      ),
    ),
    facts.map((fact) => fact && h("p.about", {}, fact)),
  ];
}
