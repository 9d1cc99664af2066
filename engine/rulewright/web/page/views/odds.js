// Odds: the form, what to vary, and the charts.
import { button, h, instead, prose, withValue } from "../dom.js";
import { download } from "../files.js";
import { shapeView } from "./charts.js";
import { AS_TYPED, checkbox, focusOn, fold, labelled, select } from "./controls.js";
import { formView } from "./form.js";
import { troubleNote } from "./troubles.js";

/** @typedef {import("../desk.js").Desk} Desk */

/** @param {Desk} desk */
export function oddsView(desk) {
  const { compare, vary } = desk.place;
  const { odds, rulebook } = desk.sitting;
  const request = desk.aboutTheForm("odds");
  odds.want(request && { ...request, vary, compare });
  const isCurrent = odds.isCurrent && rulebook.isSettled;
  return [
    h(
      "form.panel",
      { onsubmit: instead(() => focusOn("odds")), "aria-label": "The roll" },
      formView(desk, compare),
      desk.ticked.length > 0 &&
        checkbox("compare", "Compare with the game without them", compare, (isOn) => desk.amend({ compare: isOn })),
      button("To the odds", () => focusOn("odds"), { class: "narrow-only primary onward" }),
    ),
    h(
      "section.figures.in-sight",
      { id: "odds", tabindex: "-1", "aria-label": "The odds" },
      h(
        "div.fields.varying",
        {},
        [0, 1].slice(0, vary.length + 1).map((at) => varied(desk, at)),
      ),
      h(
        "div.status",
        { role: "status" },
        request ? !odds.isCurrent && progress(odds) : h("p.problem", {}, "Mend the rules to see the odds."),
      ),
      request && odds.trouble && odds.isCurrent && troubleNote(odds.trouble),
      request &&
        !odds.trouble &&
        odds.answer &&
        h(
          "div.answer",
          { class: !isCurrent && "is-old", "aria-busy": String(!isCurrent) },
          rulebook.isBroken && isCurrent && h("p.note", {}, "These are the odds from before the mistake."),
          answerView(desk, odds.answer),
        ),
    ),
  ];
}

/** @param {Desk["sitting"]["odds"]} odds */
function progress(odds) {
  return h(
    "div.progress",
    {},
    odds.isStopped
      ? h("span", {}, "Stopped.")
      : [h("span", {}, "Working out the odds…"), h("progress", { value: odds.progress, "aria-label": "Progress" })],
    odds.isStopped ? button("Start again", () => odds.restart()) : button("Stop", () => odds.stop()),
  );
}

/** @param {Desk} desk @param {number} at */
function varied(desk, at) {
  const { vary } = desk.place;
  const { name = "", over = "" } = vary[at] ?? {};
  const variables = desk.sitting.form.answer?.variables ?? [];
  const choices = variables
    .filter((one) => one.name !== vary[1 - at]?.name)
    .map((one) => ({ value: one.name, label: one.title }));
  const set = (/** @type {{name: string, over: string}} */ changed) =>
    desk.amend({ vary: Object.assign([...vary], { [at]: changed }).filter((one) => one.name) });
  const placeholder = variables.find((one) => one.name === name)?.usual || "every choice";
  return (
    (name || choices.length > 0) && [
      labelled(
        `vary-${at}`,
        at ? "And vary" : "Vary",
        select({ id: `vary-${at}` }, name, [["", [{ value: "", label: "(nothing)" }, ...choices]]], (chosen) =>
          set({ name: chosen, over: "" }),
        ),
      ),
      name &&
        labelled(
          `over-${at}`,
          at ? "And over" : "Over",
          h("input", {
            id: `over-${at}`,
            ...AS_TYPED,
            value: over,
            placeholder,
            oninput: withValue((text) => set({ name, over: text })),
          }),
        ),
    ]
  );
}

/** @param {Desk} desk @param {import("../types.js").Odds} answer */
function answerView(desk, { title, notes, charts, html, csv }) {
  const chart = charts.find(({ key }) => key === desk.place.show) ?? charts[0];
  /** @type {[string, import("../types.js").Choice[]][]} */
  const groups = [...new Set(charts.map(({ group }) => group))].map((group) => [
    group,
    charts.filter((one) => one.group === group).map(({ key, label }) => ({ value: key, label })),
  ]);
  return [
    h(
      "div.heading",
      {},
      h("h2", {}, title),
      charts.length > 1 &&
        labelled(
          "show",
          "Show",
          select({ id: "show" }, chart.key, groups, (show) => desk.amend({ show })),
        ),
    ),
    notes.map((note) => h("p.note", {}, prose(note))),
    chart.shapes.map((shape) => shapeView(desk, shape)),
    html.trim() && fold(desk, "figures", "All the figures", () => h("div.blocks", { html })),
    // Without the mark, Excel does not read it as UTF-8.
    h(
      "div.row",
      {},
      button("Save as CSV", () => desk.sitting.odds.isCurrent && download(`\ufeff${csv}\n`, title, "csv")),
    ),
  ];
}
