// What a sheet has beside its scores: actions, notes and labels; and the sheets of a roll that is under way.
import { chooseFromSheet } from "../choosing.js";
import { button, h, withValue } from "../dom.js";
import { isAmong } from "../texts.js";
import { focusOn, fold, labelled } from "./controls.js";

/** @typedef {import("../state.js").State} State */

// More are folded away, by chapter.
const MOST_ACTIONS_IN_SIGHT = 20;

/** @param {string} name @param {string[]} labels */
export const nameWithLabels = (name, labels) => [
  h("b.name", {}, name),
  labels.map((label) => [" ", h("span.badge.out", {}, label)]),
];

/**
 * An action with inputs of its own leads to the form, and any other is rolled at once.
 * @param {State} state
 * @param {import("../rolling.js").Roller} roller
 * @param {string} id
 */
export function actionsOn(state, roller, id) {
  const { rules } = state;
  const chapters = (rules?.chapters ?? [])
    .map(({ title, actions }) => ({
      title,
      actions: actions.filter(({ name }) => !isAmong(rules?.making ?? [], name)),
    }))
    .filter(({ actions }) => actions.length > 0);
  const hasInputs = (/** @type {string} */ name) => Boolean(rules?.own[name].length);
  const take = (/** @type {string} */ name) => {
    if (roller.underWay) return;
    chooseFromSheet(state, id, name);
    if (!hasInputs(name)) return roller.roll();
    // Not one of its lists, which a phone would open.
    focusOn("roll-form");
    scrollTo(0, 0);
  };
  const chips = (/** @type {import("../types.js").Named[]} */ actions) =>
    h(
      "div.chips",
      {},
      actions.map(({ name, title }) =>
        button(hasInputs(name) ? `${title}…` : title, () => take(name), {
          key: name,
          "data-once": true,
          "aria-disabled": roller.underWay && "true",
        }),
      ),
    );
  const all = chapters.flatMap(({ actions }) => actions);
  return (
    all.length > 0 &&
    h(
      "div.sheet-actions",
      { role: "group", "aria-label": "What they can do" },
      all.length > MOST_ACTIONS_IN_SIGHT && chapters.length > 1
        ? chapters.map(({ title, actions }) => fold(state, `${id} ${title}`, title || "Other", () => chips(actions)))
        : chips(all),
    )
  );
}

/**
 * Until they are edited, they are those of its file. Rules that have an input called `notes` get no second field.
 * @param {State} state
 * @param {import("../types.js").Character} character
 * @param {import("../types.js").Card | undefined} card
 */
export function notesOn(state, { id, notes }, card) {
  if (typeof card?.notes !== "string") return null;
  const oninput = withValue((text) => state.openGame.table.revise(id, { notes: text }));
  return labelled(
    `notes-${id}`,
    "Notes",
    h("textarea", { id: `notes-${id}`, rows: 3, value: notes ?? card.notes, oninput }),
  );
}

/** @param {import("../types.js").Midway[]} sheets */
export const sheetsMidway = (sheets) =>
  sheets.length > 0 &&
  h(
    "ul.midway",
    { "aria-label": "The sheets as they stand" },
    sheets.map(({ name, labels, scores }) =>
      h(
        "li",
        { class: labels.length > 0 && "is-out" },
        nameWithLabels(name, labels),
        h(
          "span.brief",
          {},
          scores.map(({ title, value }) => h("span", {}, ` ${title} `, h("b", {}, value))),
        ),
      ),
    ),
  );
