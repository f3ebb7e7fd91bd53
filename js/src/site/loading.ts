// Says when the site's Python is still loading, and when it cannot.

import type { INotebookTracker } from "@jupyterlab/notebook";
import { PYTHON_FAILED } from "../channels";
import { write } from "../dom";
import { showNotice } from "./notice";

const LOADING = "Python is loading. That takes a few seconds.";
const SLOW = "Python has still not started. Check the network, then reload this page.";
const FAILED =
  "Python could not start. The site may have been updated, or the network may be down. " +
  "Reload this page.";
const TOO_LONG = 120_000; // In ms.

/** `loader` is the address of the first file that a kernel needs, from the top of the site. */
export function announceLoading(notebooks: INotebookTracker, loader: string): void {
  const notice = showNotice("bj-loading");
  notice.hidden = true;
  const fail = () => write(notice, FAILED);
  new BroadcastChannel(PYTHON_FAILED).onmessage = fail;

  // Each notebook has a kernel of its own, which answers once it has started.
  let waitingFor: unknown;
  let timer: number | undefined;
  const waitForPython = async () => {
    const python = notebooks.currentWidget?.sessionContext;
    if (!python) return;
    waitingFor = python;
    write(notice, LOADING);
    notice.hidden = false;
    clearTimeout(timer);
    timer = window.setTimeout(() => write(notice, SLOW), TOO_LONG);
    // A loader that has gone cannot say so itself.
    fetch(`../${loader}`).then(({ ok }) => ok || fail(), fail);
    await python.ready;
    await python.session?.kernel?.info;
    if (waitingFor === python) notice.hidden = true;
  };
  notebooks.currentChanged.connect(waitForPython);
}

/** The page's words and a still table, which show until the real ones are ready: see start.ts. */
export function takeDownPoster(): void {
  document.getElementById("bj-poster")?.remove();
}
