// A graph that Python draws to fit its sheet: see bj_widget/widgets/graph.py.

/** The value on the x axis under the pointer, if the press was on a graph. */
export function pointPressed({ target, clientX }: MouseEvent): number | undefined {
  const svg = (target as Element).closest<SVGElement>(".bj-graph svg");
  if (!svg) return undefined;
  const [left = 0, right = 0] = `${svg.dataset.x}`.split(" ").map(Number);
  const box = svg.getBoundingClientRect();
  return left + ((clientX - box.left) / box.width) * (right - left);
}

/** A scaled picture would have tiny or huge letters, so Python is told the width to draw at. */
export function reportWidth(page: HTMLElement, tell: (width: number) => void, signal: AbortSignal) {
  let told = 0;
  const observer = new ResizeObserver(() => {
    const width = page.querySelector(".bj-graph")?.clientWidth ?? 0;
    if (width < 100 || Math.abs(width - told) < 8) return;
    told = width;
    tell(width);
  });
  observer.observe(page);
  signal.addEventListener("abort", () => observer.disconnect());
}
