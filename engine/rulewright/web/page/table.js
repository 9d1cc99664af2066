// One game's table: its characters, the scene, and the log of rolls with what each changed.
import { between, inEntry, inSeating } from "./renames.js";
import { isAmong, isSame, newId, only, textFor, withText } from "./texts.js";

/** @typedef {import("./types.js").Character} Character */
/** @typedef {import("./types.js").Change} Change */
/** @typedef {import("./types.js").Entry} Entry */
/** @typedef {import("./types.js").Seating} Seating */
/** @typedef {import("./types.js").Sheet} Sheet */

/** It stands before a character's id, in a form. */
export const SEATED = "@";
const EMPTY = { characters: [], scene: {} };
const MOST_ENTRIES = 100;
// In characters of JSON. All games share about five million.
const LONGEST_LOG = 150_000;

/** @param {Seating} seating @param {string | null} owner */
const scoresIn = ({ scene, characters }, owner) =>
  owner === null ? scene : characters.find(({ id }) => id === owner)?.scores;

/** Before a roll could bring anyone in, its passers-by were stored as `newcomers`. @param {Entry} entry */
const upToDate = (entry) => (entry.passers_by ? entry : { ...entry, passers_by: entry.newcomers, newcomers: [] });

/** Whether there is anything to apply or undo. @param {Entry} entry */
export const altersTheTable = ({ changes, newcomers }) => changes.length + newcomers.length > 0;

/** Whether both are about one score, or one is about someone whom the other brought in. @param {Entry} earlier @param {Entry} later */
const overlap = (earlier, later) =>
  later.changes.some(
    ({ owner, name }) =>
      earlier.newcomers.some(({ id }) => id === owner) ||
      earlier.changes.some((change) => change.owner === owner && isSame(change.name, name)),
  );

export class Table {
  /** @param {import("./store.js").Store} store @param {string} game */
  constructor(store, game) {
    this.store = store;
    this.game = game;
  }

  /** @returns {Seating} */
  get seating() {
    return this.store.read(`table/${this.game}`) ?? EMPTY;
  }

  set seating(seating) {
    this.store.write(`table/${this.game}`, seating);
  }

  /** Who was last chosen to act, as a form names them; nobody, once they have left. */
  get actor() {
    const { actor = "" } = this.seating;
    return actor.startsWith(SEATED) && !this.find(actor.slice(SEATED.length)) ? "" : actor;
  }

  set actor(actor) {
    if (actor !== (this.seating.actor ?? "")) this.seating = { ...this.seating, actor };
  }

  /** Newest first. @returns {Entry[]} */
  get log() {
    return (this.store.read(`log/${this.game}`) ?? []).map(upToDate);
  }

  set log(entries) {
    let length = 0;
    const fitting = entries.filter((entry, at) => (length += JSON.stringify(entry).length) < LONGEST_LOG || at === 0);
    this.store.write(`log/${this.game}`, fitting.slice(0, MOST_ENTRIES));
  }

  /** @param {string} id */
  find(id) {
    return this.seating.characters.find((one) => one.id === id);
  }

  /**
   * A namesake gets a number.
   * @param {{name: string, scores: import("./types.js").Texts} & Partial<Character>} character
   */
  seat(character) {
    const { characters } = this.seating;
    const wanted = character.name || "Someone";
    const taken = characters.map((one) => one.name);
    let name = wanted;
    for (let number = 2; isAmong(taken, name); number++) name = `${wanted.replace(/ \d+$/, "")} ${number}`;
    const seated = { id: newId(), ...character, name };
    this.seating = { ...this.seating, characters: [...characters, seated] };
    return seated;
  }

  /** @param {string} id @param {Partial<Character> | null} changes Null takes it from the table. */
  revise(id, changes) {
    const characters = this.seating.characters.flatMap((one) =>
      one.id !== id ? [one] : changes ? [{ ...one, ...changes }] : [],
    );
    this.seating = { ...this.seating, characters };
  }

  /** @param {string | null} owner Null for the scene. */
  scoresOf(owner) {
    return scoresIn(this.seating, owner);
  }

  /** @param {string | null} owner @param {string} name @param {string | null} text Null takes its field away too. */
  setScore(owner, name, text) {
    const scores = only(withText(this.scoresOf(owner) ?? {}, name, text ?? ""), (key) => text !== null || key !== name);
    if (owner === null) this.seating = { ...this.seating, scene: scores };
    else this.revise(owner, { scores });
  }

