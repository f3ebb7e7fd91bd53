// Runs a Python file in Pyodide under Node: `node run.mjs FOLDER FILE`. FOLDER has Pyodide in it,
// and is mounted as /site.

declare const process: { argv: string[]; exit(code: number): never };
const load = (name: string) => import(name);

const [folder, script] = process.argv.slice(2);
const [{ readFileSync }, { pathToFileURL }] = await Promise.all([
  load("node:fs"),
  load("node:url"),
]);
const { loadPyodide } = await load(pathToFileURL(`${folder}/pyodide/pyodide.mjs`).href);
const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0" } }); // For equal builds.
pyodide.mountNodeFS("/site", folder);
try {
  pyodide.runPython(readFileSync(script, "utf8"));
} catch (error) {
  console.error((error as Error).message);
  process.exit(1);
}

export {};
