import { button, make, text } from "../dom";

/** A message that floats over the lesson. */
export function showNotice(className: string, ...content: Node[]): HTMLElement {
  const notice = make("div", `bj-floating ${className}`, ...content);
  notice.setAttribute("role", "status");
  return document.body.appendChild(notice);
}

/** A message that stays until one of its buttons is pressed. */
export function offer(message: string, choices: Record<string, () => unknown>): void {
  const notice = showNotice("bj-offer", text("span", "", message));
  for (const [words, act] of Object.entries(choices)) {
    const choose = () => {
      notice.remove();
      act();
    };
    notice.append(button(words, choose));
  }
}
