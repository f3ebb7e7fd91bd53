// The JupyterLab extension that the launcher and the site load.

import type { JupyterFrontEndPlugin } from "@jupyterlab/application";
import { PageConfig } from "@jupyterlab/coreutils";
import { INotebookTracker } from "@jupyterlab/notebook";
import { Pages } from "../page/pages";
import { nameTheOpenLesson } from "../site/address";
import { bringUpToDate } from "../site/lessons";
import { announceLoading } from "../site/loading";
import { askToKeepTheStore } from "../site/store";
import { saveInTurn, showDeadWidgetsAsText } from "./saved";

declare const PAGE_STYLE: string;

export const plugin: JupyterFrontEndPlugin<void> = {
  id: "bj-widget-lab:lessons",
  autoStart: true,
  requires: [INotebookTracker],
  activate(app, notebooks: INotebookTracker) {
    document.head.append(
      Object.assign(document.createElement("style"), { textContent: PAGE_STYLE }),
    );
    const sitesPython = PageConfig.getOption("bjSite");
    const pages = new Pages(app);
    notebooks.widgetAdded.connect(async (_, panel) => {
      saveInTurn(panel.context);
      await panel.context.ready;
      if (sitesPython) await bringUpToDate(app, panel.context).catch(console.error);
      pages.add(panel);
      await showDeadWidgetsAsText(panel);
    });
    if (sitesPython) {
      announceLoading(notebooks, sitesPython);
      nameTheOpenLesson(app, notebooks);
      askToKeepTheStore();
    }
  },
};
