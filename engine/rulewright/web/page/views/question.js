// A roll that is under way: the story so far, and the question that it waits at.
import { button, h, instead, prose, withValue } from "../dom.js";
import { requestFor } from "../rolling.js";
import { AS_TYPED, focusOnceFor, fold } from "./controls.js";
import { aimView } from "./decisions.js";
import { errorNote } from "./errors.js";
import { workingLines } from "./log.js";
import { sheetsMidway } from "./sheet.js";

/** @typedef {import("../state.js").State} State */
/** @typedef {import("../rolling.js").Roller} Roller */
/** @typedef {import("../rolling.js").UnderWay} UnderWay */
/** @typedef {import("../types.js").Question} Question */
/** @typedef {import("../types.js").Worth["answers"]} Worths */
/** @typedef {(element: HTMLElement) => void} Ref */

const MOST_FRESH_LINES = 6;
const MOST_WORTHS_LISTED = 5;
const WORTH = "worth";

/** @type {WeakSet<UnderWay>} */
const shown = new WeakSet();

/** A die is typed in the dock, so the story has to be brought into sight. @param {UnderWay} underWay @returns {Ref} */
const showOnceFor = (underWay) => (element) => {
  if (!shown.has(underWay)) requestAnimationFrame(() => element.lastElementChild?.scrollIntoView({ block: "nearest" }));
  shown.add(underWay);
};

/** What they came to, without how. @param {import("../types.js").Line[]} lines */
function lastSteps(lines) {
  const level = Math.min(...lines.slice(-MOST_FRESH_LINES).map(({ depth }) => depth));
  return lines.filter(({ depth }) => depth <= level).slice(-MOST_FRESH_LINES);
}

/** @param {State} state @param {Roller} roller */
export function underWayView(state, roller) {
  const { underWay } = roller;
  const worths = worthsOf(state, underWay);
  const sheets = underWay?.sheets ?? [];
  if (!underWay || !(underWay.so_far || sheets.length > 1)) return null;
  const { headline = "Under way", told = [], working = [], fresh = 0 } = underWay.so_far ?? {};
  // Where several take turns, the story and the sheets tell what has just happened.
  const isTold = sheets.length > 1 && told.at(-1)?.kind === "text";
  const latest = isTold ? [] : lastSteps(working.slice(working.length - fresh));
  const shallowest = Math.min(...latest.map(({ depth }) => depth));
  const question = underWay.next_question;
  return h(
    "article.under-way",
    { "aria-label": "The roll under way", ref: question ? null : showOnceFor(underWay) },
    h("h3", {}, headline),
    told.map(({ text, kind }) => h("p", { class: kind }, text)),
    latest.length > 0 &&
      workingLines(
        state,
        latest.map((line) => ({ ...line, depth: line.depth - shallowest })),
      ),
    sheetsMidway(sheets),
    question && questionView(roller, underWay, question, worths),
    question && fold(state, WORTH, "What is each answer worth?", () => worthView(state, underWay, question, worths)),
    working.length > latest.length && fold(state, "so-far", "Working so far", () => workingLines(state, working)),
  );
}

/** @param {Roller} roller @param {UnderWay} underWay @param {Question} question @param {Worths} worths */
function questionView(roller, underWay, question, worths) {
  const { text, who, take, between, usual, has_default } = question;
  const ref = focusOnceFor(underWay);
  const quiet = (/** @type {string} */ label, /** @type {() => void} */ act) =>
    button(label, act, { key: label, class: "quiet" });
  return h(
    "div.question",
    // Each is a new element, so that a screen reader says it.
    { id: "question", key: underWay.answers.length, tabindex: "-1", role: "group", "aria-labelledby": "who asks" },
    h("div", {}, who && h("p.about", { id: "who" }, `${who} answers`), h("p.asks", { id: "asks" }, text)),
    take
      ? several(roller, question, take, worths, ref)
      : between
        ? number(roller, between, ref)
        : oneOf(roller, question, worths, ref),
    has_default &&
      (take || between || !usual) &&
      button(usual ? `The usual answer: ${usual.label}` : "The usual answer", () => roller.answer(null), {
        class: "is-usual",
      }),
    roller.error?.message && h("p.problem", { role: "alert" }, prose(roller.error.message)),
    underWay.answers.length > 0 &&
      h(
        "div.row",
        { key: "more" },
        underWay.can_take_back && quiet("Take back the last answer", () => roller.takeBack()),
        has_default && quiet("Usual answers from here on", () => roller.takeUsualAnswers()),
      ),
  );
}

