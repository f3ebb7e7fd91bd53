// @vitest-environment happy-dom
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { Pacer } from "../src/playback/pacer";
import type { Batch, Change, Hand } from "../src/playback/types";
import { TableView } from "../src/table/view";

const SPEED = 200;

function hand(cards: string[]): Hand {
  const total = `${cards.length}`;
  const noBet = { bet: 0, net: 0, stake: "", sideBet: "" };
  return { cards, total, result: "", tone: "", active: false, ...noBet };
}

/** An event, after which the dealer holds this many cards. */
function change(kind: string, cards: number): Change {
  return {
    kind,
    text: `${kind} ${cards}`,
    house: { lines: [], shoeSize: 52, shuffleAt: 0, shuffleWords: "" },
    dealer: hand(Array(cards).fill("2♠")),
    seats: [],
    cardsLeft: 52 - cards,
    shoeWords: "",
    corner: [],
    replay: [],
  };
}

function open() {
  const view = new TableView();
  const state = { speed: SPEED, busy: false };
  const pacer = new Pacer(
    view,
    () => state.speed,
    (busy) => {
      state.busy = busy;
    },
  );
  const send = (number: number, changes: Change[], more: Partial<Batch> = {}) =>
    pacer.receive({
      number,
      changes,
      log: [],
      skipped: false,
      answers: 0,
      awaited: false,
      ...more,
    });
  const shown = () => ({
    cards: view.element.querySelectorAll(".bj-card").length,
    total: view.element.querySelector(".bj-total")?.textContent,
    busy: state.busy,
  });
  send(1, [change("still", 0)]);
  return { pacer, state, send, shown };
}

const THREE_CARDS = [1, 2, 3].map((cards) => change("card", cards));

beforeEach(() => {
  vi.useFakeTimers();
  Element.prototype.animate = vi.fn();
});
afterEach(() => {
  vi.useRealTimers();
});

test("cards come a beat apart, and a total waits for its card to land", () => {
  const { send, shown } = open();
  send(2, THREE_CARDS);
  expect(shown()).toEqual({ cards: 1, total: "0", busy: true });
  vi.advanceTimersByTime(SPEED - 1);
  expect(shown()).toEqual({ cards: 1, total: "1", busy: true });
  vi.advanceTimersByTime(1);
  expect(shown()).toEqual({ cards: 2, total: "1", busy: true });
  vi.advanceTimersByTime(2 * SPEED);
  expect(shown()).toEqual({ cards: 3, total: "3", busy: false });
});

test.each([
  ["a lost batch", 3, {}],
  ["skipped moves", 2, { skipped: true }],
])("after %s, the end is drawn at once", (_, number, more) => {
  const { send, shown } = open();
  send(number, THREE_CARDS, more);
  expect(shown()).toEqual({ cards: 3, total: "3", busy: false });
});

test("a batch that comes twice is played once", () => {
  const { send, shown } = open();
  send(2, THREE_CARDS);
  send(2, THREE_CARDS);
  expect(shown().cards).toBe(1);
});

test("a backlog of rounds is skipped", () => {
  const { send, shown } = open();
  for (const number of [2, 3, 4, 5]) send(number, [change("round", 0), ...THREE_CARDS]);
  expect(shown().busy).toBe(true);
  send(6, [change("round", 0), ...THREE_CARDS]);
  expect(shown()).toEqual({ cards: 3, total: "3", busy: false });
});

test("a speed of 0 ends a slow deal, and stopping leaves no timer", () => {
  const { pacer, state, send, shown } = open();
  send(2, THREE_CARDS);
  state.speed = 0;
  pacer.hurry();
  expect(shown()).toEqual({ cards: 3, total: "3", busy: false });
  state.speed = SPEED;
  send(3, [change("card", 4), change("card", 5)]);
  pacer.stop();
  expect(vi.getTimerCount()).toBe(0);
});
