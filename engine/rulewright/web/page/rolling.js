// Rolls the form, by chance or die by die, with an answer to each question; and applies what comes of it.
import { answerOf } from "./queries.js";
import { SEATED } from "./table.js";
import { isSame, only } from "./texts.js";

/** @typedef {import("./types.js").Seating & {me: string, action: string}} FormRequest */
/**
 * All that Python needs, beside the form, to play a roll from its start to where it now is.
 * @typedef {{seed?: number | null, dice?: string, answers?: (string | null)[], takes_usual?: boolean}} Script
 */
/** @typedef {Script & {request: FormRequest, isRepeat?: boolean}} Attempt A roll that an address repeats is only shown. */
/** @typedef {Attempt & import("./types.js").Pause & {rule_of_table?: string}} UnderWay */

/** @param {Attempt} attempt */
export const requestFor = ({ request, seed, dice, answers, takes_usual }) => ({
  ...request,
  seed,
  dice,
  answers,
  takes_usual,
});

/** @param {Script} script */
const facesIn = ({ dice }) => dice?.match(/[^,\s[\]]+/g) ?? [];

/** From then on it keeps to the form, the sheets and the rules that it had. @param {UnderWay | null} underWay */
const hasBegun = (underWay) =>
  Boolean(underWay && (underWay.next_question || underWay.answers.length || facesIn(underWay).length));

export class Roller {
  /** The faces, or the number, being typed. */
  typed = "";
  /** Where several are taken, the positions of those that have been picked. @type {Set<number>} */
  picked = new Set();
  /** @type {import("./types.js").ErrorReport | null} */
  error = null;
  /** Each roll starts from what the one before it left. */
  #queue = Promise.resolve();
  /** Whether Roll has been pressed, and nothing has come of it yet. */
  #isStarting = false;
  /** The last roll, if a real die ended it. @type {{attempt: Attempt, entry: import("./types.js").Entry} | null} */
  #ended = null;
  /** What `typed`, `picked` and `error` are about. @type {UnderWay | null} */
  #seen = null;
  /** The form, as it was last drawn. */
  #about = "";
  /** @type {unknown} */
  #rules = null;
  /** @type {unknown} */
  #game = null;

  /** @param {import("./state.js").State} state */
  constructor(state) {
    this.state = state;
  }

  /** @returns {boolean} */
  get usesRealDice() {
    return this.state.store.read("real-dice") ?? false;
  }

  /** The roll that waits for a real die or an answer. It is replaced, never altered. @returns {UnderWay | null} */
  get underWay() {
    return this.state.store.read(`roll/${this.state.openGame.table.game}`);
  }

  /** What `takeBack` would take back, if anything. */
  get lastStep() {
    const { underWay } = this;
    if (underWay) return underWay.can_take_back ? "answer" : facesIn(underWay).length ? "die" : "";
    return this.#ended && this.state.openGame.table.canStrike(this.#ended.entry) ? "die" : "";
  }

