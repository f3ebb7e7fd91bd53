// Moving round a chart's grid of buttons, and typing in it. Tab stops at one cell only.

export const CELL = 'button[data-command="cell"]';
const COLUMNS = 10;
const STEPS: Record<string, number> = {
  ArrowLeft: -1,
  ArrowRight: 1,
  ArrowUp: -COLUMNS,
  ArrowDown: COLUMNS,
};

export class Grid {
  private at = 0;
  constructor(
    private readonly page: HTMLElement,
    private readonly send: (value: string) => void,
  ) {
    page.addEventListener("focusin", ({ target }) => {
      const index = this.cells().indexOf(target as HTMLButtonElement);
      if (index >= 0) this.moveTo(index, false);
    });
  }

  /** After the page is drawn again. */
  restore(focus: boolean): void {
    this.moveTo(this.at, focus);
  }

  /** Returns whether the key was one of the grid's. */
  press(key: string): boolean {
    const step = STEPS[key];
    const letter = /^[hsdpr]$/i.test(key);
    if (letter) this.send(`${this.cells()[this.at]?.value} ${key.toUpperCase()}`);
    if (step || letter) this.moveTo(this.at + (step ?? 1), true);
    return letter || step !== undefined;
  }

  private moveTo(index: number, focus: boolean): void {
    const cells = this.cells();
    const [from, to] = [cells[this.at], cells[index]];
    if (!to) return;
    if (from) from.tabIndex = -1;
    to.tabIndex = 0;
    this.at = index;
    if (focus) to.focus();
  }

  private cells(): HTMLButtonElement[] {
    return [...this.page.querySelectorAll<HTMLButtonElement>(CELL)];
  }
}
