// Tables and characters as people have them: the dialog that takes them, and what it holds meanwhile.
import { button, h, prose, withValue } from "../../page/dom.js";
import { upload } from "../../page/files.js";
import { Query } from "../../page/queries.js";
import { counted } from "../../page/texts.js";
import { checkbox, focusOn, fold, labelled } from "../../page/views/controls.js";
import { errorNote } from "../../page/views/errors.js";
import { corrections, preview } from "./preview.js";

/** @typedef {import("./editing.js").Editing} Editing */
/** @typedef {import("./types.js").Options} Options */
/** @typedef {import("./types.js").Pasted} Pasted */

const MOST_NOTES = 5;
const HAS_ROWS = /<(table|[ou]l)[\s>]/i;
const WORDS = {
  tables: {
    title: "Paste a table",
    from: "From a spreadsheet, a web page or a PDF",
    sample: "d6 Weather\n1-3 Rain\n4-6 Sun",
  },
  characters: {
    title: "Paste characters",
    from: "Stat blocks, or a table with a row for each",
    sample: "Name, size, speed\nRat, 1, 20\nWolf, 3, 40",
  },
};

export class Pasting {
  text = "";
  /** What the clipboard had beside the text. Only Python reads it: the browser never parses it. */
  html = "";
  usesHtml = true;
  /** @type {{file: string, data: string}[]} */
  uploads = [];
  /** @type {Options} */
  options = {};
  /** The readings that were chosen, in words. @type {string[]} */
  chosen = [];
  /** A dialog is opened once, and may be drawn again as it closes. */
  isShown = false;

  /** @param {import("../../page/state.js").State} state @param {keyof typeof WORDS} section */
  constructor(state, section) {
    this.state = state;
    this.section = section;
    /** @type {Query<import("./types.js").Pasted>} */
    this.found = new Query(state.host, state.redraw);
  }

  get isFilled() {
    return Boolean(this.text.trim() || this.html || this.uploads.length);
  }

  get request() {
    const { section, uploads, options } = this;
    return { section, uploads, options, text: (this.usesHtml && this.html) || this.text };
  }

  /** @param {Partial<Pasting>} changes */
  set(changes) {
    Object.assign(this, changes);
    this.state.redraw();
  }

  /** @param {Options} changes */
  correct(changes) {
    this.set({ options: { ...this.options, ...changes } });
  }

  dropCorrections() {
    this.set({ options: { name: this.options.name }, chosen: [] });
  }

  /** A paste into a part of the text is an edit like any other. @param {ClipboardEvent} event */
  takeClipboard(event) {
    const { selectionStart, selectionEnd, value } = /** @type {HTMLTextAreaElement} */ (event.target);
    if (!event.clipboardData || (value.slice(0, selectionStart) + value.slice(selectionEnd)).trim()) return;
    this.dropCorrections();
    this.found.answer = null;
    const html = event.clipboardData.getData("text/html");
    if (!HAS_ROWS.test(html)) return;
    event.preventDefault();
    this.set({ html, usesHtml: true, text: event.clipboardData.getData("text/plain").replace(/\r\n?/g, "\n") });
  }

  async addFiles() {
    const added = await upload();
    const kept = this.uploads.filter(({ file }) => !added.some((one) => one.file === file));
    this.set({ uploads: [...kept, ...added] });
  }
}

