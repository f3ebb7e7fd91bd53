// A notebook in the browser's store hides the site's, even one that was only looked at. So when the
// site has a newer one, this replaces a copy that was not edited, and goes beside one that was.

import type { JupyterFrontEnd } from "@jupyterlab/application";
import type { NotebookPanel } from "@jupyterlab/notebook";
import { UNDONE } from "../page/code";
import { offer } from "./notice";

type Notebook = {
  cells: { cell_type: string; source: string | string[]; metadata: { [UNDONE]?: string[] } }[];
  /** See bj_widget/cli/site/contents.py. */
  metadata: { bj_widget_published?: { name: string; cells: string[][] } };
};

export async function bringUpToDate(lab: JupyterFrontEnd, context: NotebookPanel["context"]) {
  const mine = context.model.toJSON() as Notebook;
  const name = mine.metadata.bj_widget_published?.name ?? context.path;
  const address = `../files/${name.split("/").map(encodeURIComponent).join("/")}`;
  const response = await fetch(address);
  if (!response.ok) return; // It is the learner's own.
  const latest: Notebook = await response.json();
  if (isCopyOf(latest, mine)) return;
  if (isUnedited(mine)) {
    context.model.fromJSON(latest);
    return context.save();
  }
  const path = await putBeside(lab, name, latest);
  // Until then, the old one may yet be brought to the front.
  lab.restored.then(() => tell(lab, context.path, path));
}

/** Returns the path of a copy of `latest`, which is made unless there is one. */
async function putBeside(lab: JupyterFrontEnd, name: string, latest: Notebook): Promise<string> {
  const { contents } = lab.serviceManager;
  for (let attempt = 1; ; attempt++) {
    const path = name.replace(/\.ipynb$/, ` (new${attempt > 1 ? ` ${attempt}` : ""}).ipynb`);
    const stored = await contents.get(path, { content: true }).catch(() => undefined);
    if (stored && isCopyOf(latest, stored.content)) return path;
    if (!stored || isUnedited(stored.content)) {
      await contents.save(path, { type: "notebook", format: "json", content: latest });
      return path;
    }
  }
}

function tell(lab: JupyterFrontEnd, edited: string, path: string): void {
  offer(`You edited ${edited}, so it is kept. Your teacher's new version is ${path}.`, {
    "Open the new one": () => lab.commands.execute("docmanager:open", { path }),
    "Not now": () => {},
  });
}

/** Running a notebook changes its outputs, and may add an empty cell. Neither is an edit. */
function words(notebook: Notebook): string {
  const cells = notebook.cells.map((cell) => [cell.cell_type, [cell.source].flat().join("")]);
  return JSON.stringify(cells.filter(([, source]) => source?.trim()));
}

function wordsWhenPublished(notebook: Notebook): string {
  return JSON.stringify(notebook.metadata.bj_widget_published?.cells);
}

function isUnedited(notebook: Notebook): boolean {
  const canBringBack = notebook.cells.some((cell) => cell.metadata[UNDONE]?.length);
  return !canBringBack && words(notebook) === wordsWhenPublished(notebook);
}

function isCopyOf(latest: Notebook, notebook: Notebook): boolean {
  return [words(notebook), wordsWhenPublished(notebook)].includes(words(latest));
}
