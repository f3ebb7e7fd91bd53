import { button } from "../dom";

/** A button that gives the whole screen to a table and its controls, as for a projector. */
export function fullScreenButton(root: HTMLElement, signal: AbortSignal): HTMLElement {
  const isOn = () => root.matches(":fullscreen");
  const toggle = () => (isOn() ? document.exitFullscreen() : root.requestFullscreen());
  const made = button("", toggle, "bj-full-screen");
  made.innerHTML =
    '<svg viewBox="0 0 16 16" aria-hidden="true"><path d="M2 6V2h4M10 2h4v4M14 10v4h-4M6 14H2v-4"/></svg>';
  const name = () => {
    made.ariaLabel = made.title = isOn() ? "Leave full screen" : "Full screen";
  };
  name();
  root.addEventListener("fullscreenchange", name, { signal });
  made.hidden = !document.fullscreenEnabled;
  return made;
}
