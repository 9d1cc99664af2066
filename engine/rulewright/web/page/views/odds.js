// Odds: the form, what to vary, and the charts.
import { button, h, instead, prose, withValue } from "../dom.js";
import { download } from "../files.js";
import { shapeView } from "./charts.js";
import { AS_TYPED, checkbox, fold, grouped, labelled, select } from "./controls.js";
import { decisionsView } from "./decisions.js";
import { formView } from "./form.js";
import { errorNote } from "./errors.js";

/** @typedef {import("../state.js").State} State */

/** @param {State} state */
export function oddsView(state) {
  const { aim, compare, show, vary } = state.place;
  const { odds, rulebook } = state.openGame;
  const request = state.aboutTheForm("odds");
  odds.want(request && { ...request, vary, compare, aim }, { show });
  const isCurrent = odds.isRelevant && rulebook.isSettled;
  return [
    h(
      "form.panel",
      { onsubmit: instead(toTheOdds), "aria-label": "The roll" },
      formView(state, compare),
      state.ticked.length > 0 &&
        checkbox("compare", "Compare with the game without them", compare, (isOn) => state.amend({ compare: isOn })),
      decisionsView(state),
      button("To the odds", toTheOdds, { class: "narrow-only primary onward" }),
    ),
    h(
      "section.figures.in-sight",
      { id: "odds", tabindex: "-1", "aria-label": "The odds" },
      h(
        "div.fields.varying",
        {},
        [0, 1].slice(0, vary.length + 1).map((at) => varied(state, at)),
      ),
      h(
        "div.status",
        { role: "status" },
        request ? !odds.isCurrent && progress(odds) : h("p.problem", {}, "Mend the rules to see the odds."),
      ),
      request && odds.error && odds.isCurrent && errorNote(odds.error),
      request &&
        !odds.error &&
        odds.answer &&
        h(
          "div.answer",
          { class: isCurrent ? !odds.isCurrent && "is-draft" : "is-old", "aria-busy": String(!isCurrent) },
          rulebook.isBroken && isCurrent && h("p.note", {}, "These are the odds from before the mistake."),
          answerView(state, odds.answer),
        ),
    ),
  ];
}

/** They may be taller than the screen, so their top is what must come into sight. */
function toTheOdds() {
  const odds = document.getElementById("odds");
  odds?.focus({ preventScroll: true });
  odds?.scrollIntoView({ block: "start" });
}

/** @param {State["openGame"]["odds"]} odds */
function progress(odds) {
  const draft = odds.isRelevant && odds.answer;
  const doing = !draft ? "Working out the odds…" : draft.is_settled ? "Working out the other charts…" : "Sharpening…";
  return h(
    "div.progress",
    {},
    odds.isStopped
      ? h("span", {}, "Stopped.")
      : [h("span", {}, doing), h("progress", { value: odds.progress, "aria-label": "Progress" })],
    odds.isStopped ? button("Start again", () => odds.restart()) : button("Stop", () => odds.stop()),
  );
}

/** @param {State} state @param {number} at */
function varied(state, at) {
  const { vary } = state.place;
  const { name = "", over = "" } = vary[at] ?? {};
  const variables = state.openGame.form.answer?.variables ?? [];
  const choices = variables
    .filter((one) => one.name !== vary[1 - at]?.name)
    .map((one) => ({ value: one.name, label: one.title }));
  const set = (/** @type {{name: string, over: string}} */ changed) =>
    state.amend({ vary: Object.assign([...vary], { [at]: changed }).filter((one) => one.name) });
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

/** @param {State} state @param {import("../types.js").Odds} answer */
function answerView(state, answer) {
  const { odds } = state.openGame;
  const chart = answer.charts.find(({ key }) => key === state.place.show) ?? answer.charts[0];
  const { title, notes, advice, charts, html, csv } = { ...answer, ...chart.own };
  const choose = (/** @type {string} */ show) => {
    state.amend({ show });
    // What is shown is worked out first.
    if (!odds.isCurrent && !odds.isStopped) odds.restart();
  };
  const groups = grouped(charts.map(({ key, label, group }) => ({ value: key, label, group })));
  return [
    h(
      "div.heading",
      {},
      h("h2", {}, title),
      charts.length > 1 && labelled("show", "Show", select({ id: "show" }, chart.key, groups, choose)),
    ),
    notes.map((note) => h("p.note", {}, prose(note))),
    advice.trim() && h("div.blocks.advice", { html: advice }),
    chart.shapes.map((shape) => shapeView(state, shape)),
    html.trim() && fold(state, "figures", "All the figures", () => h("div.blocks", { html })),
    // Without the mark, Excel does not read it as UTF-8.
    h(
      "div.row",
      {},
      button("Save as CSV", () => download(`\ufeff${csv}\n`, title, "csv")),
    ),
  ];
}
