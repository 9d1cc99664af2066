import { dataAddress } from "../../page/files.js";
import { part, RUNTIME } from "./baked.js";
import { unpacked } from "./parts.js";

/** @param {unknown} data */
const asJson = (data) => JSON.stringify(data).replaceAll("<", "\\u003c");

/** Fills in the blank page that came with the site, as pages.py would. @param {object} project @param {string} title */
export async function playersFile(project, title) {
  const addresses = await Promise.all(
    RUNTIME.map(async (name) => [name, await dataAddress(await part(name), "application/gzip")]),
  );
  const fillings = {
    "<title>": title.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;"),
    'id="baked-project">': asJson(project),
    'id="baked-parts">': asJson(Object.fromEntries(addresses)),
  };
  let page = await unpacked(await part("blank")).text();
  for (const [tag, filling] of Object.entries(fillings)) page = page.replace(tag, () => tag + filling);
  return new Blob([page], { type: "text/html" });
}
