import { dataAddress } from "../../page/files.js";
import { part, RUNTIME } from "./baked.js";
import { unpacked } from "./parts.js";

/** @typedef {(done: number, total: number) => void} OnProgress */
/** @typedef {{onProgress?: OnProgress, onDraft?: (draft: any) => void}} Listeners */

const CANNOT_START = "The rules engine could not start. Close other tabs and reload, or try a newer browser.";
const DIED = "That was too much for this browser, or the rules engine has a fault. Try something smaller.";

/** @param {unknown} cause @returns {never} */
function cannotStart(cause) {
  throw new Error(CANNOT_START, { cause });
}

/** One worker, which starts at once and takes one request at a time. After any failure it is of no more use. */
export class Python {
  hasEnded = false;
  /** @type {Worker | undefined} */
  #worker;

  constructor() {
    this.ready = this.#start();
    this.ready.catch(() => this.end());
  }

  /** @param {object} request @param {Listeners} [listeners] */
  async ask(request, listeners) {
    await this.ready;
    return JSON.parse(await this.#send(JSON.stringify(request), DIED, listeners));
  }

  end() {
    this.hasEnded = true;
    this.#worker?.terminate();
  }

  async #start() {
    const [worker, wasm, stdlib, engine] = RUNTIME.map(part);
    // Python starts while the engine is still being fetched and unpacked.
    const archive = engine.then((blob) => unpacked(blob).arrayBuffer().catch(cannotStart));
    archive.catch(() => {});
    // Safari does not let the worker read a blob.
    const [code, ...python] = await Promise.all([worker, wasm, stdlib].map(async (blob) => (await blob).arrayBuffer()));
    try {
      // Pyodide avoids a crash on an iPad, which it tells from a Mac by this, as it loads. A worker has none of its own.
      const touchPoints = `navigator.maxTouchPoints ??= ${navigator.maxTouchPoints};\n`;
      const script = new Blob([touchPoints, await unpacked(code).blob()]);
      // Only this kind of address works from a file. It also keeps the worker under the page's security policy.
      const address = await dataAddress(script, "text/javascript");
      this.#worker = new Worker(address, { type: "module" });
    } catch (cause) {
      cannotStart(cause);
    }
    // Nothing may be awaited before this, or a worker that fails at once would do so unheard.
    await this.#send(python, CANNOT_START);
    await this.#send(await archive, CANNOT_START);
  }

  /** @param {unknown} message @param {string} ifItFails @param {Listeners} [listeners] @returns {Promise<string>} */
  #send(message, ifItFails, { onProgress, onDraft } = {}) {
    const worker = /** @type {Worker} */ (this.#worker);
    return new Promise((resolve, reject) => {
      const fail = (/** @type {unknown} */ cause) => {
        this.end();
        console.warn(cause);
        reject(new Error(ifItFails, { cause }));
      };
      if (this.hasEnded) return fail("The worker has ended.");
      worker.onerror = (event) => {
        event.preventDefault();
        fail(event.message);
      };
      worker.onmessage = ({ data }) => {
        if ("progress" in data) onProgress?.(data.progress[0], data.progress[1]);
        else if ("draft" in data) onDraft?.(JSON.parse(data.draft));
        else if ("reply" in data) resolve(data.reply);
        else fail(data.failure);
      };
      worker.postMessage(message, message instanceof ArrayBuffer ? [message] : []);
    });
  }
}
