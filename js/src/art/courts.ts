// The top half of each court figure, drawn upwards from the middle of the card.

import { pip, type Suit } from "./suits";

const GOLD = "#e9b634";
const SKIN = "#fbe0c3";
const WHITE = "#f4f1ea";

function shape(outline: string, fill: string): string {
  return `<path d="${outline}" fill="${fill}"/>`;
}

function dot(x: number, y: number, radius: number, fill: string): string {
  return `<circle cx="${x}" cy="${y}" r="${radius}" fill="${fill}"/>`;
}

const ROBE = "M-22 0V-11Q-21-20-9-22H9Q21-20 22-11V0Z";
const HEAD = shape("M-7.5-41V-32Q-7-23 0-22Q7-23 7.5-32V-41Z", SKIN);
const FEATURES = `${dot(-3, -34, 0.6, "#222")}${dot(3, -34, 0.6, "#222")}${shape("M0-33L-1-30H.5M-2-27Q0-25.5 2-27", "none")}`;

function king(robe: string, trim: string): string[] {
  return [
    shape("M16-18V-46L17.7-51L19.4-46V-18Z", "#cfd8e0"),
    shape(ROBE, robe),
    shape("M-13-21L-7 0H7L13-21Z", trim),
    shape("M-3.5 0V-20H3.5V0Z", GOLD),
    shape("M13.5-24H21.5V-21.5H13.5Z", GOLD),
    shape("M-9-41Q-13-30-12-24H12Q13-30 9-41Z", WHITE),
    HEAD,
    shape("M-7.5-32Q-9-18 0-13Q9-18 7.5-32Q4-27 0-29.5Q-4-27-7.5-32Z", WHITE),
    shape("M-10-39L-13-52L-6-46L0-54L6-46L13-52L10-39Z", GOLD),
    dot(0, -43.5, 1.8, robe),
  ];
}

function queen(robe: string, trim: string): string[] {
  return [
    shape("M-8-43Q-14-36-12-28Q-16-22-13-17H13Q16-22 12-28Q14-36 8-43Z", "#b8651f"),
    shape("M-21 0Q-21-17-8-20H8Q21-17 21 0Z", robe),
    shape("M-13-18Q-10-6 0-1Q10-6 13-18L8-20H-8Z", trim),
    shape("M-3-24V-21L-8-20Q-6-11 0-10Q6-11 8-20L3-21V-24Z", SKIN),
    dot(0, -15, 1.6, GOLD),
    HEAD,
    shape("M-8-32Q-3-35 0-40Q3-35 8-32V-42H-8Z", "#b8651f"),
    shape("M-8-41L-10-48Q-5-44-4-48L0-51L4-48Q5-44 10-48L8-41Z", GOLD),
    ...[-10, 0, 10].map((x) => dot(x, x ? -49 : -52, 1.5, WHITE)),
    shape("M16-8Q19-16 17-26", "none"),
    shape("M17-25Q11-28 13-34L15.5-31L17-35L18.5-31L21-34Q23-28 17-25Z", "#d9364f"),
  ];
}

function jack(robe: string, trim: string): string[] {
  return [
    shape("M-18.5-16V-43H-17V-16ZM-21-43L-17.7-53L-14.5-43Z", "#cfd8e0"),
    shape(ROBE, trim),
    shape("M-20-16L-12-21L17 0H1Z", robe),
    shape("M-9-23L-10-17L0-19L10-17L9-23Z", WHITE),
    shape("M-8-41Q-13-33-11-27H11Q13-33 8-41Z", GOLD),
    HEAD,
    shape("M4-45Q9-56 20-53Q16-45 4-45Z", WHITE),
    shape("M-10-38Q-15-47-3-49Q11-50 11-41L9-38Z", robe),
    shape("M-10-40.5H10V-38H-10Z", GOLD),
  ];
}

const FIGURES: Record<string, typeof king> = { J: jack, Q: queen, K: king };

/** The framed, two-headed picture for a jack, queen or king; nothing for any other rank. */
export function court(rank: string, suit: Suit): string | undefined {
  const figure = FIGURES[rank];
  if (!figure) return undefined;
  const red = suit.name === "Hearts" || suit.name === "Diamonds";
  const [robe, trim] = red ? ["#c8102e", "#27519c"] : ["#27519c", "#c8102e"];
  const badge = `<g fill="#fff" stroke="none">${pip(suit, -15.5, -6, 7)}</g>`;
  const half = figure(robe, trim).join("") + FEATURES + badge;
  return (
    `<g transform="translate(50 70)" stroke="#3a2c22" stroke-width=".6" stroke-linejoin="round">` +
    `<rect x="-22.5" y="-58" width="45" height="116" rx="3" fill="#fdf3d7" stroke="${robe}"/>` +
    `${half}<g transform="scale(-1)">${half}</g></g>`
  );
}
