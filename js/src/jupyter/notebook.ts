// Getting on with the notebook around the table. Outside Jupyter, each of these does nothing.

/** The event that a table or a sheet sends once it is on the page. */
export const ARRIVED = "bj-arrived";
export const WIDGET_VIEW = "application/vnd.jupyter.widget-view+json";

/** For how long a new table's controls may still be arriving, in ms. */
const SETTLING = 1500;
/** As a share of the window's height. */
const MOST_FOR_THE_TASK = 0.35;

/** The part of the page that scrolls. */
export function paneOf(element: Element): Element | null {
  return element.closest(".bj-ui:fullscreen, .jp-WindowedPanel-outer, .bj-pane");
}

/** How many pixels, from the top of `element`, can be in view at once. */
export function roomFor(element: Element): number {
  // A frame may be made as tall as its content, which says nothing of the window.
  const framed = window.self !== window.top;
  const room =
    paneOf(element)?.clientHeight || (framed ? 0.75 * screen.height : window.innerHeight);
  // The task above a table stays in view too, and on a page so does the prose that leads to it.
  const start =
    element.closest(".bj-ui:fullscreen, .bj-lesson-step") ?? element.closest(".bj-ui") ?? element;
  const above = element.getBoundingClientRect().top - start.getBoundingClientRect().top;
  return room - Math.min(above, MOST_FOR_THE_TASK * room);
}

/** Scroll to a widget whose cell has just been run on its own. `prepare` is called first. */
export function comeIntoView(root: HTMLElement, prepare: () => void, signal: AbortSignal): void {
  const cell = root.closest(".jp-Cell");
  root.dispatchEvent(new Event(ARRIVED, { bubbles: true }));
  const done = new AbortController();
  // Shift+Enter makes the next cell active. Run All makes the last one so, and a reload none.
  const isActive = () =>
    [cell, cell?.nextElementSibling].some((each) => each?.matches(".jp-mod-active"));
  const wasAskedFor = root.matches(".bj-planner .bj-ui"); // By Practise this plan.
  const justRun = () =>
    navigator.userActivation?.hasBeenActive !== false && (wasAskedFor || isActive());
  const observer = new ResizeObserver(() =>
    requestAnimationFrame(() => {
      if (done.signal.aborted) return;
      prepare();
      if (justRun()) scrollTo(root);
    }),
  );
  observer.observe(root);
  const stop = () => {
    observer.disconnect();
    done.abort();
  };
  for (const event of ["wheel", "pointerdown", "keydown"]) {
    window.addEventListener(event, stop, { capture: true, signal: done.signal });
  }
  signal.addEventListener("abort", stop);
  setTimeout(stop, SETTLING);
}

/** Show as much as fits, with as little movement as that takes, and never lose the top. */
export function scrollTo(root: Element): void {
  const pane = paneOf(root);
  if (!pane) {
    root.scrollIntoView({ block: "nearest" });
    return;
  }
  const [box, view] = [root.getBoundingClientRect(), pane.getBoundingClientRect()];
  const top = Math.min(Math.max(box.bottom - view.bottom, 0), box.top - view.top);
  pane.scrollBy({ top, behavior: "instant" });
}

/** Run `change`, then scroll so that whatever lies below `felt` stays under the pointer. */
export function holdBottom(felt: Element, change: () => void): void {
  const before = felt.getBoundingClientRect();
  change();
  if (felt.getBoundingClientRect().height === before.height) return;
  if (!felt.closest(".bj-ui")?.matches(":hover, :focus-within")) return;
  const pane = paneOf(felt);
  const after = felt.getBoundingClientRect();
  // But keeping the dealer in view matters more.
  const edge = Math.min(before.top, pane?.getBoundingClientRect().top ?? 0);
  const top = Math.min(after.bottom - before.bottom, after.top - edge);
  (pane ?? window).scrollBy({ top, behavior: "instant" });
}

/** What Shift+Enter does, without running the cell again and so losing the game. */
export function moveToNextCell(cell: HTMLElement): void {
  const next = cell.nextElementSibling;
  if (next instanceof HTMLElement && next.matches(".jp-Cell")) {
    next.focus({ preventScroll: true });
    next.scrollIntoView({ block: "nearest" });
    return;
  }
  cell.focus({ preventScroll: true });
  const addCellBelow = { key: "b", code: "KeyB", keyCode: 66, bubbles: true, cancelable: true };
  cell.dispatchEvent(new KeyboardEvent("keydown", addCellBelow));
}
