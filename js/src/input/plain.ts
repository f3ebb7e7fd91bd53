// Controls of the table's own, where ipywidgets are not drawn: see bj_widget/widgets/controls.py.

import { arrange, make, write } from "../dom";
import type { Control } from "../playback/types";

export class PlainControls {
  private readonly element = make("div", "bj-plain");
  /** By key, with the value that Python last gave. */
  private drawn = new Map<string, { node: HTMLElement; value: Control["value"] }>();

  constructor(
    parent: HTMLElement,
    private readonly send: (message: object) => void,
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
    const fields = [...this.drawn].filter(([, { node }]) => node.matches(".widget-text"));
    return Object.fromEntries(fields.map(([key, { node }]) => [key, inputOf(node).value]));
  }

  private create({ kind, key }: Control): HTMLElement {
    if (kind === "box") return make("div", "");
    if (kind === "html") return make("div", "", make("div", "widget-html-content"));
    if (kind !== "button" && kind !== "switch") return this.createInput(kind, key);
    const button = make("button", "");
    button.addEventListener("click", () => this.send({ click: key, typed: this.typed() }));
    return button;
  }

  private createInput(kind: Control["kind"], key: string): HTMLElement {
    const input = make(kind === "menu" ? "select" : "input", "") as HTMLInputElement;
    if (kind === "check") input.type = "checkbox";
    input.addEventListener("change", () => {
      const drawn = this.drawn.get(key);
      if (!drawn || !input.closest(".bj-options")) return; // A bet goes with the Deal.
      // So that it is put back if Python refuses it.
      drawn.value = kind === "check" ? input.checked : input.value;
      this.send({ typed: { [key]: drawn.value } });
    });
    return make("label", "", make("span", "widget-label"), input);
  }
}

// The class names are those of ipywidgets, so that one style sheet serves both.
const CLASSES = {
  box: "widget-box",
  html: "widget-html",
  field: "widget-text",
  menu: "widget-dropdown",
  check: "widget-checkbox",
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
  } else if (node instanceof HTMLLabelElement) {
    (node.firstChild as HTMLElement).innerHTML = label; // Python has escaped it.
    const input = inputOf(node);
    input.disabled = disabled;
    if (control.choices.join("") !== input.textContent) {
      input.replaceChildren(...control.choices.map((choice) => new Option(choice)));
    }
    if (kind === "check") input.checked = value === true;
    else if (valueChanged || kind === "menu") input.value = `${value}`;
  } else if (kind === "html" && valueChanged) {
    (node.firstChild as HTMLElement).innerHTML = `${value}`;
  }
}

function inputOf(field: HTMLElement): HTMLInputElement {
  return field.lastChild as HTMLInputElement;
}
