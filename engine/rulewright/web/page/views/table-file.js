// Saving and opening the whole table, and when that is needed.
import { button, h } from "../dom.js";
import { upload } from "../files.js";
import { openTableHere, saveTable } from "../table-file.js";

/** @param {import("../state.js").State} state */
export function tableFileView(state) {
  const { seating, log } = state.openGame.table;
  const isPlayed = seating.characters.length + Object.keys(seating.scene).length + log.length > 0;
  const open = async () => {
    const [chosen] = await upload();
    if (chosen) openTableHere(state, chosen);
  };
  return h(
    "div",
    { key: "table-file" },
    state.host.kind === "file" &&
      h(
        "p.about",
        {},
        isPlayed
          ? "Save the table before you move this file or get a new one: some browsers start afresh then."
          : "Played before, in another file? Save the table there, and open it here.",
      ),
    h(
      "div.row",
      {},
      isPlayed && button("Save the table", () => saveTable(state), { key: "save", class: "quiet" }),
      button("Open a table…", open, { key: "open", class: "quiet" }),
    ),
  );
}
