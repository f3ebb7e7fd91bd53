// Whatever a press opens or refuses comes into view.

import { scrollTo } from "../jupyter/notebook";

/** The most pressing first. */
const PANELS = [".bj-problem p", ".bj-review p", ".bj-rules", ".bj-options", ".bj-graph"];

export function revealWhatOpens(root: HTMLElement, signal: AbortSignal): void {
  let open: (Element | undefined)[] = [];
  const observer = new ResizeObserver(() => {
    const before = open;
    const panels = PANELS.map((selector) => root.querySelector<HTMLElement>(selector));
    open = panels.map((panel) => (panel?.offsetHeight ? panel : undefined));
    const opened = open.find((panel, i) => panel && !before[i]);
    if (opened && root.matches(":hover, :focus-within"))
      scrollTo(opened.closest(".bj-review") ?? opened);
  });
  observer.observe(root);
  signal.addEventListener("abort", () => observer.disconnect());
}
