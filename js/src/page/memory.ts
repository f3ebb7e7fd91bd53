// What a page remembers: in the browser, the learner's place; and in Python, what each cell showed.

import { PageConfig } from "@jupyterlab/coreutils";
import type { NotebookPanel } from "@jupyterlab/notebook";

const folder = PageConfig.getOption("serverRoot") || location.pathname;
const key = (name: string) => `bj-widget:${folder}:${name}`;

export function recall(name: string): string {
  return localStorage.getItem(key(name)) ?? "";
}

export function remember(name: string, value: string | number): void {
  localStorage.setItem(key(name), `${value}`);
}

/** Runs code out of the learner's sight, and returns what it prints. */
export async function printedBy(code: string, panel: NotebookPanel): Promise<string> {
  let printed = "";
  await panel.sessionContext.ready;
  const kernel = panel.sessionContext.session?.kernel;
  const job = kernel?.requestExecute({ code, store_history: false, stop_on_error: false });
  if (!job) return "";
  job.onIOPub = ({ content }) => {
    if ("text" in content && content.name === "stdout") printed += content.text;
  };
  await job.done;
  return printed;
}

/** A cell's code as it ran, and its outputs. */
export type Shown = { cell: string; source: string; outputs: object[] };

// Python keeps these, so they last just as long as the tables in them: through a reload, in a
// second tab, and while the notebook is shown. Neither line imports anything from the folder.
const SHOWN = `globals().setdefault("_bj_shown", {})`;

export function keepShown(shown: Shown, panel: NotebookPanel): void {
  const [cell, json] = [shown.cell, JSON.stringify(shown)].map((text) => JSON.stringify(text));
  printedBy(`${SHOWN}[${cell}] = ${json}`, panel).catch(console.warn);
}

/** Or none, after forgetting them, if the lesson is to start `afresh`. */
export async function recallShown(panel: NotebookPanel, afresh: boolean): Promise<Shown[]> {
  const code = afresh ? `${SHOWN}.clear()` : `print(*${SHOWN}.values(), sep=",")`;
  return JSON.parse(`[${await printedBy(code, panel)}]`);
}
