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
  const name = (method: "pushState" | "replaceState") => {
    const address = new URL(location.href);
    const path = notebooks.currentWidget?.context.path;
    if (path) address.searchParams.set("path", path);
    history[method](history.state, "", address);
  };
  await app.restored;
  await openFromLink(app, asked);
  (app.shell as ILabShell).collapseLeft(); // JupyterLite starts with its file browser open.
  notebooks.currentChanged.connect(() => name("pushState"));
  name("replaceState");
}

/** JupyterLab lets Back change the address alone. This opens the notebook that it then names. */
export function followBackAndForward(app: JupyterFrontEnd): void {
  // Opening it names it again, which must not add to the history.
  const push = history.pushState.bind(history);
  history.pushState = (state, title, url) => {
    if (pathIn(new URL(url ?? "", location.href)) !== pathIn(location)) push(state, title, url);
    else history.replaceState(state, title, url);
  };
  window.addEventListener("popstate", () => {
    const path = pathIn(location);
    if (path) app.commands.execute("docmanager:open", { path }).catch(console.warn);
  });
}

/** The site names a notebook in the query, and the launcher in the path. */
function pathIn({ pathname, search }: URL | Location): string {
  const inThePath = decodeURIComponent(/\/tree\/(.+)/.exec(pathname)?.[1] ?? "");
  return new URLSearchParams(search).get("path") ?? inThePath;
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
