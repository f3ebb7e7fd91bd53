import { label, make, write } from "../dom";
import { holdBottom } from "../jupyter/notebook";
import type { Motion } from "../playback/motion";
import type { Table } from "../playback/types";
import { ArcView } from "./arc";
import { HandsView } from "./hands";
import { LogView } from "./log";
import { preferredSize, setSize, sizeThatFits } from "./scale";
import { SeatsView } from "./seats";
import { ShoeView } from "./shoe";

/** Draws a table. It knows nothing of time, of Python or of the rules. */
export class TableView {
  readonly log = new LogView();
  readonly waiting = make("div", "bj-waiting");
  private readonly corner = make("div", "bj-corner");
  private readonly dealer = new HandsView();
  private readonly shoe = new ShoeView();
  private readonly arc = new ArcView();
  private readonly seats = new SeatsView();
  private readonly felt = make(
    "div",
    "bj-felt",
    make(
      "div",
      "bj-top",
      this.corner,
      make("div", "bj-dealer", this.dealer.element),
      this.shoe.element,
    ),
    this.arc.element,
    this.seats.element,
    this.waiting,
  );
  readonly ruler = make("div", "");
  readonly element = make(
    "div",
    "bj-table",
    this.ruler,
    make("div", "bj-rail", this.felt, make("div", "bj-keys")),
  );
  private height = 0;

  constructor() {
    label(this.element, "group", "Blackjack table");
    this.element.tabIndex = 0;
    this.waiting.setAttribute("role", "status");
  }

  /** Run some calls of `draw`, and then keep the table in view if they changed its height. */
  update(drawing: () => void): void {
    holdBottom(this.element, () => {
      drawing();
      if (this.element.offsetHeight !== this.height) this.layOut();
    });
  }

  /** Show this table, taking `ms` to move whatever has changed. */
  draw(table: Table, ms: number): void {
    const motion = this.motion(ms);
    write(this.corner, table.corner.join("\n"));
    this.arc.draw(table.house.lines);
    this.shoe.draw(table.house, table.cardsLeft, table.shoeWords);
    this.log.showReplay(table.replay);
    if (this.seats.seat(table.seats.length)) this.layOut();
    this.dealer.draw([table.dealer], "Dealer", motion);
    this.seats.draw(table.seats, motion);
  }

  showShuffle(ms: number): void {
    this.shoe.showShuffle(this.motion(ms));
  }

  /** Fit the felt to the window, and the seats and cards to the felt. */
  layOut(): void {
    if (this.element.clientWidth === 0) return;
    let size = Number.POSITIVE_INFINITY;
    // Smaller seats may be laid out another way, so the first answer is not always the last.
    for (let next = preferredSize(this.element, this.seats.fullWidth); next < size; ) {
      size = setSize(this.element, next);
      this.seats.layOut();
      this.dealer.fit();
      next = sizeThatFits(this.element, size);
    }
    this.height = this.element.offsetHeight;
  }

  private motion(ms: number): Motion {
    return { ms, shoe: this.shoe.mouth, dealer: this.dealer.element };
  }
}
