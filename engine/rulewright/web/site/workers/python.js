// Python in a worker. Its first message is the runtime, and each later one a request. See host/python.js.
import { loadPyodide } from "pyodide";
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import { info } from "pyodide/pyodide-lock.json";
import { unpacked } from "../host/parts.js";

const MILLISECONDS_BETWEEN_REPORTS = 100;
const START = `
import gc, sys
# As on the command line, searching for garbage is put off.
gc.set_threshold(200_000, 1, 1)
sys.path.insert(0, "/engine")
from rulewright.app import answer
answer`;

/** @param {unknown} error */
const fail = (error) => postMessage({ failure: String(error) });

/** @param {ArrayBuffer[]} runtime */
async function start([wasm, stdlib, engine]) {
  // Pyodide asks for its two files by address, and they are already here.
  globalThis.fetch = async (address) =>
    String(address).endsWith(".wasm") ? unpacked(wasm, "application/wasm") : unpacked(stdlib);
  // Pyodide only logs this failure, and then waits for ever.
  const instantiate = WebAssembly.instantiateStreaming;
  WebAssembly.instantiateStreaming = (...given) => {
    const made = instantiate(...given);
    made.catch(fail);
    return made;
  };
  const [pyodide, archive] = await Promise.all([
    loadPyodide({
      indexURL: "file:///",
      lockFileContents: JSON.stringify({ info, packages: {} }),
      createPyodideModule,
    }),
    unpacked(engine).arrayBuffer(),
  ]);
  pyodide.unpackArchive(archive, "zip", { extractDir: "/engine" });
  return pyodide.runPython(START);
}

function throttledWatch() {
  let last = performance.now();
  return (/** @type {number} */ done, /** @type {number} */ total) => {
    if (performance.now() - last < MILLISECONDS_BETWEEN_REPORTS) return;
    last = performance.now();
    postMessage({ progress: [Number(done), Number(total)] });
  };
}

const sendDraft = (/** @type {string} */ draft) => postMessage({ draft });

/** @type {(request: string, watch: (done: number, total: number) => void,
 *   onDraft: (draft: string) => void) => string} */
let answer;

onmessage = async ({ data }) => {
  try {
    if (typeof data === "string") return postMessage({ reply: answer(data, throttledWatch(), sendDraft) });
    answer = await start(data);
    postMessage({ reply: "" });
  } catch (error) {
    fail(error);
  }
};
onunhandledrejection = (event) => fail(event.reason);
