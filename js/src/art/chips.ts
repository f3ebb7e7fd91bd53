/** Cents and colour, as casinos have them. */
const CHIPS: [number, string][] = [
  [500000, "#8a5a2b"],
  [100000, "#d99a00"],
  [50000, "#6d3fb0"],
  [10000, "#23252b"],
  [2500, "#3cc476"],
  [1000, "#2f62c4"],
  [500, "#cf2236"],
  [100, "#5f7f9e"],
  [1, "#d9779f"],
];
const TALLEST = 6;

/** A stack that makes up the amount, as far as a few chips can. The figure stands beside it. */
export function chipStack(cents: number): string {
  const colours: string[] = [];
  let left = cents;
  for (const [value, colour] of CHIPS) {
    while (left >= value && colours.length < TALLEST) {
      colours.push(colour);
      left -= value;
    }
  }
  const chips = colours.map(
    (colour, i) =>
      `<g transform="translate(16 ${20 - i * 2.8})" fill="${colour}">` +
      `<path d="M-14 0v3a14 6 0 0 0 28 0v-3Z" stroke="#0008" stroke-width=".6"/>` +
      `<path d="M-14 1.5a14 6 0 0 0 28 0" fill="none" stroke="#fff" stroke-width="2.2" stroke-dasharray="3 5" stroke-dashoffset="${i * 3}"/>` +
      `<ellipse rx="14" ry="6" stroke="#0005" stroke-width=".6"/>` +
      `<ellipse rx="9.5" ry="3.8" stroke="#fff" stroke-width="1.2" stroke-dasharray="3.2 2.3"/></g>`,
  );
  return chips.length ? `<svg viewBox="0 0 32 30" aria-hidden="true">${chips.join("")}</svg>` : "";
}
