// The course that the launcher or the site came with: see bj_widget/cli/course.py.

import { PageConfig } from "@jupyterlab/coreutils";

/** The code of each notebook, by its path. The first is the one with the map. */
const course: [string, string[]][] = JSON.parse(PageConfig.getOption("bjCourse") || "[]");

export const FIRST_PAGE = course[0]?.[0];

/** The code that may run unasked in this notebook, which may be a newer copy beside an edited one. */
export function publishedCode(path: string): string[] {
  const original = path.replace(/ \(new( \d+)?\)\.ipynb$/, ".ipynb");
  return course.find(([name]) => name === original)?.[1] ?? [];
}
