import type { ICodeCellModel } from "@jupyterlab/cells";
import type { NotebookPanel } from "@jupyterlab/notebook";
import { OutputArea, OutputAreaModel } from "@jupyterlab/outputarea";
import { Widget } from "@lumino/widgets";
import { button, make, text, write } from "../dom";
import { WIDGET_VIEW } from "../jupyter/notebook";
import { keepShown, recall, remember, type Shown } from "./memory";

/** The tag of a cell that the learner is meant to change. */
const EDIT = "edit";
/** The tag of a cell that shows with the words before it, and does not wait as an answer would. */
const NOW = "now";
/** The tag of a cell whose editor goes under its output. */
const BELOW = "below";
/** The cell's metadata that has a slow cell's outputs: see bj_widget/cli/site/contents.py. */
const SAVED = "bj_widget_saved";
/** The cell's metadata that keeps each change that was undone, so that it can come back. */
export const UNDONE = "bj_widget_undone";

/** A code cell. Its output is the page's own, so running it does not change the notebook. */
export class Code {
  readonly isEditable: boolean;
  readonly showsAtOnce: boolean;
  /** The editor, if it has one, and the output. */
  readonly block = make("div", "bj-code");
  hasRun = false;
  /** Whether it has outputs to show, which may have been saved with the lesson. */
  isReady = false;
  private readonly output: OutputArea;
  private readonly problem = make("p", "bj-failure");
  private readonly stale = text("p", "bj-stale", "Your change has not run yet. Press Run.");
  private sourceThatRan?: string;
  private skipped?: HTMLElement;
  private undo?: HTMLButtonElement;
  private readonly bringBack = button("Bring back my changes", () => {
    const earlier = this.undone;
    const latest = earlier.pop() ?? this.source;
    // It is from the file, so it waits to be read and run.
    this.replaceWith(latest, [this.source, ...earlier]);
  });
  private editor?: { dispose(): void };

  /** `original` is what the course has in this cell, if that is known. */
  constructor(
    private readonly cell: ICodeCellModel,
    private readonly panel: NotebookPanel,
    private readonly original: string | undefined,
    /** Its number. An old notebook's cells get new ids each time that it is opened. */
    private readonly key: string,
  ) {
    const tags = cell.getMetadata("tags");
    this.isEditable = Array.isArray(tags) && tags.includes(EDIT);
    this.showsAtOnce = Array.isArray(tags) && tags.includes(NOW);
    this.block.classList.toggle("bj-below", Array.isArray(tags) && tags.includes(BELOW));
    const model = new OutputAreaModel({ trusted: true });
    this.output = new OutputArea({ model, rendermime: panel.content.rendermime });
    this.problem.setAttribute("role", "alert");
    // JupyterLab gives a picture no words for a screen reader.
    const describe = ({ target }: Event) => {
      if (target instanceof HTMLImageElement)
        target.alt ||= `${model.get(0)?.data["text/plain"] ?? ""}`;
    };
    this.output.node.addEventListener("load", describe, { capture: true });
    this.stale.hidden = true;
    cell.contentChanged.connect(this.onChange, this);
  }

  get source(): string {
    return this.cell.sharedModel.getSource();
  }

  /** Whether it differs from the course's own code. */
  get isChanged(): boolean {
    return this.source !== this.original;
  }

  /** Whether the learner has run this very code on this page before, and whether it ended. */
  get lastRun(): "finished" | "unfinished" | undefined {
    const { source, finished } = JSON.parse(recall(this.runName) || "{}");
    if (source !== this.source) return undefined;
    return finished ? "finished" : "unfinished";
  }

  private get runName(): string {
    return `run of ${this.cell.id} in ${this.panel.context.path}`;
  }

  private noteRun(source: string, finished: boolean): void {
    if (source !== this.original) remember(this.runName, JSON.stringify({ source, finished }));
  }

  get showsSomething(): boolean {
    return this.output.model.length > 0 || this.problem.textContent !== "";
  }

  /** Whether it shows a table, a quiz or the like, and so is something to do. */
  get isLive(): boolean {
    return this.output.model.toJSON().some(({ data }) => WIDGET_VIEW in Object(data));
  }

  /** The learner's other versions of this cell, with the latest last. */
  private get undone(): string[] {
    const versions = [this.cell.getMetadata(UNDONE) ?? []].flat().map(String);
    return versions.filter((version) => version !== this.source);
  }

  /** To undo the changes to this cell alone, and to bring them back. Each shows if it has work. */
  undoButtons(then: () => void): HTMLButtonElement[] {
    this.undo = button("Undo my changes", () => {
      this.replaceWith(this.original ?? this.source, [...this.undone, this.source]);
      then();
    });
    this.onChange();
    return [this.bringBack, this.undo];
  }

  private replaceWith(source: string, versions: string[]): void {
    const learnersOwn = versions.filter((version) => version !== this.original);
    this.cell.setMetadata(UNDONE, learnersOwn);
    this.cell.sharedModel.setSource(source);
  }

