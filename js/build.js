import { rmSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { build } from "esbuild";

const outdir = process.argv[2] ?? "../bj_widget/static";
const options = { bundle: true, format: "esm", charset: "utf8", minify: true };

await build({
  ...options,
  outdir,
  entryPoints: [
    { in: "src/table/main.ts", out: "table" },
    { in: "src/styles/index.css", out: "table" },
    { in: "src/sheet/sheet.ts", out: "sheet" },
    { in: "src/styles/sheet.css", out: "sheet" },
  ],
  target: ["chrome111", "firefox121", "safari16.4"],
});

// The extension uses JupyterLab's own copies of its libraries: see src/jupyter/entry.ts.
const libraries = {
  name: "libraries",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^@(jupyterlab|lumino)\// }, ({ path }) => ({ path, namespace: "lab" }));
    onLoad({ filter: /./, namespace: "lab" }, ({ path }) => ({
      contents: `module.exports = require("./libraries").library("${path}")`,
      resolveDir: "src/jupyter",
    }));
  },
};
const pageStyle = await build({ ...options, entryPoints: ["src/styles/page.css"], write: false });
const extension = `${outdir}/lab/bj-widget-lab`;
rmSync(extension, { recursive: true, force: true });
const { metafile } = await build({
  ...options,
  format: "iife",
  plugins: [libraries],
  define: { PAGE_STYLE: JSON.stringify(pageStyle.outputFiles[0].text) },
  entryPoints: ["src/jupyter/entry.ts"],
  outdir: `${extension}/static`,
  // JupyterLab tells a browser to keep this file for a year, so each version needs its own name.
  entryNames: "[name].[hash]",
  metafile: true,
});
const load = `static/${basename(Object.keys(metafile.outputs)[0])}`;
const manifest = {
  name: "bj-widget-lab",
  version: "1.0.0",
  description: "Shows a blackjack lesson as a page.",
  jupyterlab: { extension: true, _build: { load, extension: "./extension" } },
};
writeFileSync(`${extension}/package.json`, `${JSON.stringify(manifest, null, 2)}\n`);

await build({
  ...options,
  entryPoints: ["src/site/loader.ts", "src/site/run.ts"],
  outdir: `${outdir}/site`,
  outExtension: { ".js": ".mjs" },
});
await build({
  ...options,
  format: "iife",
  entryPoints: ["src/site/start.ts", "src/site/worker.ts", "src/styles/poster.css"],
  outdir: `${outdir}/site`,
  entryNames: "[name]",
});

// Python shows a Card or a Hand with the same art, and has no browser to draw it.
const art = await build({ ...options, entryPoints: ["src/art/cards.ts"], write: false });
const { deck } = await import(
  `data:text/javascript,${encodeURIComponent(art.outputFiles[0].text)}`
);
writeFileSync(`${outdir}/deck.json`, `${JSON.stringify(deck(), null, 0)}\n`);
