// Says when the site's Python is still loading, and when it cannot.

import { PYTHON_FAILED } from "../channels";
import { write } from "../dom";
import type { Lab } from "../jupyter/types";
import { showNotice } from "./notice";

const LOADING = "Python is loading. You can run a cell now: it starts as soon as Python is ready.";
const SLOW = "Python has still not started. Check the network, then reload this page.";
const FAILED =
  "Python could not start. The site may have been updated, or the network may be down. " +
  "Reload this page.";
/** In ms. */
const [TICK, TOO_LONG] = [200, 120_000];

/** `loader` is the address of the first file that a kernel needs, from the top of the site. */
export function announceLoading(lab: Lab, loader: string): void {
  const notice = showNotice("bj-loading", "bottom: 40px; pointer-events: none");
  // Each notebook has a kernel of its own, which answers once it has started.
  const [asked, ready] = [new WeakSet(), new WeakSet()];
  let [first, waited, failed] = [true, 0, false];
  const fail = () => {
    failed = true;
  };
  new BroadcastChannel(PYTHON_FAILED).onmessage = fail;

  setInterval(() => {
    const kernel = lab.shell.currentWidget?.sessionContext?.session?.kernel;
    if (kernel && !asked.has(kernel)) {
      if (first) lab.shell.collapseLeft?.(); // A link to a notebook also opens the file browser.
      first = false;
      asked.add(kernel);
      kernel.info.then(() => ready.add(kernel));
    }
    const loading = !!kernel && (!ready.has(kernel) || /starting/.test(kernel.status));
    if (loading && waited === 0) {
      failed = false;
      // A loader that has gone cannot say so itself.
      fetch(`../${loader}`, { cache: "no-store" }).then(({ ok }) => ok || fail(), fail);
    }
    waited = loading ? waited + TICK : 0;
    notice.hidden = !loading;
    write(notice, failed ? FAILED : waited > TOO_LONG ? SLOW : LOADING);
  }, TICK);
}
