// A notebook, shown a step at a time.
//
// A step ends before a heading, after something to do, or before an answer. Only running a cell
// tells which of those it is, so the next one is run ahead, out of sight.

import type { ICodeCellModel, IMarkdownCellModel } from "@jupyterlab/cells";
import type { NotebookPanel } from "@jupyterlab/notebook";
import { make } from "../dom";
import { askToRun, Code } from "./code";
import { publishedCode } from "./course";
import { Prose } from "./prose";
import { sectionsOf } from "./sections";

export class Lesson {
  readonly element = make("div", "bj-lesson");
  /** How many blocks are showing. */
  place = 0;
  private readonly blocks: (Prose | Code)[];
  private readonly allowed: Set<string>;
  private asking?: HTMLElement;

  constructor(
    panel: NotebookPanel,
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

  /** Let the code run, as it stands now. */
  allow(): void {
    for (const code of this.code()) this.allowed.add(code.source);
    this.stopAsking();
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
        if (!block.hasRun && !this.allowed.has(block.source)) return this.ask(block, step);
        // With nothing else to read in the step, show its progress as it runs.
        if (isEmpty) this.show(block, step);
        if (!block.hasRun) await block.run();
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

  private ask(next: Code, step: HTMLElement): void {
    const waiting = this.code().filter((code) => !this.allowed.has(code.source));
    const tryAgain = () => {
      this.stopAsking();
      this.carryOn();
    };
    this.asking = step.appendChild(askToRun(next, waiting, tryAgain));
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
      return [new Code(cell as ICodeCellModel, panel, originals[code.indexOf(cell)])];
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
