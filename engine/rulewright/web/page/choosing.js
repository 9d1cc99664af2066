// What goes along, and what stays behind, when another action or another actor is chosen.
import { NO_AIM } from "./address.js";
import { NOBODY } from "./state.js";
import { SEATED } from "./table.js";
import { isAmong, isSame, only, textFor, withText } from "./texts.js";

/** @typedef {import("./state.js").State} State */

// Typing into a list goes through several choices, and Back should not stop at each.
const MILLISECONDS_OF_ONE_CHOICE = 1000;

/** @param {State} state @param {string} action */
const makesACharacter = ({ rules }, action) => isAmong(rules?.making ?? [], action);

/** @param {State} state @param {string} action @param {string} name */
const isOwnInput = ({ rules }, action, name) =>
  Boolean(rules && Object.hasOwn(rules.own, action) && isAmong(rules.own[action], name));

/** @param {State} state @param {string} action */
const groupsOf = ({ rules }, action) => (rules && Object.hasOwn(rules.groups, action) ? rules.groups[action] : []);

/**
 * A group goes onto the table as it is picked, where a link that brings another form finds it.
 * @param {State} state @param {string} name @param {string} text
 */
export function fillIn(state, name, text) {
  const { table } = state.openGame;
  if (isAmong(groupsOf(state, state.action), name))
    table.seating = { ...table.seating, groups: withText(table.seating.groups ?? {}, name, text) };
  state.type(name, text);
}

/** A group is picked once, for every action that has one of its name. @param {State} state @param {string} action */
function groupsFor(state, action) {
  const { place, openGame } = state;
  const { table } = openGame;
  const before = table.seating.groups ?? {};
  const picked = only(place.inputs, (name) => isAmong(groupsOf(state, state.action), name));
  const groups = Object.entries(picked).reduce((all, [name, text]) => withText(all, name, text), before);
  if (JSON.stringify(groups) !== JSON.stringify(before)) table.seating = { ...table.seating, groups };
  const isThere = (/** @type {string} */ member) => !member.startsWith(SEATED) || table.find(member.slice(1));
  const members = (/** @type {string} */ name) => textFor(groups, name).split(",").filter(isThere).join(",");
  return Object.fromEntries(
    groupsOf(state, action)
      .filter(members)
      .map((name) => [name, members(name)]),
  );
}

/** Top-level inputs go along, and an action's own stay with it. @param {State} state @param {string} action */
export function chooseAction(state, action) {
  const { rules, place, openGame } = state;
  const topLevel = [...(rules?.scores ?? []), ...(rules?.shared ?? [])];
  const goesAlong = (/** @type {string} */ name) => isAmong(topLevel, name) && !isOwnInput(state, state.action, name);
  openGame.typed.set(
    state.action,
    only(place.inputs, (name) => !goesAlong(name)),
  );

  // Such an action would replace the scores of whoever acted last, who is back for the next.
  const isMaking = makesACharacter(state, action);
  const wasMaking = makesACharacter(state, state.action);
  if (isMaking && state.actor) openGame.table.actor = state.actor;
  const me = isMaking ? NOBODY : wasMaking && !state.actor ? openGame.table.actor : place.me;
  const actor = state.actorFor(me, action);
  const isTheirs = (/** @type {string} */ name) => actor === state.actor || !isAmong(rules?.scores ?? [], name);
  const carried = only(place.inputs, (name) => goesAlong(name) && isTheirs(name) && !isOwnInput(state, action, name));
  openGame.putAway = openGame.table.log[0]?.id ?? "";

  const inputs = { ...carried, ...openGame.typed.get(action), ...groupsFor(state, action) };
  const changes = { action, me, inputs, vary: [], aim: NO_AIM, show: "" };
  if (Date.now() - openGame.lastChosen < MILLISECONDS_OF_ONE_CHOICE) state.amend(changes);
  else state.go(changes);
  openGame.lastChosen = Date.now();
}

/** What was typed for the last one to act is not this one's. @param {State} state @param {string} me */
export function chooseActor(state, me) {
  const isAScore = (/** @type {string} */ name) =>
    isAmong(state.rules?.scores ?? [], name) && !isOwnInput(state, state.action, name);
  state.openGame.table.actor = me === NOBODY ? "" : me;
  state.amend({ me, inputs: only(state.place.inputs, (name) => !isAScore(name)) });
}

/** Whether all the others came with a link. @param {State} state @param {string} id */
export const isFirstOfOnesOwn = ({ openGame: { table } }, id) =>
  table.seating.characters.every((one) => one.id === id || one.sent);

/**
 * Has one who was just seated act, unless someone does already. One whom only a link chose gives way to the first of
 * one's own.
 * @param {State} state @param {string} id
 */
export function proposeActor(state, id) {
  const { table } = state.openGame;
  const isFirst = isFirstOfOnesOwn(state, id);
  if (!makesACharacter(state, state.action)) {
    if (!state.actor || (isFirst && table.seating.sent && state.actor !== table.actor)) chooseActor(state, SEATED + id);
  } else if (!table.actor || (isFirst && table.find(table.actor.slice(SEATED.length)))) table.actor = SEATED + id;
}

/** For a button on a character's sheet. @param {State} state @param {string} id @param {string} action */
export function chooseFromSheet(state, id, action) {
  if (action !== state.action) chooseAction(state, action);
  if (state.actor !== SEATED + id) chooseActor(state, SEATED + id);
}

/**
 * Puts one who was just seated where the form named the rules' entry, which would be fresh in the next roll.
 * @param {State} state
 * @param {string} id
 * @param {NonNullable<import("./types.js").PasserBy["role"]>} role
 */
export function takeTheRole(state, id, { input, at, entry }) {
  if (input === null) {
    if (entry && isSame(state.actor, entry)) chooseActor(state, SEATED + id);
    return;
  }
  const members = textFor(state.place.inputs, input)
    .split(",")
    .flatMap((member) => {
      const [name, times = "1"] = member.split("*");
      return Array.from({ length: Number(times) }, () => name.trim());
    });
  const position = isSame(members[at] ?? "", entry) ? at : members.findIndex((name) => isSame(name, entry));
  if (position >= 0)
    fillIn(state, input, members.map((name, other) => (other === position ? SEATED + id : name)).join(","));
}
