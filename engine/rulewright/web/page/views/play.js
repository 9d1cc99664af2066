// Play: the form, the log, and who is at the table.
import { button, h, instead, prose } from "../dom.js";
import { SEATED } from "../table.js";
import { cardsView } from "./cards.js";
import { checkbox, focusOn, heightAs } from "./controls.js";
import { nextDie } from "./die.js";
import { formView } from "./form.js";
import { consequences, latestView, logView } from "./log.js";
import { errorNote } from "./errors.js";
import { underWayView } from "./question.js";

/** @typedef {import("../state.js").State} State */
/** @typedef {import("../rolling.js").Roller} Roller */

const measureDock = heightAs("--dock");
/** How far down the page was when the roll under way began. @type {number | null} */
let startedAt = null;

/** On a phone, a question or a story takes one down to the log; the result comes in the bar. @param {Roller} roller */
function comeBackAfter({ underWay }) {
  const top = startedAt;
  startedAt = underWay ? (top ?? scrollY) : null;
  if (!underWay && top !== null && matchMedia("(max-width: 47.99rem)").matches)
    requestAnimationFrame(() => scrollTo(0, top));
}

/** @param {State} state @param {Roller} roller */
export function playView(state, roller) {
  const onsubmit = instead(() => (roller.underWay?.next_question ? focusOn("question") : roller.roll()));
  const error = roller.error?.problems.length ? errorNote(roller.error) : null;
  const underWay = underWayView(state, roller);
  comeBackAfter(roller);
  return [
    h(
      "form.panel",
      { id: "roll-form", tabindex: "-1", onsubmit, novalidate: true, "aria-label": "The roll" },
      formView(state, false),
      dock(state, roller),
    ),
    cardsView(state, roller),
    logView(state, (underWay || error) && [underWay, error]),
  ];
}

/** It names who rolls, where that could be someone else at the table. @param {State} state */
function rollAs({ actor, rules, openGame }) {
  const { characters } = openGame.table.seating;
  const seated = characters.find(({ id }) => SEATED + id === actor);
  const name = seated?.name ?? rules?.characters.find((entry) => entry.name === actor)?.title;
  return name && characters.some((one) => one !== seated) ? `Roll as ${name}` : "Roll";
}

/** It stays in sight, and on a phone it also holds the latest result. @param {State} state @param {Roller} roller */
function dock(state, roller) {
  const { underWay, error } = roller;
  const isAsking = Boolean(underWay?.next_question);
  const { openGame } = state;
  const { log } = openGame.table;
  const [newest] = log;
  const latest = !underWay && newest?.id !== openGame.putAway && newest;
  const toTheLog = () => {
    openGame.putAway = newest.id;
    state.redraw();
    focusOn("log");
  };
  const isBlocked = !state.openGame.rulebook.inForce;
  const message = isBlocked
    ? "Mend the rules to roll."
    : error && !isAsking && (error.message || error.problems[0].message);
  if (!underWay && document.activeElement?.closest("#die, .under-way, .cancel")) focusOn("roll");
  return h(
    "div.dock",
    { ref: measureDock },
    h(
      "div.latest",
      { role: "status", class: message && "is-error" },
      message ? h("p.problem", {}, prose(message)) : latest && latestView(latest),
    ),
    latest && !message && h("div.narrow-only.after", {}, consequences(state, latest, log, "bar")),
    underWay?.next_die && nextDie(roller, underWay, underWay.next_die),
    h(
      "div.row",
      {},
      h(
        "button.primary",
        { id: "roll", disabled: isBlocked, class: isAsking && "waiting", "data-once": true },
        isAsking ? "To the question" : underWay ? "Enter" : rollAs(state),
      ),
      (roller.lastStep === "die" || (roller.lastStep && !isAsking)) &&
        button(underWay ? "Take back" : "Take back the last die", () => roller.takeBack(), {
          key: "back",
          "aria-label": `Take back the last ${roller.lastStep}`,
          "data-once": true,
        }),
      underWay
        ? button("Cancel", () => roller.reset(roller.usesRealDice), { key: "cancel", class: "cancel" })
        : checkbox("real-dice", "Real dice", roller.usesRealDice, (isOn) => roller.reset(isOn)),
      newest && !underWay && button("Log", toTheLog, { class: "quiet narrow-only" }),
    ),
  );
}
