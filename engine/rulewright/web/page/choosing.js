// What goes along, and what stays behind, when another action or another actor is chosen.
import { NOBODY } from "./desk.js";
import { SEATED } from "./table.js";
import { isAmong, only } from "./texts.js";

/** @typedef {import("./desk.js").Desk} Desk */

// Typing into a list goes through several choices, and Back should not stop at each.
const MILLISECONDS_OF_ONE_CHOICE = 1000;

/** @param {Desk} desk */
const actionAt = ({ place, rules }) => place.action || (rules?.actions[0]?.name ?? "");

/** @param {Desk} desk @param {string} action */
const makesACharacter = ({ rules }, action) => isAmong(rules?.making ?? [], action);

/** @param {Desk} desk @param {string} action @param {string} name */
const isOwnInput = ({ rules }, action, name) =>
  Boolean(rules && Object.hasOwn(rules.own, action) && isAmong(rules.own[action], name));

/** Top-level inputs go along, and an action's own stay with it. @param {Desk} desk @param {string} action */
export function chooseAction(desk, action) {
  const { rules, place, sitting } = desk;
  const topLevel = [...(rules?.scores ?? []), ...(rules?.shared ?? [])];
  const goesAlong = (/** @type {string} */ name) => isAmong(topLevel, name) && !isOwnInput(desk, actionAt(desk), name);
  sitting.typed.set(
    actionAt(desk),
    only(place.inputs, (name) => !goesAlong(name)),
  );
  const carried = only(place.inputs, (name) => goesAlong(name) && !isOwnInput(desk, action, name));

  const actor = place.me && place.me !== NOBODY ? place.me : sitting.nextActor || place.me;
  // Such an action would replace the scores of whoever acted last.
  const isMaking = makesACharacter(desk, action);
  sitting.nextActor = isMaking ? actor : "";
  sitting.putAway = sitting.table.log[0]?.id ?? "";

  const inputs = { ...carried, ...sitting.typed.get(action) };
  const changes = { action, me: isMaking ? NOBODY : actor, inputs, vary: [], show: "" };
  if (Date.now() - sitting.lastChosen < MILLISECONDS_OF_ONE_CHOICE) desk.amend(changes);
  else desk.go(changes);
  sitting.lastChosen = Date.now();
}

/** What was typed for the last one to act is not this one's. @param {Desk} desk @param {string} me */
export function chooseActor(desk, me) {
  const isAScore = (/** @type {string} */ name) =>
    isAmong(desk.rules?.scores ?? [], name) && !isOwnInput(desk, actionAt(desk), name);
  desk.amend({ me, inputs: only(desk.place.inputs, (name) => !isAScore(name)) });
}

/** Has a newcomer act, unless someone does already. @param {Desk} desk @param {string} id */
export function proposeActor(desk, id) {
  if (makesACharacter(desk, actionAt(desk))) desk.sitting.nextActor ||= SEATED + id;
  else if (!desk.actor) chooseActor(desk, SEATED + id);
}
