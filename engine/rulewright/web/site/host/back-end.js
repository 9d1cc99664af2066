// Shares requests out between a quick worker and one for odds. Each takes memory, so none starts before its time.
import { Python } from "./python.js";

// A sum that nobody wants may still finish in this long, which saves starting a new worker.
const MILLISECONDS_OF_GRACE = 300;
// The page's first few requests get the processor to themselves.
const MILLISECONDS_BEFORE_ODDS = 1000;
// Only a sum that runs long is likely to be stopped.
const MILLISECONDS_BEFORE_A_SPARE = 500;

/** @param {number} milliseconds */
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
/** @param {Promise<unknown>} promise */
const settled = (promise) => promise.then(() => {}).catch(() => {});
/** @param {Python | undefined} python */
const alive = (python) => (python?.hasEnded ? undefined : python);
/** @param {AbortSignal | undefined} signal @returns {Promise<never>} */
const abortion = (signal) =>
  new Promise((_, reject) => {
    signal?.throwIfAborted();
    signal?.addEventListener("abort", () => reject(signal.reason), { once: true });
  });

export function backEnd() {
  let quick = new Python();
  /** @type {Python | undefined} */
  let odds;
  /** @type {Python | undefined} */
  let spare;
  let quickTurn = settled(quick.ready);
  let oddsTurn = Promise.resolve();
  const hasWarmedUp = quickTurn.then(() => pause(MILLISECONDS_BEFORE_ODDS));

  /** @param {object} request @returns {Promise<any>} */
  function ask(request) {
    const answer = quickTurn.then(() => (quick = alive(quick) ?? new Python()).ask(request));
    quickTurn = settled(answer);
    if (!odds) settled(answer.then(() => pause(MILLISECONDS_BEFORE_ODDS)).then(() => (odds ??= new Python())));
    return answer;
  }

  async function oddsWorker() {
    if (!odds) await quickTurn;
    if (!alive(odds)) [odds, spare] = [alive(spare), undefined];
    const python = (odds ??= new Python());
    await python.ready;
    return python;
  }

  /**
   * @param {object} request
   * @param {{signal?: AbortSignal} & import("./python.js").Listeners} [options]
   * @returns {Promise<any>}
   */
  function askAtLength(request, { signal, onProgress, onDraft } = {}) {
    const aborted = abortion(signal);
    const answer = oddsTurn.then(async () => {
      signal?.throwIfAborted();
      const python = await oddsWorker();
      signal?.throwIfAborted();
      const work = python.ask(request, {
        onProgress: (done, total) => signal?.aborted || onProgress?.(done, total),
        onDraft: (draft) => signal?.aborted || onDraft?.(draft),
      });
      const warming = setTimeout(() => (spare = alive(spare) ?? new Python()), MILLISECONDS_BEFORE_A_SPARE);
      settled(work).then(() => clearTimeout(warming));
      const graceIsOver = aborted.catch(() => pause(MILLISECONDS_OF_GRACE)).then(() => true);
      if (await Promise.race([settled(work), graceIsOver])) return python.end();
      return work;
    });
    oddsTurn = settled(answer);
    return Promise.race([aborted, answer]);
  }

  return { ask, askAtLength, hasWarmedUp };
}
