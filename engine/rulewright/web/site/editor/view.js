// Edit: the files, the editor, and what is wrong.
import { button, h, prose } from "../../page/dom.js";
import { counted } from "../../page/texts.js";
import { stepTo } from "../../page/views/controls.js";
import { inWords, troubleNote } from "../../page/views/troubles.js";
import { Bench } from "./bench.js";
import { described } from "./help.js";
import { pastingView } from "./pasting.js";

/** @typedef {import("../../page/desk.js").Desk} Desk */

const MOST_LISTED = 50;

/** @param {Desk} desk */
export function editView(desk) {
  if (!desk.game) return null;
  const bench = /** @type {Bench} */ (desk.sitting.bench ??= new Bench(desk, desk.game));
  const { project } = bench.game;
  bench.check.want(bench.about("check"));
  bench.examples.want(bench.tested === project ? { ask: "examples", project } : null);
  const ref = (/** @type {HTMLElement} */ frame) => {
    if (frame.firstChild !== bench.editor.view.dom) frame.replaceChildren(bench.editor.view.dom);
    bench.sync();
  };
  return [
    files(bench),
    h(
      "section.writing",
      { "aria-label": "The editor" },
      tools(bench),
      bench.check.answer?.is_stray &&
        bench.check.answer.file === bench.file &&
        h(
          "p.note",
          {},
          prose(`This file is no part of the game yet. Name it under \`include:\` in \`${project.main}\`.`),
        ),
      h("div.frame", { ref }),
      h(
        "p.about.wide-only",
        { id: "editor-keys" },
        "Ctrl+Space offers names, and Tab takes one. Esc, then Tab, leaves the editor.",
      ),
    ),
    h(
      "section.findings",
      { "aria-label": "Problems and examples" },
      bench.described && h("div.card.description", { role: "status" }, described(bench.described)),
      problems(bench),
      examples(bench),
      h(
        "p.about",
        {},
        "Point at any key or name to see what it means. ",
        "The games under Games are there to learn from.",
      ),
    ),
    bench.pasting && pastingView(bench, bench.pasting),
  ];
}

/** @param {Bench} bench */
function files(bench) {
  const { desk, game, check } = bench;
  const isOwn = game.origin === "own";
  const bundled = check.answer?.bundled ?? [];
  const broken = new Set(check.answer?.problems.map(({ file }) => file));
  const list = (/** @type {string[]} */ names) =>
    h(
      "ul",
      {},
      names.map((file) =>
        h(
          "li",
          { key: file },
          h(
            "a",
            { ...stepTo(desk, { file }), "aria-current": file === bench.file && "true" },
            file,
            broken.has(file) && h("span.problem", {}, " (problems)"),
          ),
        ),
      ),
    );
  return h(
    "nav.files",
    { "aria-label": "Files" },
    list(Object.keys(game.project.files)),
    bundled.length > 0 && [h("p.about", {}, "Bundled, to read:"), list(bundled)],
    isOwn &&
      h(
        "div.row",
        {},
        button("Add a file", () => bench.refile("add_file", "more")),
        button("Add a house rule", () => addHouseRule(bench)),
      ),
  );
}

/** @param {Bench} bench */
async function addHouseRule(bench) {
  const { desk } = bench;
  const file = await bench.refile("add_house_rule", "my-house-rule");
  await desk.settled();
  const added = desk.sitting.rulebook.houseRules.find((one) => one.file === file);
  if (added) desk.amend({ ticked: [...desk.ticked, added.key] });
}

/** @param {Bench} bench */
function tools(bench) {
  const { desk, game, file } = bench;
  const { project } = game;
  const looking = [button("Explain", () => bench.explain()), button("Go to definition", () => bench.define())];
  const edit = async () => {
    const copied = await desk.ask({ ask: "copy", project });
    if (copied)
      desk.go({
        game: desk.library.copy(game, desk.rules?.title ?? game.title, copied.project).id,
        file: bench.has(file) ? file : "",
      });
  };
  return h(
    "div.row.tools",
    {},
    game.origin !== "own" && [
      button("Edit a copy", edit, { key: "copy", class: "primary" }),
      !Object.keys(project.files).length &&
        button("Write a house rule for it", () => desk.begin({ ask: "start", project })),
    ],
    !bench.isReadOnly && button("Paste a table", () => bench.paste({ text: "", name: "", uploads: [] })),
    looking,
    !bench.isReadOnly && button("Rename file", () => bench.refile("rename_file", file), { class: "quiet" }),
    !bench.isReadOnly &&
      file !== project.main &&
      button("Delete file", () => confirm(`Delete ${file}? This cannot be undone.`) && bench.remove(), {
        class: "quiet",
      }),
    bench.isReadOnly && h("span.about", {}, "This file can only be read."),
  );
}

/** @param {Bench} bench @param {import("./types.js").Placed[]} found @param {boolean} isCurrent */
function problemList(bench, found, isCurrent) {
  return h(
    "ul.problems",
    {},
    found.slice(0, MOST_LISTED).map((problem) => {
      const { file, line, severity, fix } = problem;
      const canMend = fix && bench.game.origin === "own" && bench.has(file);
      return h(
        "li",
        { class: severity },
        button(
          `${severity === "error" ? "Error" : "Warning"} in ${file}, line ${line}`,
          () => bench.open(file, () => bench.editor.select(problem)),
          { class: "quiet" },
        ),
        h("p", {}, inWords(problem)),
        canMend &&
          button(fix.title, () => bench.open(file, () => bench.editor.mend(problem)), { disabled: !isCurrent }),
      );
    }),
  );
}

/** @param {Bench} bench */
function problems(bench) {
  const { answer, trouble, isCurrent } = bench.check;
  const found = answer?.problems ?? [];
  return h(
    "div.card",
    { key: "problems", "aria-busy": String(!isCurrent) },
    h(
      "h2",
      { "aria-live": "polite" },
      trouble ? "Not checked" : !answer ? "Checking…" : found.length ? counted(found.length, "problem") : "No problems",
    ),
    trouble ? troubleNote(trouble) : found.length > 0 && problemList(bench, found, isCurrent),
  );
}

/** @param {Bench} bench */
function examples(bench) {
  const { examples: run } = bench;
  const { project } = bench.game;
  const isAsked = bench.tested === project;
  const isDone = isAsked && run.isCurrent;
  const toggle = () => bench.test(isAsked && !isDone ? null : project);
  return h(
    "div.card",
    { key: "examples" },
    button(isAsked && !isDone ? "Stop" : "Run the examples", toggle),
    isAsked && !isDone && h("progress", { value: run.progress, "aria-label": "Progress" }),
    h("p", { role: "status" }, isDone && !run.trouble && prose(run.answer?.summary ?? "")),
    isDone && (run.trouble ? troubleNote(run.trouble) : problemList(bench, run.answer?.problems ?? [], true)),
  );
}
