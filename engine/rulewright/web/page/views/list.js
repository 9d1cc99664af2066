// The editor of one list, wherever it stands. It is given the list as text, and sets that text.
import { button, h, prose, withValue } from "../dom.js";
import { runsIn, sizeOf, withMore, withOneLess, withOwnValue } from "../runs.js";
import { isAmong, isSame, textFor } from "../texts.js";
import { AS_TYPED, focusOn } from "./controls.js";
import { helpFor } from "./passages.js";

/** @typedef {import("../state.js").State} State */
/** @typedef {import("../types.js").Field} Field */
/** @typedef {import("../types.js").List} List */
/** @typedef {import("../types.js").Run} Run */
/** @typedef {import("./fields.js").Binding} Binding */
/** @typedef {(state: State, field: Field, binding: Binding) => import("../dom.js").Child} FieldView */
/**
 * @typedef {{state: State, id: string, title: string, list: List, runs: Run[], fieldView: FieldView,
 *   change: (runs: Run[]) => void}} Editor
 */

// In runs. A longer list is folded, and shows only so many at once.
const LONGEST_UNFOLDED = 8;
const MOST_CHIPS = 60;
const MOST_ROWS = 20;

/**
 * @param {State} state
 * @param {Field} field
 * @param {List} list
 * @param {Binding} binding
 * @param {FieldView} fieldView For the values that an entry keeps.
 */
export function listView(state, field, list, binding, fieldView) {
  const { id, text, set } = binding;
  const { title } = field;
  const runs = text.trim() ? (runsIn(text) ?? runsIn(field.value) ?? []) : (list.usual ?? []);
  const isLong = runs.length > LONGEST_UNFOLDED;
  const isOpen = !isLong || state.openGame.unfolded.has(id);
  const change = (/** @type {Run[]} */ changed) => {
    // It must not fold under the hand that makes it long.
    if (!isLong) state.unfold(id, changed.length > LONGEST_UNFOLDED);
    set(JSON.stringify(changed));
  };
  const editor = { state, id, title, list, runs, fieldView, change };
  const size = sizeOf(runs);
  const problem = (text.trim() && field.problem) || list.remarks.find((one) => one.problem)?.problem;
  const count = list.most === null ? size > 1 && size.toLocaleString("en") : `${size} of ${list.most}`;
  const note = problem ? h("p.problem", { id: `${id}-note` }, prose(problem)) : helpFor(state, `${id}-note`, field);
  const toggle = () => state.unfold(id, !isOpen);
  return h(
    "fieldset.field.wide.list",
    { key: id, id, tabindex: "-1", "aria-label": title, "aria-describedby": note && `${id}-note` },
    h(
      "div.list-heading",
      {},
      h("b", {}, title),
      h("small", { role: "status" }, count || (!text.trim() && !list.usual && field.otherwise)),
      isLong &&
        button(isOpen ? "hide" : "show", toggle, {
          key: "fold",
          class: "quiet",
          "aria-expanded": String(isOpen),
          "aria-label": `${isOpen ? "Hide" : "Show"} ${title}`,
        }),
      reset(editor, binding),
    ),
    isOpen && [entries(editor, isLong), adding(editor)],
    note,
  );
}

/** On a sheet it is there only where the rules start the list with something. @param {Editor} editor @param {Binding} binding */
function reset({ id, title, list }, { text, set, isOnASheet }) {
  const act = () => {
    if (isOnASheet && !confirm(`Put ${title} back as the rules start it?`)) return;
    set("");
    focusOn(id);
  };
  const isOffered = text.trim() && (!isOnASheet || list.usual?.length !== 0);
  return isOffered && button("reset", act, { key: "reset", class: "quiet", "aria-label": `Reset ${title}` });
}

/** Python's remarks lag a moment behind a change. @param {Editor} editor @param {number} at */
function remarksOn({ list, runs }, at) {
  const [word] = runs[at];
  const found = list.remarks[at]?.word === word ? list.remarks[at] : list.remarks.find((one) => one.word === word);
  return found ?? { word, label: word, problem: "", otherwise: {} };
}

