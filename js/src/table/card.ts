import { cardName, FACE_DOWN, face } from "../art/cards";
import { label, make } from "../dom";

export class CardView {
  readonly back = make("div", "bj-back");
  readonly face = make("div", "bj-face");
  readonly sides = make("div", "bj-sides", this.back, this.face);
  readonly element = make("div", "bj-card", this.sides);
  card = "";

  show(card: string): void {
    if (card === this.card) return;
    this.card = card;
    this.element.dataset.card = card;
    label(this.element, "img", cardName(card));
    this.face.innerHTML =
      card === FACE_DOWN ? "" : `<svg viewBox="0 0 100 140" aria-hidden="true">${face(card)}</svg>`;
  }
}
