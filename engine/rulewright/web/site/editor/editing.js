// The state of Edit for one game: the open file, what Python says of it, and changes to its files.
import { EditorView } from "@codemirror/view";
import { answerOf, Query } from "../../page/queries.js";
import { without } from "../../page/renames.js";
import { newId } from "../../page/texts.js";
import { focusOn } from "../../page/views/controls.js";
import { Editor } from "./editor.js";
import { help } from "./help.js";
import { Renaming } from "./naming.js";
import { Trial } from "./trial.js";

/** @typedef {import("../../page/types.js").Game} Game */
/** @typedef {import("../../page/types.js").Project} Project */
/** @typedef {import("./types.js").Spot} Spot */

const NOTHING_KNOWN = { title: "Nothing is known of this", lines: ["Put the caret in a name first."] };

/** Each game's, so that its undo outlasts a look at another. @type {Map<string, Editing>} */
const begun = new Map();

export class Editing {
  /** The project whose examples were asked for. @type {Project | null} */
  tested = null;
  /**
   * What is known of the name that was at the caret. It is shown until the files change.
   * @type {{about: Spot, title?: string, lines?: string[], mentions?: import("./types.js").Mentions, isListed?: boolean} | null}
   */
  told = null;
  /** @type {Renaming | null} */
  renaming = null;
  /** @type {import("./pasting.js").Pasting | null} */
  pasting = null;
  /** The step of the guide that was last reached. @type {import("./types.js").Step | null} */
  step = null;
  /** What to do once a file is in the editor. @type {{file: string, act: () => void} | null} */
  #due = null;

  /** @param {import("../../page/state.js").State} state @param {Game} game */
  constructor(state, game) {
    this.state = state;
    this.opened = game;
    this.trial = new Trial(state);
    this.editor = new Editor(
      [
        help(this),
        EditorView.updateListener.of(
          ({ docChanged, selectionSet }) => (docChanged || selectionSet) && this.trial.stir(),
        ),
      ],
      {
        files: () => this.game.project.files,
        onEdit: (text, replaced) => this.#save(text, replaced),
        onJointEdit: (texts, joint) => this.#saveRename(texts, joint),
        onClash: (file) =>
          state.notify(
            `That rename is also in \`${file}\`, which has changed since. Undo that first, or rename it again.`,
          ),
      },
    );
    /** @type {Query<import("./types.js").Check>} */
    this.check = new Query(state.host, state.redraw);
    begun.set(game.id, this);
  }

  /** @param {import("../../page/state.js").State} state @param {Game} game */
  static of(state, game) {
    return begun.get(game.id) ?? new Editing(state, game);
  }

  /** @returns {import("../../page/queries.js").LongQuery<import("./types.js").Examples>} */
  get examples() {
    return this.state.openGame.examples;
  }

  /** As it is stored just now, which another tab may have seen to. */
  get game() {
    return this.state.library.find(this.opened.id) ?? this.opened;
  }

  get file() {
    const { main, files } = this.game.project;
    const asked = this.state.place.file;
    const isThere =
      this.has(asked) || !this.check.answer || this.check.answer.bundled.includes(asked) || this.#due?.file === asked;
    return (
      (isThere && asked) || (this.has(main) ? main : (Object.keys(files)[0] ?? this.check.answer?.bundled[0] ?? ""))
    );
  }

  get isReadOnly() {
    return this.game.origin !== "own" || !this.has(this.file);
  }

  close() {
    this.tested = this.told = this.pasting = this.renaming = null;
  }

  /** @param {string} file */
  has(file) {
    return Object.hasOwn(this.game.project.files, file);
  }

  /** @param {string} ask */
  about(ask) {
    return { ask, game: this.game.id, project: this.game.project, file: this.file };
  }

  /** @returns {Spot} */
  get caret() {
    return { ...this.about(""), offset: this.editor.view.state.selection.main.head };
  }

  /** @param {string} ask @param {number} offset */
  ask(ask, offset = this.caret.offset) {
    return answerOf(this.state.host.ask({ ...this.about(ask), offset }));
  }

  /** Brings the editor up to date, once it is on the page. */
  sync() {
    const { check, editor, file, game } = this;
    const answer = check.isCurrent && !check.error ? check.answer : null;
    const text = this.has(file)
      ? game.project.files[file]
      : check.answer?.file === file
        ? check.answer.bundled_text
        : null;
    if (text === null) return editor.show("Loading", "", true);
    editor.show(file, text, this.isReadOnly);
    if (answer) editor.mark(answer.problems, file);
    const due = this.#due;
    if (due?.file !== file) return;
    this.#due = null;
    due.act();
  }

  /** @param {string} file @param {() => void} act */
  open(file, act = () => {}) {
    this.#due = { file, act };
    if (file === this.file) this.state.redraw();
    else this.state.go({ file });
  }

