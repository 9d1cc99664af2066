// Keeps an answer up to date with what the page wants to know, and asks nothing that is already out of date.

/** @typedef {import("./types.js").ErrorReport} ErrorReport */
/** @typedef {Record<string, any>} Request */

const MILLISECONDS_OF_QUIET = 200;
// It is the key of no request.
const UNFINISHED = "unfinished";
/** @type {WeakMap<object, number>} */
const numbers = new WeakMap();
let projects = 0;

/** A project may be large, so it goes by its identity. @param {Request | null} request */
function keyOf(request) {
  if (request?.project && !numbers.has(request.project)) numbers.set(request.project, ++projects);
  return request ? JSON.stringify({ ...request, project: numbers.get(request.project) }) : "";
}

/** @param {Promise<any>} asking @returns {Promise<any>} Its answer, in which a failure is an `error` like any other. */
export const answerOf = (asking) =>
  asking.catch((error) => ({ error: { message: error.message, problems: [], working: [], isOutage: true } }));

/** @template T */
class Answered {
  /** The latest that was no error. @type {T | null} */
  answer = null;
  /** @type {ErrorReport | null} */
  error = null;
  /** What was last answered. @type {Request | null} */
  request = null;
  wanted = "";
  answered = "";

  /** @param {import("./types.js").Host} host @param {() => void} onChange */
  constructor(host, onChange) {
    this.host = host;
    this.onChange = onChange;
  }

  get isCurrent() {
    return this.wanted === this.answered;
  }

  restart() {
    this.wanted = this.answered = "";
    this.onChange();
  }

  /** @param {Request} request @param {any} found */
  take(request, found) {
    this.request = request;
    this.answered = keyOf(request);
    this.error = found.error ?? null;
    this.answer = found.error ? this.answer : found;
    this.onChange();
  }
}

/** @template T @extends {Answered<T>} */
export class Query extends Answered {
  isAsking = false;

  /** Call it at every drawing of the page. @param {Request} request */
  want(request) {
    this.wanted = keyOf(request);
    if (this.isCurrent || this.isAsking) return;
    this.isAsking = true;
    answerOf(this.host.ask(request)).then((found) => {
      this.isAsking = false;
      this.take(request, found);
    });
  }
}

/**
 * It waits for a pause in typing, tells how far it has come, and can be stopped. A host does one at a time, so each
 * gives way to the next until it is wanted again.
 * @template T @extends {Answered<T>}
 */
export class LongQuery extends Answered {
  /** The last to have asked. @type {LongQuery<any> | null} */
  static #latest = null;
  progress = 0;
  isStopped = false;
  #work = new AbortController();
  /** What the latest draft was of. */
  #drafted = "";
  /** How far the work had come by then. Work that starts over shows nothing until it is as far. */
  #draftedAt = 0;

  /** Whether the `answer` is the one that is wanted, or a draft of it. */
  get isRelevant() {
    return this.isCurrent || this.wanted === this.#drafted;
  }

  restart() {
    this.#drafted = "";
    super.restart();
  }

  /** @param {Request | null} request @param {Request} [hints] They change only the order of the work. */
  want(request, hints) {
    if (keyOf(request) === this.wanted) return;
    this.#work.abort();
    const { signal } = (this.#work = new AbortController());
    this.wanted = keyOf(request);
    this.progress = 0;
    this.isStopped = false;
    if (request && !this.isCurrent)
      setTimeout(() => signal.aborted || this.#ask(request, hints, signal), MILLISECONDS_OF_QUIET);
  }

  /** @param {Request} request @param {Request | undefined} hints @param {AbortSignal} signal */
  async #ask(request, hints, signal) {
    if (LongQuery.#latest !== this) LongQuery.#latest?.want(null);
    LongQuery.#latest = this;
    const onProgress = (/** @type {number} */ done, /** @type {number} */ total) => {
      if (!signal.aborted) this.progress = Math.max(this.progress, done / total);
      this.onChange();
    };
    const onDraft = (/** @type {T} */ draft) => {
      if (signal.aborted || (this.#drafted === this.wanted && this.progress < this.#draftedAt)) return;
      this.#draftedAt = this.progress;
      [this.answer, this.error, this.answered, this.#drafted] = [draft, null, UNFINISHED, this.wanted];
      this.onChange();
    };
    const found = await answerOf(this.host.askAtLength({ ...request, ...hints }, { signal, onProgress, onDraft }));
    if (signal.aborted) return;
    this.#drafted = "";
    this.take(request, found);
  }

  stop() {
    this.#work.abort();
    this.isStopped = true;
    this.onChange();
  }
}
