import { label, make, write } from "../dom";

// Arcs about one centre, far above the dealer.
const CENTRE = { x: 230, y: -760 };
const RADII = [791, 812, 831];
const SWEEP = 0.28;
/** How many letters of small print fit on its arc. */
const LETTERS = 68;

/** The house rules, printed on the felt. */
export class ArcView {
  readonly element = make("div", "bj-arc");
  /** The same words in straight lines, for where the arcs' letters would be too small. */
  private readonly plain = make("div", "bj-straight");

  constructor() {
    // Ids belong to the whole page, which may hold many tables, each with its own copy of this code.
    const id = `bj-${Math.random().toString(36).slice(2)}`;
    const lines = RADII.map(
      (radius, i) =>
        `<path id="${id}-${i}" d="${arc(radius)}" fill="none"/>` +
        `<text class="bj-line-${i}"><textPath href="#${id}-${i}" startOffset="50%"/></text>`,
    );
    const band = `<path class="bj-band" d="${arc(799)}${arc(817)}"/>`;
    this.element.innerHTML = `<svg viewBox="0 0 460 74" aria-hidden="true">${band}${lines.join("")}</svg>`;
    this.element.append(this.plain);
  }

  draw(lines: string[]): void {
    label(this.element, "img", lines.filter(Boolean).join(". "));
    this.element.querySelectorAll("textPath").forEach((path, i) => {
      write(path, lines[i] ?? "");
    });
    write(this.plain, lines.filter(Boolean).join("\n"));
    this.element.classList.toggle("bj-too-long", (lines[2] ?? "").length > LETTERS);
  }
}

function arc(radius: number): string {
  const [x, y] = [radius * Math.sin(SWEEP), CENTRE.y + radius * Math.cos(SWEEP)];
  return `M${CENTRE.x - x} ${y}A${radius} ${radius} 0 0 0 ${CENTRE.x + x} ${y}`;
}
