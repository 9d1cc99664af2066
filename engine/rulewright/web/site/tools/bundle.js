// Bundles the scripts into out/, and prints the folders of the packages that went into them.
import { build } from "esbuild";

const { metafile } = await build({
  entryPoints: {
    site: "host/site.js",
    file: "host/file.js",
    worker: "workers/python.js",
    offline: "workers/offline.js",
    style: "../page/style.css",
  },
  outdir: "out",
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
  legalComments: "none",
  metafile: true,
  // Pyodide imports these only under Node.
  external: ["node:*", "ws"],
});

const packages = Object.keys(metafile.inputs).flatMap(
  (path) => path.match(/^.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? [],
);
console.log(JSON.stringify([...new Set(packages)].sort()));
