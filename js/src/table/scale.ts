// Choosing the felt's font size, which scales everything on it, to suit the window.

import { roomFor } from "../jupyter/notebook";

/** Font sizes in px. It goes below the comfortable one only to keep the buttons in view. */
const [SMALLEST, COMFORTABLE, USUAL, LARGEST] = [11, 12, 14, 40];
/** In em: the usual felt's height, and the width at which it may start to grow. */
const [FELT_HEIGHT, FELT_WIDTH] = [28, 70];
const RAILS = 3;
/** In px at the usual size: the buttons, the bets, the log and the footer. */
const CONTROLS = 225;

/** The size at which the whole table fits, if that is large enough to read. */
export function preferredSize(table: HTMLElement, seatsWidth: number): number {
  const room = roomFor(table);
  // Above the usual size the controls grow too.
  const byHeight = Math.min(
    (room - CONTROLS) / FELT_HEIGHT,
    room / (FELT_HEIGHT + CONTROLS / USUAL),
  );
  const byWidth = Math.max(USUAL, table.clientWidth / Math.max(FELT_WIDTH, seatsWidth + RAILS));
  return Math.max(COMFORTABLE, Math.min(byHeight, byWidth, LARGEST));
}

/** The size, no larger than the present one, at which the felt and the moves fit. */
export function sizeThatFits(table: HTMLElement, size: number): number {
  const moves = table.closest(".bj-ui")?.querySelector(".bj-moves");
  const room = roomFor(table) - (moves?.getBoundingClientRect().height ?? 0) - 4;
  return Math.max(SMALLEST, size * Math.min(1, room / table.offsetHeight));
}

/** Returns the size that was set. Half pixels keep the text sharp. */
export function setSize(table: HTMLElement, size: number): number {
  const set = Math.floor(size * 2) / 2;
  table.style.fontSize = `${set}px`;
  const root = table.closest<HTMLElement>(".bj-ui");
  root?.style.setProperty("--bj-zoom", `${Math.max(1, set / USUAL)}`);
  return set;
}
