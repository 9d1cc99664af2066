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

  /** @param {string} title @param {Project} project */
  add(title, project) {
    // Otherwise a browser may clear it when it is short of room.
    navigator.storage?.persist?.();
    return this.save({ id: newId(), title, origin: "own", project });
  }

  /** One's own, with the same characters. @param {Game} game @param {string} title @param {Project} project */
  copy(game, title, project) {
    const copied = this.add(title, project);
    this.#copyTable(game, copied);
    return copied;
  }

  /**
   * The game of a link. New rules from the same game are a game of their own, which starts with the same table.
   * @param {string} from @param {Project} project
   */
  receive(from, project) {
    const earlier = this.kept.filter((game) => game.origin === "link" && game.from === from);
    const same = earlier.find((game) => JSON.stringify(game.project) === JSON.stringify(project));
    if (same) return same;
    const game = this.save({ id: newId(), title: "A game from a link", origin: "link", from, project });
    if (earlier.length) this.#copyTable(earlier[0], game);
    return game;
  }

  /** @param {Game} original @param {Game} copied */
  #copyTable(original, copied) {
    this.store.write(`table/${copied.id}`, this.store.read(`table/${original.id}`));
  }

  /** @param {Game} game */
  remove(game) {
    for (const record of RECORDS) this.store.write(`${record}/${game.id}`, null);
  }
}
