// A lesson as a page: one column that scrolls, over a bar with the way on.

import type { NotebookPanel } from "@jupyterlab/notebook";
import { button, make, text, write } from "../dom";
import { ARRIVED } from "../jupyter/notebook";
import { FIRST_PAGE } from "./course";
import { Lesson } from "./lesson";
import { markTheMap } from "./map";
import { recall, remember } from "./memory";

/** The notebook metadata that shows it all at once, as for a map or a reference. */
const WHOLE = "bj_widget_whole_page";
/** How long Python may work before the page offers to stop it, in ms. */
const PATIENCE = 2000;

export interface Ways {
  open(path: string): void;
  showNotebook(): void;
}

export class Page {
  private readonly pane = make("div", "bj-pane");
  private readonly status = text("span", "bj-status", "");
  /** The second click of a double click is not a second press. */
  private readonly onward = button(
    "Continue",
    ({ detail }) => detail > 1 || this.goOn(),
    "bj-onward",
  );
  private readonly stop = button("Stop", () => this.panel.sessionContext.restartKernel());
  private readonly element: HTMLElement;
  private lesson!: Lesson;
  /** The step that the page keeps in view while its parts arrive, until the learner takes over. */
  private following?: HTMLElement;
  private readonly resizes = new ResizeObserver(() => this.follow());
  private jobs = 0;

  constructor(
    readonly panel: NotebookPanel,
    ways: Ways,
  ) {
    const first = FIRST_PAGE;
    const toMap =
      first && first !== panel.context.path ? [button("Map", () => ways.open(first))] : [];
    const again = this.isWhole ? [] : [button("Start again", () => this.start(0))];
    const others = [...toMap, ...again, button("Notebook", ways.showNotebook)];
    const bar = make("nav", "bj-bar", ...others, this.status, this.stop, this.onward);
    this.element = document.body.appendChild(make("div", "bj-page", this.pane, bar));
    this.pane.tabIndex = 0;
    this.pane.setAttribute("role", "main");
    this.status.setAttribute("role", "status");
    for (const event of ["wheel", "pointerdown", "keydown"]) {
      this.pane.addEventListener(event, () => (this.following = undefined), { capture: true });
    }
    this.pane.addEventListener(ARRIVED, () => this.focus());
    this.element.addEventListener("keydown", (event) => this.onKey(event), { capture: true });
    panel.sessionContext.statusChanged.connect(this.onStatus, this);
    panel.sessionContext.kernelChanged.connect(this.onNewKernel, this);
    this.start();
  }

  dispose(): void {
    this.panel.sessionContext.statusChanged.disconnect(this.onStatus, this);
    this.panel.sessionContext.kernelChanged.disconnect(this.onNewKernel, this);
    this.resizes.disconnect();
    this.lesson.dispose();
    this.element.remove();
  }

  /** So that no key can reach the notebook underneath. */
  takeFocus(): void {
    this.pane.focus({ preventScroll: true });
    this.focus();
  }

  private get isWhole(): boolean {
    return this.panel.context.model.getMetadata(WHOLE) === true;
  }

  private get placeName(): string {
    return `place in ${this.panel.context.path}`;
  }

  /** From the top, as far as the learner had come. */
  private start(place = Number(recall(this.placeName))): void {
    this.lesson?.dispose();
    this.resizes.disconnect();
    this.jobs = 0;
    remember(this.placeName, place);
    this.lesson = new Lesson(
      this.panel,
      (code) => {
        this.following = code.block; // What it shows may be below the fold.
        this.work(() => code.run()).then(() => this.follow());
      },
      () => this.goOn(),
    );
    this.pane.append(this.lesson.element);
    this.goOn();
  }

