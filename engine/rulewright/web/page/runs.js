// A list as the text of a field: the JSON of its runs. Each change gives new runs.
import { withText } from "./texts.js";

/** @typedef {import("./types.js").Run} Run */

/** Null for any other text, which only Python can read. @param {string} text @returns {Run[] | null} */
export function runsIn(text) {
  try {
    const runs = JSON.parse(text);
    return runs.every(isARun) ? runs : null;
  } catch {
    return null;
  }
}

/** @param {any} run */
const isARun = ([word, times, values]) =>
  typeof word === "string" && times > 0 && Object.values(values).every((one) => typeof one === "string");

/** @param {Run[]} runs */
export const sizeOf = (runs) => runs.reduce((sum, [, times]) => sum + times, 0);

/** @param {Run[]} runs @param {number} at @param {Run[]} others */
const replaced = (runs, at, ...others) => [
  ...runs.slice(0, at),
  ...others.filter(([, times]) => times > 0),
  ...runs.slice(at + 1),
];

/** At the end. @param {Run[]} runs @param {string} word @param {number} times */
export function withMore(runs, word, times) {
  const [last, count = 0, values = {}] = runs.at(-1) ?? [];
  const isAlike = last === word && !Object.values(values).some(Boolean);
  return isAlike
    ? replaced(runs, runs.length - 1, [word, count + times, {}])
    : replaced(runs, runs.length, [word, times, {}]);
}

/** @param {Run[]} runs @param {number} at */
export function withOneLess(runs, at) {
  const [word, times, values] = runs[at];
  return replaced(runs, at, [word, times - 1, values]);
}

/** Only the first of the run changes. @param {Run[]} runs @param {number} at @param {string} name @param {string} text */
export function withOwnValue(runs, at, name, text) {
  const [word, times, values] = runs[at];
  return replaced(runs, at, [word, 1, withText(values, name, text)], [word, times - 1, values]);
}
