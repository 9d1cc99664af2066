// The players' single file starts here.
import { start } from "../../page/app.js";
import { backEnd } from "./back-end.js";
import { project } from "./baked.js";

document.body.replaceChildren();
start({ kind: "file", project, ...backEnd() });
