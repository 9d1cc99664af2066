// The log of rolls, newest first.
import { proposeActor, takeTheRole } from "../choosing.js";
import { button, h, prose } from "../dom.js";
import { altersTheTable } from "../table.js";
import { focusOn, fold, stepTo } from "./controls.js";

/** @typedef {import("../state.js").State} State */
/** @typedef {import("../types.js").Entry} Entry */

const DEEPEST = 8;
const MOST_ANSWERS_SHOWN = 4;
const LONGEST_STORY = 3;
/** The roll that was at the top of the log when it was last drawn. @type {WeakMap<HTMLElement, string>} */
const tops = new WeakMap();

/** Whether what it says of the sheets is not so. @param {Entry} entry */
const isVoid = (entry) => entry.is_refused || (altersTheTable(entry) && !entry.isApplied);

/** @param {State} state @param {import("../dom.js").Child} unfinished A roll that is under way, or went wrong. */
export function logView(state, unfinished) {
  const { table } = state.openGame;
  const { log } = table;
  const top = unfinished ? "unfinished" : (log[0]?.id ?? "");
  const ref = (/** @type {HTMLElement} */ element) => {
    if (tops.get(element) !== top) element.scrollTop = 0;
    tops.set(element, top);
  };
  return h(
    "section.log.in-sight",
    { "aria-labelledby": "log", ref },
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
    log.map((entry) => entryView(state, entry, log)),
    !log.length &&
      !unfinished &&
      h("p.empty", {}, "Press Roll, or Enter in any field. Each roll is kept here, with its working."),
  );
}

/** @param {Entry["told"]} lines @param {Entry["rolled"]} [rolled] */
export const told = (lines, rolled) =>
  lines.map(({ text, kind }, at) =>
    at ? h("p", { class: kind }, text) : [h("p.verdict", {}, text), rolled && h("p.about", {}, rolled)],
  );

/** For the bar: of a long story only its end, and of its changes only those that stand. @param {Entry} entry */
export function latestView(entry) {
  const story = entry.told.filter((line, at) => at > 0 && line.kind === "text");
  const leftOut = story.length > LONGEST_STORY ? story.slice(0, -1) : [];
  const lines = entry.told.filter((line) => !leftOut.includes(line) && !(line.kind === "change" && isVoid(entry)));
  // What scrolls must be in reach of the keyboard.
  const ref = (/** @type {HTMLElement} */ element) =>
    void (element.tabIndex = element.offsetWidth > 1 && element.scrollHeight > element.clientHeight ? 0 : -1);
  return h(
    "div",
    { key: entry.id, ref },
    isVoid(entry) && h("p.fate", {}, entry.is_refused ? prose(entry.notes.at(-1) ?? "") : fateOf(entry)),
    told(lines, entry.rolled),
  );
}

/** @param {Entry} entry */
const fateOf = ({ isApplied, isUndone }) => (isApplied ? "Applied at the table" : isUndone ? "Undone" : "Not applied");

/** @param {State} state @param {Entry} entry @param {Entry[]} log */
function entryView(state, entry, log) {
  return h(
    "article",
    { key: entry.id, class: isVoid(entry) && "is-undone" },
    h("h3", {}, entry.headline),
    told(entry.told, entry.rolled),
    arrivals(entry),
    answers(state, entry),
    entry.notes.map((note) => h("p.note", {}, prose(note))),
    consequences(state, entry, log, "log"),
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

/**
 * What has become of a roll's changes, and what can be done about that.
 * @param {State} state
 * @param {Entry} entry
 * @param {Entry[]} log
 * @param {"log" | "bar"} where
 */
export function consequences(state, entry, log, where) {
  const { table } = state.openGame;
  const { isApplied, passers_by } = entry;
  const canTurn = table.canTurn(entry, log);
  const id = `${where}-turn-${entry.id}`;
  // The focus leaves the button, or a second press would do the opposite of the first.
  const turn = () => table.turn(entry) && focusOn(id);
  return [
    altersTheTable(entry) &&
      h(
        "div.row",
        { id, tabindex: "-1" },
        canTurn && button(isApplied ? "Undo" : "Apply", turn, { key: String(isApplied), "data-once": true }),
        h("span.about", {}, fateOf(entry) + (canTurn ? "." : "; the scores have changed since.")),
      ),
    passers_by.length > 0 &&
      !isVoid(entry) &&
      h(
        "div.row",
        { key: "passers-by" },
        h("span.about", {}, "Not kept, unless you"),
        passers_by.map(({ name }, at) => {
          const brief = `Add ${name || "this character"}`;
          const whole = `${brief} to the table`;
          return button(where === "bar" && passers_by.length > 1 ? brief : whole, () => seat(state, entry, at), {
            key: name,
            "aria-label": whole,
            "data-once": true,
          });
        }),
      ),
  ];
}

/** @param {State} state @param {Entry} entry @param {number} at */
function seat(state, entry, at) {
  const { table } = state.openGame;
  const character = entry.passers_by[at];
  const { id } = table.keep(entry, character);
  if (character.role) takeTheRole(state, id, character.role);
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
