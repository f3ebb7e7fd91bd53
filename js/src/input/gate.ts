import { write } from "../dom";

/** How long an answer may take before the table says that it is waiting, in ms. */
const PATIENCE = 300;
const WAITING = "Waiting for Python. Is another cell still running?";
/** Not every host tells a widget that its kernel has gone. */
const LONG_WAIT = 8000;
const NO_ANSWER = "Still no answer. If Python was restarted or stopped, run this cell again.";
const CUT_OFF =
  "There is no connection to Python. If bj-widget or Jupyter was closed, start it again.";
const STOPPED = "Python has stopped. Run this cell again to carry on.";

/**
 * Lets one click through at a time, and masks the controls until its cards have landed.
 * Python is ahead of the animation, so its buttons would otherwise give the result away.
 */
export class Gate {
  private dealing = false;
  private asking = false;
  private dealIsComing = false;
  private stopped = false;
  private answers = Number.NaN;
  private timer: number | undefined;
  /** What is known of Python, for when it does not answer. */
  python: () => "there" | "stopped" | "cut off" = () => "there";

  constructor(
    private root: HTMLElement,
    private readonly notice: HTMLElement,
  ) {}

  /** The controls are not ours, and can be found only once the table is on the page. */
  cover(root: HTMLElement): void {
    this.root.classList.remove("bj-busy");
    this.root.removeAttribute("data-shut");
    this.root = root;
    this.update();
  }

  get hasStopped(): boolean {
    return this.stopped;
  }

  /** Whether a click may go to Python. If so, no other may until it is answered. */
  admit(): boolean {
    if (this.dealing || this.asking || this.stopped) return false;
    this.asking = true;
    this.timer = window.setTimeout(() => {
      this.explainTheWait(WAITING);
      this.timer = window.setTimeout(() => this.explainTheWait(NO_ANSWER), LONG_WAIT);
      this.update();
    }, PATIENCE);
    this.update();
    return true;
  }

  /** Python has shown that it is working on the answer, so the wait needs no excuse. */
  noteProgress(): void {
    if (!this.asking) return;
    clearTimeout(this.timer);
    write(this.notice, "");
    this.timer = window.setTimeout(() => this.explainTheWait(NO_ANSWER), LONG_WAIT);
  }

  /** Mask now, while Python thinks, and not when its answer is waiting to be painted. */
  expectDeal(): void {
    this.dealIsComing = this.asking;
    this.update();
  }

  setDealing(dealing: boolean): void {
    this.dealing = dealing;
    this.update();
  }

  setStopped(stopped: boolean): void {
    this.stopped ||= stopped;
    this.stopWaiting();
  }

  setAnswers(answers: number): void {
    if (answers === this.answers) return;
    this.answers = answers;
    this.stopWaiting();
  }

  stopWaiting(): void {
    clearTimeout(this.timer);
    write(this.notice, this.stopped ? STOPPED : "");
    this.asking = this.dealIsComing = false;
    this.update();
  }

  private explainTheWait(ifItIsThere: string): void {
    write(this.notice, { there: ifItIsThere, stopped: STOPPED, "cut off": CUT_OFF }[this.python()]);
  }

  private update(): void {
    this.root.toggleAttribute("data-shut", this.dealing || this.asking);
    // A prompt answer is painted sooner if the click itself changes nothing.
    const busy = this.dealing || this.dealIsComing || this.notice.textContent !== "";
    if (busy === this.root.classList.contains("bj-busy")) return;
    // Even a change of height would tell that the round is over.
    const masked = [...this.root.querySelectorAll<HTMLElement>(".bj-masked")];
    const heights = masked.map((part) => (busy ? getComputedStyle(part).height : ""));
    masked.forEach((part, i) => {
      part.style.height = heights[i] ?? "";
    });
    this.root.classList.toggle("bj-busy", busy);
  }
}
