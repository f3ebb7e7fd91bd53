// JupyterLab loads this file, calls `init` with its libraries, and then `get` for the plugin.

import { borrow, type OnOffer } from "./libraries";

let offered: OnOffer = {};
const page = window as unknown as { _JUPYTERLAB?: Record<string, unknown> };
page._JUPYTERLAB ??= {};
page._JUPYTERLAB["bj-widget-lab"] = {
  init(libraries: OnOffer) {
    offered = libraries;
  },
  async get() {
    await borrow(offered);
    const { plugin } = await import("./plugin");
    return () => ({ __esModule: true, default: plugin });
  },
};
