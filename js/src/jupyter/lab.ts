// A JupyterLab extension that the launcher and the site load. A widget that was saved with a
// notebook has no kernel behind it the next day, and Jupyter shows an error. This shows what was
// saved instead. On the site, it also says when Python is still loading.

import { make } from "../dom";

const NAME = "bj-widget-lab";
const ERROR = "Error displaying widget: model not found";
/** On the site, a saved widget says this for ever. A live one says it only for a moment. */
const [WAITING, A_MOMENT] = ["Loading widget...", 2000];
const ADVICE =
  "This is how it looked when it was first shown. To bring it to life, run the cells again from " +
  "the top: click in each and press Shift+Enter.";

const LOADING = "Python is loading. You can run a cell now: it starts as soon as Python is ready.";

/** The little that is used of JupyterLab's own classes. */
interface Outputs {
  widgets: { node: HTMLElement }[];
  model: { get(index: number): { data: Record<string, unknown> } | undefined };
}
interface Signal {
  connect(listener: () => void): void;
}
interface Lab {
  shell: {
    collapseLeft?(): void;
    currentChanged?: Signal;
    currentWidget?: {
      context?: { save(): Promise<void>; model: { dirty: boolean; contentChanged: Signal } };
      sessionContext?: { session?: { kernel?: { info: Promise<unknown> } } };
    };
    widgets(area: string): Iterable<{ content?: { widgets?: { outputArea?: Outputs }[] } }>;
  };
}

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

function announceLoading(lab: Lab): void {
  const notice = make("div", "bj-loading", document.createTextNode(LOADING));
  notice.setAttribute("role", "status");
  notice.style.cssText =
    "position: fixed; inset: auto 0 40px; z-index: 1000; width: fit-content; max-width: 90%; " +
    "margin: auto; padding: 8px 18px; border-radius: 18px; background: #12683f; color: #fff; " +
    "font: 15px Arial, sans-serif; pointer-events: none";
  document.body.append(notice);
  // Each notebook has a kernel of its own, which answers once it has started.
  const [asked, ready] = [new WeakSet(), new WeakSet()];
  let first = true;
  setInterval(() => {
    const context = lab.shell.currentWidget?.sessionContext;
    const kernel = context?.session?.kernel;
    if (kernel && !asked.has(kernel)) {
      if (first) lab.shell.collapseLeft?.(); // A link to a notebook also opens the file browser.
      first = false;
      asked.add(kernel);
      kernel.info.then(() => ready.add(kernel));
    }
    notice.hidden = !kernel || ready.has(kernel);
  }, 200);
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
    announceLoading(lab);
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
