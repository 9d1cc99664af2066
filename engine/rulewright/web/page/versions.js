// The earlier files of each game. They have a share of the browser's room, and give way to all else.

/** @typedef {import("./types.js").Project} Project */
/** @typedef {{saved: number, project: Project}} Version */

const MOST_VERSIONS = 20;
// In characters of JSON, for all games. The browser has room for about five million.
const SHARE_OF_ROOM = 1_500_000;

/** @param {Project} one @param {Project} other */
export const haveSameFiles = (one, other) =>
  one.main === other.main &&
  Object.keys({ ...one.files, ...other.files }).every((name) => one.files[name] === other.files[name]);

export class Versions {
  /** @param {import("./store.js").Store} store */
  constructor(store) {
    this.store = store;
    store.makeRoom = () => this.#dropOldest();
  }

  /** Newest first. @param {string} id @returns {Version[]} */
  of(id) {
    return this.store.read(`versions/${id}`) ?? [];
  }

  /** Says whether there was room. @param {import("./types.js").Game} game */
  keep({ id, saved = 0, project }) {
    const { store } = this;
    if (JSON.stringify(project).length > SHARE_OF_ROOM) return false;
    const others = () => this.of(id).filter((one) => !haveSameFiles(one.project, project));
    while (!store.offer(`versions/${id}`, [{ saved, project }, ...others()].slice(0, MOST_VERSIONS)))
      if (!this.#dropOldest()) return false;
    const newest = this.of(id)[0];
    const length = () => JSON.stringify(store.keys("versions/").map((key) => store.read(key))).length;
    while (length() > SHARE_OF_ROOM && this.#dropOldest(newest));
    return true;
  }

  /** Says whether there was one. @param {Version} [spared] */
  #dropOldest(spared) {
    const [oldest] = this.store
      .keys("versions/")
      .map((key) => ({ key, all: this.store.read(key) }))
      .filter(({ all }) => all.at(-1) !== spared)
      .sort((one, other) => one.all.at(-1).saved - other.all.at(-1).saved);
    return Boolean(oldest) && this.store.offer(oldest.key, oldest.all.length > 1 ? oldest.all.slice(0, -1) : null);
  }
}
