// A notebook in the browser's store hides the site's, even one that was only looked at. So when the
// site has a newer one, this replaces a copy that was not edited, and goes beside one that was.

import { make } from "../dom";
import type { Context, Lab, Notebook } from "../jupyter/types";
import { showNotice } from "./notice";

export function keepLessonsUpToDate(lab: Lab): void {
  const checked = new WeakSet();
  lab.shell.currentChanged?.connect(async () => {
    const context = lab.shell.currentWidget?.context;
    if (!context?.path.endsWith(".ipynb") || checked.has(context)) return;
    checked.add(context);
    await context.ready;
    await bringUpToDate(lab, context);
  });
}

async function bringUpToDate(lab: Lab, context: Context): Promise<void> {
  const name = context.model.toJSON().metadata.bj_widget_published?.name ?? context.path;
  const address = `../files/${name.split("/").map(encodeURIComponent).join("/")}`;
  const response = await fetch(address, { cache: "no-store" });
  if (!response.ok) return; // It is the learner's own.
  const latest: Notebook = await response.json();
  const mine = context.model.toJSON();
  if (isCopyOf(latest, mine)) return;
  if (isUnedited(mine)) {
    context.model.fromJSON(latest);
    return context.save();
  }
  tell(lab, context.path, await putBeside(lab, name, latest));
}

/** Returns the path of a copy of `latest`, which is made unless there is one. */
async function putBeside(lab: Lab, name: string, latest: Notebook): Promise<string> {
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

function tell(lab: Lab, edited: string, path: string): void {
  const [open, later] = [button("Open the new one"), button("Not now")];
  const text = `You edited ${edited}, so it is kept. Your teacher's new version is ${path}.`;
  const notice = showNotice("bj-newer", "top: 110px", document.createTextNode(text), open, later);
  open.addEventListener("click", () => lab.commands.execute("docmanager:open", { path }));
  for (const each of [open, later]) each.addEventListener("click", () => notice.remove());
}

function button(label: string): HTMLElement {
  const made = make("button", "", document.createTextNode(label));
  made.style.cssText =
    "margin: 4px; padding: 6px 12px; border: 0; border-radius: 12px; font: inherit";
  return made;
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
  return words(notebook) === wordsWhenPublished(notebook);
}

function isCopyOf(latest: Notebook, notebook: Notebook): boolean {
  return [words(notebook), wordsWhenPublished(notebook)].includes(words(latest));
}
