// A JupyterLab extension that the launcher and the site load. A widget that was saved with a
// notebook has no kernel behind it the next day, and Jupyter shows an error. This shows what was
// saved instead. On the site, it also starts what is in ../site.

import { make } from "../dom";
import { keepLessonsUpToDate } from "../site/lessons";
import { announceLoading } from "../site/loading";
import { askToKeepTheStore } from "../site/store";
import type { Lab } from "./types";

const NAME = "bj-widget-lab";
const ERROR = "Error displaying widget: model not found";
/** On the site, a saved widget says this for ever. A live one says it only for a moment. */
const [WAITING, A_MOMENT] = ["Loading widget...", 2000];
const ADVICE =
  "This is how it looked when it was first shown. To bring it to life, run the cells again from " +
  "the top: click in each and press Shift+Enter.";

function savedText(lab: Lab, node: Node): string | undefined {
  for (const panel of lab.shell.widgets("main")) {
    for (const { outputArea } of panel.content?.widgets ?? []) {
      const index = outputArea?.widgets.findIndex((output) => output.node.contains(node)) ?? -1;
      if (index >= 0) return `${outputArea?.model.get(index)?.data["text/plain"] ?? ""}`;
    }
  }
}

function showSaved(lab: Lab, output: Element): void {
  const text = savedText(lab, output);
  if (text === undefined) return;
  const advice = make("p", "", document.createTextNode(ADVICE));
  advice.style.cssText = "margin: 4px 0; color: var(--jp-content-font-color1); font-weight: 600";
  const saved = make("pre", "", document.createTextNode(text));
  output.replaceChildren(make("div", "jp-RenderedText bj-saved", advice, saved));
}

function stopWaitingForSavedWidgets(lab: Lab): void {
  let waiting: Element[] = [];
  setInterval(() => {
    const outputs = [...document.querySelectorAll(".jp-OutputArea-output")];
    const still = outputs.filter((output) => output.firstChild?.nodeValue === WAITING);
    for (const output of still) if (waiting.includes(output)) showSaved(lab, output);
    waiting = still;
  }, A_MOMENT);
}

const savingInTurn = new WeakSet();

/** A save that starts before the last has ended takes it for someone else's, and asks about it. */
function saveInTurn(lab: Lab): void {
  const context = lab.shell.currentWidget?.context;
  if (!context || savingInTurn.has(context)) return;
  savingInTurn.add(context);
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

function activate(lab: Lab): void {
  lab.shell.currentChanged?.connect(() => saveInTurn(lab));
  const config = document.getElementById("jupyter-config-data")?.textContent ?? "";
  if (config.includes('"bjSite"')) {
    announceLoading(lab, JSON.parse(config).bjSite);
    keepLessonsUpToDate(lab);
    askToKeepTheStore();
    stopWaitingForSavedWidgets(lab);
  }
  new MutationObserver((changes) => {
    for (const { addedNodes, target } of changes) {
      if (addedNodes[0]?.nodeValue === ERROR) showSaved(lab, target as Element);
    }
  }).observe(document.body, { childList: true, subtree: true });
}

// JupyterLab asks an extension for its module in this way. Ours shares no library with it.
const module = { __esModule: true, default: { id: `${NAME}:saved`, autoStart: true, activate } };
const page = window as unknown as { _JUPYTERLAB?: Record<string, unknown> };
page._JUPYTERLAB ??= {};
page._JUPYTERLAB[NAME] = { init: () => {}, get: async () => () => module };
