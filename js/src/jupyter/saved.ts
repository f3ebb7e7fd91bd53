// Saving the ordinary notebook, and what it shows the next day.

import type { ICodeCellModel } from "@jupyterlab/cells";
import type { NotebookPanel } from "@jupyterlab/notebook";
import { WIDGET_VIEW } from "./notebook";

/** The metadata that marks an output as this package's: see bj_widget/widgets/widget.py. */
const OURS = "bj_widget";

/** A saved widget of ours whose Python has gone would show an error. Its picture, or its text, is better. */
export async function showDeadWidgetsAsStills(panel: NotebookPanel): Promise<void> {
  const saved = panel.content.widgets.flatMap((cell) => {
    const { outputs } = cell.model as ICodeCellModel;
    const all = Array.from({ length: outputs?.length ?? 0 }, (_, index) => outputs.get(index));
    return all
      .filter(({ data, metadata }) => WIDGET_VIEW in data && OURS in metadata)
      .map((output) => ({ cell, outputs, output }));
  });
  if (saved.length === 0) return;
  await panel.sessionContext.ready;
  const reply = await panel.sessionContext.session?.kernel?.requestCommInfo({});
  const alive = reply?.content.status === "ok" ? reply.content.comms : {};
  for (const { cell, outputs, output } of saved) {
    const { [WIDGET_VIEW]: view, ...data } = output.data;
    if (!view || (view as { model_id: string }).model_id in alive) continue;
    output.setData({ data, metadata: output.metadata });
    cell.addClass("bj-saved");
    outputs.changed.connect(() => outputs.length || cell.removeClass("bj-saved"));
  }
}

/**
 * Work is saved every second. JupyterLab takes a save that has not ended for someone else's, and
 * asks about it, and it has no way to wait for one. So this wraps its `save`.
 */
export function saveInTurn(context: NotebookPanel["context"]): void {
  let edits = 0;
  context.model.contentChanged.connect(() => edits++);
  const saveNow = context.save.bind(context);
  const save = async () => {
    const before = edits;
    await saveNow();
    if (edits > before) context.model.dirty = true; // Or they would be taken for saved.
  };
  let last = Promise.resolve();
  context.save = () => {
    last = last.then(save, save);
    return last;
  };
}
