// The form that Play and Odds share: the action, who acts, the inputs and the house rules.
import { chooseAction, chooseActor, fillIn } from "../choosing.js";
import { NOBODY } from "../state.js";
import { h, instead, prose, withValue } from "../dom.js";
import { isSame, textFor } from "../texts.js";
import { AS_TYPED, checkbox, fold, grouped, labelled, select } from "./controls.js";
import { fieldView, fresh, seatedChoices } from "./fields.js";
import { errorNote } from "./errors.js";
import { passage } from "./passages.js";

/** @typedef {import("../state.js").State} State */
/** @typedef {import("../types.js").Field} Field */

const FORMULA = "(formula)";
const RULE_PUT_AWAY = "rule put away";
// These kinds of field come last. What entries there are to pick rests on the others.
const LAST = ["entry", "flag"];

/**
 * @param {State} state
 * @param {boolean} compare Whether it also asks for what only the game without house rules needs.
 */
export function formView(state, compare) {
  const { place, rules } = state;
  const { form } = state.openGame;
  const request = state.aboutTheForm("form");
  // The first form, and a roll, do not wait for the author's words, which follow at once.
  if (request) form.want({ ...request, compare, aim: place.aim, is_hurried: !form.answer });
  const named = (/** @type {import("../types.js").Named[]} */ some) =>
    some.map(({ name, title }) => ({ value: name, label: title }));
  const actions = named(rules?.actions ?? []);
  const byChapter = (rules?.chapters ?? []).flatMap(({ title, actions: some }) =>
    named(some).map((one) => ({ ...one, group: title })),
  );
  const tables = named(rules?.tables ?? []);
  const any = [{ value: FORMULA, label: "Any dice or formula" }];
  const action =
    [...actions, ...tables, ...any].find(({ value }) => !place.action || isSame(value, place.action))?.value ??
    place.action;
  const answer = form.error ? null : form.answer;
  const fields = answer?.fields ?? [];
  const kept = fields.filter((field) => field.is_kept);
  const overridden = kept
    .filter(({ name }) => textFor(place.inputs, name))
    .map(({ name, title, list }) => `${title} ${list?.brief ?? textFor(place.inputs, name)}`);
  const formula = h("input", {
    id: "formula",
    ...AS_TYPED,
    value: place.formula,
    placeholder: "4d6kh3",
    oninput: withValue((text) => state.amend({ formula: text })),
  });
  return [
    h(
      "div.fields",
      { key: "choice" },
      h(
        "div.wide",
        {},
        labelled(
          "action",
          "Action",
          select({ id: "action" }, action, [...grouped(byChapter), ["Tables", tables], ["Other", any]], (name) =>
            chooseAction(state, name),
          ),
        ),
        !answer?.rule && answer?.about && h("p.about", {}, answer.about),
      ),
      action === FORMULA && h("div.wide", { key: "formula" }, labelled("formula", "Formula", formula)),
      actor(state),
    ),
    form.error && errorNote(form.error),
    h(
      "div.fields",
      { key: "inputs", "aria-busy": String(!form.isCurrent) },
      controls(
        state,
        fields.filter((field) => !field.is_kept),
      ),
    ),
    kept.length > 0 &&
      fold(
        state,
        "scores",
        overridden.length ? `In place of the sheet: ${overridden.join(", ")}` : "Try other scores",
        () => h("div.fields", {}, controls(state, kept)),
      ),
    answer?.rule && ruleOfTheAction(state, answer.rule),
    houseRules(state),
  ];
}

/** It comes after the fields, which a long one would push out of sight. @param {State} state @param {string} html */
function ruleOfTheAction(state, html) {
  const isAway = state.openGame.unfolded.has(RULE_PUT_AWAY);
  const onclick = instead(() => state.unfold(RULE_PUT_AWAY, !isAway));
  return h("details", { key: "rule", open: !isAway }, h("summary", { onclick }, "The rule"), passage(state, html));
}

/** @param {State} state @param {Field[]} fields */
export function controls(state, fields) {
  const { view, vary, inputs } = state.place;
  const control = (/** @type {Field} */ field) => {
    const id = `in-${field.name}`;
    if (view === "odds" && vary.some(({ name }) => isSame(name, field.name))) {
      return labelled(id, field.title, h("input", { id, disabled: true, value: "", placeholder: "varied" }));
    }
    return fieldView(state, field, {
      id,
      text: textFor(inputs, field.name),
      set: (text) => fillIn(state, field.name, text),
    });
  };
  return [...fields].sort((one, other) => LAST.indexOf(one.kind) - LAST.indexOf(other.kind)).map(control);
}

/** @param {State} state */
function actor(state) {
  const { form, rulebook } = state.openGame;
  const seated = seatedChoices(state);
  const { choices = [], problem = "" } = form.answer?.actor ?? {};
  if (!seated.length && !choices.length && !state.actor) return null;
  const nobody = { value: rulebook.shown?.filed ? NOBODY : "", label: "Nobody in particular" };
  const value = choices.find((one) => isSame(one.value, state.actor))?.value ?? (state.actor || nobody.value);
  const props = { id: "me", "aria-invalid": problem && "true", "aria-describedby": problem && "me-note" };
  const control = select(
    props,
    value,
    [
      ["", [nobody]],
      ["At the table", seated],
      ["From the rules", fresh(choices, seated)],
    ],
    (me) => chooseActor(state, me),
  );
  return h(
    "div.wide",
    { key: "me" },
    labelled("me", "Who acts", control, problem && h("p.problem", { id: "me-note" }, prose(problem))),
  );
}

/** @param {State} state */
export function houseRules(state) {
  const offered = state.openGame.rulebook.houseRules;
  const { ticked } = state;
  const set = (/** @type {string} */ key, /** @type {boolean} */ isOn) =>
    state.amend({ ticked: isOn ? [...ticked, key] : ticked.filter((one) => one !== key) });
  return (
    offered.length > 0 &&
    h(
      "fieldset.house-rules",
      {},
      h("legend", {}, "House rules"),
      offered.map(({ key, title, about }, at) =>
        h(
          "div",
          { key },
          checkbox(`with-${at}`, title, ticked.includes(key), (isOn) => set(key, isOn), {
            "aria-describedby": about && `with-${at}-note`,
          }),
          about && h("p.about", { id: `with-${at}-note` }, about),
        ),
      ),
    )
  );
}
