// Every animation. Each starts from where a thing was, so the page is always in its true state.

const EASE = "cubic-bezier(.2,.7,.3,1)";

export interface Motion {
  /** 0 for none. */
  ms: number;
  shoe: Element;
  dealer: Element;
}

export function prefersStillness(): boolean {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}

function offset(element: Element, from: DOMRect): string {
  const to = element.getBoundingClientRect();
  const x = from.x + from.width / 2 - to.x - to.width / 2;
  const y = from.y + from.height / 2 - to.y - to.height / 2;
  return `translate(${x}px,${y}px)`;
}

function arrive(element: Element, start: Keyframe, ms: number): void {
  element.animate([{ ...start, offset: 0 }], { duration: ms, easing: EASE });
}

export function dealFromShoe(card: Element, { shoe, ms }: Motion): void {
  const transform = `${offset(card, shoe.getBoundingClientRect())} rotate(-28deg) scale(.5)`;
  arrive(card, { transform }, ms);
}

export function slide(card: Element, from: DOMRect, { ms }: Motion): void {
  const to = card.getBoundingClientRect();
  if (to.x === from.x && to.y === from.y) return;
  arrive(card, { transform: `${offset(card, from)} scale(${from.height / to.height})` }, ms);
}

export function turnOver(back: Element, face: Element, { ms }: Motion): void {
  back.animate({ transform: ["scaleX(1)", "scaleX(0)", "scaleX(0)"], opacity: [1, 1] }, ms);
  face.animate({ transform: ["scaleX(0)", "scaleX(0)", "scaleX(1)"] }, ms);
}

export function placeChips(chips: Element, { ms }: Motion): void {
  arrive(chips, { transform: "translateY(1.5em)", opacity: 0 }, ms);
}

export function payChips(chips: Element, { dealer, ms }: Motion): void {
  arrive(chips, { transform: offset(chips, dealer.getBoundingClientRect()) }, 2 * ms);
}

export function takeChips(chips: Element, { dealer, ms }: Motion): void {
  const transform = ["none", offset(chips, dealer.getBoundingClientRect())];
  chips.animate({ transform, opacity: [1, 1, 0] }, { duration: 2 * ms, easing: "ease-in" });
}

export function riffle(cards: Element[], { ms }: Motion): void {
  cards.forEach((card, i) => {
    const side = i % 2 ? 1 : -1;
    const apart = `translate(${side * (14 + i * 3)}px,-8px) rotate(${side * 16}deg)`;
    const frames = { transform: ["none", apart, "none"], opacity: [1, 1] };
    card.animate(frames, { duration: 1.5 * ms, delay: (i * ms) / 8, iterations: 2 });
  });
}
