// Sharing the keyboard with the notebook: while a widget has the focus, the keys are its own.

import { moveToNextCell } from "../jupyter/notebook";

export const FIELDS = "input, select, textarea, [contenteditable], [role=slider]";
const MODIFIERS = new Set(["Shift", "Control", "Alt", "Meta"]);

export function shareKeys(
  root: HTMLElement,
  onKey: (event: KeyboardEvent, target: HTMLElement) => void,
  signal: AbortSignal,
): void {
  root.tabIndex = -1;
  // For the style sheet, which shows the keys only while they work.
  const note = (focus: EventTarget | null) => {
    const within = focus instanceof Element && root.contains(focus);
    const keys = within ? (focus.matches(FIELDS) ? "typing" : "on") : "off";
    if (root.dataset.keys !== keys) root.dataset.keys = keys;
  };
  root.addEventListener("focusin", (event) => note(event.target), { signal });
  root.addEventListener("focusout", (event) => note(event.relatedTarget), { signal });
  /** Whether the last key was an Escape that left the widget. */
  let justLeft = false;

  const hear = (event: KeyboardEvent) => {
    // Inside a shadow root, `event.target` is only its host.
    const target = event.composedPath()[0];
    if (!(target instanceof HTMLElement) || MODIFIERS.has(event.key)) return;
    const cell = root.closest<HTMLElement>(".jp-Cell");
    const inside = root.contains(target);
    const onward = event.key === "Enter" && event.shiftKey;
    const leaving = onward && cell && (inside || (justLeft && target === cell));
    justLeft = inside && event.key === "Escape";
    if (!inside && !leaving) return;

    // Stopping the event is not enough in Notebook 7. Saving is the one shortcut let through.
    const command = event.ctrlKey || event.metaKey;
    if (inside)
      target.toggleAttribute("data-lm-suppress-shortcuts", !(command && event.key === "s"));
    if (leaving) {
      event.preventDefault();
      event.stopImmediatePropagation();
      moveToNextCell(cell);
    } else if (justLeft) {
      target.blur();
      cell?.focus({ preventScroll: true });
    } else if (!(command || event.altKey || event.isComposing || onward)) {
      onKey(event, target);
    }
  };
  // Jupyter hears keys at the document, before any listener of ours further in.
  window.addEventListener("keydown", hear, { capture: true, signal });
  window.addEventListener(
    "pointerdown",
    () => {
      justLeft = false;
    },
    { capture: true, signal },
  );
}
