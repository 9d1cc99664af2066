// The state of the page: where it is, the game that is open, and what Python has said of it.
import { addressOf, placeIn, Trail } from "./address.js";
import { Library } from "./library.js";
import { answerOf, Query } from "./queries.js";
import { OpenGame } from "./open-game.js";
import { between, dueAfter, inForm } from "./renames.js";
import { Store } from "./store.js";
import { SEATED } from "./table.js";
import { isAmong, withText } from "./texts.js";

/** @typedef {import("./address.js").Place} Place */
/** @typedef {import("./types.js").Game} Game */

/** As the actor, even where that would otherwise be the sheet that is served. */
export const NOBODY = "-";

export class State {
  place = placeIn("");
  /** Something that went wrong, until it is dismissed. @type {import("./types.js").ErrorReport | null} */
  notice = null;
  /**
   * The card that a link opened and its house rules, with the card and the place that were in play until then.
   * @type {{id: string, ticked: Place["ticked"], before: Game, place: Place} | null}
   */
  linked = null;
  /** Why the server cannot be reached. */
  outage = "";
  /** Whether what a button asked for is still being done. */
  isBusy = false;
  /** How many steps have been taken, so that a step to the same place is still one. */
  steps = 0;
  #trail = new Trail();
  /** @type {(() => void)[]} */
  #waiting = [];
  /** @type {unknown} */
  #filed = null;
  /** @type {OpenGame | null} */
  #remembered = null;

  /** @param {import("./types.js").Host} host @param {() => void} redraw */
  constructor(host, redraw) {
    this.host = host;
    this.redraw = redraw;
    this.store = new Store(redraw);
    this.library = new Library(this.store);
    this.openGame = new OpenGame(host, this.store, "");
    /** @type {Query<import("./types.js").Gallery>} */
    this.gallery = new Query(host, redraw);
  }

  get game() {
    return this.library.find(this.place.game);
  }

  get rules() {
    return this.openGame.rulebook.shown?.rules ?? null;
  }

  /** The keys of the house rules that are on. */
  get ticked() {
    return this.place.ticked ?? this.openGame.rulebook.houseRules.filter((one) => one.is_on).map(({ key }) => key);
  }

  /** The name of the action in the form. */
  get action() {
    return this.place.action || (this.rules?.actions[0]?.name ?? "");
  }

  get actor() {
    return this.actorFor(this.place.me, this.action);
  }

  /**
   * Unless the address says who acts, it is whoever last did, but not where that would make them anew.
   * @param {string} me
   * @param {string} action
   */
  actorFor(me, action) {
    if (me) return me === NOBODY ? "" : me;
    if (isAmong(this.rules?.making ?? [], action)) return "";
    const { rulebook, table } = this.openGame;
    const filed = rulebook.shown?.filed?.id;
    return filed ? SEATED + filed : table.actor;
  }

