// The action under the caret, beside the editor: its odds, and a roll that changes no sheet.
import { button, h, prose } from "../../page/dom.js";
import { answerOf, Query } from "../../page/queries.js";
import { shapeView } from "../../page/views/charts.js";
import { errorNote } from "../../page/views/errors.js";
import { told } from "../../page/views/log.js";

/** @typedef {import("./editing.js").Editing} Editing */

const MILLISECONDS_OF_QUIET = 250;
const WHILE_BROKEN = "The odds and Roll come back once the rules have no mistake.";

export class Trial {
  /** The last roll, and what it was rolled with. @type {{of: string, project: object, found: any} | null} */
  #rolled = null;
  /** The action to keep to while the caret is in none. */
  #action = "";
  #isTyping = false;
  #timer = 0;

  /** @param {import("../../page/state.js").State} state */
  constructor(state) {
    this.state = state;
    /** @type {Query<import("./types.js").Tried>} */
    this.query = new Query(state.host, state.redraw);
  }

  /** The caret or the text has changed. Nothing is asked until they rest, so that offers and problems come first. */
  stir() {
    this.#isTyping = true;
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => {
      this.#isTyping = false;
      this.#action = this.query.answer?.form?.action ?? "";
      this.state.redraw();
    }, MILLISECONDS_OF_QUIET);
  }

  /** @param {Editing} editing */
  follow(editing) {
    const { state } = this;
    const table = state.aboutTheTable("trial");
    if (!table || this.#isTyping) return;
    const offset = editing.editor.view.state.selection.main.head;
    const action = this.#action || state.place.action;
    this.query.want({ ...table, ...editing.about("trial"), offset, action, me: state.actor });
  }

  /** A roll of other rules, or of another action, is not shown. */
  get rolled() {
    const { answer, request } = this.query;
    const last = this.#rolled;
    return last && last.project === request?.project && last.of === JSON.stringify(answer?.form) ? last.found : null;
  }

  async roll() {
    const { answer, request } = this.query;
    if (!request || !answer?.form) return;
    const found = await answerOf(this.state.host.ask({ ...request, ...answer.form, ask: "roll", takes_usual: true }));
    this.#rolled = { of: JSON.stringify(answer.form), project: request.project, found };
    this.state.redraw();
  }
}

/** @param {Editing} editing */
export function trialView(editing) {
  const { trial, state } = editing;
  trial.follow(editing);
  const { answer, error, isCurrent } = trial.query;
  if (!answer?.form) return null;
  const card = { key: "trial", role: "group", "aria-label": "Try it", "aria-busy": String(!isCurrent) };
  // The last answer may be of an action that the caret has left.
  if (error) return h("div.card.trial", card, h("p.about", {}, WHILE_BROKEN));
  return h(
    "div.card.trial",
    card,
    h(
      "div.row",
      {},
      h("h2", {}, answer.title),
      button("Roll", () => trial.roll(), { class: "primary" }),
    ),
    answer.given.length > 0 && h("p.about", {}, `With ${answer.given.join(", ")}`),
    h("div", { role: "status" }, trial.rolled && result(trial.rolled)),
    answer.shapes.map((shape) => shapeView(state, shape)),
    answer.note && h("p.about", {}, prose(answer.note)),
  );
}

/** @param {any} roll */
function result(roll) {
  if (roll.error) return errorNote(roll.error);
  if (!roll.told) return h("p.about", {}, "It asks a question that has no usual answer. Roll it under Play.");
  return [told(roll.told, roll.rolled), h("p.about", {}, "Only a trial: no sheet has changed.")];
}
