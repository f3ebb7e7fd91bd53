import type { Batch, Frame, Hand, Seat, Table } from "./types";

export function unpack(batch: Batch): Frame[] {
  let table = {} as Table;
  return batch.changes.map(({ kind, text, seats, ...changed }) => {
    table = {
      ...table,
      ...changed,
      seats: seats.map((seat, i) => seat ?? (table.seats[i] as Seat)),
    };
    return { kind, text, table };
  });
}

/** The table while a card is in the air: the new cards, but the old totals, cash and count. */
export function inFlight(before: Table, after: Table): Table {
  const withCards = (hand: Hand, next = hand) => ({ ...hand, cards: next.cards });
  return {
    ...before,
    cardsLeft: after.cardsLeft,
    shoeWords: after.shoeWords,
    dealer: withCards(before.dealer, after.dealer),
    seats: before.seats.map((seat, i) => ({
      ...seat,
      hands: seat.hands.map((hand, j) => withCards(hand, after.seats[i]?.hands[j])),
    })),
  };
}
