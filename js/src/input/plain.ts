// Where ipywidgets are not drawn, Python sends the controls as HTML: see `html_of` in controls.py.

import { make } from "../dom";

type Field = HTMLInputElement | HTMLSelectElement;

export class PlainControls {
  private readonly element = make("div", "bj-plain");
  /** What Python last sent. It is never on the page. */
  private sent = make("div", "bj-plain");
  private edited: Field | undefined;

  constructor(parent: HTMLElement, send: (message: object) => void) {
    parent.append(this.element);
    this.element.addEventListener("click", ({ target }) => {
      const button = (target as Element).closest("button");
      if (button) send({ click: button.value, typed: this.typed() });
    });
    this.element.addEventListener("change", ({ target }) => {
      const field = target as HTMLInputElement;
      if (!field.closest(".bj-options")) return; // A bet goes with the Deal.
      this.edited = field;
      send({ typed: { [field.name]: field.type === "checkbox" ? field.checked : field.value } });
    });
  }

  draw(html: string): void {
    const before = this.sent;
    this.sent = make("div", "bj-plain");
    this.sent.innerHTML = html; // Python has escaped whatever a person wrote.
    patch(this.element, before, this.sent);
    if (this.edited) reset(this.edited); // Python may have refused the edit.
    this.edited = undefined;
  }

  /** What is in each text field, which Python may not have heard yet. */
  typed(): Record<string, string> {
    const fields = [...this.element.querySelectorAll<Field>(".widget-text input")];
    return Object.fromEntries(fields.map(({ name, value }) => [name, value]));
  }
}

/** Change only what Python changed, so that the focus and anything typed are kept. */
function patch(live: Element, before: Element, after: Element): void {
  if (before.isEqualNode(after)) return;
  for (const name of [...before.getAttributeNames(), ...after.getAttributeNames()]) {
    const value = after.getAttribute(name);
    if (value === before.getAttribute(name)) continue;
    if (value === null) live.removeAttribute(name);
    else live.setAttribute(name, value);
    if (live instanceof HTMLInputElement && name !== "title") reset(live);
  }
  if (shapeOf(before) !== shapeOf(after) || live instanceof HTMLSelectElement) {
    live.innerHTML = after.innerHTML;
    return;
  }
  [...live.children].forEach((child, i) => {
    patch(child, before.children[i] as Element, after.children[i] as Element);
  });
}

function shapeOf(parent: Element): string {
  return JSON.stringify([...parent.childNodes].map((node) => node.nodeValue ?? node.nodeName));
}

/** Show the value that Python gave. */
function reset(field: Field): void {
  if (field instanceof HTMLSelectElement) {
    for (const option of field.options) option.selected = option.defaultSelected;
  } else {
    field.value = field.defaultValue;
    field.checked = field.defaultChecked;
  }
}
