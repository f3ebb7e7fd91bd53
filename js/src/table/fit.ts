// Sizing cards to their seat. The seat keeps its height, so that nothing below it moves.

interface Size {
  /** A card's width, in em. */
  card: number;
  /** The card drops its pips for a larger index. */
  small?: boolean;
  /** The total and the bet share a line, to make room for a second row of hands. */
  crowded?: boolean;
  /** There is room for the totals alone. */
  bare?: boolean;
}

const SIZES: Size[] = [
  { card: 4.3 },
  { card: 3.7 },
  { card: 3.1, small: true },
  { card: 2.5, small: true, crowded: true },
];
/** For a seat that is over this many em high, as a lone one is on a full screen. */
const [TALL, TALL_SIZES] = [12, [{ card: 6.1 }, ...SIZES]];
const FOLDED_SIZES: Size[] = [
  { card: 2.5, small: true, crowded: true },
  { card: 2.1, small: true, crowded: true },
  { card: 2.1, small: true, crowded: true, bare: true },
];
/** How much of a card's width must show for its index to be read. */
const STRIP = { large: 0.3, small: 0.42 };
/** In em, so that neighbours' hands do not run together. */
const ELBOW_ROOM = 1.6;

/** Use the largest cards that fit. If even the smallest do not, the seat grows. */
export function fit(area: HTMLElement, cardCounts: number[]): void {
  if (!cardCounts.some(Boolean)) {
    // Measuring is slow, and a cleared table would do it for every seat.
    area.classList.remove("bj-small", "bj-crowded", "bj-bare");
    area.removeAttribute("style");
    return;
  }
  const style = getComputedStyle(area);
  const em = Number.parseFloat(style.fontSize);
  const room = area.clientWidth / em;
  const height = Number.parseFloat(style.minHeight);
  if (!room) return;

  const folded = area.parentElement?.matches(".bj-folded");
  const sizes = folded ? FOLDED_SIZES : height > TALL * em ? TALL_SIZES : SIZES;
  for (const { card, small = false, crowded = false, bare = false } of sizes) {
    const strip = card * (small ? STRIP.small : STRIP.large);
    const spread =
      (room - card - (folded ? 0.4 : ELBOW_ROOM)) / Math.max(1, Math.max(...cardCounts) - 1);
    // Split hands are always fanned, so that it is plain which cards belong together.
    const widest = card * (cardCounts.length > 1 ? STRIP.small : 1.07);
    area.classList.toggle("bj-small", small);
    area.classList.toggle("bj-crowded", crowded && cardCounts.length > 1);
    area.classList.toggle("bj-bare", bare && cardCounts.length > 1);
    area.style.setProperty("--card", `${card}em`);
    area.style.setProperty("--step", `${Math.max(strip, Math.min(spread, widest))}em`);
    if (area.offsetHeight <= height + 1) return;
  }
}
