// Which earlier cells a cell needs, so that a learner who comes back need not wait for the others.
//
// Two cells belong together if both mention a name that the lesson defines. That also catches a cell
// which only changes something, as `deck.pop()` does. It errs on the side of running a cell.

const IMPORT = /^(from\s+\S+\s+)?import\s/m;
const DEFINITIONS = [
  /^([^\s#=][^=\n]*?)[-+*/|]?=(?!=)/gm, // What is left of an assignment,
  /^\s+([\w, ]+?) [-+*/|]?= /gm,
  /\b(?:def|class|as|global)\s+(\w+)/g,
  /^\s*for\s(.+?)\sin\s/gm,
  /^\s*import\s(.+)/gm, // and a module, since it may have a state: `random.seed(1)`.
];

/** A comment, or a string that is not an f-string. */
const PROSE = /#.*|(\bf)?("[^"\n]*"|'[^'\n]*')/g;

/** The words of some code, less its prose, attributes and the names of keyword arguments. */
function namesIn(source: string): string[] {
  const code = source.replace(PROSE, (whole, f) => (f ? whole : ""));
  return code.replace(/(?<=[(,]\s*)\w+=(?!=)/g, "").match(/(?<![.\w])[\p{L}_][\p{L}\w]*/gu) ?? [];
}

function definedIn(code: string): string[] {
  const found = DEFINITIONS.flatMap((pattern) => [...code.matchAll(pattern)]);
  // A line such as `Quiz(name="x")` has an equals sign, but assigns nothing.
  return found.flatMap(([, left = ""]) => (/\w\(/.test(left) ? [] : namesIn(left)));
}

/** The places, in order, of the cells that must run before the last of these. */
export function neededByTheLast(cells: string[]): number[] {
  const defined = new Set(cells.flatMap(definedIn));
  const mentions = cells.map((code) => namesIn(code).filter((name) => defined.has(name)));
  const earlier = [...cells.keys()].slice(0, -1);
  const needed = new Set(earlier.filter((place) => IMPORT.test(cells[place] ?? "")));
  for (let size = -1; size !== needed.size; ) {
    size = needed.size;
    const names = new Set([...needed, cells.length - 1].flatMap((place) => mentions[place] ?? []));
    for (const place of earlier) {
      if (mentions[place]?.some((name) => names.has(name))) needed.add(place);
    }
  }
  return earlier.filter((place) => needed.has(place));
}
