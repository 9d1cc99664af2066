// Warnings that stay in sight.
import { button, h, prose } from "../dom.js";
import { counted } from "../texts.js";
import { stepTo } from "./controls.js";
import { problemList, troubleNote } from "./troubles.js";

/** @typedef {import("../desk.js").Desk} Desk */

/** @param {Desk} desk @param {string} view */
export function warnings(desk, view) {
  const { notice, outage, store } = desk;
  const { rulebook } = desk.sitting;
  const isInPlay = ["play", "odds", "rules"].includes(view);
  const filed = rulebook.shown?.filed?.trouble;
  const gone = (!rulebook.isBroken && rulebook.latest.answer?.gone) || [];
  return h(
    "div.warnings",
    { role: "alert" },
    outage && h("p.bad", {}, prose(outage)),
    store.trouble &&
      h("p.bad", {}, `${store.trouble}, so your changes will be lost when this tab closes. Save them as files.`),
    notice &&
      h(
        "div.bad.dismissable",
        {},
        troubleNote(notice),
        button("Dismiss", () => desk.notify(null)),
      ),
    isInPlay && !outage && problemsInRules(desk),
    isInPlay &&
      filed &&
      h(
        "details.bad",
        {},
        h("summary", {}, "The sheet has a mistake, so its changes are not taken over."),
        troubleNote(filed),
      ),
    isInPlay &&
      gone.length > 0 &&
      h(
        "div.wary.dismissable",
        {},
        h("p", {}, prose(`There is no house rule called \`${gone[0]}\`, so it is not in force.`)),
        button("Dismiss", () => desk.amend({ ticked: desk.place.ticked?.filter((key) => key !== gone[0]) })),
      ),
  );
}

/** @param {Desk} desk */
function problemsInRules(desk) {
  const { latest, isBroken, inForce, shown } = desk.sitting.rulebook;
  const problems = latest.answer?.problems ?? [];
  if (latest.trouble?.isOutage)
    return h(
      "div.bad.dismissable",
      {},
      troubleNote(latest.trouble),
      button("Try again", () => latest.restart()),
    );
  if (!isBroken) {
    const isForAnAuthor = desk.host.kind === "serve" && problems.length > 0;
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
    latest.trouble ? troubleNote(latest.trouble) : problemList(problems),
    desk.host.editView && h("p", {}, h("a", stepTo(desk, { view: "edit" }), "Mend it in Edit")),
    !shown && desk.place.ticked?.[0] && button("Switch off the house rules", () => desk.amend({ ticked: [] })),
  );
}
