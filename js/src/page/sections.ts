/** A line of Markdown that starts or ends a block of code. */
const FENCE = /^ {0,3}(```|~~~)/;
const HEADING = /^ {0,3}#{1,6}\s/;

export interface Section {
  markdown: string;
  hasHeading: boolean;
}

/** Cut a cell's Markdown before each heading, since that is where a new question starts. */
export function sectionsOf(markdown: string): Section[] {
  const sections: Section[] = [];
  let inCode = false;
  for (const line of markdown.split("\n")) {
    if (FENCE.test(line)) inCode = !inCode;
    const hasHeading = !inCode && HEADING.test(line);
    const last = sections.at(-1);
    if (last && !hasHeading) last.markdown += `\n${line}`;
    else sections.push({ markdown: line, hasHeading });
  }
  return sections.filter((section) => section.markdown.trim());
}
