import { label, make, write } from "../dom";
import type { LogLine } from "../playback/types";

const LINES_KEPT = 400;
/** It follows the results, and must not upstage them. */
const ASIDE = "shuffle-due";

export class LogView {
  // Kept apart so that a screen reader announces what happens, and not the whole past.
  private readonly earlier = make("div", "bj-earlier");
  private readonly latest = make("div", "bj-latest");
  private readonly scroller = make("div", "bj-log", make("div", "", this.earlier, this.latest));
  private readonly step = make("div", "bj-step");
  private readonly sentence = make("div", "bj-sentence");
  private readonly replay = make("div", "bj-replay", this.step, this.sentence);
  readonly element = make("div", "bj-commentary", this.scroller, this.replay);
  /** The last line, or all of a round's results. */
  private readonly headlines: HTMLElement[] = [];
  private settled = false;
  private scrolled = false;
  private showing = 0;

  constructor() {
    label(this.scroller, "group", "Game log");
    this.scroller.tabIndex = 0;
    this.scroller.addEventListener("scroll", () => {
      this.scrolled = this.scroller.scrollTop !== 0;
    });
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
    this.showEnd();
  }

  replace(lines: LogLine[]): void {
    const elements = lines.map((entry) => this.line(entry));
    // Two are announced, because the last may be the shuffle after a result.
    this.earlier.replaceChildren(...elements.slice(0, -2));
    this.latest.replaceChildren(...elements.slice(-2));
    this.showEnd();
  }

  showReplay([step = "", sentence = ""]: string[]): void {
    this.element.classList.toggle("bj-replaying", step !== "");
    write(this.step, step);
    write(this.sentence, sentence);
  }

  /** Scroll to the newest line, and grow if that would leave out any of the results. */
  private showEnd(): void {
    cancelAnimationFrame(this.showing);
    if (!this.settled && !this.scrolled) {
      this.scroller.style.minHeight = "";
      return;
    }
    // Once a frame, because measuring is slow.
    this.showing = requestAnimationFrame(() => {
      const first = this.headlines[0];
      const settled = this.settled && first?.isConnected;
      const end = settled ? this.latest.getBoundingClientRect().bottom : 0;
      const zoom = this.scroller.currentCSSZoom ?? 1;
      const height = settled ? (end - first.getBoundingClientRect().top) / zoom : 0;
      this.scroller.style.minHeight = height ? `${Math.ceil(height)}px` : "";
      this.scrolled = false;
      this.scroller.scrollTop = 0; // The foot, as the log is laid out bottom up.
    });
  }

  private line({ kind, text }: LogLine): HTMLElement {
    const element = make("div", "bj-log-line", document.createTextNode(text));
    element.dataset.kind = kind;
    if (kind === ASIDE) return element;
    const ofResults = kind === "result" || kind === "out" || kind === "over";
    if (!(ofResults && this.settled)) {
      for (const old of this.headlines.splice(0)) old.classList.remove("bj-headline");
    }
    this.settled = ofResults;
    this.headlines.push(element);
    element.classList.add("bj-headline");
    return element;
  }
}