  /** @param {number} [offset] */
  async define(offset) {
    const found = await this.ask("definition", offset);
    if (this.state.openGame.editing !== this) return;
    if (found.file) this.open(found.file, () => this.editor.select(found));
    else this.#tell({ about: this.caret, ...NOTHING_KNOWN });
  }

  /** @param {Editing["pasting"]} pasting Null closes the dialog. */
  paste(pasting) {
    this.pasting = pasting;
    this.state.redraw();
  }

  /** @param {Project | null} project Null stops the examples. */
  test(project) {
    this.tested = project;
    this.state.redraw();
  }

  /** @param {boolean} isListed Whether its places are listed at once. */
  async explain(isListed = false) {
    const about = this.caret;
    const answerTo = (/** @type {string} */ ask) => answerOf(this.state.host.ask({ ...about, ask }));
    const { title, lines } = await answerTo("hover");
    const told = this.#tell({ about, title, lines, isListed });
    const found = await answerTo("mentions");
    if (this.told !== told) return;
    this.#tell({ ...told, ...(found.places?.length ? { mentions: found } : title ? {} : NOTHING_KNOWN) });
    if (about.project !== this.game.project) return;
    // On a phone, its buttons would be out of sight.
    queueMicrotask(() => document.getElementById("told")?.scrollIntoView({ block: "nearest" }));
    if (isListed) focusOn("first-place");
  }

  /** @param {NonNullable<Editing["told"]>} told */
  #tell(told) {
    this.state.redraw();
    return (this.told = told);
  }

  /** @param {Spot} about @param {string} [name] */
  rename(about = this.caret, name) {
    if (this.isReadOnly) return this.#tell({ about, title: "This file can only be read", lines: [] });
    const { state } = this.editor.view;
    const { from, to } = state.wordAt(about.offset) ?? { from: 0, to: 0 };
    this.renaming = new Renaming(this, about, name ?? state.sliceDoc(from, to));
    this.state.redraw();
  }

  /** @param {import("./types.js").Renamed} renamed @param {string} title */
  takeRename({ changes, renames }, title) {
    this.editor.changeJointly(
      changes,
      renames.map((one) => ({ ...one, id: newId() })),
    );
    this.#tell({ about: this.caret, title, lines: ["Any `title` stays as it was. Undo takes it all back."] });
  }

  /** @param {string} text @param {string} replaced */
  #save(text, replaced) {
    const { game, file } = this;
    // This tab may have been asleep, and missed a change.
    if (game.project.files[file] !== replaced) {
      this.state.library.copy(game, game.title, game.project);
      this.state.notify(`Another tab had changed this file too. Its version is kept as another game, under Games.`);
    }
    this.#revise({ files: { ...game.project.files, [file]: text } });
  }

  /** @param {import("../../page/types.js").Texts} texts @param {import("./types.js").Joint} joint */
  #saveRename(texts, { renames, isUndone }) {
    const { files, renames: earlier = this.state.openGame.table.renames } = this.game.project;
    const others = without(earlier, renames);
    this.#revise({ files: { ...files, ...texts }, renames: isUndone ? others : [...others, ...renames] });
  }

  /** @param {Partial<Project>} changes */
  #revise(changes) {
    this.state.library.edit(this.game, { ...this.game.project, ...changes });
  }

  /**
   * Asks for a name, and has Python make the files anew with it.
   * @param {"add_file" | "add_house_rule" | "rename_file"} ask @param {string} suggestion
   * @returns {Promise<string>} The file, or "" if nothing came of it.
   */
  async refile(ask, suggestion) {
    const { project } = this.game;
    const name = prompt("What is the file to be called?", suggestion);
    const found = name && (await this.state.ask({ ask, project, name, file: ask === "rename_file" ? this.file : "" }));
    if (!found) return "";
    if (project !== this.game.project) {
      this.state.notify("The files changed meanwhile. Try again.");
      return "";
    }
    if (ask === "rename_file") this.#keepTicked(this.file, found.file);
    this.#revise(found.project);
    this.open(found.file, () => this.editor.view.focus());
    return found.file;
  }

  /** A house rule is ticked by the name of its file. @param {string} file @param {string} renamed */
  async #keepTicked(file, renamed) {
    const { state } = this;
    const keyOf = (/** @type {string} */ name) =>
      state.openGame.rulebook.houseRules.find((one) => one.file === name)?.key;
    const before = keyOf(file);
    await state.settled();
    const { ticked } = state.place;
    if (ticked && state.openGame.editing === this)
      state.amend({ ticked: ticked.map((key) => (key === before && keyOf(renamed)) || key) });
  }

  async remove() {
    const { project } = this.game;
    const found = await this.state.ask(this.about("delete_file"));
    if (!found) return;
    if (project !== this.game.project) return this.state.notify("The files changed meanwhile. Try again.");
    this.#revise(found.project);
    this.state.amend({ file: "" });
  }
}
