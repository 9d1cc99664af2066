// The characters at the table, and the scene, with their scores to edit.
import { chooseActor, isFirstOfOnesOwn, proposeActor } from "../choosing.js";
import { button, h, prose, withValue } from "../dom.js";
import { download, fromBase64, upload } from "../files.js";
import { SEATED } from "../table.js";
import { textFor } from "../texts.js";
import { focusOn, fold, labelled } from "./controls.js";
import { fieldView } from "./fields.js";
import { actionsOn, nameWithLabels, notesOn } from "./sheet.js";
import { tableFileView } from "./table-file.js";

/** @typedef {import("../state.js").State} State */
/** @typedef {import("../types.js").Card} Card */
/** @typedef {import("../types.js").Character} Character */
/** @typedef {import("../rolling.js").Roller} Roller */

/** @param {State} state @param {Roller} roller */
export function cardsView(state, roller) {
  const { rules } = state;
  const { cards, table } = state.openGame;
  const { characters } = table.seating;
  const request = state.aboutTheTable("table");
  if (!rules?.scores.length && !rules?.shared.length && !characters.length) return null;
  if (request)
    cards.want({
      ...request,
      characters: characters.map(({ id, name, scores, source }) => ({ id, name, scores, source })),
    });
  const scene = cards.answer?.scene;
  return h(
    "section.cards",
    { "aria-labelledby": "cards" },
    h("div.heading", {}, h("h2", { id: "cards", tabindex: "-1" }, "At the table")),
    roller.underWay?.so_far && characters.length > 0 && h("p.about", {}, "As they were before this roll."),
    scene &&
      scene.fields.length > 0 &&
      h(
        "div.card",
        { key: "scene", role: "group", "aria-label": "The scene" },
        h("h3", {}, "The scene"),
        scores(state, null, scene.fields),
        faults(state, null, scene),
      ),
    characters.map((one) => cardView(state, roller, one, cards.answer?.characters[one.id])),
    h(
      "div.card.adding",
      {},
      fold(state, "adding", "Add a character", () => adding(state)),
    ),
    tableFileView(state),
  );
}

/** @param {State} state @param {string | null} owner @param {import("../types.js").Field[]} fields */
function scores(state, owner, fields) {
  const { table } = state.openGame;
  return h(
    "div.fields",
    {},
    fields.map((field) =>
      fieldView(
        state,
        { ...field, about: "" },
        {
          id: `score-${owner ?? "scene"}-${field.name}`,
          text: textFor(table.scoresOf(owner) ?? {}, field.name),
          set: (text) => table.setScore(owner, field.name, text),
          isOnASheet: true,
        },
      ),
    ),
  );
}

/** @param {State} state @param {string | null} owner @param {Card} card */
function faults({ openGame: { table } }, owner, card) {
  return [
    card.problem && h("p.problem", {}, prose(card.problem)),
    card.unused.map((name) =>
      h(
        "p.note",
        { key: name },
        prose(`These rules have no \`${name}\`, so ${textFor(table.scoresOf(owner) ?? {}, name)} counts for nothing. `),
        button("Delete it", () => table.setScore(owner, name, null), { class: "quiet" }),
      ),
    ),
  ];
}

