import type { ILabShell, JupyterFrontEnd } from "@jupyterlab/application";
import type { INotebookTracker } from "@jupyterlab/notebook";
import { FIRST_PAGE } from "../page/course";
import { offer } from "./notice";

/** JupyterLite leaves the address as it was, so a reload or a bookmark would open another lesson. */
export async function nameTheOpenLesson(app: JupyterFrontEnd, notebooks: INotebookTracker) {
  const link = new URL(location.href);
  const asked = link.searchParams.get("path");
  // Or JupyterLite would open it too, seconds later, when the learner may have moved on.
  link.searchParams.delete("path");
  history.replaceState(history.state, "", link);
  const name = () => {
    const address = new URL(location.href);
    const path = notebooks.currentWidget?.context.path;
    if (path) address.searchParams.set("path", path);
    history.replaceState(history.state, "", address);
  };
  await app.restored;
  await openFromLink(app, asked);
  (app.shell as ILabShell).collapseLeft(); // JupyterLite starts with its file browser open.
  notebooks.currentChanged.connect(name);
  name();
}

/** An old link may name a notebook that the teacher has since taken away. */
async function openFromLink(app: JupyterFrontEnd, asked: string | null): Promise<void> {
  const open = (path?: string) => app.commands.execute("docmanager:open", { path });
  if (!asked) return open(FIRST_PAGE);
  try {
    await open(asked);
  } catch {
    await open(FIRST_PAGE);
    offer(`This site has no ${asked}, so here is its first page.`, { OK: () => {} });
  }
}
