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

  /** @param {import("./desk.js").Desk} desk */
  constructor(desk) {
    this.desk = desk;
  }

  /** It comes before each drawing. */
  sync() {
    const { place, sitting } = this.desk;
    const { action, formula, me, inputs, ticked, seed } = place;
    const about = JSON.stringify([
      sitting.id,
      action,
      formula,
      me,
      inputs,
      ticked,
      sitting.table.seating,
      sitting.rulebook.latest.answered,
    ]);
    if (about !== this.#about) this.awaited = this.trouble = null;
    this.#about = about;
    if (!seed || !sitting.id) return;
    this.desk.amend({ seed: "" });
    if (/^-?\d{1,15}$/.test(seed)) this.#enqueue({ seed: Number(seed) });
  }

  roll() {
    if (!this.awaited) this.#enqueue(this.usesRealDice ? { dice: "" } : {});
    else if (this.awaited.typed.trim()) this.#enqueue({ dice: `${this.awaited.faces} ${this.awaited.typed}` });
    if (this.awaited) this.awaited.typed = "";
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

  /** @param {{seed?: number, dice?: string}} chance */
  #enqueue(chance) {
    const { sitting } = this.desk;
    this.#queue = this.#queue.then(async () => {
      await this.desk.settled();
      const request = sitting === this.desk.sitting && this.desk.aboutTheForm("roll");
      if (request)
        this.#take(await answerOf(this.desk.host.ask({ ...request, ...chance })), chance, sitting.table, request.me);
      this.desk.redraw();
    });
  }

  /**
   * @param {any} found
   * @param {{seed?: number, dice?: string}} chance
   * @param {import("./table.js").Table} table
   * @param {string} actor
   */
  #take(found, chance, table, actor) {
    this.trouble = found.trouble ?? null;
    if (found.trouble) return;
    const { prompt, faces: shows } = found.next_die ?? {};
    this.awaited = prompt ? { faces: chance.dice ?? "", typed: this.awaited?.typed ?? "", prompt, shows } : null;
    if (prompt) return;
    const entry = table.record(found);
    // A roll that an address repeats is only shown.
    if (chance.seed !== undefined) return;
    table.turn(entry);
    // What was typed in place of a score would hide its new value.
    const changed = entry.changes.filter(({ owner }) => owner === null || SEATED + owner === actor);
    const isOutdated = (/** @type {string} */ name) => changed.some((change) => isSame(change.name, name));
    if (changed.length) this.desk.amend({ inputs: only(this.desk.place.inputs, (name) => !isOutdated(name)) });
  }
}