/** @param {State} state @param {Roller} roller @param {Character} character @param {Card | undefined} card */
function cardView(state, roller, character, card) {
  const { table, rulebook, unfolded } = state.openGame;
  const { id, name, filed } = character;
  const fields = card?.fields ?? [];
  const isFollowed = rulebook.shown?.filed?.id === id;
  const labels = card?.labels ?? [];
  const title = name || "Someone";
  const isOut = labels.length > 0;
  const brief = fields
    .filter((field) => !isOut || field.changes || field.problem)
    .filter((field) =>
      field.list
        ? field.list.remarks.length > 0
        : field.value || (field.changes && field.otherwise && !["0", "no"].includes(field.otherwise)),
    );
  const summary = [
    nameWithLabels(title, labels),
    state.actor === SEATED + id && h("span.badge", {}, "acts"),
    h(
      "span.brief",
      {},
      brief.map((field) =>
        h(
          "span",
          { class: field.problem && "problem" },
          `${field.title} `,
          h("b", {}, field.list?.brief || field.value || field.otherwise),
          " ",
        ),
      ),
    ),
  ];
  const remove = () => {
    if (!confirm(`Take ${title} from the table? Their scores are not kept.`)) return;
    if (state.actor === SEATED + id) chooseActor(state, "");
    table.revise(id, null);
    focusOn("cards");
  };
  return h(
    "div.card",
    { id: `card-${id}`, tabindex: "-1", role: "group", "aria-label": title, class: isOut && "is-out" },
    fold(state, id, summary, () => [
      actionsOn(state, roller, id),
      labelled(
        `name-${id}`,
        "Name",
        h("input", {
          id: `name-${id}`,
          value: name,
          autocomplete: "off",
          oninput: withValue((text) => table.revise(id, { name: text })),
        }),
      ),
      scores(state, id, fields),
      notesOn(state, character, card),
      h(
        "div.row",
        {},
        button("Save sheet", () => saveSheet(state, character)),
        isFollowed
          ? button("Reset to the file", () => table.revise(id, { scores: filed?.scores }))
          : button("Remove", remove),
      ),
    ]),
    isOut && !isFollowed && !unfolded.has(id) && button("Remove", remove, { class: "quiet leave" }),
    card && faults(state, id, card),
  );
}

/** @param {State} state */
function adding(state) {
  const entries = state.rules?.characters ?? [];
  const addBlank = () => {
    const id = seat(state, { name: "", scores: {} });
    state.unfold(id, true);
    state.unfold("adding", false);
    focusOn(`name-${id}`);
  };
  return [
    h(
      "div.row",
      {},
      button("A blank sheet", addBlank),
      button("Open a sheet…", () => openSheets(state)),
    ),
    entries.length > 0 && [
      h("p.about", {}, "From the rules:"),
      h(
        "div.chips",
        {},
        entries.map(({ title, scores: given, notes }) =>
          button(title, () => seat(state, { name: title, scores: given, notes }, true)),
        ),
      ),
    ],
  ];
}

/**
 * The first that one adds is taken to be one's own, but not one from the rules once play has begun with others.
 * @param {State} state
 * @param {Omit<Character, "id">} character
 */
function seat(state, character, isFromTheRules = false) {
  const { table } = state.openGame;
  const { id } = table.seat(character);
  const mayBeAFoe = isFromTheRules && table.log.length > 0 && table.seating.characters.length > 1;
  if (isFirstOfOnesOwn(state, id) && !mayBeAFoe) proposeActor(state, id);
  return id;
}

/** @param {State} state */
async function openSheets(state) {
  const uploads = await upload();
  if (!uploads.length) return;
  /** @type {{sheets: import("../types.js").Sheet[]} | null} */
  const found = await state.ask({ ...state.aboutTheTable("read_sheets"), uploads });
  for (const { scene, ...character } of found?.sheets ?? []) {
    const { table } = state.openGame;
    const isOnlyTheScene = Object.keys(scene).length && !Object.keys(character.scores).length;
    // The scene is everyone's, so one who joins does not bring their own.
    const isUnused = !table.seating.characters.length && !Object.values(table.seating.scene).some(Boolean);
    const others = Object.keys(scene).filter((name) => scene[name] !== textFor(table.seating.scene, name));
    if (isOnlyTheScene || isUnused) for (const name of others) table.setScore(null, name, scene[name]);
    else if (others.length)
      state.notify(`${character.name}'s sheet has a scene of its own. The scene at this table stays as it is.`);
    if (!isOnlyTheScene) seat(state, character);
  }
}

/** @param {State} state @param {Character} character */
async function saveSheet(state, character) {
  const sheet = await state.ask({ ...state.aboutTheTable("write_sheet"), characters: [character] });
  if (sheet) download(fromBase64(sheet.data), character.name, "yaml");
}
