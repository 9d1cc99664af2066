// Starts the page under `rulewright serve`, where Python and the files are on this computer.
import { start } from "./app.js";
import { manualFrom } from "./views/manual.js";

const MILLISECONDS_BETWEEN_LOOKS = 700;
const STOPPED = "Rulewright has stopped. Start it again with `rulewright serve`.";

/** @param {string} path @param {RequestInit} [options] */
async function fetched(path, options) {
  const response = await fetch(path, options).catch((error) => {
    throw options?.signal?.aborted ? error : new Error(STOPPED);
  });
  if (!response.ok) throw new Error("Rulewright could not answer. Its terminal may say why.");
  return response;
}

/** @param {string} path @param {object} request @param {AbortSignal} [signal] */
const posted = (path, request, signal) =>
  fetched(path, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(request),
    signal,
  });

/** @type {import("./types.js").Host["askAtLength"]} */
async function askAtLength(request, { signal, onProgress, onDraft }) {
  const { body } = await posted("/answer-at-length", request, signal);
  const reader = /** @type {ReadableStream} */ (body).pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = (unfinished + chunk.value).split("\n");
    unfinished = lines.pop() ?? "";
    for (const message of lines.map((line) => JSON.parse(line))) {
      if (!Array.isArray(message)) return message;
      onProgress(message[0], message[1]);
      if (message[2]) onDraft?.(JSON.parse(message[2]));
    }
  }
  throw new Error(STOPPED);
}

/** @type {NonNullable<import("./types.js").Host["follow"]>} */
async function follow(onProject, onContact) {
  let seen = "";
  for (;;) {
    try {
      const text = await (await fetched("/project")).text();
      if (text !== seen) onProject(JSON.parse((seen = text)));
      onContact("");
    } catch {
      seen = "";
      onContact(STOPPED);
    }
    await new Promise((resolve) => setTimeout(resolve, MILLISECONDS_BETWEEN_LOOKS));
  }
}

start({
  kind: "serve",
  project: null,
  ask: async (request) => (await posted("/answer", request)).json(),
  askAtLength,
  follow,
  manualView: manualFrom(async () => (await fetched("/manual")).json()),
});
