// Share: the game as a link, as one file for players, and as a zip.
import { button, h } from "../dom.js";
import { download, fromBase64 } from "../files.js";
import { linkTo } from "../link.js";
import { labelled, select } from "./controls.js";
import { tickedIn } from "./form.js";

/** @typedef {import("../desk.js").Desk} Desk */

const VIEWS = ["Play", "Odds", "Rules", "Edit"].map((label) => ({ value: label.toLowerCase(), label }));
// Discord, for one, takes no longer message.
const LONG_LINK = 2000;
const link = { view: "play", about: /** @type {unknown[]} */ ([]), text: "", isCopied: false };

/** @param {Desk} desk */
export function shareView(desk) {
  const { game, host } = desk;
  const { rulebook } = desk.sitting;
  if (!game) return null;
  const title = desk.rules?.title ?? game.title;
  const about = [game.project, desk.place, desk.sitting.table.seating, link.view];
  const revise = (/** @type {Partial<typeof link>} */ changes) => {
    Object.assign(link, changes);
    desk.redraw();
  };
  if (about.some((one, at) => one !== link.about[at])) {
    Object.assign(link, { about, text: "", isCopied: false });
    linkTo(desk, { ...desk.place, view: link.view }, game.project).then(
      (text) => about === link.about && revise({ text }),
    );
  }
  const copy = async () => {
    /** @type {HTMLInputElement} */ (document.getElementById("link")).select();
    link.isCopied = await navigator.clipboard?.writeText(link.text).then(
      () => true,
      () => false,
    );
    desk.redraw();
  };
  const saveForPlayers = async () => {
    const baked = await desk.ask({ ask: "bake", project: game.project, with: tickedIn(desk) });
    if (baked)
      await host.playersFile?.(baked.project, title).then(
        (file) => download(file, title, "html"),
        (error) => desk.notify(error.message),
      );
  };
  const saveZip = async () => {
    const zip = await desk.ask({ ask: "pack", project: game.project });
    if (zip) download(fromBase64(zip.data), title, "zip");
  };
  return [
    h(
      "section.card",
      {},
      h("h2", {}, "A link"),
      h(
        "p",
        {},
        "It holds the rules, what you have filled in, and the characters that you chose there. ",
        "Nothing is uploaded, so later changes need a new link.",
      ),
      h(
        "div.fields",
        {},
        labelled(
          "opens",
          "Opens at",
          select({ id: "opens" }, link.view, [["", VIEWS]], (view) => revise({ view })),
        ),
        labelled("link", "Link", h("input", { id: "link", readonly: true, value: link.text })),
      ),
      link.text.length > LONG_LINK &&
        h("p.note", {}, `It has ${link.text.length.toLocaleString("en")} characters, and some chat apps cut it short.`),
      h(
        "div.row",
        {},
        button("Copy the link", copy, { disabled: !link.text }),
        h("span.about", { role: "status" }, link.isCopied && "Copied."),
      ),
    ),
    h(
      "section.card",
      {},
      h("h2", {}, "One file for players"),
      h("p", {}, "Play, Odds and Rules in a page that needs no network, with the house rules that are now on."),
      rulebook.isBroken && h("p.problem", {}, "Mend the rules first."),
      button("Save the players’ file", saveForPlayers, { disabled: rulebook.isBroken }),
    ),
    h(
      "section.card",
      {},
      h("h2", {}, "The rule files"),
      h(
        "p",
        {},
        "A zip to keep, to open here again, or to put on GitHub, where its workflow checks the rules at every change.",
      ),
      button("Save the zip", saveZip),
    ),
  ];
}
