// The adapter between anywidget and the table.

import type { RenderProps } from "@anywidget/types";
import { Gate } from "./gate";
import { listen } from "./input";
import { Pacer } from "./pacer";
import type { Batch } from "./types";
import { TableView } from "./view";

function render({ model, el }: RenderProps<{ speed: number; _batch: Batch }>): () => void {
  const life = new AbortController();
  const view = new TableView();
  const table = view.element;
  const gate = new Gate(table, view.waiting);
  const pacer = new Pacer(
    view,
    () => model.get("speed"),
    (busy) => gate.setDealing(busy),
  );

  const receive = () => {
    pacer.receive(model.get("_batch"));
    gate.setAnswers(model.get("_batch").answers);
  };
  const hurry = () => pacer.hurry();
  model.on("change:_batch", receive);
  model.on("change:speed", hurry);

  // The first width also tells us that the table is on the page, among its controls.
  let width = 0;
  const observer = new ResizeObserver(() => {
    if (table.clientWidth === width || table.clientWidth === 0) return;
    if (width === 0) {
      const root = table.closest<HTMLElement>(".bj-ui") ?? table;
      gate.cover(root);
      listen({ root, table, gate, press: (press) => model.send({ press }) }, life.signal);
    }
    width = table.clientWidth;
    view.layOut();
  });
  // The ruler has no height, so laying out the table cannot set the observer off again.
  observer.observe(view.ruler);

  life.signal.addEventListener("abort", () => {
    model.off("change:_batch", receive);
    model.off("change:speed", hurry);
    observer.disconnect();
    pacer.stop();
    gate.stopWaiting();
  });
  el.classList.add("bj-host");
  el.append(table);
  receive();
  return () => life.abort();
}

export default { render };
