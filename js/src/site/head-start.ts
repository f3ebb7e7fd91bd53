// JupyterLite starts Python only once it has loaded itself. This lets the two load side by side:
// the page starts a worker at once, and gives it to JupyterLite when that asks for its first.

/** In the page. `loader` is the address of loader.ts. */
export function startPythonEarly(loader: string): void {
  const [early, Usual] = [new Worker(loader, { type: "module", name: EARLY }), Worker];
  window.Worker = new Proxy(Usual, {
    construct(_, [script, options]) {
      if (!`${script}`.includes("pyodide-kernel")) return new Usual(script, options);
      window.Worker = Usual;
      early.postMessage(`${script}`);
      return early;
    },
  });
}

/** The name of a worker that was started early. */
export const EARLY = "early";

/** In that worker. Its first message names JupyterLite's script, which then gets all the others. */
export function becomeTheKernel(): void {
  const waiting: MessageEvent[] = [];
  const hold = async (message: MessageEvent) => {
    if (waiting.push(message) > 1) return;
    await import(message.data);
    self.removeEventListener("message", hold);
    for (const { data, ports } of waiting.slice(1)) {
      self.dispatchEvent(new MessageEvent("message", { data, ports: [...ports] }));
    }
  };
  self.addEventListener("message", hold);
}
