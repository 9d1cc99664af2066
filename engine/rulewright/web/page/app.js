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
    patch(document.body, shell(desk, roller));
    document.title = [desk.rules?.title, "Rulewright"].filter(Boolean).join(" · ");
  }

  addEventListener("popstate", () => readAddress(desk));
  // Sites on one host share what the browser keeps, but a players' file may be moved.
  if (host.project) desk.library.give(host.project, host.kind === "site" ? new URL(".", location.href).pathname : `file:${host.project.name}`);
  if (host.follow) followTheDisk(desk, host.follow);
  else readAddress(desk);
}

/** @param {Desk} desk @param {NonNullable<import("./types.js").Host["follow"]>} follow */
function followTheDisk(desk, follow) {
  follow(
    (project) => {
      const isFirst = !desk.library.given;
      desk.library.give(project, `serve:${project.main}`);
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
  const address = location.hash.slice(1), isSite = desk.host.kind === "site";
  const lastGame = isSite && !desk.library.given ? desk.store.read("last") : "";
  if (isSite && new URLSearchParams(address).has("link")) {
    desk.arrive(await openLink(desk, address).catch((error) => (desk.notify(error.message), placeIn("view=games"))));
  } else if (address) {
    desk.arrive({ ...placeIn(address), ...(isSite ? {} : { game: "" }) });
  } else {
    const isBookmark = desk.host.kind === "serve" && location.search;
    desk.arrive(isBookmark ? placeInQuery(location.search) : desk.lastPlaceIn(desk.library.find(lastGame ?? "") ? (lastGame ?? "") : ""));
  }
  desk.amend({});
}
