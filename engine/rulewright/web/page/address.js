// What the address holds: the game, the view, and all that is filled in. Bookmarks and links rely on these names.

/**
 * @typedef {object} Place
 * @property {string} game
 * @property {string} view
 * @property {string} action
 * @property {string} formula
 * @property {string} me
 * @property {import("./types.js").Texts} inputs
 * @property {string[] | null} ticked The house rules that are on; null for those that are on at first.
 * @property {{name: string, over: string}[]} vary
 * @property {boolean} compare
 * @property {import("./types.js").Aim} aim
 * @property {string} show The chart.
 * @property {string} rule
 * @property {string} file
 * @property {string} topic A page of the manual, and after a slash a heading.
 * @property {string} find What the manual is searched for.
 * @property {string} seed A roll to repeat. It is never written, so a reload does not roll again.
 */

const WORDS = /** @type {const} */ ([
  "game",
  "view",
  "action",
  "formula",
  "me",
  "show",
  "rule",
  "file",
  "topic",
  "find",
]);

/** @type {import("./types.js").Aim} */
export const NO_AIM = { goal: "", is_least: false, friends: [], foes: [] };

/** @param {string} text @returns {Place} */
export function placeIn(text) {
  const given = new URLSearchParams(text);
  const overs = given.getAll("over");
  const words = /** @type {Record<typeof WORDS[number], string>} */ (
    Object.fromEntries(WORDS.map((name) => [name, given.get(name) ?? ""]))
  );
  return {
    ...words,
    view: words.view || "play",
    seed: given.get("seed") ?? "",
    inputs: Object.fromEntries(
      [...given].filter(([name]) => name.startsWith("in.")).map(([name, value]) => [name.slice(3), value]),
    ),
    ticked: given.has("with") ? given.getAll("with").filter(Boolean) : null,
    vary: given
      .getAll("vary")
      .map((name, at) => ({ name, over: overs[at] ?? "" }))
      .filter(({ name }) => name)
      .slice(0, 2),
    compare: given.get("compare") !== "no",
    aim: {
      goal: given.get("least") ?? given.get("best") ?? "",
      is_least: given.has("least"),
      friends: given.getAll("for"),
      foes: given.getAll("against"),
    },
  };
}

/**
 * An address with `?` in place of `#` names a roll or its odds, and all the house rules that are on.
 * @param {string} query
 */
export function placeInQuery(query) {
  const place = placeIn(query);
  return { ...place, view: place.seed ? "play" : "odds", ticked: place.ticked ?? (place.action ? [] : null) };
}

/** @param {Place} place */
export function addressOf(place) {
  const pairs = [
    ...WORDS.map((name) => [name, place[name]]),
    ...Object.entries(place.inputs).map(([name, text]) => [`in.${name}`, text]),
    ["compare", place.compare ? "" : "no"],
    [place.aim.is_least ? "least" : "best", place.aim.goal],
    ...place.aim.friends.map((name) => ["for", name]),
    ...place.aim.foes.map((name) => ["against", name]),
  ].filter(([, value]) => value);
  const ticked = place.ticked?.length === 0 ? [""] : (place.ticked ?? []);
  pairs.push(
    ...ticked.map((key) => ["with", key]),
    ...place.vary.flatMap(({ name, over }) => [
      ["vary", name],
      ["over", over],
    ]),
  );
  return new URLSearchParams(pairs).toString();
}

// Safari refuses more than about three changes of address a second.
const MILLISECONDS_BETWEEN_CHANGES = 350;

// The key of the tab's latest address, and the mark on the steps of its history that the page has written.
const LATEST = `rulewright/address${location.pathname}`;

/** @template T @param {(storage: Storage) => T} use */
function inThisTab(use) {
  try {
    return use(sessionStorage);
  } catch {
    // The browser keeps nothing, which the page says elsewhere.
    return null;
  }
}

/** Keeps the address bar and Back in step with the page. */
export class Trail {
  #written = 0;
  #timer = 0;
  #waiting = "";

  /** A reload may have come before the address bar had caught up. */
  constructor() {
    const [visit] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
    if (visit?.type !== "reload" || history.state !== LATEST) return;
    this.#waiting = inThisTab((storage) => storage.getItem(LATEST)) ?? "";
    this.#flush();
  }

  /** @param {Place} place */
  replace(place) {
    this.#waiting = addressOf(place);
    inThisTab((storage) => storage.setItem(LATEST, this.#waiting));
    clearTimeout(this.#timer);
    if (Date.now() - this.#written > MILLISECONDS_BETWEEN_CHANGES) this.#flush();
    else this.#timer = setTimeout(() => this.#flush(), MILLISECONDS_BETWEEN_CHANGES);
  }

  /** @param {Place} place */
  push(place) {
    this.#flush();
    history.pushState(LATEST, "", `#${addressOf(place)}`);
    inThisTab((storage) => storage.removeItem(LATEST));
  }

  forget() {
    this.#waiting = "";
  }

  #flush() {
    if (this.#waiting) history.replaceState(LATEST, "", `${location.pathname}#${this.#waiting}`);
    this.#waiting = "";
    this.#written = Date.now();
  }
}
