// Clicks and keys, for the table and the ipywidgets controls around it.

import { scrollTo } from "../jupyter/notebook";
import type { Gate } from "./gate";
import { FIELDS, shareKeys } from "./keyboard";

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
  send: (message: object) => void;
}

export function listen(input: Input, signal: AbortSignal): void {
  input.root.addEventListener("mousedown", (e) => onMouseDown(e, input), { signal });
  input.root.addEventListener("click", (e) => onClick(e, input), { capture: true, signal });
  catchShiftTab(input, signal);
  shareKeys(input.root, (event, target) => onKey(event, target, input), signal);
}

/** From below, it would land on the last button, and Enter would press that and not Deal. */
function catchShiftTab({ root, table }: Input, signal: AbortSignal): void {
  const hear = ({ key, shiftKey }: KeyboardEvent) => {
    if (key !== "Tab" || !shiftKey || root.matches(":focus-within")) return;
    const toTheFelt = () => {
      table.focus({ preventScroll: true });
      scrollTo(root);
    };
    root.addEventListener("focusin", toTheFelt, { once: true });
    setTimeout(() => root.removeEventListener("focusin", toTheFelt));
  };
  window.addEventListener("keydown", hear, { capture: true, signal });
}

// A button loses the focus when it is disabled, and the next key would then reach the notebook.
// So the focus stays on the table, or goes there.
function onMouseDown(event: MouseEvent, { table }: Input): void {
  if (!(event.target as Element).closest("button")) return;
  event.preventDefault();
  table.focus({ preventScroll: true });
}

function onClick(event: MouseEvent, { table, gate, send }: Input): void {
  // A mistake to replay, or a cell to practise.
  const place = (event.target as Element).closest<HTMLElement>("tr[data-round], td[data-cell]");
  if (place && gate.admit()) send({ ...place.dataset });
  const button = (event.target as Element).closest("button");
  if (!button?.matches(".bj-answered")) return;
  table.focus({ preventScroll: true });
  const repeat = event.detail > 1 && !button.matches(".bj-repeats");
  if (repeat || !gate.admit()) event.stopPropagation();
  else if (button.matches(".bj-deal")) {
    scrollTo(table); // Options may have pushed the felt out of view.
    setTimeout(() => gate.expectDeal());
  }
}

function onKey(event: KeyboardEvent, target: HTMLElement, input: Input): void {
  const { root, table, gate, send } = input;
  const key = event.key.toLowerCase();
  const typing = target.matches(FIELDS);
  if (key === "enter" && target.matches("tr[data-round]")) {
    target.click();
    return;
  }
  if (key === "enter" && target.matches("input")) {
    const submit = target.closest(".bj-form")?.querySelector("button");
    table.focus({ preventScroll: true }); // Leaving the field sends its text.
    event.preventDefault();
    submit?.click();
  }
  // A drill that asks for a number takes it without a click in the field.
  if (!typing && /^[-+\d]$/.test(key)) {
    root.querySelector<HTMLElement>(".bj-moves input:enabled")?.focus();
  }
  const button = KEYS[key];
  if (!button || typing || (key === "enter" && target.matches("button"))) return;
  event.preventDefault();
  event.stopPropagation();
  table.focus({ preventScroll: true });
  if (event.repeat || !gate.admit()) return;
  if (button === "deal") scrollTo(table);
  send({ press: button });
}
