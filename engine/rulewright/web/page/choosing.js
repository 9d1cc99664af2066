// What goes along, and what stays behind, when another action or another actor is chosen.
import { NO_AIM } from "./address.js";
import { NOBODY } from "./state.js";
import { SEATED } from "./table.js";
import { isAmong, only, textFor, withText } from "./texts.js";

/** @typedef {import("./state.js").State} State */

// Typing into a list goes through several choices, and Back should not stop at each.
const MILLISECONDS_OF_ONE_CHOICE = 1000;

/** @param {State} state */
const actionAt = ({ place, rules }) => place.action || (rules?.actions[0]?.name ?? "");

/** @param {State} state @param {string} action */
const makesACharacter = ({ rules }, action) => isAmong(rules?.making ?? [], action);

/** @param {State} state @param {string} action @param {string} name */
const isOwnInput = ({ rules }, action, name) =>
  Boolean(rules && Object.hasOwn(rules.own, action) && isAmong(rules.own[action], name));

/** A group is picked once, for every action that has one of its name. @param {State} state @param {string} action */
function groupsFor(state, action) {
  const { rules, place, openGame } = state;
  const { table } = openGame;
  const groupsOf = (/** @type {string} */ name) =>
    rules && Object.hasOwn(rules.groups, name) ? rules.groups[name] : [];
  const before = table.seating.groups ?? {};
  const picked = only(place.inputs, (name) => isAmong(groupsOf(actionAt(state)), name));
  const groups = Object.entries(picked).reduce((all, [name, text]) => withText(all, name, text), before);
  if (JSON.stringify(groups) !== JSON.stringify(before)) table.seating = { ...table.seating, groups };
  const isThere = (/** @type {string} */ member) => !member.startsWith(SEATED) || table.find(member.slice(1));
  const members = (/** @type {string} */ name) => textFor(groups, name).split(",").filter(isThere).join(",");
  return Object.fromEntries(
    groupsOf(action)
      .filter(members)
      .map((name) => [name, members(name)]),
  );
}

/** Top-level inputs go along, and an action's own stay with it. @param {State} state @param {string} action */
export function chooseAction(state, action) {
  const { rules, place, openGame } = state;
  const topLevel = [...(rules?.scores ?? []), ...(rules?.shared ?? [])];
  const goesAlong = (/** @type {string} */ name) =>
    isAmong(topLevel, name) && !isOwnInput(state, actionAt(state), name);
  openGame.typed.set(
    actionAt(state),
    only(place.inputs, (name) => !goesAlong(name)),
  );
  const carried = only(place.inputs, (name) => goesAlong(name) && !isOwnInput(state, action, name));

  const actor = place.me && place.me !== NOBODY ? place.me : openGame.nextActor || place.me;
  // Such an action would replace the scores of whoever acted last.
  const isMaking = makesACharacter(state, action);
  openGame.nextActor = isMaking ? actor : "";
  openGame.putAway = openGame.table.log[0]?.id ?? "";

  const inputs = { ...carried, ...openGame.typed.get(action), ...groupsFor(state, action) };
  const changes = { action, me: isMaking ? NOBODY : actor, inputs, vary: [], aim: NO_AIM, show: "" };
  if (Date.now() - openGame.lastChosen < MILLISECONDS_OF_ONE_CHOICE) state.amend(changes);
  else state.go(changes);
  openGame.lastChosen = Date.now();
}

/** What was typed for the last one to act is not this one's. @param {State} state @param {string} me */
export function chooseActor(state, me) {
  const isAScore = (/** @type {string} */ name) =>
    isAmong(state.rules?.scores ?? [], name) && !isOwnInput(state, actionAt(state), name);
  state.amend({ me, inputs: only(state.place.inputs, (name) => !isAScore(name)) });
}

/** Has one who was just seated act, unless someone does already. @param {State} state @param {string} id */
export function proposeActor(state, id) {
  if (makesACharacter(state, actionAt(state))) state.openGame.nextActor ||= SEATED + id;
  else if (!state.actor) chooseActor(state, SEATED + id);
}

/** For a button on a character's sheet. @param {State} state @param {string} id @param {string} action */
export function chooseFromSheet(state, id, action) {
  if (action !== actionAt(state)) chooseAction(state, action);
  if (state.actor !== SEATED + id) chooseActor(state, SEATED + id);
}
