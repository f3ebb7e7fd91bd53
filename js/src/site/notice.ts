import { make } from "../dom";

/** A message that floats over the notebook. `edge` is CSS for where, such as "bottom: 40px". */
export function showNotice(className: string, edge: string, ...content: Node[]): HTMLElement {
  const notice = make("div", className, ...content);
  notice.setAttribute("role", "status");
  notice.style.cssText =
    `position: fixed; inset: auto 0; ${edge}; z-index: 1000; width: fit-content; max-width: 80%; ` +
    "margin: auto; padding: 8px 18px; border-radius: 18px; background: #12683f; color: #fff; " +
    "font: 15px / 1.5 Arial, sans-serif";
  return document.body.appendChild(notice);
}
