// Games: one's own, those from links, and the gallery to start from.
import { button, h } from "../dom.js";
import { upload } from "../files.js";
import { BUNDLED } from "../library.js";
import { openTableWithItsGame } from "../table-file.js";
import { stepTo } from "./controls.js";
import { errorNote } from "./errors.js";
import { dated } from "./versions.js";

/** @typedef {import("../state.js").State} State */
/** @typedef {import("../types.js").Game} Game */

/** @param {State} state */
export function gamesView(state) {
  const { given, kept } = state.library;
  const { gallery } = state;
  gallery.want({ ask: "gallery" });
  const bundled = gallery.answer?.games ?? [];
  const keptOnes = (/** @type {Game["origin"]} */ origin) =>
    kept
      .filter((game) => game.origin === origin)
      .map((game) =>
        card(
          state,
          game.id,
          state.library.titleOf(game),
          `${isOldCopy(state, game) ? "An older copy, with a table of its own. " : ""}Changed ${dated(game.saved)}`,
          button("Delete", () => remove(state, game), {
            class: "quiet",
            "aria-label": `Delete ${state.library.titleOf(game)}`,
          }),
        ),
      );
  return [
    state.place.game &&
      !state.game &&
      h(
        "p.note",
        { role: "alert" },
        "This address names a game that is not in this browser. To pass a game on, use Share.",
      ),
    h(
      "p.opening",
      {},
      "Write a tabletop rule once. Roll it, see its working, get its exact odds, and print the handout. ",
      "Your games stay in this browser, so keep a zip of each: it is under Share.",
    ),
    h(
      "div.row",
      {},
      button("Start a new game", () => state.begin({ ask: "start" }), { class: "primary" }),
      button("Open a zip or YAML files…", () => openFiles(state)),
      button("Open a table…", () => openTable(state)),
    ),
    shelf("On this site", given ? [card(state, "", given.title, "")] : []),
    shelf("Your games", keptOnes("own")),
    shelf("From links", keptOnes("link")),
    [...new Set(bundled.map((game) => game.shelf))].map((title) =>
      shelf(
        title,
        bundled
          .filter((game) => game.shelf === title)
          .map((game) => card(state, BUNDLED + game.name, game.title, game.about)),
      ),
    ),
    gallery.error
      ? errorNote(gallery.error)
      : !gallery.answer && h("p.empty", { role: "status" }, "Starting. This takes a few seconds…"),
  ];
}

/** @param {State} state @param {Game} game */
const isOldCopy = ({ library }, game) =>
  library.tableOf(library.cardsOf(library.identityOf(game))[0]) !== library.tableOf(game);

/** @param {string} title @param {import("../dom.js").Described[]} cards */
const shelf = (title, cards) =>
  cards.length > 0 && h("section", { key: title }, h("h2", {}, title), h("ul.shelf", {}, cards));

/**
 * @param {State} state
 * @param {string} id
 * @param {string} title
 * @param {string} about
 * @param {import("../dom.js").Child} [more]
 */
function card(state, id, title, about, more) {
  return h(
    "li.card",
    { key: id },
    h("h3", {}, h("a", stepTo(state, state.lastPlaceIn(id)), title)),
    about && h("p.about", {}, about),
    more,
  );
}

/** @param {State} state */
async function openFiles(state) {
  const uploads = await upload();
  if (uploads.length) state.begin({ ask: "unpack", uploads });
}

/** @param {State} state */
async function openTable(state) {
  const [chosen] = await upload();
  if (chosen) openTableWithItsGame(state, chosen);
}

/** @param {State} state @param {Game} game */
function remove(state, game) {
  const table = state.library.sharesTable(game)
    ? "? Its characters stay with the game’s other card."
    : ", with its characters?";
  if (!confirm(`Delete ${state.library.titleOf(game)}${table} This cannot be undone.`)) return;
  if (state.place.game === game.id) state.amend({ ...state.lastPlaceIn(""), view: "games" });
  state.library.remove(game);
}
