// The control for one input. An empty one gives nothing, and shows what holds in its place.
import { button, h, prose, withValue } from "../dom.js";
import { SEATED } from "../table.js";
import { isSame } from "../texts.js";
import { AS_TYPED, checkbox, focusOn, fold, labelled, select } from "./controls.js";
import { listView } from "./list.js";
import { helpFor } from "./passages.js";

/** @typedef {import("../types.js").Field} Field */
/** @typedef {import("../types.js").Choice} Choice */
/** @typedef {import("../state.js").State} State */
/** @typedef {{id: string, text: string, set: (text: string) => void, isOnASheet?: boolean}} Binding */

/** @param {State} state @returns {Choice[]} */
export const seatedChoices = (state) =>
  state.openGame.table.seating.characters.map(({ id, name }) => ({ value: SEATED + id, label: name || "Someone" }));

/** Tells the rules' characters from their namesakes at the table. @param {Choice[]} entries @param {Choice[]} seated */
export const fresh = (entries, seated) =>
  entries.map((one) =>
    seated.some(({ label }) => label === one.label) ? { ...one, label: `${one.label} (a new one)` } : one,
  );

/** @param {State} state @param {Field} field @param {Binding} binding */
export function fieldView(state, field, binding) {
  const { id, text, set } = binding;
  const { kind, otherwise } = field;
  if (field.list) return listView(state, field, field.list, binding, fieldView);
  const label = [field.title, field.unit && h("small", {}, ` ${field.unit}`)];
  const problem = text.trim() && field.problem;
  const note = problem ? h("p.problem", { id: `${id}-note` }, prose(problem)) : helpFor(state, `${id}-note`, field);
  const props = { id, "aria-describedby": note && `${id}-note`, "aria-invalid": problem && "true" };
  if (kind === "flag") return flag(field, binding, props, note);
  if (kind === "group")
    return h("fieldset.field.wide", { key: id }, h("legend", {}, label), group(state, field, binding), note);
  if (["choice", "entry", "character"].includes(kind)) {
    const empty = { value: "", label: otherwise === null ? "Choose…" : `(${otherwise})` };
    const seated = kind === "character" ? seatedChoices(state) : [];
    const isSpeltOtherwise = text && ![...seated, ...field.choices].some(({ value }) => value === text);
    const heading = seated.length ? "From the rules" : "";
    const control = select(
      props,
      isSpeltOtherwise ? field.value : text,
      [
        ["", [empty]],
        ["At the table", seated],
        [heading, fresh(field.choices, seated)],
      ],
      set,
    );
    const picker = labelled(id, label, control, note);
    return kind === "entry" ? h("div.wide", { key: id }, picker) : picker;
  }
  const typing = {
    ...AS_TYPED,
    inputmode: kind === "digits" && "numeric",
    "aria-required": otherwise === null && "true",
  };
  const isCounted = field.changes && ["digits", "integer"].includes(kind);
  const shown = { value: text, placeholder: otherwise ?? (isCounted ? "?" : "needed"), title: field.takes };
  const input = h("input", { ...props, ...typing, ...shown, oninput: withValue(set) });
  const control = labelled(
    id,
    label,
    isCounted ? h("div.counter", {}, step(field, binding, -1), input, step(field, binding, 1)) : input,
    note,
  );
  return kind === "text" ? h("div.wide", { key: id }, control) : control;
}

/** For a score that goes up and down in play. The keyboard has the field itself. @param {Field} field @param {Binding} binding @param {number} by */
function step({ title, otherwise, bounds: [least, most] = [] }, { text, set }, by) {
  const now = Number((text.trim() || (otherwise ?? "0")).replace("−", "-"));
  const props = {
    "aria-label": `${title}: one ${by > 0 ? "more" : "less"}`,
    tabindex: "-1",
    disabled: !Number.isSafeInteger(now) || (by > 0 ? now + by > (most ?? Infinity) : now + by < (least ?? -Infinity)),
  };
  return button(by > 0 ? "+" : "−", () => set(String(now + by)), props);
}

/**
 * @param {Field} field
 * @param {Binding} binding
 * @param {import("../dom.js").Props} props
 * @param {import("../dom.js").Child} note
 */
function flag(field, binding, props, note) {
  const { id, text, set } = binding;
  const isOn = ["yes", "true"].some((word) => isSame(word, text.trim() || (field.otherwise ?? "")));
  const ref = (/** @type {HTMLInputElement} */ box) =>
    (box.indeterminate = !text && !["yes", "no"].includes(field.otherwise ?? ""));
  return h(
    "div.field.flag",
    { key: id },
    checkbox(id, field.title, isOn, (now) => set(now ? "yes" : "no"), { ...props, ref }),
    text && button("reset", () => takeBack(binding, ""), { class: "quiet", "aria-label": `Reset ${field.title}` }),
    note,
  );
}

/** @param {State} state @param {Field} field @param {Binding} binding */
function group(state, field, binding) {
  const { id, text, set } = binding;
  const members = text
    .split(",")
    .map((name) => name.trim())
    .filter(Boolean);
  const seated = seatedChoices(state);
  const labelOf = (/** @type {string} */ name) =>
    [...seated, ...fresh(field.choices, seated)].find(({ value }) => isSame(value, name))?.label ??
    (name.startsWith(SEATED) ? "(gone)" : name);
  const add = (/** @type {Choice} */ { value, label }, /** @type {boolean} */ isTaken) =>
    button(label, () => isTaken || set([...members, value].join(",")), {
      key: value,
      "aria-disabled": isTaken && "true",
    });
  const remove = (/** @type {number} */ at) => takeBack(binding, members.filter((_, other) => other !== at).join(","));
  return h(
    "div.group",
    { id, tabindex: "-1" },
    h(
      "div.chips",
      {},
      members.map((name, at) =>
        button(`${labelOf(name)} ×`, () => remove(at), { class: "member", "aria-label": `Remove ${labelOf(name)}` }),
      ),
      !members.length && h("span.about", {}, field.otherwise ?? "Nobody yet"),
    ),
    fold(state, id, `Add to ${field.title}`, () => [
      seated.length > 0 &&
        h(
          "div.chips",
          { role: "group", "aria-label": "At the table" },
          seated.map((one) => add(one, members.includes(one.value))),
        ),
      seated.length > 0 && h("p.about", {}, "Or a fresh one from the rules:"),
      h(
        "div.chips",
        { key: "rules", role: "group", "aria-label": "From the rules" },
        field.choices.map((one) => add(one, false)),
      ),
    ]),
  );
}

/** The button that does so goes away, so the focus moves to its field. @param {Binding} binding @param {string} text */
function takeBack({ id, set }, text) {
  set(text);
  focusOn(id);
}
