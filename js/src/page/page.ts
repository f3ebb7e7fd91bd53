// A lesson as a page: one column that scrolls, over a bar with the way on.

import type { NotebookPanel } from "@jupyterlab/notebook";
import { button, make, text, write } from "../dom";
import { ARRIVED } from "../jupyter/notebook";
import { takeDownPoster } from "../site/loading";
import { FIRST_PAGE } from "./course";
import { followTheme, switchTheme } from "./dark";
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
  private readonly headings = make("div", "bj-headings");
  private readonly life = new AbortController();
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
    const choices = [
      ...(this.isWhole ? [] : [button("Start again", () => this.start(true))]),
      button("Notebook", ways.showNotebook),
      button("Dark or light", switchTheme),
    ];
    const list = make("div", "bj-choices", this.headings, ...choices);
    const menu = make("details", "bj-menu", text("summary", "", "Menu"), list);
    const closeMenu = () => menu.removeAttribute("open");
    list.addEventListener("click", closeMenu);
    this.pane.addEventListener("pointerdown", closeMenu);
    const bar = make("nav", "bj-bar", ...toMap, menu, this.status, this.stop, this.onward);
    followTheme(this.life.signal);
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
    this.life.abort();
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

  /** Where the learner's last step began and ended, in blocks. */
  private get place(): [number, number] {
    const [end = 0, start = 0] = recall(`place in ${this.path}`).split(" ").map(Number);
    return this.isWhole ? [0, this.lesson.length] : [Math.min(start, this.lesson.length - 1), end];
  }

  private set place([start, end]: [number, number]) {
    remember(`place in ${this.path}`, `${end} ${start}`);
  }

  private get path(): string {
    return this.panel.context.path;
  }

  /** At the learner's place, or else `afresh` from the top. */
  private start(afresh = false): void {
    this.lesson?.dispose();
    this.resizes.disconnect();
    this.jobs = 0;
    if (afresh) this.place = [0, 0];
    const lesson = new Lesson(
      this.panel,
      (code) => {
        this.following = code.block; // What it shows may be below the fold.
        this.work(() => lesson.run(code)).then(() => this.follow());
      },
      () => this.goOn(),
    );
    this.lesson = lesson;
    this.pane.append(lesson.element);
    this.resizes.observe(lesson.element);
    this.headings.replaceChildren(
      ...lesson.headings.map(([words, place]) => button(words, () => this.jumpTo(place))),
    );
    this.work(async () => {
      await lesson.restore(afresh);
      setTimeout(takeDownPoster, PATIENCE);
      await this.show(...this.place);
    }).then(() => this.focus());
  }

  private goOn(): void {
    const { lesson } = this;
    if (this.jobs > 0) return;
    if (lesson.isAsking) lesson.allow();
    else if (lesson.isFinished) this.nextLink()?.click();
    else this.work(() => this.show(0, this.place[1])).then(() => this.focus());
  }

  private jumpTo(place: number): void {
    this.following = undefined;
    if (place < this.lesson.place) this.lesson.scrollTo(place);
    else if (this.jobs === 0) this.work(() => this.show(place, 0)).then(() => this.focus());
  }

  /** Passes over all before `start`, and then shows one step, or as many as reach `end`. */
  private async show(start: number, end: number): Promise<void> {
    const { lesson } = this;
    await lesson.skipTo(start);
    while (lesson === this.lesson && !lesson.isFinished) {
      const [step, began] = [lesson.startStep(), lesson.place];
      if (!this.isWhole || began === 0) this.following = step;
      await lesson.fill(step);
      takeDownPoster();
      if (lesson !== this.lesson) return;
      if (lesson.place >= end && lesson.place > began) this.place = [began, lesson.place];
      if (lesson.isAsking || lesson.place >= end) break;
    }
    if (lesson !== this.lesson) return;
    if (!this.isWhole) remember("unfinished lesson", lesson.isFinished ? "" : this.path);
    if (!lesson.isFinished) return;
    remember(`has read ${this.path}`, "yes");
    await markTheMap(lesson.element, this.panel);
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
    this.onward.hidden = lesson.isFinished && !next && !lesson.isAsking;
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
