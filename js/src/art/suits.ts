export interface Suit {
  name: string;
  colour: string;
  /** An outline 20 units across, centred on the origin, so that no font is needed. */
  outline: string;
}

const RED = "#c8102e";
const BLACK = "#16181d";
const STEM = "M-1 3Q-1 8-4 10H4Q1 8 1 3Z";

export const SUITS: Record<string, Suit> = {
  "♠": {
    name: "Spades",
    colour: BLACK,
    outline: `M0-10C-3-5-9-2-9 3A4.5 4.3 0 0 0 0 3.5A4.5 4.3 0 0 0 9 3C9-2 3-5 0-10Z${STEM}`,
  },
  "♥": {
    name: "Hearts",
    colour: RED,
    outline: "M0 10C-3 5-9.5 1-9.5-4.5A4.8 4.8 0 0 1 0-5A4.8 4.8 0 0 1 9.5-4.5C9.5 1 3 5 0 10Z",
  },
  "♦": {
    name: "Diamonds",
    colour: RED,
    outline: "M0-10Q3.5-4.5 8 0Q3.5 4.5 0 10Q-3.5 4.5-8 0Q-3.5-4.5 0-10Z",
  },
  "♣": {
    name: "Clubs",
    colour: BLACK,
    outline: `M2.5-1.5A4.6 4.6 0 1 0-2.5-1.5A4.6 4.6 0 1 0-.5 4H.5A4.6 4.6 0 1 0 2.5-1.5Z${STEM}`,
  },
};

export function pip(suit: Suit, x: number, y: number, size: number, upsideDown = false): string {
  const scale = (upsideDown ? -size : size) / 20;
  return `<path transform="translate(${x} ${y})scale(${scale})" d="${suit.outline}"/>`;
}
