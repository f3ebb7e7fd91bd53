// A notebook, shown a step at a time.
//
// A step ends before a heading, after something to do, or before an answer. Only running a cell
// tells which of those it is, so the next one is run ahead, out of sight.

import type { ICodeCellModel, IMarkdownCellModel } from "@jupyterlab/cells";
import type { NotebookPanel } from "@jupyterlab/notebook";
import { make } from "../dom";
import { askToRun, Code } from "./code";
import { publishedCode } from "./course";
import { recallShown } from "./memory";
import { neededByTheLast } from "./needs";
import { Prose } from "./prose";
import { sectionsOf } from "./sections";

export class Lesson {
  readonly element = make("div", "bj-lesson");
  /** How many blocks are showing. */
  place = 0;
  private readonly blocks: (Prose | Code)[];
  private readonly allowed: Set<string>;
  private asking?: HTMLElement;
  private resume = () => {};

  constructor(
    private readonly panel: NotebookPanel,
    private readonly runAgain: (code: Code) => void,
    private readonly carryOn: () => void,
  ) {
    const published = publishedCode(panel.context.path);
    this.allowed = new Set(published);
    this.blocks = blocksOf(panel, published);
    // A learner's own changes to the course need no second press. A stranger's notebook always does.
    for (const code of published.length > 0 ? this.code() : []) {
      if (code.isEditable && code.lastRun === "finished") this.allowed.add(code.source);
    }
  }

  get length(): number {
    return this.blocks.length;
  }

  get isFinished(): boolean {
    return this.place === this.length;
  }

  get isAsking(): boolean {
    return this.asking !== undefined;
  }

  /** Each heading's words, and its place. */
  get headings(): [string, number][] {
    return this.blocks.flatMap((block, place): [string, number][] =>
      block instanceof Prose && block.hasHeading ? [[block.heading, place]] : [],
    );
  }

  /** Take up whatever Python still has of this lesson, unless it is to start `afresh`. */
  async restore(afresh: boolean): Promise<void> {
    const shown = await recallShown(this.panel, afresh);
    for (const code of this.code()) {
      code.restore(shown, !this.inputsOf(code).some((each) => each.isChanged));
    }
  }

  /** Shows the words as far as this place, and runs none of the code. */
  async skipTo(place: number): Promise<void> {
    if (place <= this.place) return;
    const step = this.startStep();
    for (const block of this.blocks.slice(this.place, place)) {
      if (block instanceof Prose) await block.showIn(step);
      else {
        this.show(block, step);
        block.offerToRun(() => this.runAgain(block));
      }
      this.place++;
    }
  }

  /** Runs a cell, after any that it needs. It asks first, if one of those may not run unasked. */
  async run(code: Code): Promise<void> {
    const needed = this.neededBy(code);
    const unknown = [...needed, ...(code.isEditable ? [] : [code])].find((each) =>
      this.mustAsk(each),
    );
    if (unknown) return this.ask(unknown, code.block, () => this.runAgain(code));
    for (const each of [...needed, code]) await each.run();
    this.forgetWhatUsed(code);
  }

  /** Later cells may have been run, or saved, with this cell's old values. */
  private forgetWhatUsed(code: Code): void {
    for (const later of this.code()) {
      const isOld = later.hasRun || (later.isReady && code.isChanged);
      if (!isOld || !this.inputsOf(later).includes(code)) continue;
      if (this.blocks.indexOf(later) >= this.place) later.forget();
      // On the page, an editor has its own Run button, and a table may be in mid-round.
      else if (later.showsSomething && !later.isEditable && !later.isLive) {
        later.forget();
        later.offerToRun(() => this.runAgain(later));
      }
    }
  }

  private mustAsk(code: Code): boolean {
    return !code.hasRun && !this.allowed.has(code.source);
  }

  private neededBy(code: Code): Code[] {
    return this.inputsOf(code).filter((each) => !each.hasRun);
  }

