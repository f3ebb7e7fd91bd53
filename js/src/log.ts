import { label, make, write } from "./dom";
import type { LogLine } from "./types";

const LINES_KEPT = 200;

export class LogView {
  // Kept apart so that a screen reader announces what happens, and not the whole past.
  private readonly earlier = make("div", "bj-earlier");
  private readonly latest = make("div", "bj-latest");
  private readonly scroller = make("div", "bj-log", make("div", "", this.earlier, this.latest));
  private readonly step = make("div", "bj-step");
  private readonly sentence = make("div", "bj-sentence");
  private readonly replay = make("div", "bj-replay", this.step, this.sentence);
  readonly element = make("div", "bj-commentary", this.scroller, this.replay);
  private headline: HTMLElement | undefined;

  constructor() {
    label(this.scroller, "group", "Game log");
    this.scroller.tabIndex = 0;
    this.latest.setAttribute("role", "log");
    this.latest.setAttribute("aria-live", "polite");
    this.replay.setAttribute("role", "status");
  }

  add(entry: LogLine): void {
    if (!entry.text) return;
    this.latest.append(this.line(entry));
    if (this.earlier.children.length + this.latest.children.length > LINES_KEPT) {
      (this.earlier.firstChild ?? this.latest.firstChild)?.remove();
    }
    this.scroller.scrollTop = 0; // The foot, as the log is laid out bottom up.
  }

  replace(lines: LogLine[]): void {
    const elements = lines.map((entry) => this.line(entry));
    // Two are announced, because the last may be the shuffle after a result.
    this.earlier.replaceChildren(...elements.slice(0, -2));
    this.latest.replaceChildren(...elements.slice(-2));
  }

  showReplay([step = "", sentence = ""]: string[]): void {
    this.element.classList.toggle("bj-replaying", step !== "");
    write(this.step, step);
    write(this.sentence, sentence);
  }

  private line({ kind, text }: LogLine): HTMLElement {
    const element = make("div", "bj-log-line", document.createTextNode(text));
    // A shuffle must not upstage the result that it follows.
    if (kind !== "shuffle") {
      this.headline?.classList.remove("bj-headline");
      this.headline = element;
      element.classList.add("bj-headline");
    }
    return element;
  }
}
