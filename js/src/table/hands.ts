import { FACE_DOWN } from "../art/cards";
import { arrange, make, resize } from "../dom";
import { dealFromShoe, type Motion, slide, turnOver } from "../playback/motion";
import type { Hand } from "../playback/types";
import { CardView } from "./card";
import { fit } from "./fit";
import { HandView } from "./hand";

/** The hands of one seat, or the dealer's. Cards keep their nodes, so that they can be seen to move. */
export class HandsView {
  readonly element = make("div", "bj-hands");
  private readonly views: HandView[] = [];
  private cards: CardView[][] = [];
  private drawn = "";

  draw(hands: Hand[], owner: string, motion: Motion): void {
    const facts = JSON.stringify([hands, owner]);
    if (facts === this.drawn) return;
    this.drawn = facts;
    const moving = motion.ms && hands[0]?.cards.length ? this.cards.flat() : [];
    const before = new Map(moving.map((view) => [view, view.sides.getBoundingClientRect()]));
    const hidden = moving.filter((view) => view.card === FACE_DOWN);

    this.cards = this.reuseCards(hands);
    resize(this.views, hands.length, () => new HandView());
    arrange(
      this.element,
      this.views.map((view) => view.element),
    );
    this.views.forEach((view, i) => {
      arrange(
        view.cards,
        (this.cards[i] ?? []).map((card) => card.element),
      );
      view.draw(hands[i] as Hand, hands.length > 1 ? `${owner}, hand ${i + 1}` : owner, motion);
    });
    this.fit();

    if (!motion.ms) return;
    for (const view of this.cards.flat()) {
      const from = before.get(view);
      if (!from) dealFromShoe(view.sides, motion);
      else if (hidden.includes(view) && view.card !== FACE_DOWN)
        turnOver(view.back, view.face, motion);
      else slide(view.sides, from, motion);
    }
  }

  fit(): void {
    fit(
      this.element,
      this.cards.map((hand) => hand.length),
    );
  }

  private reuseCards(hands: Hand[]): CardView[][] {
    const spare = new Set(this.cards.flat());
    const claim = (view?: CardView) => (view && spare.delete(view) ? view : undefined);
    // Cards that have not moved go first, or a twin in another hand could take their node.
    const unmoved = hands.map((hand, i) =>
      hand.cards.map((card, j) => {
        const view = this.cards[i]?.[j];
        const same = view?.card === card || view?.card === FACE_DOWN || card === FACE_DOWN;
        return same ? claim(view) : undefined;
      }),
    );
    return hands.map((hand, i) =>
      hand.cards.map((card, j) => {
        const view =
          unmoved[i]?.[j] ?? claim([...spare].find((old) => old.card === card)) ?? new CardView();
        view.show(card);
        return view;
      }),
    );
  }
}
