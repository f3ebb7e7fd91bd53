import type { TableView } from "../table/view";
import { inFlight, unpack } from "./frames";
import { prefersStillness } from "./motion";
import type { Batch, Frame, Table } from "./types";

/** However slow the pace, a card crosses the felt in this many ms. */
const LONGEST_FLIGHT = 420;
/** A backlog of more rounds than this is skipped, */
const MOST_ROUNDS_BEHIND = 3;
/** and so are the moves that follow on its heels, within this many ms of each other. */
const FLOOD = 300;
/** The events that take one beat. The rest follow the one before at once. */
const BEATS = new Set(["round", "card", "reveal", "split", "result", "shuffle", "peek"]);

/** Python settles a move at once. This plays its frames out, `speed` ms apart. */
export class Pacer {
  private queue: Frame[] = [];
  private shown: Table | undefined;
  private number = Number.NaN;
  private timer: number | undefined;
  private nextBeat = 0;
  private floodEnds = 0;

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
      this.view.update(() => this.draw((frames.at(-1) as Frame).table, 0));
      this.onBusy(false);
      return;
    }
    this.queue.push(...frames);
    const rounds = this.queue.filter((frame) => frame.kind === "round").length;
    const flooded = rounds > MOST_ROUNDS_BEHIND || performance.now() < this.floodEnds;
    if (flooded) this.floodEnds = performance.now() + FLOOD;
    if (flooded || this.timer === undefined) this.hurry();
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

    // Once for all the frames that are due, because measuring lays the whole felt out.
    this.view.update(() => {
      if (speed === 0 || performance.now() < this.floodEnds) this.skip();
      while (this.queue[0] && this.timer === undefined) this.begin(this.queue[0], speed);
    });
    this.onBusy(this.timer !== undefined);
  }

  /** Start on the frame at the head of the queue, and set the timer if it cannot finish now. */
  private begin(frame: Frame, speed: number): void {
    const flight = Math.min(speed, LONGEST_FLIGHT) * 0.9;
    const ms = prefersStillness() ? 0 : flight;
    const pause = this.nextBeat - performance.now();
    if (BEATS.has(frame.kind)) {
      if (pause > 1) {
        this.wait(pause);
        return;
      }
      this.nextBeat = performance.now() + (frame.kind === "round" ? flight : speed);
    }
    if (this.shown && (frame.kind === "card" || frame.kind === "reveal")) {
      this.draw(inFlight(this.shown, frame.table), ms);
      this.queue[0] = { ...frame, kind: "landed" };
      this.wait(flight);
      return;
    }
    this.queue.shift();
    // What the next frame replaces at once would never be seen.
    const next = this.queue[0];
    const replaced = next && !BEATS.has(next.kind);
    if (!replaced || BEATS.has(frame.kind)) this.draw(frame.table, ms);
    if (frame.kind === "shuffle") this.view.showShuffle(ms);
    this.view.log.add(frame);
  }

  private skip(): void {
    const skipped = this.queue.splice(0);
    for (const frame of skipped) this.view.log.add(frame);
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
