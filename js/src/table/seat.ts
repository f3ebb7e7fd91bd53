import { label, make, write } from "../dom";
import type { Motion } from "../playback/motion";
import type { Seat } from "../playback/types";
import { HandsView } from "./hands";

export class SeatView {
  readonly hands = new HandsView();
  private readonly name = make("div", "bj-name");
  private readonly standing = make("div", "bj-standing");
  readonly element = make(
    "div",
    "bj-seat",
    this.hands.element,
    make("div", "bj-plate", this.name, this.standing),
  );

  draw(seat: Seat, motion: Motion): void {
    write(this.name, seat.name);
    this.name.title = seat.name;
    const facts = [seat.bot && "Bot", seat.out && "Out", seat.standing];
    write(this.standing, facts.filter(Boolean).join(" · "));
    label(this.element, "group", seat.name);
    this.element.classList.toggle("bj-out", seat.out);
    this.element.classList.toggle(
      "bj-acting",
      seat.hands.some((hand) => hand.active),
    );
    this.hands.draw(seat.hands, `${seat.name}: cards`, motion);
  }
}
