// The map of a course is a list of links. Each link's title is the name of that lesson's quiz.

import type { NotebookPanel } from "@jupyterlab/notebook";
import { text } from "../dom";
import { publishedCode } from "./course";

/** Marking needs NumPy, which a first visit should not wait for. */
const ASK = `
if __import__("os").path.exists("blackjack-progress.txt"):
    from bj_widget.teaching.progress import print_scores
    print_scores()`;

/** Gives each finished lesson its score, and marks the first that is not finished. */
export async function markTheMap(page: HTMLElement, panel: NotebookPanel): Promise<void> {
  const links = [...page.querySelectorAll<HTMLAnchorElement>('li a[href*=".ipynb"][title]')];
  // A notebook that is not the course's runs nothing unasked, not even this.
  if (links.length === 0 || publishedCode(panel.context.path).length === 0) return;
  const scores = await scoresIn(panel);
  for (const link of links) {
    const score = scores.get(link.title);
    if (score) link.after(text("span", "bj-done", `✓ ${score}`));
  }
  const next = links.find((link) => !scores.has(link.title));
  if (!next) return;
  next.dataset.way = scores.size ? "Carry on" : "Start the course";
  next.after(text("span", "bj-here", scores.size ? "Carry on here" : "Start here"));
}

async function scoresIn(panel: NotebookPanel): Promise<Map<string, string>> {
  let printed = "";
  const job = panel.sessionContext.session?.kernel?.requestExecute({
    code: ASK,
    store_history: false,
  });
  if (job) {
    job.onIOPub = ({ content }) => {
      if ("text" in content && content.name === "stdout") printed += content.text;
    };
    await job.done;
  }
  return new Map(Object.entries(JSON.parse(printed || "{}")));
}
