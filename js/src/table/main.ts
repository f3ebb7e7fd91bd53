// The adapter between anywidget and the table.

import type { AnyModel, RenderProps } from "@anywidget/types";
import { Gate } from "../input/gate";
import { listen } from "../input/input";
import { PlainControls } from "../input/plain";
import { watch, watchKernel } from "../jupyter/model";
import { comeIntoView, paneOf, scrollTo } from "../jupyter/notebook";
import { Pacer } from "../playback/pacer";
import type { Batch } from "../playback/types";
import { fullScreenButton } from "./full-screen";
import { revealWhatOpens } from "./reveal";
import { TableView } from "./view";

type State = { speed: number; _batch: Batch; _plain: string };

/** In ms. A message makes Jupyter redraw its own status, so the cards are painted first. */
const TIME_TO_PAINT = 50;

function render({ model, el }: RenderProps<State>): () => void {
  const life = new AbortController();
  const { signal } = life;
  const view = new TableView();
  const table = view.element;
  const gate = new Gate(table, view.waiting);
  let hasSpoken = false;
  const onBusy = (busy: boolean) => {
    gate.setDealing(busy);
    const { number, awaited } = model.get("_batch");
    // The first also tells Python that there is a view to wait for.
    if (!busy && (awaited || !hasSpoken))
      setTimeout(() => model.send({ shown: number }), TIME_TO_PAINT);
    hasSpoken = true;
  };
  const pacer = new Pacer(view, () => model.get("speed"), onBusy);
  const receive = () => {
    pacer.receive(model.get("_batch"));
    gate.setAnswers(model.get("_batch").answers);
  };
  watch(model, "change:_batch", receive, signal);
  watch(model, "change:speed", () => pacer.hurry(), signal);
  watchKernel(model, gate, signal);

  const settleIn = () => {
    const root = el.parentElement?.closest<HTMLElement>(".bj-ui") ?? el;
    const plain = root === el ? drawOwnControls(model, el, signal) : undefined;
    const send = (message: object) => model.send({ ...message, typed: plain?.typed() });
    gate.cover(root);
    listen({ root, table, gate, send }, signal);
    revealWhatOpens(root, signal);
    watch(model, "msg:custom", () => document.hasFocus() && scrollTo(root), signal);
    table.append(fullScreenButton(root, signal));
    root.addEventListener("fullscreenchange", () => view.layOut(), { signal });
    const pane = paneOf(table);
    if (pane) observer.observe(pane);
    window.addEventListener("resize", () => view.layOut(), { signal });
    comeIntoView(root, () => view.layOut(), signal);
  };
  // The first width also tells us that the table is on the page, among its controls.
  let placed = false;
  const observer = new ResizeObserver(() => {
    if (table.clientWidth === 0) return;
    if (!placed) settleIn();
    placed = true;
    view.layOut();
  });
  // The ruler has no height, so laying out the table cannot set the observer off again.
  observer.observe(view.ruler);

  signal.addEventListener("abort", () => {
    observer.disconnect();
    pacer.stop();
    gate.stopWaiting();
  });
  el.classList.add("bj-host");
  el.append(table, view.log.element);
  receive();
  return () => life.abort();
}

function drawOwnControls(model: AnyModel<State>, el: HTMLElement, signal: AbortSignal) {
  const plain = new PlainControls(el, (message) => model.send(message));
  const draw = () => plain.draw(model.get("_plain"));
  el.classList.add("bj-ui");
  watch(model, "change:_plain", draw, signal);
  model.send({ alone: true });
  draw();
  return plain;
}

export default { render };
