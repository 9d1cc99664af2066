// Starts the page, and draws it again whenever anything changes.
import { placeIn, placeInQuery } from "./address.js";
import { State } from "./state.js";
import { patch } from "./dom.js";
import { openLink } from "./link.js";
import { ignoreSecondPresses } from "./presses.js";
import { Roller } from "./rolling.js";
import { shell } from "./views/shell.js";

/** @param {import("./types.js").Host} host */
export function start(host) {
  let isDue = false;
  const state = new State(host, () => {
    if (!isDue) queueMicrotask(draw);
    isDue = true;
  });
  const roller = new Roller(state);

  function draw() {
    isDue = false;
    state.sync();
    roller.sync();
    const focused = document.activeElement;
    patch(document.body, shell(state, roller));
    // Otherwise the keyboard would start again from the top of the page.
    if (!focused?.isConnected && document.activeElement === document.body) {
      document.querySelector("main")?.focus({ preventScroll: true });
    }
    document.title = [state.rules?.title, "Rulewright"].filter(Boolean).join(" · ");
  }

  ignoreSecondPresses();
  addEventListener("popstate", () => readAddress(state));
  // Sites on one host share what the browser keeps, but a players' file may be moved.
  if (host.project)
    state.library.give(
      host.project,
      host.kind === "site" ? new URL(".", location.href).pathname : `file:${host.project.name}`,
    );
  if (host.follow) followTheDisk(state, host.follow);
  else readAddress(state);
}

/** @param {State} state @param {NonNullable<import("./types.js").Host["follow"]>} follow */
function followTheDisk(state, follow) {
  let home = "";
  follow(
    (project) => {
      const isFirst = !home;
      // It is still the same game while its main file is away.
      state.library.give(project, (home ||= `serve:${project.main}`));
      if (isFirst) readAddress(state);
      state.redraw();
    },
    (outage) => {
      if (outage !== state.outage) state.redraw();
      state.outage = outage;
    },
  );
}

/** @param {State} state */
async function readAddress(state) {
  const address = location.hash.slice(1);
  const isLink = state.host.kind === "site" && new URLSearchParams(address).has("link");
  state.arrive(isLink ? await linkedPlace(state, address) : placeAt(state, address));
  state.amend({});
}

/** @param {State} state @param {string} address */
async function linkedPlace(state, address) {
  try {
    return await openLink(state, address);
  } catch (error) {
    state.notify(/** @type {Error} */ (error).message);
    return placeIn("view=games");
  }
}

/** With no address, it is where one left off. @param {State} state @param {string} address */
function placeAt(state, address) {
  const { host, library, store } = state;
  if (address) return host.kind === "site" ? placeIn(address) : { ...placeIn(address), game: "" };
  if (host.kind === "serve" && location.search) return placeInQuery(location.search);
  const last = store.read("last") ?? "";
  return state.lastPlaceIn(!library.given && library.find(last) ? last : "");
}