  /** Show what this cell showed before, if Python still has it, or else any saved outputs. */
  restore(everyShown: Shown[], mayUseSaved: boolean): void {
    const live = everyShown.find(({ cell, source }) => cell === this.key && source === this.source);
    const saved = mayUseSaved ? (this.cell.getMetadata(SAVED) as Shown | undefined) : undefined;
    const shown = live ?? saved;
    if (shown?.source !== this.source) return;
    this.output.model.trusted = live !== undefined; // Anyone may have written a notebook's file.
    this.output.model.fromJSON(shown.outputs as Parameters<OutputAreaModel["fromJSON"]>[0]);
    [this.isReady, this.hasRun, this.sourceThatRan] = [true, live !== undefined, shown.source];
  }

  /** Drop its outputs, so that it runs again when its turn comes. */
  forget(): void {
    this.hasRun = this.isReady = false;
    this.output.model.clear();
    write(this.problem, "");
    keepShown({ cell: this.key, source: "", outputs: [] }, this.panel);
  }

  /** A button in place of its output, if it has none and has no Run button. */
  offerToRun(run: () => void): void {
    if (this.isReady || this.isEditable) return;
    this.skipped = make("div", "bj-skipped", button("Show this step", run));
    this.block.prepend(this.skipped);
  }

  async run(): Promise<void> {
    write(this.problem, "");
    this.skipped?.remove();
    const { source } = this;
    this.sourceThatRan = source;
    this.noteRun(source, false);
    this.onChange();
    const python = this.panel.sessionContext;
    await python.ready;
    if (!python.session?.kernel) await python.startKernel();
    this.output.model.clear();
    this.output.model.trusted = true;
    const running = OutputArea.execute(source, this.output, python);
    // A traceback is for programmers. The reply has the same error, to say plainly.
    this.output.future?.registerMessageHook(({ header }) => header.msg_type !== "error");
    const reply = (await running)?.content;
    this.hasRun = this.isReady = true;
    const failure = reply?.status === "error" ? reply.ename : "";
    this.noteRun(source, reply !== undefined && !failure.includes("KeyboardInterrupt"));
    if (reply?.status === "error") write(this.problem, plainly(reply.ename, reply.evalue));
    const outputs = this.output.model.toJSON();
    keepShown(
      { cell: this.key, source: reply?.status === "ok" ? source : "", outputs },
      this.panel,
    );
  }

  /** `runAgain` is for an editor's Run button. */
  showIn(step: HTMLElement, runAgain: () => void): void {
    const block = step.appendChild(this.block);
    if (this.isEditable) this.showEditor(block, runAgain);
    block.append(this.stale, this.problem);
    Widget.attach(this.output, block);
  }

  /** An editor alone, so that code which waits to be run can be mended first. */
  editorAlone(): HTMLElement {
    const host = make("div", "bj-editor");
    this.openEditor(host);
    return make("div", "bj-editing", host);
  }

  dispose(): void {
    this.cell.contentChanged.disconnect(this.onChange, this);
    this.editor?.dispose();
    this.output.dispose();
    this.output.model.dispose();
  }

  private onChange(): void {
    this.stale.hidden = !this.isReady || this.source === this.sourceThatRan;
    this.bringBack.hidden = this.undone.length === 0;
    if (this.undo) this.undo.hidden = this.original === undefined || !this.isChanged;
  }

  private showEditor(block: HTMLElement, runAgain: () => void): void {
    const host = make("div", "bj-editor");
    const run = button("Run", runAgain, "bj-run");
    block.append(make("div", "bj-editing", host, ...this.undoButtons(runAgain), run));
    this.openEditor(host);
  }

  private openEditor(host: HTMLElement): void {
    this.editor?.dispose();
    const config = { lineWrap: true, lineNumbers: false, tabFocusable: true };
    const { editorFactory } = this.panel.content.contentFactory;
    this.editor = editorFactory({ host, model: this.cell, config });
    host.querySelector("[contenteditable]")?.setAttribute("aria-label", "Code to change");
  }
}

function plainly(name: string, message: string): string {
  const kind = name.replace(/^<class '(.*)'>$/, "$1"); // As the site's Python writes it.
  if (/(Syntax|Indentation|Tab|IncompleteInput)Error$/.test(kind)) {
    const detail = message.replace(/\([^(]*, (line \d+)\)$/, "($1)");
    return `Python cannot read this: ${detail}. Check the quotes, brackets and spaces.`;
  }
  if (kind === "NameError") {
    return `Python does not know that word: ${message}. Check its spelling, and any quotes.`;
  }
  return `That did not work: ${message || kind}`;
}

/** Code that has not been allowed yet, to read first. `next` is the one that would run now. */
export function askToRun(next: Code, waiting: Code[], tryAgain: () => void): HTMLElement {
  const words =
    next.lastRun === "unfinished"
      ? "This code was stopped before it finished. Look for a loop that never ends, and then press Run the code."
      : "Some code here is not the course's own. It runs only if you press Run the code.";
  const asking = make("div", "bj-asking", text("p", "", words));
  if (next.isEditable) asking.append(next.editorAlone());
  const unseen = waiting.filter((code) => code !== next || !next.isEditable);
  if (unseen.length > 0) {
    const listings = unseen.map((code) => text("pre", "", code.source));
    asking.append(make("details", "", text("summary", "", "Read it first"), ...listings));
  }
  asking.append(...next.undoButtons(tryAgain));
  return asking;
}
