// The map of a course is its links. A link's title is the name of that lesson's quiz, or "practice".

import type { NotebookPanel } from "@jupyterlab/notebook";
import { text } from "../dom";
import { publishedCode } from "./course";
import { printedBy, recall } from "./memory";

/** Marking needs NumPy, which a first visit should not wait for. */
const ASK = `
if __import__("os").path.exists("blackjack-progress.txt"):
    from bj_widget.teaching.progress import print_scores
    print_scores()`;

/** Gives each lesson its score, and marks where to carry on. */
export async function markTheMap(page: HTMLElement, panel: NotebookPanel): Promise<void> {
  const links = [...page.querySelectorAll<HTMLAnchorElement>('a[href*=".ipynb"][title]')];
  // A notebook that is not the course's runs nothing unasked, not even this.
  if (links.length === 0 || publishedCode(panel.context.path).length === 0) return;
  const scores: Record<string, string> = JSON.parse((await printedBy(ASK, panel)) || "{}");
  const nameOf = (link: HTMLAnchorElement) => new URL(link.href).searchParams.get("path");
  for (const link of links) {
    // A lesson that has nothing to answer is done once it has been read.
    const isRead = link.title === "read" && recall(`has read ${nameOf(link)}`);
    const score = isRead ? "✓ read" : scores[link.title];
    if (score) link.after(text("span", "bj-done", score));
  }
  const numbered = links.filter((link) => link.closest("ol"));
  const done = numbered.filter((link) => scores[link.title]);
  const begun = links.find(
    (link) => nameOf(link) === recall("unfinished lesson") && !done.includes(link),
  );
  const next = begun ?? numbered.find((link) => !done.includes(link));
  if (!next) return;
  const isNew = !begun && done.length === 0;
  next.dataset.way = isNew ? "Start the course" : "Carry on";
  next.after(text("span", "bj-here", isNew ? "Start here" : "Carry on here"));
}
