// All that is forgotten when another game is opened.
import { LongQuery, Query } from "./queries.js";
import { Rulebook } from "./rulebook.js";
import { Table } from "./table.js";

export class OpenGame {
  /** What was last typed for each action's own inputs. @type {Map<string, import("./types.js").Texts>} */
  typed = new Map();
  /** The ids of what has been unfolded. @type {Set<string>} */
  unfolded = new Set();
  /** What is being looked for in each long list. @type {Map<string, string>} */
  sought = new Map();
  /** The place along each chart that is being read. @type {Map<string, number>} */
  cursors = new Map();
  /** For Share: the view that it opens at, and what its text was made from. */
  link = {
    view: "play",
    about: /** @type {unknown[]} */ ([]),
    text: /** @type {string | null} */ (""),
    isCopied: false,
  };
  /**
   * The rules that the form last took its names from, and by which renames; null if it has come with the table.
   * @type {{rules: unknown, renames: import("./types.js").Rename[]} | null}
   */
  followed = null;
  /** When an action was last chosen. */
  lastChosen = 0;
  /** The id of the roll that has been put away from a phone's dock. */
  putAway = "";
  /** The state of Edit, once that has been opened. @type {{close(): void} | null} */
  editing = null;

  /** @param {import("./types.js").Host} host @param {import("./store.js").Store} store @param {string} id */
  constructor(host, store, id, table = id) {
    this.id = id;
    this.rulebook = new Rulebook(host, store, id);
    this.table = new Table(store, table);
    /** @type {Query<import("./types.js").Form>} */
    this.form = new Query(host, store.onChange);
    /** @type {Query<import("./types.js").Cards>} */
    this.cards = new Query(host, store.onChange);
    /** @type {Query<import("./types.js").Handout>} */
    this.handout = new Query(host, store.onChange);
    /** @type {LongQuery<import("./types.js").Odds>} */
    this.odds = new LongQuery(host, store.onChange);
    /** @type {LongQuery<import("./types.js").Worth>} */
    this.worth = new LongQuery(host, store.onChange);
    /** @type {LongQuery<any>} */
    this.examples = new LongQuery(host, store.onChange);
  }

  /** Long work stops when its view is left, but odds go on while the game is open. @param {string} view */
  keepTo(view) {
    if (!view) this.odds.want(null);
    if (view !== "play") this.worth.want(null);
    if (view !== "edit") this.examples.want(null);
  }

  close() {
    this.keepTo("");
    this.editing?.close();
  }
}
