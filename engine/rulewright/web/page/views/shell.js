// What is around every view: the title and the tabs.
import { h } from "../dom.js";
import { stepTo } from "./controls.js";
import { gamesView } from "./games.js";
import { oddsView } from "./odds.js";
import { playView } from "./play.js";
import { rulesView } from "./rules.js";
import { shareView } from "./share.js";
import { warnings } from "./warnings.js";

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
      desk.isBusy && h("progress.busy", { "aria-label": "Working" }),
    ),
    h(
      "main",
      { key: view, class: view, tabindex: "-1" },
      guarded(() => (isChoosing ? gamesView(desk) : canShow ? views[view](desk) : waiting(desk))),
    ),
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

/** A view that fails must not take the tabs with it. @param {() => import("../dom.js").Child} view */
function guarded(view) {
  try {
    return view();
  } catch (error) {
    reportError(error);
    return h("p.empty", { role: "alert" }, `This view cannot be shown, but your files are unharmed. (${error})`);
  }
}
