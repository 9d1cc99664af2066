// What is around every view: the title, the tabs, and warnings that stay in sight.
import { button, h, prose } from "../dom.js";
import { counted } from "../texts.js";
import { stepTo } from "./controls.js";
import { gamesView } from "./games.js";
import { oddsView } from "./odds.js";
import { playView } from "./play.js";
import { rulesView } from "./rules.js";
import { shareView } from "./share.js";
import { problemList, troubleNote } from "./troubles.js";

/** @typedef {import("../desk.js").Desk} Desk */

/** @param {Desk} desk @param {import("../rolling.js").Roller} roller */
export function shell(desk, roller) {
  const { host, game, rules } = desk;
  const isSite = host.kind === "site";
  /** @type {Record<string, (desk: Desk) => import("../dom.js").Child>} */
  const views = { play: () => playView(desk, roller), odds: oddsView, rules: rulesView };
  if (host.editView) Object.assign(views, { edit: host.editView, share: shareView });
  const isChoosing = isSite && (!game || desk.place.view === "games");
  const view = isChoosing ? "games" : Object.hasOwn(views, desk.place.view) ? desk.place.view : "play";
  const canShow = rules || view === "edit" || view === "share";
  return [
    h(
      "header.top",
      { ref: (/** @type {HTMLElement} */ top) => document.body.style.setProperty("--top", `${top.offsetHeight}px`) },
      h(
        "div.bar",
        {},
        h("h1", {}, (!isChoosing && (rules?.title ?? (isSite && game?.title))) || "Rulewright"),
        game &&
          h(
            "nav.tabs",
            { "aria-label": "Views" },
            Object.keys(views).map((one) => tab(desk, one, view)),
          ),
        isSite && h("div.away", {}, tab(desk, "games", view)),
      ),
      warnings(desk, view),
    ),
    h("main", { key: view, class: view }, isChoosing ? gamesView(desk) : canShow ? views[view](desk) : waiting(desk)),
  ];
}

/** @param {Desk} desk @param {string} view @param {string} current */
function tab(desk, view, current) {
  const props = { ...stepTo(desk, { view }), key: view, "aria-current": view === current && "page" };
  return h("a", props, view[0].toUpperCase() + view.slice(1));
}

/** @param {Desk} desk */
function waiting({ sitting: { rulebook }, host, outage }) {
  const start = host.kind === "serve" ? "Reading the rules…" : "Starting. This takes a few seconds…";
  return h(
    "p.empty",
    { role: "status" },
    rulebook.isBroken || outage ? "There is nothing to play until that is mended." : start,
  );
}

/** @param {Desk} desk @param {string} view */
function warnings(desk, view) {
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
