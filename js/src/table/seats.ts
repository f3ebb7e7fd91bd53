import { arrange, make, resize } from "../dom";
import type { Motion } from "../playback/motion";
import type { Seat } from "../playback/types";
import { SeatView } from "./seat";

/** Widths in em: of a seat in a row of equals, of the open seat among folded ones, and of those. */
const [PLAIN, OPEN, FOLDED] = [9.6, 11.5, 5.3];

/**
 * "row": every seat is open. Otherwise only the one in play, or tapped, is. The rest are folded:
 * "squeezed" beside it, or "stacked" above it, so that it stays next to the buttons.
 */
type Layout = "row" | "squeezed" | "stacked";

export class SeatsView {
  readonly element = make("div", "bj-seats");
  private readonly views: SeatView[] = [];
  private layout: Layout = "row";
  private open = 0;

  get count(): number {
    return this.views.length;
  }

  /** In em, with no seat folded. */
  get fullWidth(): number {
    return this.count * PLAIN;
  }

  /** Returns whether the number of seats has changed. */
  seat(count: number): boolean {
    if (count === this.views.length) return false;
    resize(this.views, count, () => {
      const view = new SeatView();
      view.element.addEventListener("click", () => this.unfold(this.views.indexOf(view)));
      return view;
    });
    arrange(
      this.element,
      this.views.map((view) => view.element),
    );
    this.open = 0;
    return true;
  }

  draw(seats: Seat[], motion: Motion): void {
    const acting = seats.findIndex((seat) => seat.hands.some((hand) => hand.active));
    if (acting >= 0) this.unfold(acting);
    seats.forEach((seat, i) => {
      this.views[i]?.draw(seat, motion);
    });
  }

  layOut(): void {
    const em = Number.parseFloat(getComputedStyle(this.element).fontSize);
    const [width, others] = [this.element.clientWidth / em, this.count - 1];
    if (others < 1 || this.fullWidth <= width) this.layout = "row";
    else this.layout = OPEN + others * FOLDED <= width ? "squeezed" : "stacked";
    const rows = Math.ceil(others / Math.max(1, Math.floor(width / FOLDED)));
    this.element.dataset.layout = this.layout;
    this.element.dataset.count = `${this.count}`;
    this.element.style.setProperty("--columns", `${Math.ceil(others / rows) || 1}`);
    this.fold();
    this.views.forEach((view, i) => {
      // One row follows the curve of the table.
      const fromMiddle = this.layout === "stacked" ? 0 : (2 * i + 1) / this.count - 1;
      view.element.style.setProperty("--lift", `${fromMiddle ** 2}`);
      view.hands.fit();
    });
  }

  private unfold(seat: number): void {
    if (seat === this.open) return;
    const changed = [this.views[this.open], this.views[seat]];
    this.open = seat;
    this.fold();
    if (this.layout !== "row") for (const view of changed) view?.hands.fit();
  }

  private fold(): void {
    this.views.forEach((view, i) => {
      view.element.classList.toggle("bj-folded", this.layout !== "row" && i !== this.open);
    });
  }
}
