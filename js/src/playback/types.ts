// What Python sends: see bj_widget/widgets/publisher.py. It is all worded already, so no rule lives here.

export interface Hand {
  /** Such as "10♥", or "??" for the hole card. */
  cards: string[];
  total: string;
  result: string;
  /** Colours the result. */
  tone: "" | "won" | "lost" | "even";
  active: boolean;
  /** Cents, for the chips; 0 where there is no betting. */
  bet: number;
  net: number;
  stake: string;
  sideBet: string;
}

export interface Seat {
  name: string;
  /** The cash, or the tally. */
  standing: string;
  out: boolean;
  bot: boolean;
  hands: Hand[];
}

export interface House {
  lines: string[];
  shoeSize: number;
  shuffleAt: number;
  shuffleWords: string;
}

export interface Table {
  house: House;
  dealer: Hand;
  seats: Seat[];
  cardsLeft: number;
  shoeWords: string;
  /** The lines in the corner of the felt. */
  corner: string[];
  /** While stepping through a round: which step this is, and its sentence. */
  replay: string[];
}

export interface LogLine {
  kind: string;
  text: string;
}

/** The table just after one event. */
export interface Frame extends LogLine {
  table: Table;
}

/** A frame as it is sent: only what differs from the one before, with null for a seat that does not. */
export interface Change extends LogLine, Partial<Omit<Table, "seats">> {
  seats: (Seat | null)[];
}

export interface Batch {
  number: number;
  /** The first is a whole table. */
  changes: Change[];
  /** The end of the log, as it stands after the last change. */
  log: LogLine[];
  /** Moves were left out, so there is nothing to animate. */
  skipped: boolean;
  /** How many clicks and keys Python has dealt with. */
  answers: number;
  /** Python holds its traits back until it hears that these cards have landed. */
  awaited: boolean;
}
