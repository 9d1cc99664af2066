// Rolls the form, by chance or die by die, and applies what comes of it.
import { answerOf } from "./queries.js";
import { SEATED } from "./table.js";
import { isSame, only } from "./texts.js";

export class Roller {
  usesRealDice = false;
  /** While real dice are being entered. @type {{faces: string, typed: string, prompt: string, shows: string} | null} */
  awaited = null;
  /** @type {import("./types.js").Trouble | null} */
  trouble = null;
  /** Each roll starts from what the one before it left. */
  #queue = Promise.resolve();
  /** The form that `awaited` and `trouble` are about. */
  #about = "";
  /** @type {unknown} */
  #rules = null;

  /** @param {import("./desk.js").Desk} desk */
  constructor(desk) {
    this.desk = desk;
  }

  /** It comes before each drawing. */
  sync() {
    const { place, sitting } = this.desk;
    const { action, formula, me, inputs, ticked, seed } = place;
    const about = JSON.stringify([sitting.id, action, formula, me, inputs, ticked, sitting.table.seating]);
    if (about !== this.#about) this.awaited = this.trouble = null;
    // A saved file may have mended the trouble, but need not take away dice that are being entered.
    if (sitting.rulebook.shown !== this.#rules) this.trouble = null;
    [this.#about, this.#rules] = [about, sitting.rulebook.shown];
    if (!seed || !sitting.id) return;
    this.desk.amend({ seed: "" });
    if (/^-?\d{1,15}$/.test(seed)) this.#enqueue(() => ({ seed: Number(seed) }));
  }

  roll() {
    const { awaited, trouble } = this;
    if (!awaited) return this.#enqueue(() => (this.usesRealDice ? { dice: "" } : {}));
    const { typed } = awaited;
    // A face that was entered before the one ahead of it was refused would be taken for the wrong die.
    const isInTurn = () => this.awaited && (!this.trouble || this.trouble === trouble);
    if (typed.trim()) this.#enqueue(() => (isInTurn() ? { dice: `${this.awaited?.faces} ${typed}` } : null));
    this.type("");
  }

  /** @param {string} faces */
  type(faces) {
    if (this.awaited) this.awaited.typed = faces;
    this.desk.redraw();
  }

  /** @param {boolean} usesRealDice */
  reset(usesRealDice) {
    Object.assign(this, { usesRealDice, awaited: null, trouble: null });
    this.desk.redraw();
  }

  /** @param {() => {seed?: number, dice?: string} | null} chanceThen It is asked once the roll's turn has come. */
  #enqueue(chanceThen) {
    const { sitting } = this.desk;
    this.#queue = this.#queue.then(async () => {
      await this.desk.settled();
      const [chance, request] = [chanceThen(), this.desk.aboutTheForm("roll")];
      if (chance && request && sitting === this.desk.sitting) await this.#ask(request, chance);
      this.desk.redraw();
    });
  }

  /** @param {import("./types.js").Seating & {me: string}} request @param {{seed?: number, dice?: string}} chance */
  async #ask(request, chance) {
    const { desk } = this;
    const { table } = desk.sitting;
    const about = this.#about;
    const found = await answerOf(desk.host.ask({ ...request, ...chance }));
    if (found.trouble || found.next_die) {
      if (about !== this.#about) return;
      this.trouble = found.trouble ?? null;
      if (found.next_die)
        this.awaited = {
          typed: "",
          ...this.awaited,
          faces: chance.dice ?? "",
          prompt: found.next_die.prompt,
          shows: found.next_die.faces,
        };
      return;
    }
    this.awaited = this.trouble = null;
    const entry = table.record(found, request);
    // A roll that an address repeats is only shown.
    if (chance.seed !== undefined || !table.turn(entry) || table !== desk.sitting.table) return;
    // What was typed in place of a score would hide its new value.
    const changed = entry.changes.filter(({ owner }) => owner === null || SEATED + owner === request.me);
    const isOutdated = (/** @type {string} */ name) => changed.some((change) => isSame(change.name, name));
    if (changed.length) desk.amend({ inputs: only(desk.place.inputs, (name) => !isOutdated(name)) });
  }
}
