// Edit: the files, the editor, and what is wrong.
import { button, h, prose } from "../../page/dom.js";
import { counted } from "../../page/texts.js";
import { stepTo } from "../../page/views/controls.js";
import { inWords, errorNote } from "../../page/views/errors.js";
import { manualAt } from "../../page/views/manual.js";
import { versionsView } from "../../page/views/versions.js";
import { Editing } from "./editing.js";
import { guideView } from "./guide.js";
import { nameCard, renamingView } from "./naming.js";
import { Pasting, pastingView } from "./pasting.js";
import { trialView } from "./trial.js";

/** @typedef {import("../../page/state.js").State} State */

const MOST_LISTED = 50;

/** @param {State} state */
export function editView(state) {
  if (!state.game) return null;
  const editing = /** @type {Editing} */ (state.openGame.editing ??= Editing.of(state, state.game));
  const { project } = editing.game;
  editing.check.want(editing.about("check"));
  editing.examples.want(editing.tested === project ? { ask: "examples", project } : null);
  const ref = (/** @type {HTMLElement} */ frame) => {
    if (frame.firstChild !== editing.editor.view.dom) frame.replaceChildren(editing.editor.view.dom);
    editing.sync();
  };
  return [
    files(editing),
    h(
      "section.writing",
      { "aria-label": "The editor" },
      tools(editing),
      editing.check.answer?.is_stray &&
        editing.check.answer.file === editing.file &&
        h(
          "p.note",
          {},
          prose(`This file is no part of the game yet. Name it under \`include:\` in \`${project.main}\`.`),
        ),
      h("div.frame", { ref }),
      h(
        "p.about.wide-only",
        { id: "editor-keys" },
        "Ctrl+Space offers names, and Tab takes one. F2 renames one. Esc, then Tab, leaves the editor.",
      ),
    ),
    h(
      "section.findings",
      { "aria-label": "Problems and examples" },
      nameCard(editing),
      guideView(editing),
      problems(editing),
      trialView(editing),
      examples(editing),
      h(
        "p.about",
        {},
        "Point at any key or name to see what it means. Explain also finds and renames a name. ",
        "The games under Games are there to learn from.",
      ),
    ),
    editing.pasting && pastingView(editing, editing.pasting),
    editing.renaming && renamingView(editing.renaming),
  ];
}

/** @param {Editing} editing */
function files(editing) {
  const { state, game, check } = editing;
  const isOwn = game.origin === "own";
  const bundled = check.answer?.bundled ?? [];
  const broken = new Set(check.answer?.problems.map(({ file }) => file));
  const folder = /^.*\//.exec(bundled[0] ?? "")?.[0] ?? "";
  const list = (/** @type {string[]} */ names, within = "") =>
    h(
      "ul",
      {},
      names.map((file) =>
        h(
          "li",
          { key: file },
          h(
            "a",
            { ...stepTo(state, { file }), "aria-current": file === editing.file && "true" },
            file.startsWith(within) ? file.slice(within.length) : file,
            broken.has(file) && h("span.problem", {}, " (problems)"),
          ),
        ),
      ),
    );
  return h(
    "nav.files",
    { "aria-label": "Files" },
    list(Object.keys(game.project.files)),
    bundled.length > 0 && [h("p.about", {}, `Bundled${folder && ` in ${folder}`}, to read:`), list(bundled, folder)],
    isOwn &&
      h(
        "div.row",
        {},
        button("Add a file", () => editing.refile("add_file", "more")),
        button("Add a house rule", () => addHouseRule(editing)),
      ),
    versionsView(state, game),
  );
}

/** @param {Editing} editing */
async function addHouseRule(editing) {
  const { state } = editing;
  const file = await editing.refile("add_house_rule", "my-house-rule");
  await state.settled();
  const added = state.openGame.rulebook.houseRules.find((one) => one.file === file);
  if (added) state.amend({ ticked: [...state.ticked, added.key] });
}

/** @param {Editing} editing */
function tools(editing) {
  const { state, game, file } = editing;
  const { project } = game;
  const looking = [button("Explain", () => editing.explain()), button("Go to definition", () => editing.define())];
  const edit = async () => {
    const copied = await state.ask({ ask: "copy", project });
    if (copied)
      state.go({
        game: state.library.copy(game, state.rules?.title ?? game.title, copied.project).id,
        file: editing.has(file) ? file : "",
      });
  };
  return h(
    "div.row.tools",
    {},
    game.origin !== "own" && [
      button("Edit a copy", edit, { key: "copy", class: "primary" }),
      !Object.keys(project.files).length &&
        button("Write a house rule for it", () => state.begin({ ask: "start", project }, game)),
    ],
    !editing.isReadOnly && [
      button("Undo", () => editing.editor.undo()),
      button("Paste a table", () => editing.paste(new Pasting(state, "tables"))),
      button("Paste characters", () => editing.paste(new Pasting(state, "characters"))),
    ],
    looking,
    !editing.isReadOnly && button("Rename file", () => editing.refile("rename_file", file), { class: "quiet" }),
    !editing.isReadOnly &&
      file !== project.main &&
      button("Delete file", () => confirm(`Delete ${file}?`) && editing.remove(), {
        class: "quiet",
      }),
    editing.isReadOnly && h("span.about", {}, "This file can only be read."),
  );
}

/** @param {Editing} editing @param {import("./types.js").Placed[]} found @param {boolean} isCurrent */
function problemList(editing, found, isCurrent) {
  return h(
    "ul.problems",
    {},
    found.slice(0, MOST_LISTED).map((problem) => {
      const { file, line, severity, fix, drop } = problem;
      const canMend = editing.game.origin === "own" && editing.has(file);
      return h(
        "li",
        { class: severity },
        button(
          `${severity === "error" ? "Error" : "Warning"} in ${file}, line ${line}`,
          () => editing.open(file, () => editing.editor.select(problem)),
          { class: "quiet" },
        ),
        h(
          "p",
          {},
          inWords(problem),
          " ",
          h("a", stepTo(editing.state, manualAt(`checks/${problem.code}`)), "See the manual"),
        ),
        canMend &&
          [fix, drop].map(
            (one) =>
              one &&
              button(one.title, () => editing.open(file, () => editing.editor.mend({ fix: one })), {
                disabled: !isCurrent,
              }),
          ),
      );
    }),
  );
}

/** @param {Editing} editing */
function problems(editing) {
  const { answer, error, isCurrent } = editing.check;
  const found = answer?.problems ?? [];
  return h(
    "div.card",
    { key: "problems", "aria-busy": String(!isCurrent) },
    h(
      "h2",
      { "aria-live": "polite" },
      error ? "Not checked" : !answer ? "Checking…" : found.length ? counted(found.length, "problem") : "No problems",
    ),
    error ? errorNote(error) : found.length > 0 && problemList(editing, found, isCurrent),
  );
}

/** @param {Editing} editing */
function examples(editing) {
  const { examples: run } = editing;
  const { project } = editing.game;
  const isAsked = editing.tested === project;
  const isDone = isAsked && run.isCurrent;
  const toggle = () => editing.test(isAsked && !isDone ? null : project);
  return h(
    "div.card",
    { key: "examples" },
    button(isAsked && !isDone ? "Stop" : "Run the examples", toggle),
    isAsked && !isDone && h("progress", { value: run.progress, "aria-label": "Progress" }),
    h("p", { role: "status" }, isDone && !run.error && prose(run.answer?.summary ?? "")),
    isDone && (run.error ? errorNote(run.error) : problemList(editing, run.answer?.problems ?? [], true)),
  );
}