/** @param {Roller} roller @param {Question} question @param {Worths} worths @param {Ref} ref */
function oneOf(roller, { choices, usual }, worths, ref) {
  const first = usual?.value ?? choices[0].value;
  return h(
    "div.row",
    {},
    choices.map(({ value, label }) => {
      const isUsual = value === usual?.value;
      return h(
        "button",
        {
          type: "button",
          class: isUsual && "is-usual",
          "data-once": true,
          onclick: () => roller.answer(value),
          ref: value === first ? ref : null,
        },
        label,
        figure(worths.find((one) => one.value === value)),
        isUsual && h("small", {}, " (usual)"),
      );
    }),
  );
}

/** @param {Roller} roller @param {[string, string]} between @param {Ref} ref */
function number(roller, [low, high], ref) {
  return h(
    "form.row",
    { onsubmit: instead(() => roller.typed.trim() && roller.answer(roller.typed)) },
    h("input", {
      ...AS_TYPED,
      "aria-label": `A number from ${low} to ${high}`,
      inputmode: /^\d/.test(low) && "numeric",
      placeholder: `${low} to ${high}`,
      value: roller.typed,
      oninput: withValue((text) => roller.type(text)),
      ref,
    }),
    h("button.primary", {}, "Go on"),
  );
}

/** @param {Roller} roller @param {Question} question @param {[number, number]} take @param {Worths} worths @param {Ref} ref */
function several(roller, { choices }, [least, most], worths, ref) {
  const taken = choices.filter((_, at) => roller.picked.has(at)).map(({ value }) => value);
  const answer = taken.join("+") || "none";
  const fits = least <= taken.length && taken.length <= most;
  const many = least === most ? least : least ? `${least} to ${most}` : most < choices.length ? `up to ${most}` : "any";
  // Dice that show the same face are one answer, wherever they lie.
  const sorted = (/** @type {string} */ text) => text.split("+").sort().join("+");
  return [
    h(
      "div.row",
      { key: "items" },
      choices.map(({ label }, at) =>
        button(label, () => roller.toggle(at), { "aria-pressed": String(roller.picked.has(at)), ref: at ? null : ref }),
      ),
    ),
    h(
      "div.row",
      { key: "onward" },
      h(
        "button.primary",
        {
          type: "button",
          "aria-disabled": !fits && "true",
          "aria-describedby": "taken",
          onclick: () => void (fits && roller.answer(answer)),
        },
        "Go on",
        figure(worths.find(({ value }) => sorted(value) === sorted(answer))),
      ),
      h("span.about", { id: "taken" }, `Take ${many}. You have picked ${taken.length || "none"}.`),
    ),
  ];
}

/** @param {Worths[number] | undefined} answer */
const figure = (answer) => answer && [": ", h("b", {}, answer.worth)];

/** Whether the form, which has the goals, is still that of the roll. @param {State} state @param {UnderWay} underWay */
const isOfTheForm = (state, underWay) => underWay.request.action === state.place.action;

/** They are worked out only while they are asked for. @param {State} state @param {UnderWay | null} underWay @returns {Worths} */
function worthsOf(state, underWay) {
  const { worth, unfolded } = state.openGame;
  const { aim } = state.place;
  const isWanted = underWay?.next_question && unfolded.has(WORTH) && aim.goal && isOfTheForm(state, underWay);
  worth.want(isWanted ? { ...requestFor(underWay), ask: "worth", aim } : null);
  return (isWanted && worth.isCurrent && !worth.error && worth.answer?.answers) || [];
}

/** @param {State} state @param {UnderWay} underWay @param {Question} question @param {Worths} worths */
function worthView(state, underWay, { take, between }, worths) {
  const { worth, form } = state.openGame;
  const decisions = isOfTheForm(state, underWay) && form.answer?.decisions;
  if (!decisions) return h("p.about", {}, "Choose this roll's action again to see that.");
  const listed = take || between ? worths.slice(0, MOST_WORTHS_LISTED) : [];
  return [
    aimView(state, decisions, "Goal", "Choose…"),
    state.place.aim.goal &&
      h(
        "div",
        { role: "status" },
        !worth.isCurrent
          ? h("p.about", {}, "Working it out…")
          : worth.error
            ? errorNote(worth.error)
            : h(
                "p.about",
                {},
                "Each figure is the goal's chance or mean after that answer, with best play from then on.",
              ),
        h(
          "ol",
          {},
          listed.map((one) => h("li", {}, one.label, figure(one))),
        ),
      ),
  ];
}
