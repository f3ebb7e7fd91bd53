import { SHEETS } from "../channels";

/** A browser may clear a site's files unless it is asked not to. Firefox then asks the learner. */
export function askToKeepTheStore(): void {
  // So it waits until a quiz has something to lose.
  const ask = () => navigator.storage?.persist?.();
  new BroadcastChannel(SHEETS).addEventListener("message", ask, { once: true });
}
