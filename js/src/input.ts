// Clicks and keys, for the table and the ipywidgets controls around it.

import type { Gate } from "./gate";

const KEYS: Record<string, string> = {
  enter: "deal",
  h: "hit",
  s: "stand",
  d: "double",
  p: "split",
  r: "surrender",
  i: "insure",
  n: "decline",
  "?": "hint",
  arrowleft: "step-back",
  arrowright: "step-forward",
};

export interface Input {
  root: HTMLElement;
  table: HTMLElement;
  gate: Gate;
  press: (button: string) => void;
}

export function listen(input: Input, signal: AbortSignal): void {
  input.root.tabIndex = input.root === input.table ? 0 : -1;
  input.root.addEventListener("mousedown", (e) => onMouseDown(e, input), { signal });
  input.root.addEventListener("click", (e) => onClick(e, input), { capture: true, signal });
  // Jupyter hears keys at the document, before any listener of ours further in.
  window.addEventListener("keydown", (e) => onKey(e, input), { capture: true, signal });
}

// A button loses the focus when it is disabled, and the next key would then reach the notebook.
// So the focus stays on the table, or goes there.
function onMouseDown(event: MouseEvent, { table }: Input): void {
  if (!(event.target as Element).closest("button")) return;
  event.preventDefault();
  table.focus({ preventScroll: true });
}

function onClick(event: MouseEvent, { table, gate }: Input): void {
  const button = (event.target as Element).closest("button");
  if (!button?.matches(".bj-answered")) return;
  table.focus({ preventScroll: true });
  const repeat = event.detail > 1 && !button.matches(".bj-repeats");
  if (repeat || !gate.admit()) event.stopPropagation();
}

function onKey(event: KeyboardEvent, { root, table, gate, press }: Input): void {
  const target = event.target;
  if (!(target instanceof HTMLElement) || !root.contains(target)) return;
  const key = event.key.toLowerCase();
  const command = event.ctrlKey || event.metaKey;
  // Stopping the event is not enough in Notebook 7. Saving is the one shortcut let through.
  target.toggleAttribute("data-lm-suppress-shortcuts", !(command && key === "s"));

  if (key === "escape") {
    target.blur();
    root.parentElement?.closest<HTMLElement>(".jp-Cell")?.focus({ preventScroll: true });
    return;
  }
  if (command || event.altKey || event.isComposing) return;
  const typing = target.matches("input, select, [contenteditable], [role=slider]");
  if (key === "enter" && target.matches("input[type=text]")) {
    const submit = target.closest(".bj-form")?.querySelector("button");
    table.focus({ preventScroll: true }); // Leaving the field sends its text.
    event.preventDefault();
    submit?.click();
  }
  // A drill that asks for a number takes it without a click in the field.
  if (!typing && /^[-+\d]$/.test(key)) root.querySelector<HTMLElement>(".bj-moves input")?.focus();
  const button = KEYS[key];
  if (!button || typing || (key === "enter" && (event.shiftKey || target.matches("button"))))
    return;
  event.preventDefault();
  event.stopPropagation();
  table.focus({ preventScroll: true });
  if (!event.repeat && gate.admit()) press(button);
}
