// Whatever a press opens or refuses comes into view.

import { scrollTo } from "../jupyter/notebook";

/** The most pressing first. */
const PANELS = [".bj-problem p", ".bj-review p", ".bj-rules", ".bj-options", ".bj-graph"];

export function revealWhatOpens(root: HTMLElement, signal: AbortSignal): void {
  let heights: number[] = [];
  // After a reload, a panel that was left open must not scroll the felt away.
  let wasPressed = false;
  for (const press of ["click", "keydown"])
    window.addEventListener(press, () => (wasPressed = true), { capture: true, signal });
  const observer = new ResizeObserver(() => {
    const before = heights;
    const panels = PANELS.map((selector) => root.querySelector<HTMLElement>(selector));
    heights = panels.map((panel) => panel?.offsetHeight ?? 0);
    // A panel goes on growing while its widgets arrive.
    const opened = panels[heights.findIndex((height, i) => height > (before[i] ?? 0))];
    if (opened && wasPressed && root.matches(":hover, :focus-within"))
      scrollTo(opened.closest(".bj-review") ?? opened);
  });
  observer.observe(root);
  signal.addEventListener("abort", () => observer.disconnect());
}
