// Notebooks in one folder share a progress file, but each has its own Python, which looks at the
// file only when it is asked to.

import { SHEETS } from "../channels";

/** So that a burst of changes brings one look, in ms. */
const PAUSE = 150;

/** `look` is called when another sheet may have changed the file. Returns how to say that ours has. */
export function keepInStep(look: () => void, signal: AbortSignal): () => void {
  const others = new BroadcastChannel(SHEETS);
  let timer: number | undefined;
  const lookSoon = () => {
    clearTimeout(timer);
    timer = window.setTimeout(look, PAUSE);
  };
  others.onmessage = lookSoon;
  window.addEventListener("focus", lookSoon, { signal }); // It may have been another browser.
  signal.addEventListener("abort", () => {
    clearTimeout(timer);
    others.close();
  });
  return () => others.postMessage("changed");
}
