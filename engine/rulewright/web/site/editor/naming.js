// The name at the caret: the card that says what it is and where it stands, and the dialog that gives it another.
import { button, h, instead, prose, withValue } from "../../page/dom.js";
import { answerOf } from "../../page/queries.js";
import { counted } from "../../page/texts.js";
import { AS_TYPED, focusOn, labelled } from "../../page/views/controls.js";
import { errorNote } from "../../page/views/errors.js";
import { described } from "./help.js";

/** @typedef {import("./editing.js").Editing} Editing */
/** @typedef {import("./types.js").Mentions} Mentions */
/** @typedef {import("../../page/types.js").ErrorReport} ErrorReport */

const MOST_LISTED = 200;

/** @param {string} message @returns {ErrorReport} */
const saying = (message) => ({ message, problems: [], working: [] });

/** @param {Mentions} mentions */
function inBrief({ places }) {
  const files = new Set(places.map(({ file }) => file)).size;
  return counted(places.length, "place") + (files > 1 ? `, in ${files} files` : "");
}

/** @param {Editing} editing */
export function nameCard(editing) {
  const { told, game, state } = editing;
  if (told?.about.project !== game.project || !(told.title || told.mentions)) return null;
  const { about, title, lines = [], mentions, isListed } = told;
  const list = () => {
    told.isListed = true;
    state.redraw();
    focusOn("first-place");
  };
  const onkeydown = (/** @type {KeyboardEvent} */ { key }) => void (key === "Escape" && editing.editor.view.focus());
  return h(
    "div.card.description",
    { id: "told", onkeydown },
    h("div", { role: "status" }, title && described({ title, lines })),
    mentions && [
      h(
        "div.row.tools",
        {},
        isListed
          ? h("p", { id: "places" }, prose(`\`${mentions.name}\` stands in ${inBrief(mentions)}.`))
          : button("Find every use", list),
        !editing.isReadOnly && button("Rename", () => editing.rename(about, mentions.name), { key: "rename" }),
      ),
      isListed && placeList(editing, mentions.places),
    ],
  );
}

/** @param {Editing} editing @param {Mentions["places"]} places */
function placeList(editing, places) {
  const item = (/** @type {Mentions["places"][0]} */ place, /** @type {number} */ at) => {
    const [before, name, after] = place.words;
    const onclick = () => editing.open(place.file, () => editing.editor.select(place));
    return h(
      "li",
      {},
      h(
        "button.quiet",
        { type: "button", id: at === 0 && "first-place", onclick },
        h("span.about", {}, `${place.file}, line ${place.line}${place.is_definition ? ", defined" : ""}: `),
        h("span.line", {}, before, h("mark", {}, name), after),
      ),
    );
  };
  return [
    h("ul.places", { "aria-labelledby": "places" }, places.slice(0, MOST_LISTED).map(item)),
    places.length > MOST_LISTED && h("p.about", {}, `These are the first ${MOST_LISTED}.`),
  ];
}

export class Renaming {
  /** @type {Mentions | null} */
  mentions = null;
  /** Why the last name that was tried will not do. @type {ErrorReport | null} */
  error = null;
  isBusy = false;
  /** A dialog is opened once, and may be drawn again as it closes. */
  isShown = false;

  /**
   * It does not wait for Python, or the new name would be typed into the file.
   * @param {Editing} editing @param {import("./types.js").Spot} about @param {string} name
   */
  constructor(editing, about, name) {
    this.editing = editing;
    this.about = about;
    this.name = this.typed = name;
    this.#look();
  }

  async #look() {
    const found = await answerOf(this.editing.state.host.ask({ ...this.about, ask: "mentions" }));
    if (found.error) return this.set({ error: found.error });
    const isUntouched = this.typed === this.name && found.name !== this.name;
    this.set({ mentions: found, name: found.name, typed: isUntouched ? found.name : this.typed });
    if (isUntouched || found.refusal) focusOn(found.refusal ? "stop-renaming" : "new-name");
  }

  /** @param {Partial<Renaming>} changes */
  set(changes) {
    Object.assign(this, changes);
    this.editing.state.redraw();
  }

  close() {
    /** @type {HTMLDialogElement | null} */ (document.getElementById("renaming"))?.close();
    this.editing.renaming = null;
    this.editing.state.redraw();
  }

  async submit() {
    const { editing, about } = this;
    const name = this.typed.trim();
    if (this.isBusy) return;
    if (name === this.name) return this.close();
    this.set({ isBusy: true, error: null });
    const found = await answerOf(editing.state.host.ask({ ...about, ask: "rename", name }));
    this.set({ isBusy: false });
    if (editing.renaming !== this) return;
    if (about.project !== editing.game.project)
      return this.set({ error: saying("The files changed meanwhile, so nothing was renamed. Cancel, and try again.") });
    if (found.error) return this.set({ error: found.error });
    this.close();
    const where = this.mentions ? ` in ${inBrief(this.mentions)}` : "";
    editing.takeRename(found, `\`${this.name}\` is now \`${name}\`${where}.`);
  }
}

/** @param {Renaming} renaming */
export function renamingView(renaming) {
  const { name, typed, mentions, error, isBusy } = renaming;
  const refusal = mentions?.refusal;
  const ref = (/** @type {HTMLDialogElement} */ dialog) => {
    if (renaming.isShown) return;
    renaming.isShown = true;
    dialog.showModal();
    focusOn("new-name");
  };
  return h(
    "dialog.card",
    { id: "renaming", "aria-labelledby": "renaming-title", ref, oncancel: () => renaming.close() },
    h("h2", { id: "renaming-title" }, prose(name ? `Rename \`${name}\`` : "Rename")),
    h(
      "form",
      { onsubmit: instead(() => renaming.submit()) },
      !refusal &&
        labelled(
          "new-name",
          "New name",
          h("input", {
            ...AS_TYPED,
            id: "new-name",
            value: typed,
            "aria-describedby": "renaming-reach",
            "aria-invalid": error && "true",
            oninput: withValue((text) => renaming.set({ typed: text })),
          }),
          h("p.about", { id: "renaming-reach" }, mentions ? `It changes in ${inBrief(mentions)}.` : "Looking for it…"),
        ),
      h("div", { role: "alert" }, (refusal && errorNote(saying(refusal))) || (error && errorNote(error))),
      h(
        "div.row",
        {},
        !refusal && h("button.primary", {}, isBusy ? "Renaming…" : "Rename"),
        button(refusal ? "Close" : "Cancel", () => renaming.close(), { id: "stop-renaming" }),
      ),
    ),
  );
}
