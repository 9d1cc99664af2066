// The games: one's own, those from links, and those that come with the page. Only one's own ever change.
import { newId } from "./texts.js";

/** @typedef {import("./types.js").Game} Game */
/** @typedef {import("./types.js").Project} Project */

export const BUNDLED = "bundled:";
const RECORDS = ["game", "title", "table", "log", "place", "good"];

export class Library {
  /** The game that is served or baked in. @type {Game | null} */
  given = null;
  /** @type {Map<string, Game>} */
  #bundled = new Map();

  /** @param {import("./store.js").Store} store */
  constructor(store) {
    this.store = store;
  }

  /** Its id outlasts changes to its rules, and so its characters do. @param {Project} project @param {string} home */
  give(project, home) {
    this.given = { id: `given:${home}`, title: project.name ?? "", origin: "given", project };
  }

  /** @param {string} id As in an address, where it is empty for the given game. @returns {Game | null} */
  find(id) {
    if (!id.startsWith(BUNDLED)) return id ? this.store.read(`game/${id}`) : this.given;
    const main = id.slice(BUNDLED.length);
    if (!this.#bundled.has(id))
      this.#bundled.set(id, { id, title: main, origin: "given", project: { main, files: {} } });
    return this.#bundled.get(id) ?? null;
  }

  /** @returns {Game[]} */
  get kept() {
    return this.store
      .keys("game/")
      .map((key) => this.store.read(key))
      .sort((one, other) => other.saved - one.saved);
  }

  /**
   * What its rules last said. It is stored apart, as a tab that only looks on must not write the files.
   * @param {Game} game
   * @returns {string}
   */
  titleOf(game) {
    return this.store.read(`title/${game.id}`) ?? game.title;
  }

  /** @param {Game} game */
  save(game) {
    this.store.write(`game/${game.id}`, { ...game, saved: Date.now() });
    return game;
  }

  /** @param {string} title @param {Project} project @param {Game["origin"]} origin */
  add(title, project, origin = "own") {
    // Otherwise a browser may clear it when it is short of room.
    if (origin === "own") navigator.storage?.persist?.();
    return this.save({ id: newId(), title, origin, project });
  }

  /** One's own, with the same characters. @param {Game} game @param {string} title @param {Project} project */
  copy(game, title, project) {
    const copied = this.add(title, project);
    this.store.write(`table/${copied.id}`, this.store.read(`table/${game.id}`));
    return copied;
  }

  /** @param {Game} game */
  remove(game) {
    for (const record of RECORDS) this.store.write(`${record}/${game.id}`, null);
  }
}
