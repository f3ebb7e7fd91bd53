// Stands in for Pyodide's module in the kernel's worker, and unpacks bj_widget/cli/site/python.py's
// files. One archive is much quicker than installing twenty wheels.

import { PYTHON_FAILED } from "../channels";
import { becomeTheKernel, EARLY } from "./head-start";

interface Pyodide {
  FS: { mkdirTree(folder: string): void; writeFile(path: string, content: Uint8Array): void };
  runPython(code: string): string;
  pyimport(name: string): { install(names: string[], fetch: (name: string) => unknown): void };
}

interface Index {
  /** The name and the size of each file in the archive, in order. */
  sizes: [string, number][];
  onDemand: string[];
}

const beside = (name: string) => new URL(name, import.meta.url).href;

async function unzipped(name: string, type = ""): Promise<Response> {
  const { ok, body } = await fetch(beside(name));
  if (!ok || !body) throw Error(`Could not fetch ${name}.`);
  const stream = body.pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream, { headers: { "Content-Type": type } });
}

/** An import cannot wait for a promise, and a worker may block. */
function fetchNow(name: string): Uint8Array {
  const request = new XMLHttpRequest();
  request.open("GET", beside(`${name}.zip`), false);
  request.responseType = "arraybuffer";
  request.send();
  if (request.status !== 200) throw Error(request.statusText);
  return new Uint8Array(request.response);
}

/** Python's own `tarfile` would take over a second, at the start of every lesson. */
function unpack({ FS }: Pyodide, archive: ArrayBuffer, sizes: Index["sizes"], top: string): void {
  let start = 0;
  for (const [name, size] of sizes) {
    const path = `${top}/${name}`;
    FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    FS.writeFile(path, new Uint8Array(archive, start, size));
    start += size;
  }
}

let loading: Promise<Pyodide> | undefined;
if (self.name === EARLY) {
  becomeTheKernel();
  loading = load({ indexURL: beside(".") });
  loading.then((pyodide) => pyodide.runPython("import IPython, bj_widget"));
}

export async function loadPyodide(options: object): Promise<Pyodide> {
  try {
    return await (loading ?? load(options));
  } catch (error) {
    new BroadcastChannel(PYTHON_FAILED).postMessage(`${error}`); // JupyterLite would wait for ever.
    throw error;
  }
}

async function load(options: object): Promise<Pyodide> {
  const packed: Record<string, Promise<Response>> = {
    [beside("pyodide.asm.wasm")]: unzipped("pyodide.asm.wasm.bin", "application/wasm"),
    [beside("python_stdlib.zip")]: unzipped("python_stdlib.zip.bin"),
  };
  const glue = unzipped("pyodide.asm.mjs.bin", "text/javascript").then(
    async (response) => import(URL.createObjectURL(await response.blob())),
  );
  const archive = unzipped("at_start.bin").then((response) => response.arrayBuffer());
  const index: Promise<Index> = fetch(beside("index.json")).then((response) => response.json());

  // Pyodide only logs a file that it cannot fetch.
  await Promise.all([...Object.values(packed), glue]);

  const realFetch = globalThis.fetch;
  globalThis.fetch = (url, init) => packed[beside(`${url}`)] ?? realFetch(url, init);
  const real = await import(beside("pyodide.mjs"));
  const pyodide: Pyodide = await real.loadPyodide({
    ...options,
    packages: [],
    createPyodideModule: (await glue).default,
  });
  globalThis.fetch = realFetch;

  const folder = pyodide.runPython("import sysconfig; sysconfig.get_path('purelib')");
  const { sizes, onDemand } = await index;
  unpack(pyodide, await archive, sizes, folder);
  pyodide.runPython("import importlib; importlib.invalidate_caches()");
  pyodide.pyimport("bj_on_demand").install(onDemand, fetchNow);
  return pyodide;
}