/** @param {Editor} editor @param {boolean} isLong */
function entries(editor, isLong) {
  const { state, id, title, list, runs } = editor;
  // All of a chip removes it, which is too easy a way to lose a text.
  const hasRows = list.each.length > 0 || list.takes_any_text;
  const most = hasRows ? MOST_ROWS : MOST_CHIPS;
  const canSeek = isLong && runs.length > MOST_ROWS;
  const sought = (canSeek && state.openGame.sought.get(id)) || "";
  const seek = (/** @type {string} */ text) => {
    state.openGame.sought.set(id, text);
    state.redraw();
  };
  const found = [...runs.keys()].filter((at) =>
    remarksOn(editor, at).label.toLowerCase().includes(sought.trim().toLowerCase()),
  );
  const shown = found.slice(0, most);
  const remove = (/** @type {number} */ place) => {
    const at = shown[place];
    const isLast = runs[at][1] === 1 && place === found.length - 1;
    editor.change(withOneLess(runs, at));
    // A phone would raise its keyboard for the box that adds.
    focusOn(found.length === 1 && isLast ? id : `${id}-remove-${isLast ? place - 1 : place}`);
  };
  const entry = (/** @type {number} */ at, /** @type {number} */ place) =>
    (hasRows ? row : chip)(editor, at, { id: `${id}-remove-${place}`, onclick: () => remove(place) });
  return [
    canSeek &&
      h("input", {
        id: `${id}-find`,
        ...AS_TYPED,
        "aria-label": `Find in ${title}`,
        placeholder: "Find",
        value: sought,
        oninput: withValue(seek),
        onkeydown: onEnter(() => shown.length > 0 && focusOn(`${id}-remove-0`)),
      }),
    shown.length > 0 && h(hasRows ? "ul.entries" : "ul.entries.chips", {}, shown.map(entry)),
    found.length > most && h("p.about", { key: "more" }, `And ${found.length - most} more. Find one by its word.`),
    sought && !found.length && h("p.about", { key: "none" }, "None has that in its word."),
  ];
}

/** @param {Editor} editor @param {number} at */
function captions(editor, at) {
  const times = editor.runs[at][1];
  const { label, problem } = remarksOn(editor, at);
  return {
    word: h("span.word", { class: problem && "problem" }, label, times > 1 && h("small", {}, ` (${times})`)),
    removal: { type: "button", "aria-label": times > 1 ? `Remove one ${label} of ${times}` : `Remove ${label}` },
  };
}

/** @param {Editor} editor @param {number} at @param {import("../dom.js").Props} removing */
function chip(editor, at, removing) {
  const { word, removal } = captions(editor, at);
  return h("li", {}, h("button.member", { ...removal, ...removing }, word, " ×"));
}

/** @param {Editor} editor @param {number} at @param {import("../dom.js").Props} removing */
function row(editor, at, removing) {
  const { state, id, list, runs, fieldView, change } = editor;
  const { word, removal } = captions(editor, at);
  const { label, otherwise } = remarksOn(editor, at);
  const values = runs[at][2];
  const own = (/** @type {Field} */ field) =>
    fieldView(
      state,
      { ...field, about: "", changes: true, otherwise: textFor(otherwise, field.name) || field.otherwise },
      {
        id: `${id}-${at}-${field.name}`,
        text: textFor(values, field.name),
        set: (text) => change(withOwnValue(runs, at, field.name, text)),
      },
    );
  const names = list.each.map(({ name }) => name);
  const dropped = Object.keys(values).filter((name) => values[name].trim() && !isAmong(names, name));
  return h(
    "li",
    {},
    h(
      "div.entry",
      { role: "group", "aria-label": label },
      word,
      list.each.map(own),
      dropped.map((name) =>
        button(`Delete ${name}`, () => change(withOwnValue(runs, at, name, "")), { class: "quiet" }),
      ),
    ),
    h("button.remove", { ...removal, ...removing }, "×"),
  );
}

/** Enter would otherwise roll the form. @param {() => unknown} act */
const onEnter = (act) => (/** @type {KeyboardEvent} */ event) => {
  if (event.key !== "Enter" || event.isComposing) return;
  event.preventDefault();
  act();
};

/** The box keeps what is typed in it to itself, until that is added. @param {Editor} editor */
function adding({ id, title, list, runs, change }) {
  const isFull = list.most !== null && sizeOf(runs) >= list.most;
  const add = () => {
    const box = /** @type {HTMLInputElement} */ (document.getElementById(`${id}-add`));
    const typed = box.value.trim();
    if (isFull || !typed) return box.focus();
    const [, name = typed, times = "1"] = (!list.takes_any_text && /^(.*?\S)\s*\*\s*([1-9]\d{0,3})$/.exec(typed)) || [];
    const word = list.words.find(({ value, label }) => isSame(value, name) || isSame(label, name))?.value ?? name;
    const longer = withMore(runs, word, Number(times));
    box.value = "";
    change(longer);
    const needed = list.each.find(({ otherwise }) => otherwise === null);
    if (needed) focusOn(`${id}-${longer.length - 1}-${needed.name}`);
  };
  return h(
    "div.list-adding",
    {},
    h("input", {
      id: `${id}-add`,
      ...AS_TYPED,
      list: list.words.length > 0 && `${id}-words`,
      "aria-label": `Add to ${title}`,
      placeholder: isFull ? "Full" : "Add…",
      enterkeyhint: "enter",
      onkeydown: onEnter(add),
    }),
    button("Add", add, { tabindex: "-1", "aria-disabled": isFull && "true" }),
    h(
      "datalist",
      { id: `${id}-words` },
      list.words.map(({ label }) => h("option", { value: label })),
    ),
  );
}
