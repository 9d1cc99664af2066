// Python in a worker. Its first message is Python's own files, the next the engine's, and each later one a request.
// See host/python.js.
import { loadPyodide } from "pyodide";
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import { info } from "pyodide/pyodide-lock.json";

const MILLISECONDS_BETWEEN_REPORTS = 100;
const ZIP_FILE_HEADER = 0x04034b50;
const START = `
import gc, sys
# As on the command line, searching for garbage is put off.
gc.set_threshold(200_000, 1, 1)
sys.path.insert(0, "/engine")
from rulewright.app import answer
answer`;

/** @param {unknown} error */
const fail = (error) => postMessage({ failure: String(error) });

/**
 * The files of a zip in which nothing is compressed. Pyodide's own `unpackArchive` would add a tenth to the first roll.
 * @param {ArrayBuffer} zip @returns {Generator<[string, Uint8Array]>}
 */
function* storedFiles(zip) {
  const view = new DataView(zip);
  for (let at = 0; view.getUint32(at, true) === ZIP_FILE_HEADER;) {
    const [size, nameSize] = [view.getUint32(at + 18, true), view.getUint16(at + 26, true)];
    const start = at + 30 + nameSize + view.getUint16(at + 28, true);
    yield [new TextDecoder().decode(new Uint8Array(zip, at + 30, nameSize)), new Uint8Array(zip, start, size)];
    at = start + size;
  }
}

/** @param {ArrayBuffer[]} files */
function startPython([wasm, stdlib]) {
  // Pyodide asks for its two files by address, and they are already here.
  globalThis.fetch = async (address) =>
    String(address).endsWith(".wasm")
      ? new Response(wasm, { headers: { "Content-Type": "application/wasm" } })
      : new Response(stdlib);
  // Pyodide only logs this failure, and then waits for ever.
  const instantiate = WebAssembly.instantiateStreaming;
  WebAssembly.instantiateStreaming = (...given) => {
    const made = instantiate(...given);
    made.catch(fail);
    return made;
  };
  return loadPyodide({
    indexURL: "file:///",
    lockFileContents: JSON.stringify({ info, packages: {} }),
    createPyodideModule,
  });
}

/** @param {ArrayBuffer} archive */
function startEngine(archive) {
  for (const [path, content] of storedFiles(archive)) {
    pyodide.FS.mkdirTree(`/engine/${path}`.replace(/\/[^/]*$/, ""));
    pyodide.FS.writeFile(`/engine/${path}`, content, { canOwn: true });
  }
  return pyodide.runPython(START);
}

/** Progress is told now and then, and before each draft, which the page judges by it. @param {string} request */
function answerTelling(request) {
  let last = performance.now();
  let progress = [0, 1];
  const watch = (/** @type {number} */ done, /** @type {number} */ total) => {
    progress = [Number(done), Number(total)];
    if (performance.now() - last < MILLISECONDS_BETWEEN_REPORTS) return;
    last = performance.now();
    postMessage({ progress });
  };
  return answer(request, watch, (draft) => {
    postMessage({ progress });
    postMessage({ draft });
  });
}

/** @type {(request: string, watch: (done: number, total: number) => void,
 *   onDraft: (draft: string) => void) => string} */
let answer;
/** @type {import("pyodide").PyodideAPI} */
let pyodide;

onmessage = async ({ data }) => {
  try {
    if (typeof data === "string") return postMessage({ reply: answerTelling(data) });
    if (!pyodide) pyodide = await startPython(data);
    else answer = startEngine(data[0]);
    postMessage({ reply: "" });
  } catch (error) {
    fail(error);
  }
};
onunhandledrejection = (event) => fail(event.reason);