  /** The earlier cells that this one depends on. */
  private inputsOf(code: Code): Code[] {
    const upToIt = this.code().slice(0, this.code().indexOf(code) + 1);
    const needed = neededByTheLast(upToIt.map((each) => each.source));
    return upToIt.filter((_, place) => needed.includes(place));
  }

  scrollTo(place: number): void {
    const block = this.blocks[place];
    if (block instanceof Prose) block.scrollIntoView();
  }

  /** Let the code run, as it stands now, and carry on with whatever was waiting for that. */
  allow(): void {
    for (const code of this.code()) this.allowed.add(code.source);
    this.resume();
  }

  /** Adds an empty step to the page. */
  startStep(): HTMLElement {
    return this.element.appendChild(make("section", "bj-lesson-step"));
  }

  async fill(step: HTMLElement): Promise<void> {
    const opensTheLesson = this.place === 0;
    let [isEmpty, hasHeading] = [true, false];
    for (const block of this.blocks.slice(this.place)) {
      if (block instanceof Prose) {
        if (block.hasHeading && !isEmpty && !opensTheLesson) return;
        hasHeading ||= block.hasHeading;
        await block.showIn(step);
      } else {
        const needed = block.isReady ? [] : [...this.neededBy(block), block];
        const unknown = needed.find((code) => this.mustAsk(code));
        if (unknown) return this.ask(unknown, step, this.carryOn);
        // With nothing else to read in the step, show its progress as it runs.
        if (isEmpty) this.show(block, step);
        for (const code of needed) await code.run();
        const goesWithItsWords = block.showsAtOnce || (block.isLive && hasHeading);
        const isAnAnswer = block.showsSomething && !goesWithItsWords;
        if (isAnAnswer && !isEmpty) return;
        if (!isEmpty) this.show(block, step);
      }
      this.place++;
      if (block instanceof Code && block.isLive) return;
      isEmpty &&= block instanceof Code && !block.showsSomething && !block.isEditable;
    }
  }

  dispose(): void {
    for (const block of this.blocks) block.dispose();
    this.element.remove();
  }

  private show(code: Code, step: HTMLElement): void {
    code.showIn(step, () => this.runAgain(code));
  }

  private ask(next: Code, step: HTMLElement, then: () => void): void {
    const waiting = this.code().filter((code) => this.mustAsk(code));
    this.stopAsking();
    this.resume = () => {
      this.stopAsking();
      then();
    };
    this.asking = step.appendChild(askToRun(next, waiting, this.resume));
  }

  private stopAsking(): void {
    this.asking?.remove();
    this.asking = undefined;
  }

  private code(): Code[] {
    return this.blocks.filter((block) => block instanceof Code);
  }
}

function blocksOf(panel: NotebookPanel, published: string[]): (Prose | Code)[] {
  const cells = [...panel.context.model.cells].filter((cell) =>
    cell.sharedModel.getSource().trim(),
  );
  const code = cells.filter((cell) => cell.type === "code");
  // Once a cell has been added or removed, there is no telling which was which.
  const originals = code.length === published.length ? published : [];
  return cells.flatMap((cell): (Prose | Code)[] => {
    if (cell.type === "code") {
      const number = code.indexOf(cell);
      return [new Code(cell as ICodeCellModel, panel, originals[number], `${number}`)];
    }
    const sections = cell.type === "markdown" ? sectionsOf(cell.sharedModel.getSource()) : [];
    return sections.map((section) => new Prose(section, cell as IMarkdownCellModel, panel));
  });
}

/** A notebook with no heading is somewhere to work, and not a lesson. */
export function isALesson(panel: NotebookPanel): boolean {
  const prose = [...panel.context.model.cells].filter((cell) => cell.type === "markdown");
  const sections = prose.flatMap((cell) => sectionsOf(cell.sharedModel.getSource()));
  return sections.some((section) => section.hasHeading);
}
