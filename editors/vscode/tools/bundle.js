// Bundles the extension into out/, with the licence of everything that goes into it.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

await build({
  entryPoints: ["src/extension.js"],
  outfile: "out/extension.cjs",
  bundle: true,
  minify: true,
  platform: "node",
  target: "node20",
  external: ["vscode"],
  legalComments: "none",
});

/** @param {string} folder */
function licenceOf(folder) {
  const { name, version } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));
  const files = readdirSync(folder).filter((file) => /^(licen[cs]e|thirdpartynotices)/i.test(file));
  if (!files.length) throw new Error(`${name} has no licence file.`);
  const texts = files.map((file) => readFileSync(`${folder}/${file}`, "utf8").trim());
  return [`${name} ${version}`, ...texts].join("\n\n");
}

// The bundler cannot list them, as some packages come with others already bundled in.
const { packages } = JSON.parse(readFileSync("package-lock.json", "utf8"));
const shipped = Object.keys(packages).filter((folder) => folder && !packages[folder].dev);
const licences = [readFileSync("../../LICENSE", "utf8").trim(), ...shipped.map(licenceOf)];
writeFileSync("out/LICENSE.txt", `${licences.join(`\n\n${"=".repeat(79)}\n\n`)}\n`);
