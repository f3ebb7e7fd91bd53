// Lists whatever overlaps, is clipped or cannot be read in a drawn table.
(ui) => {
  const all = (selector) => [...ui.querySelectorAll(selector)].filter((e) => e.checkVisibility());
  const box = (element) => element.getBoundingClientRect();
  const name = (element) => `${element.tagName}.${element.className}`;
  const meet = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
  const faults = new Set();
  const whole = box(ui);
  if (ui.scrollWidth > ui.clientWidth + 1) faults.add("it scrolls sideways");

  const parts = all(`.bj-cards, .bj-total, .bj-result, .bj-chips, .bj-stake, .bj-side-bet, .bj-plate, .bj-shoe,
    .bj-corner, .bj-log, button, input, select, label, p, table`);
  parts.forEach((part, i) => {
    const at = box(part);
    if (at.left < whole.left - 1 || at.right > whole.right + 1) faults.add(`${name(part)} is out`);
    if (part.scrollWidth > part.clientWidth + 1) faults.add(`${name(part)} is clipped`);
    for (const other of parts.slice(i + 1)) {
      if (meet(at, box(other))) faults.add(`${name(part)} meets ${name(other)}`);
    }
  });

  const cards = all(".bj-sides");
  cards.forEach((card, i) => {
    const index = card.querySelector(".bj-index");
    if (!index) return;
    const { left, right, top, bottom, height } = box(index);
    const ink = { left, right: right - 1, top, bottom }; // A glyph's box is wider than its ink.
    if (height < 16) faults.add("an index is too small");
    if (cards.slice(i + 1).some((later) => meet(ink, box(later)))) faults.add("an index is covered");
  });

  for (const line of all(".bj-arc textPath")) {
    const toScreen = line.closest("svg").getScreenCTM();
    for (let i = 0; i < line.getNumberOfChars(); i++) {
      const { x, y } = line.getStartPositionOfChar(i).matrixTransform(toScreen);
      const letter = { left: x, right: x + 4, top: y - 8, bottom: y };
      if (parts.some((part) => meet(letter, box(part)))) faults.add("the arc is covered");
    }
  }
  return [...faults];
};
