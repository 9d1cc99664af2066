// A link holds a game's files, the view, and those characters that the view names.
import { addressOf, placeIn } from "./address.js";
import { fromBase64, toBase64 } from "./files.js";
import { areRenames, without } from "./renames.js";
import { SEATED, Table } from "./table.js";
import { isSame, only, textFor } from "./texts.js";
import { haveSameFiles } from "./versions.js";

const FORMAT = "1";
// What comes in a link is stored unasked, and a short one can unpack to a great deal.
const MOST_BYTES = 500_000;
const MOST_CHARACTERS = 200;
const DAMAGED = "This link is damaged. Some apps cut long links short: ask for the game as a file.";

/** @typedef {import("./address.js").Place} Place */
/** @typedef {import("./types.js").Game} Game */
/** @typedef {import("./types.js").Seating} Seating */

/**
 * Null if it is too much for a link.
 * @param {string} from The game's identity. @param {Game} game @param {Seating} seating @param {Place} place
 */
export async function linkTo(from, { project }, { characters, scene, renames }, place) {
  const named = [place.me, ...Object.values(place.inputs).flatMap((text) => text.split(","))];
  const content = {
    from,
    project: { main: project.main, files: project.files, house_rules: project.house_rules ?? [], renames },
    characters: characters
      .filter(({ id }) => named.includes(SEATED + id))
      .map(({ id, name, scores }) => ({ id, name, scores })),
    scene,
  };
  const whole = new Blob([JSON.stringify(content)]);
  if (whole.size > MOST_BYTES) return null;
  const packed = whole.stream().pipeThrough(new CompressionStream("deflate"));
  const text = (await toBase64(await new Response(packed).blob()))
    .replaceAll("+", "-")
    .replaceAll("/", "_")
    .replaceAll("=", "");
  return `${location.origin}${location.pathname}#${addressOf({ ...place, game: "" })}&link=${FORMAT}.${text}`;
}

/**
 * Keeps its game beside one's own. Throws an Error that says why not.
 * @param {import("./state.js").State} state
 * @param {string} address
 */
export async function openLink(state, address) {
  const { library, store } = state;
  const [format, text] = (new URLSearchParams(address).get("link") ?? "").split(".");
  if (Number(format) > Number(FORMAT)) throw new Error("This link was made by a newer Rulewright.");
  const content = await unpacked(text).catch(() => null);
  if (format !== FORMAT || !isWhole(content)) throw new Error(DAMAGED);
  const { main, files, house_rules, renames } = content.project;
  const { kept } = library;
  const game = library.receive(content.from, { main, files, house_rules, renames });
  const atTable = kept.filter((one) => library.tableOf(one) === library.tableOf(game));
  const before = atTable.find(({ id }) => id === store.read("last")) ?? atTable[0];
  const { ticked } = placeIn(address);
  state.linked = before ? { id: game.id, ticked, before, place: state.lastPlaceIn(before.id) } : null;
  const table = new Table(store, library.tableOf(game));
  // Those who come with it have the new names already, and so has its form.
  table.renames = [...table.renames, ...without(renames ?? [], table.renames)];
  state.openGame.followed = null;
  const actor = [game, ...library.cardsOf(content.from)]
    .map(({ id }) => state.lastPlaceIn(id).me)
    .concat(table.actor)
    .find((me) => table.seating.characters.some(({ id }) => SEATED + id === me));
  return welcomed(table, content, { ...placeIn(address), game: game.id }, actor);
}

/**
 * What the last link did to the rules of the open game, if anything, and a way to undo it.
 * @param {import("./state.js").State} state
 */
export function changeByLink(state) {
  const { linked, game, library } = state;
  if (!linked || game?.id !== linked.id) return null;
  const { before, place } = linked;
  const usual = state.openGame.rulebook.houseRules.filter((one) => one.is_on).map(({ key }) => key);
  const [was, is] = [place, linked].map(({ ticked }) => JSON.stringify(ticked ?? usual));
  const isOfTheFiles = !haveSameFiles(before.project, game.project);
  if (!isOfTheFiles && (was === is || !state.rules)) return null;
  const isEarlier = library.versions.of(before.id).some(({ project }) => haveSameFiles(project, game.project));
  const undo = () => {
    if (isOfTheFiles && before.id === game.id && !library.replace(game, before.project)) library.save(before);
    state.linked = null;
    state.go({ ...place, view: state.place.view });
  };
  const words = !isOfTheFiles
    ? "This link changed which house rules are on."
    : isEarlier
      ? "This link took the rules back to a version that you had before."
      : "This link changed the rules.";
  return { words, undo };
}

