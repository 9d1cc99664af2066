// The site starts here.
import { start } from "../../page/app.js";
import { manualFrom } from "../../page/views/manual.js";
import { editView } from "../editor/view.js";
import { backEnd } from "./back-end.js";
import { manualPart, parts, project } from "./baked.js";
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
  const manualView = manualFrom(async () => unpacked(await manualPart()).json());
  start({ kind: "site", project, ...backEnd(), editView, manualView, playersFile });
  // After the parts, so that the browser has them already. Without it, the site still works online.
  parts()
    .finally(() => manualPart().catch(console.warn))
    .then(() => navigator.serviceWorker.register("offline.js"))
    .catch(console.warn);
}
