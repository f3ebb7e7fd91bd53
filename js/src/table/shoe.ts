import { make, write } from "../dom";
import { type Motion, riffle } from "../playback/motion";
import type { House } from "../playback/types";

export class ShoeView {
  private readonly loose = [0, 1, 2, 3].map(() => make("div", "bj-back bj-riffled"));
  readonly mouth = make("div", "bj-mouth", make("div", "bj-back"), ...this.loose);
  private readonly stock = make("div", "bj-stock");
  private readonly cutCard = make("div", "bj-cut-card");
  private readonly left = make("div", "bj-left");
  private readonly shuffle = make("div", "bj-shuffle-point");
  readonly element = make(
    "div",
    "bj-shoe",
    make("div", "bj-shoe-box", this.mouth, make("div", "bj-track", this.stock, this.cutCard)),
    this.left,
    this.shuffle,
  );

  draw({ shoeSize, shuffleAt, shuffleWords }: House, cardsLeft: number, words: string): void {
    // Cards leave at the left, and the cut card moves up with them.
    this.stock.style.width = `${(100 * cardsLeft) / shoeSize}%`;
    this.cutCard.style.left = `${(100 * Math.max(0, cardsLeft - shuffleAt)) / shoeSize}%`;
    this.cutCard.hidden = shuffleAt < 0;
    write(this.left, words);
    write(this.shuffle, shuffleWords);
  }

  showShuffle(motion: Motion): void {
    if (motion.ms) riffle(this.loose, motion);
  }
}