  private goOn(): void {
    const { lesson } = this;
    if (this.jobs > 0) return;
    if (lesson.isFinished) {
      this.nextLink()?.click();
      return;
    }
    if (lesson.isAsking) lesson.allow();
    const place = this.isWhole ? lesson.length : Number(recall(this.placeName));
    this.work(async () => {
      do {
        const step = lesson.startStep();
        if (!this.isWhole || lesson.place === 0) this.following = step;
        this.resizes.observe(step);
        await lesson.fill(step);
      } while (
        lesson === this.lesson &&
        !lesson.isAsking &&
        lesson.place < Math.min(place, lesson.length)
      );
      if (lesson !== this.lesson) return;
      remember(this.placeName, Math.max(place, lesson.place));
      if (lesson.isFinished) await markTheMap(lesson.element, this.panel);
    }).then(() => this.focus());
  }

  private async work(job: () => Promise<void>): Promise<void> {
    const { lesson } = this;
    this.jobs++;
    this.drawBar();
    const timer = setTimeout(() => lesson === this.lesson && this.drawBar(true), PATIENCE);
    try {
      await job();
    } catch (error) {
      console.warn(error); // Python was stopped under it, and `onStatus` sees to that.
    }
    clearTimeout(timer);
    if (lesson !== this.lesson) return;
    this.jobs--;
    this.drawBar();
  }

  private drawBar(isSlow = false): void {
    const { lesson } = this;
    const next = lesson.isFinished ? this.nextLink() : undefined;
    const label = next ? wayTo(next) : "Continue";
    write(this.onward, lesson.isAsking ? "Run the code" : label);
    // Not `disabled`, which would drop the focus.
    this.onward.ariaDisabled = `${this.jobs > 0}`;
    this.onward.hidden = lesson.isFinished && !next;
    this.stop.hidden = !isSlow;
    const isCutOff = this.panel.sessionContext.session?.kernel?.connectionStatus === "disconnected";
    write(
      this.status,
      isSlow ? (isCutOff ? "No connection. Start bj-widget again." : "Working…") : "",
    );
    this.element.style.setProperty("--done", `${lesson.place / lesson.length}`);
  }

  /** The map's next lesson, or else the last link of the lesson. */
  private nextLink(): HTMLAnchorElement | undefined {
    const { element } = this.lesson;
    const links = element.querySelectorAll<HTMLAnchorElement>(
      '.bj-lesson-step:last-child a[href*=".ipynb"]',
    );
    return element.querySelector<HTMLAnchorElement>("a[data-way]") ?? [...links].at(-1);
  }

  /** Show as much of the step as fits, and never lose its top. */
  private follow(): void {
    if (!this.following) return;
    const [step, view] = [
      this.following.getBoundingClientRect(),
      this.pane.getBoundingClientRect(),
    ];
    this.pane.scrollTop += Math.min(step.bottom - view.bottom, step.top - view.top);
  }

  private focus(): void {
    const step = this.following;
    if (!step) return;
    const wanted = ["input[name=answer]", ".bj-table", ".bj-sheet"];
    const [target] = wanted.flatMap((each) => [...step.querySelectorAll<HTMLElement>(each)]);
    (target ?? this.onward).focus({ preventScroll: true });
  }

  private onKey(event: KeyboardEvent): void {
    if (event.key !== "Enter" || !event.shiftKey) return;
    event.preventDefault();
    event.stopPropagation();
    const run = (event.target as Element)
      .closest(".bj-editing")
      ?.querySelector<HTMLElement>(".bj-run");
    (run ?? this.onward).click();
  }

  private onStatus(_: unknown, status: string): void {
    if (status === "restarting" || status === "autorestarting") this.start();
  }

  private onNewKernel(_: unknown, change: { oldValue: unknown }): void {
    if (change.oldValue) this.start();
  }
}

/** What the button says, when all that is left is to follow this link. */
function wayTo(link: HTMLAnchorElement): string {
  const leadsHome = new URL(link.href).searchParams.get("path") === FIRST_PAGE;
  return link.dataset.way ?? (leadsHome ? "Finish" : "Next lesson");
}