/** @param {Editing} editing @param {Pasting} pasting */
export function pastingView(editing, pasting) {
  const { found, isFilled } = pasting;
  if (isFilled) found.want({ ...editing.about("paste"), ...pasting.request });
  const answer = isFilled && !found.error ? found.answer : null;
  const close = () => /** @type {HTMLDialogElement} */ (document.getElementById("pasting")).close();
  const ref = (/** @type {HTMLDialogElement} */ dialog) => {
    if (!pasting.isShown) dialog.showModal();
    pasting.isShown = true;
  };
  const putIn = () => {
    close();
    if (answer) editing.editor.insert(answer.insertions);
  };
  const fields = isFilled && corrections(pasting);
  const isBusy = isFilled && !found.isCurrent;
  return h(
    "dialog.card",
    { id: "pasting", "aria-labelledby": "pasting-title", ref, onclose: () => editing.paste(null) },
    h("h2", { id: "pasting-title" }, WORDS[pasting.section].title),
    sources(pasting),
    // Fields that are typed in come before the preview, so that they stay put as it changes.
    pasting.section === "tables" && fields,
    h(
      "div.found",
      { "aria-busy": String(isBusy) },
      h("div", { role: "status" }, isFilled && status(pasting)),
      answer && [preview(answer), remarks(pasting, answer)],
    ),
    pasting.section === "characters" && fields,
    answer && fold(pasting.state, "pasted-yaml", "The YAML", () => h("pre", { tabindex: "0" }, answer.yaml.trimEnd())),
    h(
      "div.row.closing",
      {},
      button("Put it in", putIn, { class: "primary", disabled: !answer || isBusy }),
      button("Cancel", close),
    ),
  );
}

/** @param {Pasting} pasting */
function sources(pasting) {
  const { from, sample } = WORDS[pasting.section];
  const remove = (/** @type {string} */ name) => {
    pasting.set({ uploads: pasting.uploads.filter(({ file }) => file !== name) });
    focusOn("add-files");
  };
  return [
    labelled(
      "pasted",
      from,
      h("textarea", {
        id: "pasted",
        rows: "4",
        spellcheck: "false",
        value: pasting.text,
        placeholder: sample,
        onpaste: (/** @type {ClipboardEvent} */ event) => pasting.takeClipboard(event),
        oninput: withValue((text) => pasting.set({ text, html: "" })),
      }),
      pasting.html &&
        checkbox("uses-html", "Keep the layout that it was copied with", pasting.usesHtml, (usesHtml) =>
          pasting.set({ usesHtml }),
        ),
    ),
    h(
      "div.chips",
      {},
      button("Add files…", () => pasting.addFiles(), { id: "add-files" }),
      pasting.uploads.map(({ file }) =>
        button(`${file} ×`, () => remove(file), { key: file, class: "member", "aria-label": `Remove ${file}` }),
      ),
    ),
  ];
}

/** @param {Pasting} pasting */
function status(pasting) {
  const { answer, error } = pasting.found;
  if (!error) return answer ? h("h3", {}, `Found ${answer.summary}`) : h("p.about", {}, "Reading…");
  return error.readings ? note(pasting, { text: error.message, readings: error.readings }) : errorNote(error);
}

/** With a button for each other way to read it. @param {Pasting} pasting @param {Pasted["notes"][0]} said */
function note(pasting, { text, readings }) {
  const choose = (/** @type {import("./types.js").Reading} */ { words, change }) => {
    // Disabling the buttons meanwhile would take the focus from them.
    if (!pasting.found.isCurrent) return;
    pasting.set({ chosen: [...new Set([...pasting.chosen, words])] });
    pasting.correct(change);
    focusOn("corrections");
  };
  const ways = readings.map((one) => h("button", { type: "button", onclick: () => choose(one) }, prose(one.words)));
  return h(
    "div.note",
    {},
    h("p", {}, prose(text), ways.length > 0 && (ways.length > 1 ? " Which is right?" : " If that is wrong:")),
    ways.length > 0 && h("div.row.readings", { role: "group", "aria-label": text.replaceAll("`", "") }, ways),
  );
}

/** What would be wrong, and what was left out or decided. @param {Pasting} pasting @param {Pasted} answer */
function remarks(pasting, { problems, notes }) {
  /** @template T @param {string} noun @param {T[]} all @param {(one: T) => import("../../page/dom.js").Child} view */
  const few = (noun, all, view) => [
    all.slice(0, MOST_NOTES).map(view),
    all.length > MOST_NOTES &&
      fold(pasting.state, `pasted-${noun}`, counted(all.length - MOST_NOTES, `more ${noun}`), () =>
        all.slice(MOST_NOTES).map(view),
      ),
  ];
  return [
    few("note", notes, (one) => note(pasting, one)),
    problems.length > 0 && h("p.about", {}, "To mend here, or in the file once it is in:"),
    few("problem", problems, (one) => h("p.problem", {}, prose(one))),
  ];
}