  /** A request about the table, or null if there are no rules to use. @param {string} ask */
  aboutTheTable(ask) {
    const { rulebook, table } = this.openGame;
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

  /** @param {string} ask */
  aboutTheForm(ask) {
    const { action, formula, inputs } = this.place;
    const { renames } = this.openGame.table.seating;
    const request = this.aboutTheTable(ask);
    return request && { ...request, action, formula, inputs, me: this.actor, renames };
  }

  /** Brings the rules up to date. It comes before each drawing. */
  sync() {
    const { game } = this;
    if ((game?.id ?? "") !== this.openGame.id) {
      this.openGame.close();
      this.openGame = new OpenGame(this.host, this.store, game?.id ?? "", game ? this.library.tableOf(game) : "");
    }
    this.openGame.keepTo(this.place.view);
    if (!game) return;
    const { rulebook, table } = this.openGame;
    rulebook.follow(game.project, this.place.ticked);
    this.#followRenames();
    const filed = rulebook.shown?.filed;
    if (filed && filed !== this.#filed && !filed.error) table.follow(filed);
    this.#filed = filed;
    const title = rulebook.latest.isCurrent && rulebook.latest.answer?.title;
    if (title && game.origin !== "given" && title !== this.library.titleOf(game))
      this.store.write(`title/${game.id}`, title);
    // Only now, so that a game that is too much for the browser is not opened again unasked.
    if (rulebook.latest.answer && this.openGame !== this.#remembered && this.place.game) {
      this.#remembered = this.openGame;
      this.store.write("last", this.place.game);
    }
    if (rulebook.isSettled) for (const resume of this.#waiting.splice(0)) resume();
  }

  /** Once for each reading of the rules, or two tabs with different cards of one table would take turns for ever. */
  #followRenames() {
    const { openGame, rules } = this;
    const { table, rulebook, followed } = openGame;
    if (!rules || !rulebook.inForce || !rulebook.isSettled || rules === followed?.rules) return;
    const renames = dueAfter(table.renames, rulebook.inForce.project.renames ?? [], rules.names);
    // Another tab may have seen to the table, but not to this form.
    const steps = between(followed?.renames ?? table.renames, renames);
    table.renames = renames;
    openGame.followed = { rules, renames };
    if (!steps.length) return;
    const renamed = (/** @type {import("./renames.js").Form} */ form) =>
      steps.reduce((last, rename) => inForm(last, rename, rules.names), form);
    const others = [...openGame.typed].map(([action, inputs]) => renamed({ ...placeIn(""), action, inputs }));
    openGame.typed = new Map(others.map(({ action, inputs }) => [action, inputs]));
    const form = renamed({ ...this.place, action: this.action });
    this.amend({ ...form, action: this.place.action && form.action });
  }

  /** Until the latest files and house rules have been read. @returns {Promise<void>} */
  settled() {
    this.redraw();
    return new Promise((resolve) => this.#waiting.push(resolve));
  }

  /**
   * For a button. It gives null if there was an error, which is then shown; if an earlier press is still at work; or
   * if another game has been opened since.
   * @param {object} request
   */
  async ask(request) {
    const { openGame } = this;
    if (this.isBusy) return null;
    this.isBusy = true;
    this.redraw();
    const found = await answerOf(this.host.ask(request));
    this.isBusy = false;
    this.notify(found.error ?? null);
    return found.error || openGame !== this.openGame ? null : found;
  }

  /**
   * Adds the game that a request gives, and opens it in the editor.
   * @param {object} request @param {Game} [original] The game that it is for, whose table it carries on.
   */
  async begin(request, original) {
    const found = await this.ask(request);
    if (!found) return;
    const { library, place } = this;
    const mayReplace = () =>
      confirm(
        `You have ${found.title} already. Replace its files, and keep them as an earlier version? Cancel keeps both.`,
      );
    const { id } = original
      ? library.copy(original, found.title, found.project)
      : "uploads" in request
        ? library.take(found, mayReplace)
        : library.add(found.title, found.project);
    const last = original ? { ...place, game: id, file: "", ticked: null } : this.lastPlaceIn(id);
    this.go({ ...last, ticked: found.with ?? last.ticked, view: "edit" });
    if (found.note) this.notify(found.note);
  }

  /** @param {import("./types.js").ErrorReport | string | null} error */
  notify(error) {
    this.notice = typeof error === "string" ? { message: error, problems: [], working: [] } : error;
    this.redraw();
  }

  /** A change that Back does not stop at. @param {Partial<Place>} changes */
  amend(changes) {
    this.#trail.replace(this.#moveTo({ ...this.place, ...changes }));
  }

  /** A step that Back undoes. @param {Partial<Place>} changes */
  go(changes) {
    this.steps++;
    this.#trail.push(this.#moveTo({ ...this.place, rule: "", ...changes }));
  }

  /** For an address that the browser has gone to. @param {Place} place */
  arrive(place) {
    this.steps++;
    this.#trail.forget();
    this.#moveTo(place);
  }

  /** @param {Place} place */
  #moveTo(place) {
    this.place = place;
    if (this.game && !["games", "manual"].includes(place.view))
      this.store.write(`place/${this.game.id}`, addressOf(place));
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

  /** @param {string} id @param {boolean} isOpen */
  unfold(id, isOpen) {
    this.openGame.unfolded[isOpen ? "add" : "delete"](id);
    this.redraw();
  }
}
