// What is kept by name, at the table and in the form, goes along when the editor gives something another name.
// A project lists the renames that led to its files, and a table those that it has gone through.
import { runsIn } from "./runs.js";
import { isAmong, isSame } from "./texts.js";

/** @typedef {import("./types.js").Rename} Rename */
/** @typedef {import("./types.js").Texts} Texts */

const NAME_OR_TEXT = /"[^"]*"|'[^']*'|[\p{L}\p{M}\p{N}_]+/gu;
const KEY_OF_A_SHEET = /(^\ufeff?'?|")([\p{L}\p{M}\p{N}_]+)(?=['"]? *:)/gmu;

/** @param {any} renames */
export const areRenames = (renames = []) =>
  Array.isArray(renames) &&
  renames.every(
    (one) =>
      Array.isArray(one?.within) && [one.id, one.from, one.to, ...one.within].every((part) => typeof part === "string"),
  );

/** @param {Rename[]} renames @param {Rename[]} others */
export function without(renames, others) {
  const ids = new Set(others.map(({ id }) => id));
  return renames.filter(({ id }) => !ids.has(id));
}

/** What leads from one list of renames to another. @param {Rename[]} before @param {Rename[]} after */
export const between = (before = [], after = []) => [
  ...without(before, after)
    .map((one) => ({ ...one, from: one.to, to: one.from }))
    .reverse(),
  ...without(after, before),
];

/**
 * The renames that a table should have gone through. Files that came by way of a disk list none, so one that they do
 * not list is taken back only if they lack its new name.
 * @param {Rename[]} taken @param {Rename[]} listed @param {string[]} names Those of the rules.
 */
export function dueAfter(taken, listed, names) {
  const unlisted = without(taken, listed);
  const last = unlisted.findLastIndex(({ within, to }) => isAmong(names, [...within, to].join(".")));
  return [...without(taken, unlisted.slice(last + 1)), ...without(listed, taken)];
}

/** A value that lay unused under the new name gets the old one. @param {Texts} texts @param {Rename} rename */
function withKey(texts, { from, to }) {
  if (!isAmong(Object.keys(texts), from)) return texts;
  const keyFor = (/** @type {string} */ key) => (isSame(key, from) ? to : isSame(key, to) ? from : key);
  return Object.fromEntries(Object.entries(texts).map(([key, text]) => [keyFor(key), text]));
}

/** @param {string} name @param {string} text What is typed for it. @param {Rename} rename */
function inEntries(name, text, rename) {
  const runs = rename.within.length === 1 && isSame(rename.within[0], name) && runsIn(text);
  return runs ? JSON.stringify(runs.map(([word, times, values]) => [word, times, withKey(values, rename)])) : text;
}

/** @param {Texts} scores @param {Rename} rename @returns {Texts} */
const inScores = (scores, rename) =>
  rename.within.length
    ? Object.fromEntries(Object.entries(scores).map(([name, text]) => [name, inEntries(name, text, rename)]))
    : withKey(scores, rename);

/** @param {string} formula @param {Rename} rename */
const inFormula = (formula, { from, to }) => formula.replace(NAME_OR_TEXT, (word) => (isSame(word, from) ? to : word));

/** So that a line keeps its place and its comment when the sheet is saved. @param {string} yaml @param {Rename} rename */
const inSheet = (yaml, { within, from, to }) =>
  within.length ? yaml : yaml.replace(KEY_OF_A_SHEET, (all, start, key) => (isSame(key, from) ? start + to : all));

/** What is as a link sent it must still look so. @param {string | undefined} sent @param {Texts} before @param {Texts} after */
const inSent = (sent, before, after) => sent?.replace(JSON.stringify(before), () => JSON.stringify(after));

/** @param {import("./types.js").Seating} seating @param {Rename} rename @returns {import("./types.js").Seating} */
export function inSeating(seating, rename) {
  const characters = seating.characters.map((one) => {
    const scores = inScores(one.scores, rename);
    const source = one.source && inSheet(one.source, rename);
    return { ...one, scores, source, sent: inSent(one.sent, one.scores, scores) };
  });
  const scene = inScores(seating.scene, rename);
  // Other actions may still have a group of the old name.
  const groups = seating.groups && { ...withKey(seating.groups, rename), ...seating.groups };
  return { ...seating, characters, scene, groups, sent: inSent(seating.sent, seating.scene, scene) };
}

/** So that the roll can still be undone. @param {import("./types.js").Entry} entry @param {Rename} rename */
export function inEntry(entry, rename) {
  /** @template {{scores: Texts}} T @param {T} one */
  const inOne = (one) => ({ ...one, scores: inScores(one.scores, rename) });
  const changes = entry.changes.map(({ owner, name, before, after }) => ({
    owner,
    name: !rename.within.length && isSame(name, rename.from) ? rename.to : name,
    before: inEntries(name, before, rename),
    after: inEntries(name, after, rename),
  }));
  return { ...entry, changes, newcomers: entry.newcomers.map(inOne), passers_by: entry.passers_by.map(inOne) };
}

/**
 * @typedef {Pick<import("./address.js").Place, "action" | "formula" | "inputs" | "vary" | "aim">} Form
 * @param {Form} form @param {Rename} rename
 * @param {string[]} names Those of the rules, where an action's own input may be called as something else is.
 * @returns {Form}
 */
export function inForm(form, rename, names) {
  const { action, formula, inputs, vary, aim } = form;
  const isOwn = isSame(rename.within[0] ?? "", action);
  if (!isOwn && isAmong(names, `${action}.${rename.within[0] ?? rename.from}`)) return form;
  const here = isOwn ? { ...rename, within: rename.within.slice(1) } : rename;
  const named = (/** @type {string} */ text) => (here.within.length ? text : inFormula(text, here));
  return {
    action: !rename.within.length && isSame(action, rename.from) ? rename.to : action,
    formula: isOwn ? formula : named(formula),
    inputs: inScores(inputs, here),
    vary: vary.map(({ name, over }) => ({ name: named(name), over })),
    aim: { ...aim, goal: named(aim.goal), friends: aim.friends.map(named), foes: aim.foes.map(named) },
  };
}
