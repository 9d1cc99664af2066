// A link holds a game's files, the view, and those characters that the view names.
import { addressOf, placeIn } from "./address.js";
import { fromBase64, toBase64 } from "./files.js";
import { SEATED, Table } from "./table.js";

const FORMAT = "1";
// Rule files are limited to 10 MB, and a small link can unpack to far more.
const MOST_BYTES = 12_000_000;
const DAMAGED = "This link is damaged. Some apps cut long links short: ask for the game as a file.";

/**
 * @param {import("./desk.js").Desk} desk
 * @param {import("./address.js").Place} place
 * @param {import("./types.js").Project} project
 */
export async function linkTo({ sitting }, place, project) {
  const named = [place.me, ...Object.values(place.inputs).flatMap((text) => text.split(","))];
  const { characters, scene } = sitting.table.seating;
  const content = {
    project: { main: project.main, files: project.files, house_rules: project.house_rules ?? [] },
    characters: characters
      .filter(({ id }) => named.includes(SEATED + id))
      .map(({ id, name, scores }) => ({ id, name, scores })),
    scene,
  };
  const packed = new Blob([JSON.stringify(content)]).stream().pipeThrough(new CompressionStream("deflate"));
  const text = (await toBase64(await new Response(packed).blob()))
    .replaceAll("+", "-")
    .replaceAll("/", "_")
    .replaceAll("=", "");
  return `${location.origin}${location.pathname}#${addressOf({ ...place, game: "" })}&link=${FORMAT}.${text}`;
}

/**
 * Keeps its game beside one's own. Throws an Error that says why not.
 * @param {import("./desk.js").Desk} desk
 * @param {string} address
 */
export async function openLink({ library, store }, address) {
  const [format, text] = (new URLSearchParams(address).get("link") ?? "").split(".");
  if (Number(format) > Number(FORMAT)) throw new Error("This link was made by a newer Rulewright.");
  const content = await unpacked(text).catch(() => null);
  if (format !== FORMAT || !isWhole(content)) throw new Error(DAMAGED);
  const { characters, scene } = content;
  const { main, files, house_rules } = content.project;
  const project = { main, files, house_rules };
  const same = library.kept.find(
    (game) => game.origin === "link" && JSON.stringify(game.project) === JSON.stringify(project),
  );
  const game = same ?? library.add("A game from a link", project, "link");
  // Those that are already at its table have been played with since.
  const table = new Table(store, game.id);
  if (!same) table.seating = { characters: [], scene };
  for (const { id, name, scores } of characters) if (!table.find(id)) table.seat({ id, name, scores });
  return { ...placeIn(address), game: game.id };
}

/** @param {string} text */
async function unpacked(text) {
  let length = 0;
  const limited = new TransformStream({
    transform: (chunk, onward) => ((length += chunk.length) > MOST_BYTES ? onward.error() : onward.enqueue(chunk)),
  });
  const packed = new Blob([fromBase64(text.replaceAll("-", "+").replaceAll("_", "/"))]).stream();
  return new Response(packed.pipeThrough(new DecompressionStream("deflate")).pipeThrough(limited)).json();
}

/** @param {any} content */
function isWhole(content) {
  const isText = (/** @type {unknown} */ one) => typeof one === "string";
  const areTexts = (/** @type {any} */ some) =>
    some instanceof Object && !Array.isArray(some) && Object.values(some).every(isText);
  const { project, characters, scene } = content ?? {};
  return (
    isText(project?.main) &&
    areTexts(project.files) &&
    Array.isArray(project.house_rules) &&
    project.house_rules.every(isText) &&
    areTexts(scene) &&
    Array.isArray(characters) &&
    characters.every((one) => isText(one?.id) && isText(one.name) && areTexts(one.scores))
  );
}
