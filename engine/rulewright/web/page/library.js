// The games: one's own, those from links, and those that come with the page. Each has a card, with its files.
// Cards of one game, such as a gallery game and a copy of it, have one identity and one table.
import { newId } from "./texts.js";
import { haveSameFiles, Versions } from "./versions.js";

/** @typedef {import("./types.js").Game} Game */
/** @typedef {import("./types.js").Project} Project */

export const BUNDLED = "bundled:";
const OF_A_CARD = ["game", "title", "place", "good", "versions"];
const OF_A_TABLE = ["table", "log", "roll"];
const MILLISECONDS_BETWEEN_VERSIONS = 600_000;
// An edit that takes out more characters than this may be a slip.
const LARGE_CUT = 200;

export class Library {
  /** The game that is served or baked in. @type {Game | null} */
  given = null;
  /** @type {Map<string, Game>} */
  #bundled = new Map();
  /** When an edit in this tab last kept a version of each game. @type {Map<string, number>} */
  #versioned = new Map();

  /** @param {import("./store.js").Store} store */
  constructor(store) {
    this.store = store;
    this.versions = new Versions(store);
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

  /**
   * What links, zips and saved tables know it by. A game that comes with the page gets one in each browser, as two
   * groups who play it are not at one table.
   * @param {Game} game
   * @returns {string}
   */
  identityOf({ id, origin, project, from = id }) {
    if (origin !== "given") return from;
    if (project.from) return project.from;
    // The id of what is served names a folder of this computer.
    const start = id.startsWith("given:serve:") ? "" : `${id}#`;
    if (!this.store.read(`from/${id}`)) this.store.write(`from/${id}`, start + newId());
    return this.store.read(`from/${id}`);
  }

  /** The id that its table is stored under. @param {Game} game */
  tableOf({ id, table = id }) {
    return table;
  }

  /**
   * The one whose table is in play comes first. Cards without `table` may have one each, and then it is the one
   * that was last open, or else the newest.
   * @param {string} identity
   */
  cardsOf(identity) {
    const rank = (/** @type {Game} */ game) => (game.table ? 2 : Number(game.id === this.store.read("last")));
    return this.kept.filter((game) => this.identityOf(game) === identity).sort((one, other) => rank(other) - rank(one));
  }

  /** Whether its table is another card's too. @param {Game} game */
  sharesTable(game) {
    const table = this.tableOf(game);
    const isOfAGivenGame = Boolean(this.store.read(`from/${table}`));
    return isOfAGivenGame || this.kept.some((other) => other.id !== game.id && this.tableOf(other) === table);
  }

  /** One's own. @param {string} title @param {Project} project @param {{from?: string, table?: string}} [kin] */
  add(title, project, kin = {}) {
    // Otherwise a browser may clear it when it is short of room.
    navigator.storage?.persist?.();
    return this.save({ id: newId(), title, origin: "own", project, ...kin });
  }

  /** One's own files for the same game. @param {Game} game @param {string} title @param {Project} project */
  copy(game, title, project) {
    const { renames } = game.project;
    return this.add(title, { renames, ...project }, { from: this.identityOf(game), table: this.tableOf(game) });
  }

  /** Keeps a version now and then, and before much is cut. @param {Game} game @param {Project} project */
  edit(game, project) {
    const isDue = Date.now() - (this.#versioned.get(game.id) ?? 0) > MILLISECONDS_BETWEEN_VERSIONS;
    const isCut = Object.entries(game.project.files).some(
      ([name, text]) => !Object.hasOwn(project.files, name) || lengthCut(text, project.files[name]) > LARGE_CUT,
    );
    if ((isDue || isCut) && this.versions.keep(game)) this.#versioned.set(game.id, Date.now());
    this.save({ ...game, project });
  }

  /** Null, and no change, if its present files cannot be kept as a version. @param {Game} game @param {Project} project */
  replace(game, project) {
    this.#versioned.delete(game.id);
    return this.versions.keep(game) ? this.save({ ...game, project }) : null;
  }

  /**
   * The card for a link. Its files become the newest version under "From links", and never replace one's own.
   * @param {string} from @param {Project} project
   */
  receive(from, project) {
    const cards = this.cardsOf(this.#knownAs(from));
    const table = cards.length ? this.tableOf(cards[0]) : this.#givenTable(from);
    const atTable = cards.filter((game) => this.tableOf(game) === table);
    const own = atTable.find((game) => game.origin === "own" && haveSameFiles(game.project, project));
    if (own) return own;
    const linked = atTable.find((game) => game.origin === "link");
    if (linked && !haveSameFiles(linked.project, project)) this.versions.keep(linked);
    const { id, title } = linked ?? { id: newId(), title: "A game from a link" };
    // The identity that names a group is the one to keep.
    const identity = linked?.from?.includes("#") ? linked.from : from;
    return this.save({ id, title, origin: "link", from: identity, table: table ?? id, project });
  }

  /**
   * The card for files that were opened. Those that name no game are known by being the very files of one.
   * @param {{title: string, project: Project, from?: string}} opened
   * @param {(game: Game) => boolean} mayReplace
   */
  take({ title, project, from }, mayReplace) {
    const cards = from ? this.cardsOf(from) : this.kept;
    const own = cards.filter((game) => game.origin === "own");
    const same = own.find((game) => haveSameFiles(game.project, project));
    if (same) return same;
    if (!from) return this.add(title, project);
    const namesake = own.find((game) => this.titleOf(game) === title);
    const table = cards.length ? this.tableOf(namesake ?? cards[0]) : this.#givenTable(from);
    return (
      (namesake && mayReplace(namesake) && this.replace(namesake, project)) || this.add(title, project, { from, table })
    );
  }

  /**
   * Some links name a game that comes with the page, but no group's table of it. They count as the same game as
   * those that do, unless the identity is known here as it stands.
   * @param {string} from
   */
  #knownAs(from) {
    if (this.cardsOf(from).length || this.#givenTable(from)) return from;
    const isAlike = (/** @type {string} */ one) => one.startsWith(`${from}#`) || from.startsWith(`${one}#`);
    return this.kept.find((game) => game.origin === "link" && isAlike(this.identityOf(game)))?.from ?? from;
  }

  /** That of the game that comes with the page, if it got this identity here. @param {string} identity */
  #givenTable(identity) {
    const id = identity.slice(0, identity.lastIndexOf("#"));
    return this.store.read(`from/${id}`) === identity ? id : undefined;
  }

  /** Its table goes with the last card that has it. @param {Game} game */
  remove(game) {
    if (!this.sharesTable(game))
      for (const record of OF_A_TABLE) this.store.write(`${record}/${this.tableOf(game)}`, null);
    for (const record of OF_A_CARD) this.store.write(`${record}/${game.id}`, null);
  }
}

/** How much of a text is gone, between the start and the end that stay. @param {string} before @param {string} after */
function lengthCut(before, after) {
  const most = Math.min(before.length, after.length);
  let start = 0;
  let end = 0;
  while (start < most && before[start] === after[start]) start++;
  while (start + end < most && before.at(-1 - end) === after.at(-1 - end)) end++;
  return before.length - start - end;
}
