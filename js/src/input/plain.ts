// Controls of the table's own, where ipywidgets are not drawn: see bj_widget/ui/controls/plain.py.

import { arrange, make, write } from "../dom";
import type { Control } from "../playback/types";

export class PlainControls {
  private readonly element = make("div", "bj-plain");
  /** By key, with the value that Python last gave. */
  private drawn = new Map<string, { node: HTMLElement; value: Control["value"] }>();

  constructor(
    parent: HTMLElement,
    private readonly click: (key: string) => void,
  ) {
    parent.append(this.element);
  }

  draw(controls: Control[]): void {
    const before = this.drawn;
    this.drawn = new Map();
    const nodes = (list: Control[]): HTMLElement[] =>
      list.map((control) => {
        const old = before.get(control.key);
        const node = old?.node ?? this.create(control);
        this.drawn.set(control.key, { node, value: control.value });
        show(node, control, old?.value !== control.value);
        if (control.kind === "box") arrange(node, nodes(control.children));
        return node;
      });
    arrange(this.element, nodes(controls));
  }

  /** What is in each field, which Python has not yet heard. */
  typed(): Record<string, string> {
    const fields = [...this.drawn].filter(([, { node }]) => node.matches("label"));
    return Object.fromEntries(fields.map(([key, { node }]) => [key, inputOf(node).value]));
  }

  private create({ kind, key }: Control): HTMLElement {
    if (kind === "box") return make("div", "");
    if (kind === "html") return make("div", "", make("div", "widget-html-content"));
    if (kind === "field") return make("label", "", make("span", "widget-label"), make("input", ""));
    const button = make("button", "");
    button.addEventListener("click", () => this.click(key));
    return button;
  }
}

// The class names are those of ipywidgets, so that one style sheet serves both.
const CLASSES = {
  box: "widget-box",
  html: "widget-html",
  field: "widget-text",
  button: "jupyter-button",
  switch: "jupyter-button",
};

function show(node: HTMLElement, control: Control, valueChanged: boolean): void {
  const { kind, label, value, disabled } = control;
  node.className = [CLASSES[kind], ...control.classes].join(" ");
  node.title = control.tooltip;
  if (node instanceof HTMLButtonElement) {
    write(node, label);
    node.disabled = disabled;
    node.classList.toggle("mod-active", value === true);
    if (kind === "switch") node.ariaPressed = `${value}`;
  } else if (kind === "field") {
    (node.firstChild as HTMLElement).innerHTML = label; // Python has escaped it.
    inputOf(node).disabled = disabled;
    if (valueChanged) inputOf(node).value = `${value}`;
  } else if (kind === "html" && valueChanged) {
    (node.firstChild as HTMLElement).innerHTML = `${value}`;
  }
}

function inputOf(field: HTMLElement): HTMLInputElement {
  return field.lastChild as HTMLInputElement;
}
