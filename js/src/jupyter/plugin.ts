// The JupyterLab extension that comes with the package. It does most under the launcher and on the site.

import type { JupyterFrontEndPlugin } from "@jupyterlab/application";
import { PageConfig } from "@jupyterlab/coreutils";
import { INotebookTracker } from "@jupyterlab/notebook";
import { FIRST_PAGE } from "../page/course";
import { Pages } from "../page/pages";
import { followBackAndForward, nameTheOpenLesson } from "../site/address";
import { bringUpToDate } from "../site/lessons";
import { announceLoading } from "../site/loading";
import { askToKeepTheStore, keepForOffline } from "../site/store";
import { saveInTurn, showDeadWidgetsAsStills } from "./saved";

declare const PAGE_STYLE: string;

export const plugin: JupyterFrontEndPlugin<void> = {
  id: "bj-widget-lab:lessons",
  autoStart: true,
  requires: [INotebookTracker],
  activate(app, notebooks: INotebookTracker) {
    document.head.append(
      Object.assign(document.createElement("style"), { textContent: PAGE_STYLE }),
    );
    if (!FIRST_PAGE) {
      // This is someone's own Jupyter, where we touch only our own outputs.
      notebooks.widgetAdded.connect((_, panel) =>
        panel.context.ready.then(() => showDeadWidgetsAsStills(panel)),
      );
      return;
    }
    const sitesPython = PageConfig.getOption("bjSite");
    const pages = new Pages(app);
    followBackAndForward(app);
    notebooks.widgetAdded.connect(async (_, panel) => {
      saveInTurn(panel.context);
      await panel.context.ready;
      if (sitesPython) await bringUpToDate(app, panel.context).catch(console.error);
      pages.add(panel);
      await showDeadWidgetsAsStills(panel);
    });
    if (sitesPython) {
      announceLoading(notebooks, sitesPython);
      nameTheOpenLesson(app, notebooks);
      askToKeepTheStore();
      keepForOffline(notebooks).catch(console.warn);
    }
  },
};
