// What is around every view: the title and the tabs.
import { h, instead } from "../dom.js";
import { heightAs, stepTo } from "./controls.js";
import { gamesView } from "./games.js";
import { oddsView } from "./odds.js";
import { playView } from "./play.js";
import { rulesView } from "./rules.js";
import { shareView } from "./share.js";
import { warnings } from "./warnings.js";

/** @typedef {import("../state.js").State} State */

const measureTop = heightAs("--top");

/** @param {State} state @param {import("../rolling.js").Roller} roller */
export function shell(state, roller) {
  const { host, game, rules } = state;
  const isSite = host.kind === "site";
  /** @type {Record<string, (state: State) => import("../dom.js").Child>} */
  const views = { play: () => playView(state, roller), odds: oddsView, rules: rulesView };
  if (host.editView) Object.assign(views, { edit: host.editView, share: shareView });
  const manual = state.place.view === "manual" && host.manualView;
  const isChoosing = isSite && !manual && (!game || state.place.view === "games");
  const isKnown = manual || Object.hasOwn(views, state.place.view);
  const view = isChoosing ? "games" : isKnown ? state.place.view : "play";
  const canShow = rules || view === "edit" || view === "share";
  return [
    h(
      "header.top",
      { ref: measureTop },
      h("a.skip", { href: "#content", onclick: instead(skipToContent) }, "Skip to the content"),
      h(
        "div.bar",
        {},
        h("h1", {}, (!isChoosing && (rules?.title ?? (isSite && game?.title))) || "Rulewright"),
        game &&
          h(
            "nav.tabs",
            { "aria-label": "Views" },
            Object.keys(views).map((one) => tab(state, one, view)),
          ),
        host.manualView && h("div.away", {}, tab(state, "manual", view), isSite && tab(state, "games", view)),
      ),
      warnings(state, view),
      state.isBusy && h("progress.busy", { "aria-label": "Working" }),
    ),
    h(
      "main",
      { key: view, id: "content", class: view, tabindex: "-1", ref: keepClearOfTheBars },
      guarded(() =>
        manual ? manual(state) : isChoosing ? gamesView(state) : canShow ? views[view](state) : waiting(state),
      ),
    ),
  ];
}

/** The browser would put its anchor in place of the address. */
const skipToContent = () => document.querySelector("main")?.focus({ preventScroll: true });

/** For a box of text, the browser scrolls only as far as the caret, which may leave it under a bar. @param {FocusEvent} event */
function showTheWholeBox({ target }) {
  if (target instanceof HTMLTextAreaElement) target.scrollIntoView({ block: "nearest" });
}

/** @param {HTMLElement} main */
const keepClearOfTheBars = (main) => main.addEventListener("focusin", showTheWholeBox);

/** @param {State} state @param {string} view @param {string} current */
function tab(state, view, current) {
  const props = { ...stepTo(state, { view }), key: view, "aria-current": view === current && "page" };
  return h("a", props, view[0].toUpperCase() + view.slice(1));
}

/** @param {State} state */
function waiting({ openGame: { rulebook }, host, outage }) {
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