  /**
   * Takes over what has changed in a sheet on disk, and keeps the rest as play has left it.
   * @param {Sheet & {id: string}} sheet
   */
  follow(sheet) {
    const { id, name, source } = sheet;
    const last = (this.find(id) ?? this.seat({ id, name, scores: {} })).filed;
    if (JSON.stringify(last) === JSON.stringify(sheet)) return;
    for (const [owner, part] of /** @type {const} */ ([
      [id, "scores"],
      [null, "scene"],
    ])) {
      const before = last?.[part] ?? {};
      const now = sheet[part];
      const changed = Object.keys({ ...before, ...now }).filter((key) => textFor(before, key) !== textFor(now, key));
      for (const key of changed) this.setScore(owner, key, textFor(now, key) || null);
    }
    this.revise(id, { name, source, filed: sheet });
  }

  /** @returns {import("./types.js").Rename[]} Those that it has gone through. */
  get renames() {
    return this.seating.renames ?? [];
  }

  set renames(renames) {
    const steps = between(this.renames, renames);
    if (!steps.length) return;
    this.seating = { ...steps.reduce(inSeating, this.seating), renames };
    this.log = this.log.map((entry) => steps.reduce(inEntry, entry));
  }

  /** @param {import("./types.js").Roll} roll @param {Seating} start What it was rolled with. */
  record({ scene, seated, ...roll }, start) {
    const changes = [/** @type {const} */ ([null, scene]), ...Object.entries(seated)].flatMap(([owner, scores]) =>
      Object.entries(scores).map(([name, after]) => ({
        owner,
        name,
        before: textFor(scoresIn(start, owner) ?? {}, name),
        after,
      })),
    );
    const newcomers = roll.newcomers.map((one) => ({ ...one, id: newId() }));
    /** @type {Entry} */
    const asRolled = { ...roll, id: newId(), changes, newcomers, isApplied: false };
    const entry = between(start.renames, this.renames).reduce(inEntry, asRolled);
    this.log = [entry, ...this.log];
    return entry;
  }

  /**
   * Whether its changes can be undone, or applied: no later roll that stands has touched them, nor has an edit.
   * @param {Entry} entry
   * @param {Entry[]} log
   */
  canTurn(entry, log = this.log) {
    const { changes, newcomers, isApplied } = entry;
    const at = log.findIndex(({ id }) => id === entry.id);
    if (log[at]?.isApplied !== isApplied) return false;
    if (log.slice(0, at).some((later) => later.isApplied && overlap(entry, later))) return false;
    const areAsTheyCame = newcomers.every(({ id, scores }) => {
      const now = this.scoresOf(id) ?? scores;
      return Object.keys({ ...now, ...scores }).every((name) => textFor(now, name) === textFor(scores, name));
    });
    return (
      areAsTheyCame &&
      changes.every(({ owner, name, before, after }) => {
        const scores = this.scoresOf(owner);
        return !scores || textFor(scores, name) === (isApplied ? after : before);
      })
    );
  }

  /** Undoes or applies it, and says whether it could. @param {Entry} entry */
  turn(entry) {
    if (!this.canTurn(entry)) return false;
    for (const { owner, name, before, after } of entry.changes)
      this.setScore(owner, name, (entry.isApplied ? before : after) || null);
    for (const { id } of entry.newcomers) this.revise(id, null);
    const newcomers = entry.newcomers.map(({ id, name, scores, notes }) => ({
      id,
      name,
      scores,
      notes,
      seatedAs: entry.isApplied ? undefined : this.seat({ id, name, scores, notes }).name,
    }));
    this.amend(entry, { isApplied: !entry.isApplied, isUndone: entry.isApplied, newcomers });
    return true;
  }

  /** Whether it is the latest roll, and would leave no trace. @param {Entry} entry As it was recorded. */
  canStrike({ id, passers_by }) {
    const [latest] = this.log;
    return (
      latest?.id === id && latest.passers_by.length === passers_by.length && (!latest.isApplied || this.canTurn(latest))
    );
  }

  /** Undoes it and takes it from the log, and says whether it could. @param {Entry} entry As it was recorded. */
  strike(entry) {
    if (!this.canStrike(entry)) return false;
    const [latest, ...earlier] = this.log;
    if (latest.isApplied) this.turn(latest);
    this.log = earlier;
    return true;
  }

  /**
   * Seats a passer-by. One from the rules is then a newcomer of that roll, whose wounds do not outlast its Undo.
   * @param {Entry} entry
   * @param {import("./types.js").PasserBy} passerBy
   */
  keep(entry, passerBy) {
    const { name, scores, notes } = passerBy;
    const seated = this.seat({ name, scores, notes });
    const newcomers = [...entry.newcomers, { id: seated.id, name, scores, notes, seatedAs: seated.name }];
    const passers_by = entry.passers_by.filter((one) => one !== passerBy);
    this.amend(entry, name ? { passers_by, newcomers, isApplied: true } : { passers_by });
    return seated;
  }

  /** @param {Entry} entry @param {Partial<Entry>} changes */
  amend(entry, changes) {
    this.log = this.log.map((one) => (one.id === entry.id ? { ...one, ...changes } : one));
  }
}
