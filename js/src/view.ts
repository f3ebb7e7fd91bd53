import { ArcView } from "./arc";
import { arrange, label, make, resize, write } from "./dom";
import { HandsView } from "./hands";
import { LogView } from "./log";
import type { Motion } from "./motion";
import { SeatView } from "./seat";
import { ShoeView } from "./shoe";
import type { Table } from "./types";

/** In em. */
const NARROWEST_SEAT = 10.6;

/** Draws a table. It knows nothing of time, of Jupyter or of the rules. */
export class TableView {
  readonly log = new LogView();
  readonly waiting = make("div", "bj-waiting");
  private readonly corner = make("div", "bj-corner");
  private readonly dealer = new HandsView();
  private readonly shoe = new ShoeView();
  private readonly arc = new ArcView();
  private readonly seatRow = make("div", "bj-seats");
  private readonly seats: SeatView[] = [];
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
    this.seatRow,
    this.waiting,
  );
  readonly ruler = make("div", "");
  readonly element = make(
    "div",
    "bj-table",
    this.ruler,
    make("div", "bj-rail", this.felt),
    this.log.element,
  );

  constructor() {
    label(this.element, "group", "Blackjack table");
    this.element.tabIndex = 0;
    this.waiting.setAttribute("role", "status");
  }

  /** Show this table, taking `ms` to move whatever has changed. */
  draw(table: Table, ms: number): void {
    const motion = this.motion(ms);
    write(this.corner, table.corner.join("\n"));
    this.arc.draw(table.house.lines);
    this.shoe.draw(table.house, table.cardsLeft);
    this.log.showReplay(table.replay);
    if (table.seats.length !== this.seats.length) {
      resize(this.seats, table.seats.length, () => new SeatView());
      arrange(
        this.seatRow,
        this.seats.map((seat) => seat.element),
      );
      this.layOut();
    }
    this.dealer.draw([table.dealer], "Dealer", motion);
    table.seats.forEach((seat, i) => {
      this.seats[i]?.draw(seat, motion);
    });
  }

  showShuffle(ms: number): void {
    this.shoe.showShuffle(this.motion(ms));
  }

  /** Share the width among the seats, in rows of equal length. */
  layOut(): void {
    const em = Number.parseFloat(getComputedStyle(this.seatRow).fontSize);
    const most = Math.max(1, Math.floor(this.seatRow.clientWidth / em / NARROWEST_SEAT) || 1);
    const rows = Math.ceil(this.seats.length / most);
    const columns = Math.ceil(this.seats.length / rows) || 1;
    this.seatRow.style.setProperty("--columns", `${columns}`);
    this.seatRow.classList.toggle("bj-rows", rows > 1);
    this.seats.forEach((seat, i) => {
      // One row follows the curve of the table.
      const fromMiddle = rows > 1 ? 0 : (2 * i + 1) / columns - 1;
      seat.element.style.setProperty("--lift", `${fromMiddle ** 2}`);
      seat.hands.fit();
    });
    this.dealer.fit();
  }

  private motion(ms: number): Motion {
    return { ms, shoe: this.shoe.mouth, dealer: this.dealer.element };
  }
}
