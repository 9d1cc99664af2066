// A whole table as one file, with the rules that it is played by.
import { addressOf, placeIn } from "./address.js";
import { download, fromBase64 } from "./files.js";
import { isProject, isSeating } from "./link.js";
import { Table } from "./table.js";
import { counted } from "./texts.js";

/** @typedef {import("./state.js").State} State */
/** @typedef {{file: string, data: string}} Upload */

const FORMAT = 1;

/** @param {State} state */
export async function saveTable(state) {
  const { game, host, library, place } = state;
  if (!game) return;
  // What is served names folders of this computer.
  const { project } =
    host.kind === "serve"
      ? ((await state.ask({ ask: "bake", project: game.project, with: place.ticked })) ?? {})
      : game;
  if (!project) return;
  const { seating, log } = state.openGame.table;
  const title = state.rules?.title ?? library.titleOf(game);
  const content = {
    format: FORMAT,
    from: library.identityOf(game),
    title,
    project: {
      main: project.main,
      files: project.files,
      house_rules: project.house_rules ?? [],
      renames: seating.renames,
    },
    table: seating,
    log,
    place: addressOf({ ...place, game: "", view: "play", me: state.actor }),
  };
  download(JSON.stringify(content), title, "table.json");
}

/** Into the game that is open. @param {State} state @param {Upload} upload */
export function openTableHere(state, upload) {
  const content = contentOf(state, upload);
  const { game, library, rules, place } = state;
  if (!content || !game) return;
  const isOfThisGame = content.title === rules?.title || content.from === library.identityOf(game);
  if (!isOfThisGame && !confirm(`This table was saved from another game, ${content.title}. Open it here?`)) return;
  if (!laid(state.openGame.table, content)) return;
  state.openGame.followed = null;
  state.go({ ...placeIn(content.place), game: place.game, ticked: place.ticked });
}

/** Into its own game, which it brings along if that is not in this browser. @param {State} state @param {Upload} upload */
export function openTableWithItsGame(state, upload) {
  const content = contentOf(state, upload);
  if (!content) return;
  const { library, store } = state;
  const game = library.cardsOf(content.from)[0] ?? library.receive(content.from, content.project);
  if (!laid(new Table(store, library.tableOf(game)), content)) return;
  state.openGame.followed = null;
  state.go({ ...placeIn(content.place), game: game.id });
}

/** Says whether it was let replace what is there. @param {Table} table @param {any} content */
function laid(table, content) {
  const { seating, log } = table;
  const present = `${counted(seating.characters.length, "character")} and ${counted(log.length, "roll")}`;
  const question = `Replace the table that is here, with its ${present}? To keep it, cancel and save it first.`;
  if (seating.characters.length + log.length > 0 && !confirm(question)) return false;
  table.seating = content.table;
  table.log = content.log;
  // A roll under way began with the sheets that are gone.
  table.store.write(`roll/${table.game}`, null);
  return true;
}

/** Null if it cannot be opened, and then the page says why. @param {State} state @param {Upload} upload */
function contentOf(state, { file, data }) {
  const content = parsed(data);
  const problem =
    content?.format > FORMAT
      ? `\`${file}\` was saved by a newer Rulewright.`
      : !isWhole(content) && `\`${file}\` is not a saved table, or is damaged. Choose a file made by Save the table.`;
  state.notify(problem || null);
  return problem ? null : content;
}

/** @param {string} data */
function parsed(data) {
  try {
    return JSON.parse(new TextDecoder().decode(fromBase64(data)));
  } catch {
    return null;
  }
}

/** @param {any} content */
function isWhole(content) {
  const { format, from, title, place, project, table, log } = content ?? {};
  return (
    format === FORMAT &&
    [from, title, place].every((one) => typeof one === "string") &&
    isProject(project) &&
    isSeating(table) &&
    Array.isArray(log) &&
    log.every((entry) => typeof entry?.id === "string" && [entry.changes, entry.newcomers].every(Array.isArray))
  );
}
