import { inFlight, unpack } from "./frames";
import { prefersStillness } from "./motion";
import type { Batch, Frame, Table } from "./types";
import type { TableView } from "./view";

/** However slow the pace, a card crosses the felt in this many ms. */
const LONGEST_FLIGHT = 420;
/** A backlog of more rounds than this skips to the last. */
const MOST_ROUNDS_BEHIND = 3;
/** The events that take one beat. The rest follow the one before at once. */
const BEATS = new Set(["card", "reveal", "split", "result", "shuffle", "peek"]);

/** Python settles a move at once. This plays its frames out, `speed` ms apart. */
export class Pacer {
  private queue: Frame[] = [];
  private shown: Table | undefined;
  private number = Number.NaN;
  private timer: number | undefined;
  private nextBeat = 0;

  constructor(
    private readonly view: TableView,
    private readonly speed: () => number,
    private readonly onBusy: (busy: boolean) => void,
  ) {}

  receive(batch: Batch): void {
    if (batch.number === this.number) return;
    const frames = unpack(batch);
    const follows = batch.number === this.number + 1 && !batch.skipped;
    this.number = batch.number;
    if (!follows) {
      this.stop();
      this.view.log.replace(batch.log);
      this.draw((frames.at(-1) as Frame).table, 0);
      this.onBusy(false);
      return;
    }
    this.queue.push(...frames);
    if (this.timer === undefined) this.hurry();
  }

  /** Go on without finishing the present pause, as when the speed changes. */
  hurry(): void {
    if (this.queue.length === 0) return;
    clearTimeout(this.timer);
    this.nextBeat = 0;
    this.advance();
  }

  stop(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    this.queue = [];
  }

  private advance(): void {
    this.timer = undefined;
    const speed = this.speed();
    const rounds = this.queue.filter((frame) => frame.kind === "round");
    if (speed === 0) this.skip(this.queue.length);
    else if (rounds.length > MOST_ROUNDS_BEHIND)
      this.skip(this.queue.indexOf(rounds.at(-1) as Frame));

    while (this.queue[0] && this.timer === undefined) this.begin(this.queue[0], speed);
    this.onBusy(this.timer !== undefined);
  }

  /** Start on the frame at the head of the queue, and set the timer if it cannot finish now. */
  private begin(frame: Frame, speed: number): void {
    const flight = Math.min(speed, LONGEST_FLIGHT) * 0.9;
    const ms = prefersStillness() ? 0 : flight;
    const pause = this.nextBeat - performance.now();
    if (BEATS.has(frame.kind) || frame.kind === "round") {
      if (pause > 1) {
        this.wait(pause);
        return;
      }
      if (frame.kind !== "round") this.nextBeat = performance.now() + speed;
    }
    if (this.shown && (frame.kind === "card" || frame.kind === "reveal")) {
      this.draw(inFlight(this.shown, frame.table), ms);
      this.queue[0] = { ...frame, kind: "landed" };
      this.wait(flight);
      return;
    }
    this.queue.shift();
    this.draw(frame.table, frame.kind === "landed" ? 0 : ms);
    if (frame.kind === "shuffle") this.view.showShuffle(ms);
    if (frame.text) this.view.log.add(frame.text);
  }

  private skip(count: number): void {
    const skipped = this.queue.splice(0, count);
    for (const { text } of skipped) if (text) this.view.log.add(text);
    const last = skipped.at(-1);
    if (last) this.draw(last.table, 0);
  }

  private wait(ms: number): void {
    this.timer = window.setTimeout(() => this.advance(), ms);
  }

  private draw(table: Table, ms: number): void {
    this.shown = table;
    this.view.draw(table, ms);
  }
}
