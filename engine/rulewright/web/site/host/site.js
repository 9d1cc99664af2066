// The site starts here.
import { start } from "../../page/app.js";
import { manualFrom } from "../../page/views/manual.js";
import { editView } from "../editor/view.js";
import { backEnd } from "./back-end.js";
import { part, project } from "./baked.js";
import { unpacked } from "./parts.js";
import { playersFile } from "./players-file.js";

const NEEDS_A_HOST =
  "This folder is a web site, and works only from a web host. To try it here, run “python -m http.server” in the " +
  "folder, and open http://localhost:8000. For one file that opens by itself, run “rulewright site RULESET -o game.html”.";

document.body.replaceChildren();
if (location.protocol === "file:") {
  document.body.append(
    Object.assign(document.createElement("p"), { textContent: NEEDS_A_HOST, style: "padding: 2em" }),
  );
} else {
  const manualView = manualFrom(async () => unpacked(await part("manual")).json());
  const { hasWarmedUp, ...asking } = backEnd();
  start({ kind: "site", project, ...asking, editView, manualView, playersFile });
  // It is small, and with it an open page can save the players' file with no network.
  part("blank");
  // The offline copy comes last, when the browser has all the parts already. Without it, the site still works online.
  hasWarmedUp
    .then(() => part("manual").catch(console.warn))
    .then(() => navigator.serviceWorker.register("offline.js"))
    .catch(console.warn);
}
