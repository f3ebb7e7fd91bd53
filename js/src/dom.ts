export function make(tag: string, className: string, ...children: Node[]): HTMLElement {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

/** Text goes in as text, never as HTML, so that a name shows as it was typed. */
export function write(element: Element, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

export function label(element: Element, role: string, name: string): void {
  if (element.getAttribute("aria-label") === name) return;
  element.setAttribute("role", role);
  element.setAttribute("aria-label", name);
}

/** Make these the children, leaving alone those in place: a moved node loses its animation. */
export function arrange(parent: Element, children: Element[]): void {
  for (const child of [...parent.children]) if (!children.includes(child)) child.remove();
  children.forEach((child, i) => {
    if (parent.children[i] !== child) parent.insertBefore(child, parent.children[i] ?? null);
  });
}

/** Grow or shrink a list of reused views to this length. */
export function resize<View>(views: View[], length: number, create: () => View): void {
  while (views.length < length) views.push(create());
  views.length = length;
}

export function text(tag: string, className: string, words: string): HTMLElement {
  return make(tag, className, document.createTextNode(words));
}

export function button(
  words: string,
  press: (click: MouseEvent) => unknown,
  className = "",
): HTMLButtonElement {
  const made = text("button", className, words) as HTMLButtonElement;
  made.addEventListener("click", press);
  return made;
}
