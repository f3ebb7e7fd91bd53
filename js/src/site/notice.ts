import { make } from "../dom";

/** A message that floats over the lesson. */
export function showNotice(className: string, ...content: Node[]): HTMLElement {
  const notice = make("div", `bj-floating ${className}`, ...content);
  notice.setAttribute("role", "status");
  return document.body.appendChild(notice);
}