/**
 * Gives the place that shows what the sender saw, but whoever acts here goes on acting, and nothing changes that has
 * been played with here.
 * @param {Table} table @param {Seating} sent @param {Place} place @param {string | undefined} actor
 */
function welcomed(table, { characters, scene }, place, actor) {
  const isFirst = table.seating.sent === undefined && !table.log.length && !Object.keys(table.seating.scene).length;
  const isNewScene = !isFirst && table.seating.sent !== JSON.stringify(scene);
  const others = only(scene, (name) => isNewScene && scene[name] !== textFor(table.seating.scene, name));
  table.seating = { ...table.seating, ...(isFirst ? { scene } : {}), sent: JSON.stringify(scene) };
  const here = table.seating.characters;
  const seats = new Map();
  for (const { id, name, scores } of characters) {
    const sent = JSON.stringify([id, name, scores]);
    const known =
      here.find((one) => SEATED + one.id === actor && isSentAs(one, id)) ??
      here.find((one) => isSentAs(one, id)) ??
      here.find((one) => isSame(one.name, name) && !characters.some((other) => isSentAs(one, other.id)));
    const isUnplayed = known?.sent === JSON.stringify([id, known?.name, known?.scores]);
    if (known && isUnplayed && SEATED + known.id !== actor) table.revise(known.id, { scores, sent });
    seats.set(SEATED + id, SEATED + (known ?? table.seat({ name, scores, sent })).id);
  }
  const reseated = (/** @type {string} */ names) =>
    names
      .split(",")
      .map((name) => seats.get(name) ?? name)
      .join(",");
  const inputs = Object.fromEntries(Object.entries(place.inputs).map(([name, text]) => [name, reseated(text)]));
  const { groups = {} } = table.seating;
  const party = only(groups, (name) => place.view === "play" && Object.hasOwn(inputs, name) && groups[name] !== "");
  return { ...place, me: actor ?? reseated(place.me), inputs: { ...others, ...inputs, ...party } };
}

/** @param {import("./types.js").Character} character @param {string} id At the sender's table. */
const isSentAs = (character, id) => character.id === id || character.sent?.startsWith(`[${JSON.stringify(id)},`);

/** @param {string} text */
async function unpacked(text) {
  let length = 0;
  const limited = new TransformStream({
    transform: (chunk, onward) => ((length += chunk.length) > MOST_BYTES ? onward.error() : onward.enqueue(chunk)),
  });
  const packed = new Blob([fromBase64(text.replaceAll("-", "+").replaceAll("_", "/"))]).stream();
  return new Response(packed.pipeThrough(new DecompressionStream("deflate")).pipeThrough(limited)).json();
}

/** @param {unknown} one */
const isText = (one) => typeof one === "string";

/** @param {any} some */
const areTexts = (some) => some instanceof Object && !Array.isArray(some) && Object.values(some).every(isText);

/** @param {any} project */
export const isProject = (project) =>
  isText(project?.main) &&
  areTexts(project.files) &&
  areRenames(project.renames) &&
  Array.isArray(project.house_rules) &&
  project.house_rules.every(isText);

/** @param {any} seating */
export const isSeating = (seating) =>
  areTexts(seating?.scene) &&
  areTexts(seating.groups ?? {}) &&
  areRenames(seating.renames) &&
  isText(seating.actor ?? "") &&
  Array.isArray(seating.characters) &&
  seating.characters.every(
    (/** @type {any} */ one) =>
      isText(one?.id) &&
      isText(one.name) &&
      [one.sent, one.notes, one.source].every((text) => isText(text ?? "")) &&
      areTexts(one.scores),
  );

/** @param {any} content */
const isWhole = (content) =>
  isText(content?.from) &&
  isProject(content.project) &&
  isSeating(content) &&
  content.characters.length <= MOST_CHARACTERS;
