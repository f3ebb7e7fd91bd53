// Whether the notebook in front is shown as a page, which then covers JupyterLab.

import type { JupyterFrontEnd } from "@jupyterlab/application";
import { NotebookPanel } from "@jupyterlab/notebook";
import { CommandToolbarButton } from "@jupyterlab/ui-components";
import { takeDownPoster } from "../site/loading";
import { isALesson } from "./lesson";
import { recall, remember } from "./memory";
import { Page } from "./page";

const SWITCH = "bj-widget:switch-view";

export class Pages {
  private readonly opened = new WeakSet<NotebookPanel>();
  private readonly lessons = new WeakSet<NotebookPanel>();
  private page?: Page;
  /** The lesson that was left last. Its Python is kept, and so are its tables. */
  private previous?: NotebookPanel;

  constructor(private readonly app: JupyterFrontEnd) {
    app.commands.addCommand(SWITCH, {
      label: "Show as a page",
      execute: () => {
        if (this.inFront) this.lessons.add(this.inFront);
        remember("view", this.page ? "notebook" : "page");
        this.update();
      },
    });
    app.shell.currentChanged?.connect(() => this.update());
    // JupyterLab knows which notebook is in front by its focus, so it may take that, but not keep it.
    app.shell.node.addEventListener("focusin", () => this.page?.takeFocus());
  }

  private get inFront(): NotebookPanel | undefined {
    const widget = this.app.shell.currentWidget;
    return widget instanceof NotebookPanel ? widget : undefined;
  }

  /** A notebook whose cells have been loaded. */
  add(panel: NotebookPanel): void {
    const toPage = new CommandToolbarButton({ commands: this.app.commands, id: SWITCH });
    panel.toolbar.insertItem(0, "bj-page", toPage);
    this.opened.add(panel);
    // Decided once, so that typing a heading does not take an author's notebook away.
    if (isALesson(panel)) this.lessons.add(panel);
    this.update();
  }

  private update(): void {
    const panel = this.inFront;
    if (panel && !this.opened.has(panel)) return; // The old page stays until the new is ready.
    const wanted = panel && this.lessons.has(panel) && recall("view") !== "notebook";
    if (wanted && panel === this.page?.panel) return;

    const left = this.page?.panel;
    this.page?.dispose();
    this.page = wanted ? this.pageOf(panel) : undefined;
    this.page?.takeFocus();
    this.app.shell.node.ariaHidden = wanted ? "true" : null;
    document.body.classList.toggle("bj-paged", Boolean(wanted));
    if (!wanted) {
      if (panel) takeDownPoster();
      panel?.activate();
    } else if (left) {
      if (this.previous && ![panel, left].includes(this.previous)) close(this.previous);
      this.previous = left;
    }
  }

  private pageOf(panel: NotebookPanel): Page {
    const { commands } = this.app;
    return new Page(panel, {
      open: (path) => commands.execute("docmanager:open", { path }),
      showNotebook: () => commands.execute(SWITCH),
    });
  }
}

/** Each lesson has a Python of its own, and a phone has no room for many. */
async function close(panel: NotebookPanel): Promise<void> {
  if (panel.isDisposed) return;
  if (panel.context.model.dirty) await panel.context.save();
  await panel.sessionContext.shutdown();
  panel.dispose();
}
