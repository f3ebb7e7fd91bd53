import { chipStack } from "../art/chips";
import { label, make, text, write } from "../dom";
import { type Motion, payChips, placeChips, takeChips } from "../playback/motion";
import type { Hand } from "../playback/types";

/** One hand's total, result and chips, round a row that `HandsView` fills with cards. */
export class HandView {
  readonly cards = make("div", "bj-cards");
  private readonly total = make("span", "bj-total");
  private readonly result = make("span", "bj-result");
  private readonly chips = make("span", "bj-chips bj-staked");
  private readonly winnings = make("span", "bj-chips");
  private readonly stake = make("span", "bj-stake");
  private readonly sideBet = make("div", "bj-side-bet");
  readonly element = make(
    "div",
    "bj-hand",
    make("div", "bj-tags", this.total, this.result),
    this.cards,
    make("div", "bj-bet", this.chips, this.winnings, this.stake),
    this.sideBet,
  );
  private bet = 0;
  private net = 0;

  draw(hand: Hand, name: string, motion: Motion): void {
    write(this.total, hand.total);
    writeAmounts(this.result, hand.result);
    write(this.stake, hand.stake);
    writeAmounts(this.sideBet, hand.sideBet);
    this.element.dataset.tone = hand.tone;
    this.element.classList.toggle("bj-active", hand.active);
    this.element.classList.toggle("bj-lost-stake", hand.net < 0);
    const facts = [name, hand.total, hand.result, hand.active && "to play"];
    label(this.element, "group", facts.filter(Boolean).join(", "));

    if (hand.bet !== this.bet) {
      this.chips.innerHTML = chipStack(hand.bet);
      if (motion.ms) placeChips(this.chips, motion);
    }
    if (hand.net !== this.net) {
      this.winnings.innerHTML = chipStack(hand.net);
      if (motion.ms && hand.net > 0) payChips(this.winnings, motion);
      if (motion.ms && hand.net < 0) takeChips(this.chips, motion);
    }
    ({ bet: this.bet, net: this.net } = hand);
  }
}

/** A browser may break a line between "−" and "$45". */
function writeAmounts(element: Element, words: string): void {
  if (element.textContent === words) return;
  const parts = words.split(/([−+]\$\d)/);
  element.replaceChildren(
    ...parts.map((part, i) => (i % 2 ? text("span", "bj-sign", part) : part)),
  );
}