  /** It comes before each drawing. */
  sync() {
    const { place, openGame } = this.state;
    const { action, formula, me, inputs, ticked, seed } = place;
    const about = JSON.stringify([openGame.id, action, formula, me, inputs, ticked, openGame.table.seating]);
    const isAnotherForm = about !== this.#about || (this.#rules && this.#rules !== openGame.rulebook.shown);
    if (openGame !== this.#game) this.#see(null);
    else if (isAnotherForm && !hasBegun(this.underWay)) this.#moveTo(null);
    // Another tab may have taken it further.
    if (this.underWay !== this.#seen) this.#see(this.underWay);
    // The result before is not to be taken for this roll's, should it be abandoned.
    if (this.underWay) openGame.putAway = openGame.table.log[0]?.id ?? "";
    // A saved file may have mended the error, but need not take away dice that are being entered.
    if (openGame.rulebook.shown !== this.#rules) this.error = null;
    [this.#about, this.#rules, this.#game] = [about, openGame.rulebook.shown, openGame];
    if (!seed || !openGame.id) return;
    this.state.amend({ seed: "" });
    if (hasBegun(this.underWay)) this.state.notify("Finish or cancel the roll under way, and open that address again.");
    else if (/^-?\d{1,15}$/.test(seed)) this.#enqueue((request) => ({ request, seed: Number(seed), isRepeat: true }));
  }

  /** Starts a roll, or gives it the faces that have been typed. */
  roll() {
    const { underWay, typed, error } = this;
    if (!underWay) return this.#start();
    const withFaces = () => {
      const now = this.underWay;
      // A face that was entered before the one ahead of it was refused would be taken for the wrong die.
      if (!now?.next_die || (this.error && this.error !== error)) return null;
      return { ...now, dice: `${now.dice} ${typed}` };
    };
    if (typed.trim()) this.#enqueue(withFaces);
    this.type("");
  }

  #start() {
    if (this.#isStarting) return;
    this.#isStarting = true;
    this.#enqueue((request) => (this.underWay ? null : { request, dice: this.usesRealDice ? "" : undefined }));
    this.#queue = this.#queue.then(() => void (this.#isStarting = false));
  }

  /** @param {string | null} answer Null for the usual one. */
  answer(answer) {
    this.#goOn(({ answers }) => ({ answers: [...answers, answer] }));
  }

  takeUsualAnswers() {
    this.#goOn(() => ({ takes_usual: true }));
  }

  /** The last answer or real die, whichever came later. A roll that this die ended is undone, and goes on. */
  takeBack() {
    const { underWay, lastStep } = this;
    const ended = this.#ended;
    const lessADie = (/** @type {Script} */ script) => ({
      dice: facesIn(script).slice(0, -1).join(" "),
      takes_usual: false,
    });
    if (lastStep === "answer") this.#goOn(({ answers }) => ({ answers: answers.slice(0, -1), takes_usual: false }));
    else if (lastStep && underWay) this.#goOn(lessADie);
    else if (lastStep && ended)
      this.#enqueue(() =>
        !this.underWay && this.state.openGame.table.strike(ended.entry)
          ? { ...ended.attempt, ...lessADie(ended.attempt) }
          : null,
      );
  }

  /** @param {string} text */
  type(text) {
    this.typed = text;
    this.state.redraw();
  }

  /** @param {number} position */
  toggle(position) {
    if (!this.picked.delete(position)) this.picked.add(position);
    this.state.redraw();
  }

  /** Abandons any roll that is under way. @param {boolean} usesRealDice */
  reset(usesRealDice) {
    this.state.store.write("real-dice", usesRealDice);
    this.#moveTo(null);
    this.state.redraw();
  }

  /** @param {UnderWay | null} underWay */
  #moveTo(underWay) {
    this.state.store.write(`roll/${this.state.openGame.table.game}`, underWay);
    this.#see(underWay);
  }

  /** Faces that have been typed ahead stay. @param {UnderWay | null} underWay */
  #see(underWay) {
    if (!(underWay?.next_die && this.#seen?.next_die)) this.typed = "";
    this.#seen = underWay;
    Object.assign(this, { error: null, picked: new Set() });
  }

  /** A second press is not taken for the next question. @param {(underWay: UnderWay) => Script} change */
  #goOn(change) {
    const { underWay } = this;
    this.#enqueue(() => (underWay && underWay === this.underWay ? { ...underWay, ...change(underWay) } : null));
  }

  /** @param {(request: FormRequest) => Attempt | null} attemptThen It is asked once the roll's turn has come. */
  #enqueue(attemptThen) {
    const { openGame } = this.state;
    this.#queue = this.#queue.then(async () => {
      await this.state.settled();
      const request = this.state.aboutTheForm("roll") ?? this.underWay?.request;
      const attempt = request && openGame === this.state.openGame && attemptThen(request);
      if (attempt) await this.#ask(attempt);
      this.state.redraw();
    });
  }

  /** @param {Attempt} attempt */
  async #ask(attempt) {
    const { state, underWay } = this;
    const { openGame } = state;
    const { table } = openGame;
    const { request, dice, takes_usual, isRepeat } = attempt;
    const about = this.#about;
    const found = await answerOf(state.host.ask(requestFor(attempt)));
    // It has been abandoned meanwhile, or another tab has got there first.
    if (underWay !== state.store.read(`roll/${openGame.table.game}`)) return;
    if (found.error || found.next_die || found.next_question) {
      const next = found.error ? underWay : { request, dice, takes_usual, isRepeat, ...found };
      if (openGame !== state.openGame || (about !== this.#about && !hasBegun(next))) return;
      if (found.error) this.error = found.error;
      else this.#moveTo(next);
      return;
    }
    state.store.write(`roll/${openGame.table.game}`, null);
    this.#see(null);
    const entry = table.record(found, request);
    this.#ended = underWay?.next_die ? { attempt, entry } : null;
    if (isRepeat || !table.turn(entry) || table !== state.openGame.table) return;
    // What was typed in place of a score would hide its new value.
    const changed = entry.changes.filter(({ owner }) => owner === null || SEATED + owner === request.me);
    const isOutdated = (/** @type {string} */ name) => changed.some((change) => isSame(change.name, name));
    if (changed.length) state.amend({ inputs: only(state.place.inputs, (name) => !isOutdated(name)) });
  }
}
