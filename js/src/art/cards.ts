// Card faces, on a 100 × 140 grid. The corner index is large, so that a fanned hand can be read.

import { court } from "./courts";
import { pip, SUITS, type Suit } from "./suits";

export const FACE_DOWN = "??";

const RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];
const RANK_NAMES: Record<string, string> = { A: "Ace", J: "Jack", Q: "Queen", K: "King" };

/** The heights of the pips in the two side columns, and in the middle one. */
const PIPS: Record<string, [number[], number[]]> = {
  2: [[], [30, 110]],
  3: [[], [30, 70, 110]],
  4: [[30, 110], []],
  5: [[30, 110], [70]],
  6: [[30, 70, 110], []],
  7: [[30, 70, 110], [50]],
  8: [
    [30, 70, 110],
    [50, 90],
  ],
  9: [[26, 55, 85, 114], [70]],
  10: [
    [26, 55, 85, 114],
    [40.5, 99.5],
  ],
};

function read(card: string): [string, Suit] {
  return [card.slice(0, -1), SUITS[card.slice(-1)] as Suit];
}

function pips(rank: string, suit: Suit): string {
  const layout = PIPS[rank];
  if (!layout) return pip(suit, 50, 70, 46);
  const size = Number(rank) > 7 ? 17 : 20;
  const column = (x: number, heights: number[]) =>
    heights.map((y) => pip(suit, x, y, size, y > 70));
  return [...column(37, layout[0]), ...column(50, layout[1]), ...column(63, layout[0])].join("");
}

/** What goes inside a card's `<svg>`. */
export function face(card: string): string {
  const [rank, suit] = read(card);
  const squeeze = rank === "10" ? ` textLength="24" lengthAdjust="spacingAndGlyphs"` : "";
  const index = `<text x="14.5" y="27"${squeeze}>${rank}</text>${pip(suit, 14.5, 41, 17)}`;
  return (
    `<rect x=".5" y=".5" width="99" height="139" rx="8" fill="#fffefa" stroke="#9a978c"/>` +
    `<g fill="${suit.colour}" font-family="Arial,Helvetica,sans-serif" font-size="27" ` +
    `font-weight="700" text-anchor="middle"><g class="bj-index">${index}</g>` +
    `<g class="bj-picture">${court(rank, suit) ?? pips(rank, suit)}` +
    `<g transform="rotate(180 50 70)">${index}</g></g>` +
    `<g class="bj-big-pip" display="none">${pip(suit, 64, 98, 50)}</g></g>`
  );
}

export function cardName(card: string): string {
  if (card === FACE_DOWN) return "Face-down card";
  const [rank, suit] = read(card);
  return `${RANK_NAMES[rank] ?? rank} of ${suit.name}`;
}

export function deck(): Record<string, string> {
  const cards = Object.keys(SUITS).flatMap((suit) => RANKS.map((rank) => rank + suit));
  return Object.fromEntries(cards.map((card) => [card, face(card)]));
}
