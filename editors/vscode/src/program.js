// Finds the `rulewright` program, and learns whether it can be a language server.
import { execFile } from "node:child_process";
import { posix, win32 } from "node:path";

const PATIENCE_MS = 60_000;
const SHUTDOWN = JSON.stringify({ jsonrpc: "2.0", id: 0, method: "shutdown" });

/**
 * @typedef {object} Surroundings
 * @property {string} setting `rulewright.path`
 * @property {string[]} folders those of the workspace
 * @property {string} searchPath the `PATH`
 * @property {string} home
 * @property {boolean} isWindows
 */

/**
 * Where the program may be, best first. A setting is never passed over for another copy.
 * @param {Surroundings} surroundings
 */
export function placesToLook({ setting, folders, searchPath, home, isWindows }) {
  const path = isWindows ? win32 : posix;
  // Windows puts quotes round a path that is copied.
  const unquoted = (/** @type {string} */ text) => text.trim().replace(/^"(.*)"$/, "$1");
  const named = unquoted(setting) || "rulewright";
  // Its other kinds of program would need a shell.
  const program = isWindows && !/\.exe$/i.test(named) ? `${named}.exe` : named;
  if (path.basename(program) !== program) {
    return [
      path.resolve(
        folders[0] ?? home,
        program.replace(/^~(?=[\\/])/, () => home),
      ),
    ];
  }
  const environments = folders.map((folder) => path.join(folder, ".venv", isWindows ? "Scripts" : "bin"));
  const searched = searchPath.split(path.delimiter).map(unquoted).filter(path.isAbsolute);
  return [...(unquoted(setting) ? [] : environments), ...searched].map((folder) => path.join(folder, program));
}

/**
 * Starts the server only to shut it down. The language client would report a bad one in several alerts,
 * none of which says why.
 * @param {string} program
 * @returns {Promise<string | undefined>} what went wrong
 */
export function complaintOf(program) {
  return new Promise((resolve) => {
    const child = execFile(program, ["lsp"], { timeout: PATIENCE_MS, windowsHide: true }, (error, _, stderr) =>
      resolve(error ? stderr.trim() || error.message.trim() : undefined),
    );
    // One that has already failed reads nothing.
    child.stdin?.on("error", () => {}).end(`Content-Length: ${SHUTDOWN.length}\r\n\r\n${SHUTDOWN}`);
  });
}
