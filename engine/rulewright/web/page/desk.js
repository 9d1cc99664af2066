// The state of the page: where it is, the game that is open, and what Python has said of it.
import { addressOf, placeIn, Trail } from "./address.js";
import { Library } from "./library.js";
import { answerOf, LongQuery, Query } from "./queries.js";
import { Rulebook } from "./rulebook.js";
import { Store } from "./store.js";
import { SEATED, Table } from "./table.js";
import { isAmong, only, withText } from "./texts.js";

/** @typedef {import("./address.js").Place} Place */
/** @typedef {import("./types.js").Game} Game */

/** As the actor, where the actor would otherwise be the sheet that is served. */
export const NOBODY = "-";

/** All that is forgotten when another game is opened. */
export class Sitting {
  /** What was last typed for each action's own inputs. @type {Map<string, import("./types.js").Texts>} */
  typed = new Map();
  /** The ids of what has been unfolded. @type {Set<string>} */
  unfolded = new Set();
  /** The place along each chart that is being read. @type {Map<string, number>} */
  cursors = new Map();

  /** @param {import("./types.js").Host} host @param {Store} store @param {string} id */
  constructor(host, store, id) {
    this.id = id;
    this.rulebook = new Rulebook(host, store, id);
    this.table = new Table(store, id);
    /** @type {Query<import("./types.js").Form>} */
    this.form = new Query(host, store.onChange);
    /** @type {Query<import("./types.js").Cards>} */
    this.cards = new Query(host, store.onChange);
    /** @type {Query<import("./types.js").Handout>} */
    this.handout = new Query(host, store.onChange);
    /** @type {LongQuery<import("./types.js").Odds>} */
    this.odds = new LongQuery(host, store.onChange);
  }
}

export class Desk {
  place = placeIn("");
  /** Something that went wrong, until it is dismissed. @type {import("./types.js").Trouble | null} */
  notice = null;
  /** Why the server cannot be reached. */
  outage = "";
  #trail = new Trail();
  /** @type {(() => void)[]} */
  #waiting = [];
  /** @type {unknown} */
  #filed = null;

  /** @param {import("./types.js").Host} host @param {() => void} redraw */
  constructor(host, redraw) {
    this.host = host;
    this.redraw = redraw;
    this.store = new Store(redraw);
    this.library = new Library(this.store);
    this.sitting = new Sitting(host, this.store, "");
  }

  get game() {
    return this.library.find(this.place.game);
  }

  get rules() {
    return this.sitting.rulebook.shown?.rules ?? null;
  }

  get actor() {
    const filed = this.sitting.rulebook.shown?.filed?.id;
    return this.place.me === NOBODY ? "" : this.place.me || (filed ? SEATED + filed : "");
  }

  /** A request about the table, or null if there are no rules to use. @param {string} ask */
  aboutTheTable(ask) {
    const { rulebook, table } = this.sitting;
    const { characters, scene } = table.seating;
    return (
      rulebook.inForce && {
        ask,
        ...rulebook.inForce,
        scene,
        characters: characters.map(({ id, name, scores }) => ({ id, name, scores })),
      }
    );
  }

  /** @param {string} ask @param {Place} place */
  aboutTheForm(ask, { action, formula, inputs } = this.place) {
    const request = this.aboutTheTable(ask);
    return request && { ...request, action, formula, inputs, me: this.actor };
  }

  /** Brings the rules up to date. It comes before each drawing. */
  sync() {
    const { game } = this;
    if ((game?.id ?? "") !== this.sitting.id) {
      this.sitting.odds.want(null);
      this.sitting = new Sitting(this.host, this.store, game?.id ?? "");
    }
    if (this.place.view !== "odds") this.sitting.odds.want(null);
    if (!game) return;
    const { rulebook, table } = this.sitting;
    rulebook.follow(game.project, this.place.ticked);
    const filed = rulebook.shown?.filed;
    if (filed && filed !== this.#filed && !filed.trouble) table.follow(filed);
    this.#filed = filed;
    const title = rulebook.latest.isCurrent && rulebook.latest.answer?.title;
    if (title && game.origin !== "given" && title !== this.library.titleOf(game))
      this.store.write(`title/${game.id}`, title);
    if (rulebook.isSettled) for (const resume of this.#waiting.splice(0)) resume();
  }

  /** Until the latest files and house rules have been read. @returns {Promise<void>} */
  settled() {
    this.redraw();
    return new Promise((resolve) => this.#waiting.push(resolve));
  }

  /** Null if there was trouble, which is then shown. @param {object} request */
  async ask(request) {
    const found = await answerOf(this.host.ask(request));
    this.notify(found.trouble ?? null);
    return found.trouble ? null : found;
  }

  /** @param {import("./types.js").Trouble | string | null} trouble */
  notify(trouble) {
    this.notice = typeof trouble === "string" ? { message: trouble, problems: [], working: [] } : trouble;
    this.redraw();
  }

  /** A change that Back does not stop at. @param {Partial<Place>} changes */
  amend(changes) {
    this.#trail.replace(this.#moveTo({ ...this.place, ...changes }));
  }

  /** A step that Back undoes. @param {Partial<Place>} changes */
  go(changes) {
    this.#trail.push(this.#moveTo({ ...this.place, rule: "", ...changes }));
  }

  /** For an address that the browser has gone to. @param {Place} place */
  arrive(place) {
    this.#trail.forget();
    this.#moveTo(place);
  }

  /** @param {Place} place */
  #moveTo(place) {
    this.place = place;
    if (this.game && place.view !== "games") this.store.write(`place/${this.game.id}`, addressOf(place));
    if (this.game && place.game) this.store.write("last", place.game);
    this.redraw();
    return place;
  }

  /** Where a game was left. @param {string} id As in an address. */
  lastPlaceIn(id) {
    return { ...placeIn(this.store.read(`place/${this.library.find(id)?.id}`) ?? ""), game: id };
  }

  /** @param {string} name @param {string} text */
  type(name, text) {
    this.amend({ inputs: withText(this.place.inputs, name, text) });
  }

  /** Top-level inputs go along, and an action's own stay with it. @param {string} action */
  inputsOnChoosing(action) {
    const { rules, place, sitting } = this;
    const from = place.action || (rules?.actions[0]?.name ?? "");
    const isTopLevel = (/** @type {string} */ one, /** @type {string} */ name) =>
      Boolean(
        rules &&
        isAmong([...rules.scores, ...rules.shared], name) &&
        !(Object.hasOwn(rules.own, one) && isAmong(rules.own[one], name)),
      );
    sitting.typed.set(
      from,
      only(place.inputs, (name) => !isTopLevel(from, name)),
    );
    return {
      ...only(place.inputs, (name) => isTopLevel(from, name) && isTopLevel(action, name)),
      ...sitting.typed.get(action),
    };
  }

  /** What was typed for the last one to act is not this one's. @param {string} me */
  chooseActor(me) {
    const { rules, place } = this;
    const own = rules && Object.hasOwn(rules.own, place.action) ? rules.own[place.action] : [];
    this.amend({ me, inputs: only(place.inputs, (name) => isAmong(own, name) || !isAmong(rules?.scores ?? [], name)) });
  }

  /** @param {string} id @param {boolean} isOpen */
  unfold(id, isOpen) {
    this.sitting.unfolded[isOpen ? "add" : "delete"](id);
    this.redraw();
  }
}
