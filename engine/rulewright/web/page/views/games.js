// Games: one's own, those from links, and the gallery to start from.
import { button, h } from "../dom.js";
import { upload } from "../files.js";
import { BUNDLED } from "../library.js";
import { stepTo } from "./controls.js";
import { troubleNote } from "./troubles.js";

/** @typedef {import("../desk.js").Desk} Desk */
/** @typedef {import("../types.js").Game} Game */

/** @param {Desk} desk */
export function gamesView(desk) {
  const { given, kept } = desk.library;
  const { gallery } = desk;
  gallery.want({ ask: "gallery" });
  const bundled = gallery.answer?.games ?? [];
  const keptOnes = (/** @type {Game["origin"]} */ origin) =>
    kept
      .filter((game) => game.origin === origin)
      .map((game) =>
        card(
          desk,
          game.id,
          desk.library.titleOf(game),
          `Changed ${new Date(game.saved ?? 0).toLocaleString([], { dateStyle: "medium", timeStyle: "short" })}`,
          button("Delete", () => remove(desk, game), {
            class: "quiet",
            "aria-label": `Delete ${desk.library.titleOf(game)}`,
          }),
        ),
      );
  return [
    desk.place.game &&
      !desk.game &&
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
      button("Start a new game", () => desk.begin({ ask: "start" }), { class: "primary" }),
      button("Open a zip or YAML files…", () => openFiles(desk)),
    ),
    shelf("On this site", given ? [card(desk, "", given.title, "")] : []),
    shelf("Your games", keptOnes("own")),
    shelf("From links", keptOnes("link")),
    [...new Set(bundled.map((game) => game.shelf))].map((title) =>
      shelf(
        title,
        bundled
          .filter((game) => game.shelf === title)
          .map((game) => card(desk, BUNDLED + game.name, game.title, game.about)),
      ),
    ),
    gallery.trouble
      ? troubleNote(gallery.trouble)
      : !gallery.answer && h("p.empty", { role: "status" }, "Starting. This takes a few seconds…"),
  ];
}

/** @param {string} title @param {import("../dom.js").Described[]} cards */
const shelf = (title, cards) =>
  cards.length > 0 && h("section", { key: title }, h("h2", {}, title), h("ul.shelf", {}, cards));

/**
 * @param {Desk} desk
 * @param {string} id
 * @param {string} title
 * @param {string} about
 * @param {import("../dom.js").Child} [more]
 */
function card(desk, id, title, about, more) {
  return h(
    "li.card",
    { key: id },
    h("h3", {}, h("a", stepTo(desk, desk.lastPlaceIn(id)), title)),
    about && h("p.about", {}, about),
    more,
  );
}

/** @param {Desk} desk */
async function openFiles(desk) {
  const uploads = await upload();
  if (uploads.length) desk.begin({ ask: "unpack", uploads });
}

/** @param {Desk} desk @param {Game} game */
function remove(desk, game) {
  if (!confirm(`Delete ${desk.library.titleOf(game)}, with its characters? This cannot be undone.`)) return;
  if (desk.place.game === game.id) desk.amend({ ...desk.lastPlaceIn(""), view: "games" });
  desk.library.remove(game);
}
