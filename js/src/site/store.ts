// What the browser stores of the site: the learner's files, and the site itself.

import { PageConfig } from "@jupyterlab/coreutils";
import type { INotebookTracker } from "@jupyterlab/notebook";
import { SHEETS } from "../channels";

/** After Python starts, how long until the rest of the site is fetched, in ms. */
const QUIET_TIME = 4000;

/** A browser may clear a site's files unless it is asked not to. Firefox then asks the learner. */
export function askToKeepTheStore(): void {
  // So it waits until a quiz has something to lose.
  const ask = () => navigator.storage?.persist?.();
  new BroadcastChannel(SHEETS).addEventListener("message", ask, { once: true });
}

/** Has worker.ts keep all that this page loaded, and all that any other lesson may need. */
export async function keepForOffline(notebooks: INotebookTracker): Promise<void> {
  const workers = navigator.serviceWorker;
  if (!workers) return;
  const { active } = await workers.ready;
  // Without this, JupyterLite's next start would throw the worker away, and need a network.
  localStorage.setItem(`${active?.scriptURL}-version`, PageConfig.getOption("appVersion"));
  await new Promise((opened) => {
    if (notebooks.currentWidget) opened(true);
    notebooks.currentChanged.connect(opened);
  });
  const python = notebooks.currentWidget?.sessionContext;
  await python?.ready;
  await python?.session?.kernel?.info;
  await new Promise((quiet) => setTimeout(quiet, QUIET_TIME));
  const listed: string[] = await (await fetch("../offline.json")).json();
  const loaded = performance.getEntriesByType("resource").map(({ name }) => name);
  const files = listed.map((name) => new URL(`../${name}`, location.href).href);
  workers.onmessage = () => document.body.setAttribute("data-bj-offline", "ready");
  active?.postMessage({ keep: [...new Set([...loaded, ...files])] });
}
