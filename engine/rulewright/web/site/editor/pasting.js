// A table as people have it, shown as YAML before it goes into the file.
import { button, h, prose, withValue } from "../../page/dom.js";
import { upload } from "../../page/files.js";
import { AS_TYPED, labelled } from "../../page/views/controls.js";
import { troubleNote } from "../../page/views/troubles.js";

/** @typedef {import("./bench.js").Bench} Bench */

const MOST_NOTES = 10;
/** A dialog is opened once, and may be drawn again as it closes. @type {WeakSet<Element>} */
const shown = new WeakSet();

/** @param {Bench} bench @param {NonNullable<Bench["pasting"]>} pasting */
export function pastingView(bench, pasting) {
  const { pasted } = bench;
  const isFilled = Boolean(pasting.text.trim() || pasting.uploads.length);
  if (isFilled) pasted.want({ ...bench.about("paste"), ...pasting });
  const answer = isFilled && !pasted.trouble ? pasted.answer : null;
  const set = (/** @type {Partial<typeof pasting>} */ changes) => bench.paste({ ...pasting, ...changes });
  const close = () => /** @type {HTMLDialogElement} */ (document.getElementById("pasting")).close();
  const ref = (/** @type {HTMLDialogElement} */ dialog) => {
    if (!shown.has(dialog)) dialog.showModal();
    shown.add(dialog);
  };
  const putIn = () => {
    close();
    if (answer) bench.editor.insert(answer);
  };
  return h(
    "dialog.card",
    { id: "pasting", "aria-labelledby": "pasting-title", ref, onclose: () => bench.paste(null) },
    h("h2", { id: "pasting-title" }, "Paste a table"),
    labelled(
      "pasted",
      "From a spreadsheet, a web page or a PDF",
      h("textarea", {
        id: "pasted",
        rows: "7",
        value: pasting.text,
        placeholder: "d6 Weather\n1-3 Rain\n4-6 Sun",
        oninput: withValue((text) => set({ text, uploads: [] })),
      }),
    ),
    labelled(
      "table-name",
      "Its name, if not its title",
      h("input", { id: "table-name", ...AS_TYPED, value: pasting.name, oninput: withValue((name) => set({ name })) }),
    ),
    isFilled && pasted.trouble && troubleNote(pasted.trouble),
    answer && [
      answer.notes.slice(0, MOST_NOTES).map((note) => h("p.note", {}, prose(note))),
      h("pre", { tabindex: "0" }, answer.yaml.trimEnd()),
    ],
    h(
      "div.row",
      {},
      button("Put it in", putIn, {
        class: "primary",
        disabled: !answer || !pasted.isCurrent,
      }),
      button("Open a file…", async () => set({ uploads: (await upload()).slice(0, 1), text: "" })),
      button("Cancel", close),
    ),
  );
}
