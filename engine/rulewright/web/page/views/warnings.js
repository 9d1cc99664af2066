// Warnings that stay in sight.
import { button, h, prose } from "../dom.js";
import { changeByLink } from "../link.js";
import { counted } from "../texts.js";
import { stepTo } from "./controls.js";
import { problemList, errorNote } from "./errors.js";

/** @typedef {import("../state.js").State} State */

/** @param {State} state @param {string} view */
export function warnings(state, view) {
  const { notice, outage, store } = state;
  const { rulebook } = state.openGame;
  const isInPlay = ["play", "odds", "rules"].includes(view);
  const filed = rulebook.shown?.filed?.error;
  const gone = (!rulebook.isBroken && rulebook.latest.answer?.gone) || [];
  const whereToLook = state.host.kind === "serve" ? " If its file is there, its `extends` must name this game." : "";
  return h(
    "div.warnings",
    { role: "alert" },
    outage && h("p.bad", {}, prose(outage)),
    store.error &&
      h(
        "p.bad",
        {},
        `${store.error}, so your changes will be lost when this tab closes. Save them as files, as with Save the table under Play.`,
      ),
    notice &&
      h(
        "div.bad.dismissable",
        {},
        errorNote(notice),
        button("Dismiss", () => state.notify(null)),
      ),
    view !== "games" && changedRules(state),
    isInPlay && !outage && problemsInRules(state),
    isInPlay &&
      filed &&
      h(
        "details.bad",
        {},
        h("summary", {}, "The sheet has a mistake, so its changes are not taken over."),
        errorNote(filed),
      ),
    isInPlay &&
      gone.length > 0 &&
      h(
        "div.wary.dismissable",
        {},
        h("p", {}, prose(`There is no house rule called \`${gone[0]}\`, so it is not in force.${whereToLook}`)),
        button("Dismiss", () => state.amend({ ticked: state.place.ticked?.filter((key) => key !== gone[0]) })),
      ),
  );
}

/** @param {State} state */
function changedRules(state) {
  const change = changeByLink(state);
  const dismiss = () => {
    state.linked = null;
    state.redraw();
  };
  return (
    change &&
    h(
      "div.wary.dismissable",
      { key: "link" },
      h("p", {}, `${change.words} `, button("Keep the rules as they were", change.undo, { class: "quiet" })),
      button("Dismiss", dismiss),
    )
  );
}

/** @param {State} state */
function problemsInRules(state) {
  const { latest, isBroken, inForce, shown } = state.openGame.rulebook;
  const problems = latest.answer?.problems ?? [];
  if (latest.error?.isOutage)
    return h(
      "div.bad.dismissable",
      {},
      errorNote(latest.error),
      button("Try again", () => latest.restart()),
    );
  if (!isBroken) {
    const isForAnAuthor = state.host.kind === "serve" && problems.length > 0;
    return (
      isForAnAuthor &&
      h(
        "details.wary",
        {},
        h("summary", {}, `The rules have ${counted(problems.length, "warning")}.`),
        problemList(problems),
      )
    );
  }
  return h(
    "details.bad",
    { key: "rules", open: !shown },
    h("summary", {}, `The rules have a mistake${inForce ? ", so you are using the last ones that had none" : ""}.`),
    latest.error ? errorNote(latest.error) : problemList(problems),
    state.host.editView && h("p", {}, h("a", stepTo(state, { view: "edit" }), "Mend it in Edit")),
    !shown && state.place.ticked?.[0] && button("Switch off the house rules", () => state.amend({ ticked: [] })),
  );
}
