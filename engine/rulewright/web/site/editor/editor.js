// CodeMirror, kept in step with one file at a time. Each file has its own selection and undo.
import { acceptCompletion, moveCompletionSelection, selectedCompletion } from "@codemirror/autocomplete";
import {
  defaultKeymap,
  history,
  historyKeymap,
  indentLess,
  indentWithTab,
  invertedEffects,
  isolateHistory,
  redo,
  undo,
} from "@codemirror/commands";
import { yaml } from "@codemirror/lang-yaml";
import { bracketMatching, indentService, syntaxHighlighting } from "@codemirror/language";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { Annotation, EditorState, StateEffect, Transaction } from "@codemirror/state";
import { Decoration, EditorView, highlightActiveLine, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { patch } from "../../page/dom.js";
import { inWords } from "../../page/views/errors.js";

/** @typedef {import("./types.js").Placed} Placed */
/** @typedef {import("./types.js").Joint} Joint */
/**
 * @typedef {object} Keeper Has the files.
 * @property {() => import("../../page/types.js").Texts} files
 * @property {(text: string, replaced: string) => void} onEdit
 * @property {(texts: import("../../page/types.js").Texts, joint: Joint) => void} onJointEdit
 * @property {(file: string) => void} onClash A joint change cannot be undone or redone, because of this file.
 */

const fromOutside = Annotation.define();

/** It marks each file's part of a joint change in that file's history. @type {import("@codemirror/state").StateEffectType<Joint>} */
const partOf = StateEffect.define();

/** @param {Transaction} transaction @returns {Joint | undefined} */
const jointIn = ({ effects }) => effects.find((one) => one.is(partOf))?.value;

const jointHistory = invertedEffects.of((transaction) => {
  const joint = jointIn(transaction);
  return joint ? [partOf.of({ ...joint, isUndone: !joint.isUndone })] : [];
});

/** Only what differs is replaced, so that the caret stays. @param {EditorState} state @param {string} text */
function takingOver(state, text) {
  const old = state.doc.toString();
  const now = state.toText(text).toString();
  const most = Math.min(old.length, now.length);
  let from = 0;
  let kept = 0;
  while (from < most && old[from] === now[from]) from++;
  while (from + kept < most && old.at(-1 - kept) === now.at(-1 - kept)) kept++;
  const changes = { from, to: old.length - kept, insert: now.slice(from, now.length - kept) };
  return state.update({ changes, annotations: [fromOutside.of(true), Transaction.addToHistory.of(false)] });
}

/** @param {string} file @param {boolean} isReadOnly */
const keyOf = (file, isReadOnly) => `${isReadOnly} ${file}`;

/** Enter only ever starts a line unless an offer was chosen, and Tab takes the first. @param {EditorView} view */
const takeOffer = (view) =>
  (selectedCompletion(view.state) || moveCompletionSelection(true)(view)) && acceptCompletion(view);

/** A line keeps the indent of the one above, and goes further in under a key that has no value yet. */
const indentation = indentService.of((context, position) => {
  const above = context.lineAt(
    Math.max(0, context.lineAt(position).from - (context.simulatedBreak === null ? 1 : 0)),
    -1,
  ).text;
  return above.search(/\S|$/) + (/^[^#]*:\s*([|>][-+]?\s*)?$/.test(above) ? context.unit : 0);
});

/** Enter on a line of nothing but indent steps back out. @param {EditorView} view */
function stepOut(view) {
  const { empty, head } = view.state.selection.main;
  return empty && /^ +$/.test(view.state.doc.lineAt(head).text) && indentLess(view);
}

/** Someone who tabs through the page must not indent a line on the way. Any other key, or a click, ends that. */
const passingThrough = EditorView.domEventObservers({
  focus: ({ relatedTarget }, view) => void (relatedTarget && view.setTabFocusMode(Infinity)),
  click: (_, view) => view.setTabFocusMode(false),
});

/** What is wrapped onto a further line must not look like a key at the margin. */
const hangingIndent = EditorView.decorations.of(({ state: { doc }, viewport }) => {
  const lines = [];
  for (let number = doc.lineAt(viewport.from).number; number <= doc.lineAt(viewport.to).number; number++) {
    const { from, text } = doc.line(number);
    lines.push(Decoration.line({ attributes: { style: `--hang: ${text.search(/[^ ]|$/) + 4}ch` } }).range(from));
  }
  return Decoration.set(lines);
});

export class Editor {
  view = new EditorView({ dispatchTransactions: (transactions) => this.#take(transactions) });
  /** @type {string | null} */
  key = null;
  /** The file's text as the editor last saw it. */
  #text = "";
  /** @type {Map<string | null, {state: EditorState, text: string}>} */
  #shelved = new Map();
  /** @type {Placed[] | null} */
  #marked = null;

  /** @param {import("@codemirror/state").Extension} help @param {Keeper} keeper */
  constructor(help, keeper) {
    this.keeper = keeper;
    this.extensions = [
      lineNumbers(),
      lintGutter(),
      highlightActiveLine(),
      history(),
      jointHistory,
      bracketMatching(),
      yaml(),
      syntaxHighlighting(classHighlighter),
      EditorView.lineWrapping,
      indentation,
      hangingIndent,
      passingThrough,
      help,
      keymap.of([{ key: "Enter", run: stepOut }]),
      keymap.of([{ key: "Tab", run: takeOffer }, indentWithTab, ...defaultKeymap, ...historyKeymap, ...searchKeymap]),
      EditorView.updateListener.of(({ docChanged, transactions, state }) => {
        if (!docChanged || transactions.some((one) => one.annotation(fromOutside) || jointIn(one))) return;
        const replaced = this.#text;
        keeper.onEdit((this.#text = state.doc.toString()), replaced);
      }),
    ];
  }

  /** @param {string} file @param {string} text @param {boolean} isReadOnly */
  show(file, text, isReadOnly) {
    const key = keyOf(file, isReadOnly);
    if (key !== this.key) {
      this.#shelved.set(this.key, { state: this.view.state, text: this.#text });
      const state = this.#stateOf(file, text, isReadOnly);
      this.view.setState(state);
      this.view.scrollDOM.scrollTop = this.view.lineBlockAt(state.selection.main.head).top;
      [this.key, this.#text, this.#marked] = [key, text, null];
    }
    if (text === this.#text) return;
    this.#text = text;
    this.view.dispatch(takingOver(this.view.state, text));
  }

  /** Of any file, with its history. @param {string} file @param {string} text */
  #stateOf(file, text, isReadOnly = false) {
    const key = keyOf(file, isReadOnly);
    const known = key === this.key ? { state: this.view.state, text: this.#text } : this.#shelved.get(key);
    if (known) return known.text === text ? known.state : takingOver(known.state, text).state;
    const own = [
      EditorState.readOnly.of(isReadOnly),
      EditorView.contentAttributes.of({ "aria-label": file, "aria-describedby": "editor-keys", tabindex: "0" }),
    ];
    return EditorState.create({ doc: text, extensions: [this.extensions, own] });
  }

  /**
   * As one change, which one undo in any of its files takes back in all.
   * @param {import("./types.js").Renamed["changes"]} changes @param {Joint["renames"]} renames
   */
  changeJointly(changes, renames) {
    const joint = { files: Object.keys(changes), renames, isUndone: false };
    const marks = { effects: partOf.of(joint), annotations: isolateHistory.of("full") };
    this.#takeJointly(joint, (state, file) => state.update({ changes: changes[file], ...marks }));
    this.view.focus();
  }

  /** An undo may also come from the browser's menu, so it is caught here. @param {readonly Transaction[]} transactions */
  #take(transactions) {
    const joint = transactions.map(jointIn).find(Boolean);
    if (!joint) return this.view.update(transactions);
    this.#takeJointly(joint, (state) => {
      /** @type {Transaction[]} */
      const made = [];
      (joint.isUndone ? undo : redo)({ state, dispatch: (one) => made.push(one) });
      return made[0];
    });
  }

  /** In all its files, or in none. @param {Joint} joint @param {(state: EditorState, file: string) => Transaction | undefined} partFor */
  #takeJointly(joint, partFor) {
    const texts = this.keeper.files();
    /** @type {Map<string, Transaction>} */
    const parts = new Map();
    for (const file of joint.files) {
      const isStale = keyOf(file, false) === this.key && texts[file] !== this.#text;
      const part = Object.hasOwn(texts, file) && !isStale && partFor(this.#stateOf(file, texts[file]), file);
      if (!part || jointIn(part)?.files !== joint.files) return this.keeper.onClash(file);
      parts.set(file, part);
    }
    const changed = [...parts].map(([file, part]) => {
      const text = part.newDoc.toString();
      if (keyOf(file, false) === this.key) {
        this.#text = text;
        this.view.update([part]);
      } else this.#shelved.set(keyOf(file, false), { state: part.state, text });
      return [file, text];
    });
    this.keeper.onJointEdit(Object.fromEntries(changed), joint);
  }

  /** They must be about the text that is shown. @param {Placed[]} problems @param {string} file */
  mark(problems, file) {
    if (problems === this.#marked) return;
    this.#marked = problems;
    const { state } = this.view;
    const diagnostics = problems
      .filter((problem) => problem.file === file)
      .map((problem) => ({
        from: Math.min(problem.from, state.doc.length),
        to: Math.min(problem.to, state.doc.length),
        severity: problem.severity,
        message: problem.message,
        renderMessage() {
          const message = document.createElement("span");
          patch(message, inWords(problem));
          return message;
        },
        actions: problem.fix
          ? [{ name: problem.fix.title, apply: () => this.view.state.doc === state.doc && this.mend(problem) }]
          : [],
      }));
    this.view.dispatch(setDiagnostics(state, diagnostics));
  }

  undo() {
    undo(this.view);
    this.view.focus();
  }

  /** @param {Pick<Placed, "fix">} problem */
  mend({ fix }) {
    if (!fix || this.view.state.readOnly) return;
    const changes = this.view.state.changes(fix.changes);
    this.view.dispatch({ changes, selection: { anchor: changes.mapPos(fix.changes[0].to, 1) }, scrollIntoView: true });
    this.view.focus();
  }

  /** @param {{from: number, to: number}} place */
  select({ from, to }) {
    const [anchor, head] = [from, to].map((offset) => Math.min(offset, this.view.state.doc.length));
    this.view.dispatch({ selection: { anchor, head }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
    this.view.focus();
  }

  /** As one change, which one undo takes back. @param {import("./types.js").Pasted["insertions"]} insertions */
  insert(insertions) {
    const { doc } = this.view.state;
    const changes = insertions.map(({ before, yaml: text }) => {
      const from = before < doc.lines ? doc.line(before + 1).from : doc.length;
      return { from, insert: (doc.lineAt(from).from === from ? "" : "\n") + text };
    });
    const from = this.view.state.changes(changes).mapPos(changes[changes.length - 1].from);
    this.view.dispatch({ changes });
    this.select({ from, to: from });
  }
}
