// Where ipywidgets are not drawn, Python sends the controls as HTML: see `html_of` in controls.py.

import { arrange, make } from "../dom";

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
  if (after.matches(".bj-plain, .widget-box")) patchWidgets(live, before, after);
  else if (after instanceof HTMLLabelElement) patch(fieldOf(live), fieldOf(before), fieldOf(after));
  else if (before.innerHTML !== after.innerHTML) live.innerHTML = after.innerHTML;
}

function patchWidgets(live: Element, before: Element, after: Element): void {
  const keys = [...before.children].map(keyOf);
  const widgets = [...after.children].map((wanted) => {
    const place = keys.indexOf(keyOf(wanted));
    const [old, shown] = [before.children[place], live.children[place]];
    if (!old || !shown) return wanted.cloneNode(true) as Element;
    patch(shown, old, wanted);
    return shown;
  });
  arrange(live, widgets);
}

function keyOf(widget: Element): string | null {
  return (widget.matches("label") ? fieldOf(widget) : widget).getAttribute("data-widget");
}

function fieldOf(label: Element): Element {
  return label.lastElementChild as Element;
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
