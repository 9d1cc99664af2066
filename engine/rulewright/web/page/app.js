// Starts the page, and draws it again whenever anything changes.
import { placeIn, placeInQuery } from "./address.js";
import { Desk } from "./desk.js";
import { patch } from "./dom.js";
import { openLink } from "./link.js";
import { Roller } from "./rolling.js";
import { shell } from "./views/shell.js";

/** @param {import("./types.js").Host} host */
export function start(host) {
  let isDue = false;
  const desk = new Desk(host, () => {
    if (!isDue) queueMicrotask(draw);
    isDue = true;
  });
  const roller = new Roller(desk);

  function draw() {
    isDue = false;
    desk.sync();
    roller.sync();
    const focused = document.activeElement;
    patch(document.body, shell(desk, roller));
    // Otherwise the keyboard would start again from the top of the page.
    if (!focused?.isConnected && document.activeElement === document.body) {
      document.querySelector("main")?.focus({ preventScroll: true });
    }
    document.title = [desk.rules?.title, "Rulewright"].filter(Boolean).join(" · ");
  }

  addEventListener("popstate", () => readAddress(desk));
  // Sites on one host share what the browser keeps, but a players' file may be moved.
  if (host.project)
    desk.library.give(
      host.project,
      host.kind === "site" ? new URL(".", location.href).pathname : `file:${host.project.name}`,
    );
  if (host.follow) followTheDisk(desk, host.follow);
  else readAddress(desk);
}

/** @param {Desk} desk @param {NonNullable<import("./types.js").Host["follow"]>} follow */
function followTheDisk(desk, follow) {
  let home = "";
  follow(
    (project) => {
      const isFirst = !home;
      // It is still the same game while its main file is away.
      desk.library.give(project, (home ||= `serve:${project.main}`));
      if (isFirst) readAddress(desk);
      desk.redraw();
    },
    (outage) => {
      if (outage !== desk.outage) desk.redraw();
      desk.outage = outage;
    },
  );
}

/** @param {Desk} desk */
async function readAddress(desk) {
  const address = location.hash.slice(1);
  const isLink = desk.host.kind === "site" && new URLSearchParams(address).has("link");
  desk.arrive(isLink ? await linkedPlace(desk, address) : placeAt(desk, address));
  desk.amend({});
}

/** @param {Desk} desk @param {string} address */
async function linkedPlace(desk, address) {
  try {
    return await openLink(desk, address);
  } catch (error) {
    desk.notify(/** @type {Error} */ (error).message);
    return placeIn("view=games");
  }
}

/** With no address, it is where one left off. @param {Desk} desk @param {string} address */
function placeAt(desk, address) {
  const { host, library, store } = desk;
  if (address) return host.kind === "site" ? placeIn(address) : { ...placeIn(address), game: "" };
  if (host.kind === "serve" && location.search) return placeInQuery(location.search);
  const last = store.read("last") ?? "";
  return desk.lastPlaceIn(!library.given && library.find(last) ? last : "");
}
