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

/** @param {Promise<Blob>} fetched */
const bytesOf = async (fetched) =>
  unpacked(await fetched)
    .arrayBuffer()
    .catch(cannotStart);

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

  /** Each part is unpacked here while the worker is busy with the one before. */
  async #start() {
    const [script, wasm, stdlib, engine] = RUNTIME.map(part);
    // Pyodide avoids a crash on an iPad, which it tells from a Mac by this, as it loads. A worker has none of its own.
    const touchPoints = `navigator.maxTouchPoints ??= ${navigator.maxTouchPoints};\n`;
    const code = new Blob([touchPoints, await bytesOf(script)], { type: "text/javascript" });
    // Either keeps the worker under the page's security policy. Only the slower one works from a file.
    const address = location.protocol === "file:" ? await dataAddress(code, code.type) : URL.createObjectURL(code);
    try {
      this.#worker = new Worker(address, { type: "module" });
    } catch (cause) {
      cannotStart(cause);
    }
    // It may fail before it is sent anything.
    this.#worker.onerror = (event) => {
      event.preventDefault();
      console.warn(event.message);
      this.end();
    };
    const started = this.#send(await Promise.all([wasm, stdlib].map(bytesOf)), CANNOT_START);
    const [archive] = await Promise.all([bytesOf(engine), started]);
    URL.revokeObjectURL(address);
    await this.#send([archive], CANNOT_START);
  }

  /** @param {string | ArrayBuffer[]} message @param {string} ifItFails @param {Listeners} [listeners] @returns {Promise<string>} */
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
      worker.postMessage(message, typeof message === "string" ? [] : message);
    });
  }
}
