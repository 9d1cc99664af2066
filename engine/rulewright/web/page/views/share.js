// Share: the game as a link, as one file for players, and as a zip.
import { button, h } from "../dom.js";
import { download, fromBase64 } from "../files.js";
import { linkTo } from "../link.js";
import { labelled, select } from "./controls.js";

/** @typedef {import("../state.js").State} State */

const VIEWS = ["Play", "Odds", "Rules", "Edit"].map((label) => ({ value: label.toLowerCase(), label }));
// Discord, for one, takes no longer message.
const LONG_LINK = 2000;

/** @param {State} state */
export function shareView(state) {
  const { game, host, place } = state;
  const { isBroken } = state.openGame.rulebook;
  if (!game) return null;
  const saveForPlayers = async () => {
    const baked = await state.ask({ ask: "bake", project: game.project, with: place.ticked });
    if (!baked) return;
    const { renames } = state.openGame.table;
    const project = { ...baked.project, from: state.library.identityOf(game), renames };
    await host.playersFile?.(project, baked.project.name).then(
      (file) => download(file, baked.project.name, "html"),
      (error) => state.notify(error.message),
    );
  };
  const saveZip = async () => {
    const zip = await state.ask({
      ask: "pack",
      project: game.project,
      game: state.library.identityOf(game),
      with: state.ticked,
    });
    if (zip) download(fromBase64(zip.data), state.library.titleOf(game), "zip");
    if (zip?.note) state.notify(zip.note);
  };
  const separate = () => {
    const { id } = state.library.add(state.rules?.title ?? state.library.titleOf(game), game.project);
    state.go({ ...state.lastPlaceIn(id), ticked: place.ticked });
  };
  return [
    card("A link", linkView(state, game)),
    card(
      "One file for players",
      h("p", {}, "Play, Odds and Rules in a page that needs no network, with the house rules that are now on."),
      isBroken && h("p.problem", {}, "Mend the rules first."),
      button("Save the players’ file", saveForPlayers, { disabled: isBroken }),
    ),
    card(
      "The rule files",
      h(
        "p",
        {},
        "A zip to keep, to open here again, or to put on GitHub. ",
        "The characters are not in it: use Save the table, under Play.",
      ),
      button("Save the zip", saveZip),
    ),
    Object.keys(game.project.files).length > 0 &&
      card(
        "For another group",
        h("p", {}, "A separate game with these rules, an empty table and links of its own."),
        button("Make a separate game", separate),
      ),
  ];
}

/** @param {string} title @param {import("../dom.js").Child[]} content */
const card = (title, ...content) => h("section.card", {}, h("h2", {}, title), content);

/** @param {State} state @param {import("../types.js").Game} game */
function linkView(state, game) {
  const { link, table } = state.openGame;
  const about = [game.project, state.place, table.seating, link.view];
  const revise = (/** @type {Partial<typeof link>} */ changes) => {
    Object.assign(link, changes);
    state.redraw();
  };
  if (about.some((one, at) => one !== link.about[at])) {
    Object.assign(link, { about, text: "", isCopied: false });
    linkTo(state.library.identityOf(game), game, table.seating, { ...state.place, view: link.view }).then(
      (text) => about === link.about && revise({ text }),
    );
  }
  const { text } = link;
  if (text === null) return h("p", {}, "This game is too large for a link. Give it as a file.");
  const copy = () => {
    /** @type {HTMLInputElement} */ (document.getElementById("link")).select();
    // Where the page may not copy, it stays selected.
    navigator.clipboard?.writeText(text).then(
      () => revise({ isCopied: true }),
      () => {},
    );
  };
  return [
    h(
      "p",
      {},
      "It holds the rules, and Play’s form as you left it, with the characters that it names. ",
      "Nothing is uploaded, so later changes need a new link. Players who open that keep their characters and rolls.",
    ),
    h(
      "div.fields",
      {},
      labelled(
        "opens",
        "Opens at",
        select({ id: "opens" }, link.view, [["", VIEWS]], (view) => revise({ view })),
      ),
      labelled("link", "Link", h("input", { id: "link", readonly: true, value: text })),
    ),
    state.openGame.rulebook.isBroken &&
      h("p.problem", {}, "The rules have a mistake, so nobody can play from this link."),
    text.length > LONG_LINK &&
      h("p.note", {}, `It has ${text.length.toLocaleString("en")} characters, and some chat apps cut it short.`),
    h(
      "div.row",
      {},
      button("Copy the link", copy, { disabled: !text }),
      h("span.about", { role: "status" }, link.isCopied && "Copied."),
    ),
  ];
}
