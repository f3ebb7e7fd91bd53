"""Cards as a cell's output, in the same art as the table's."""

import json
from collections.abc import Sequence
from functools import cache
from pathlib import Path

_MARGIN, _STEP, _SCALE = 14, 108, 0.7


@cache
def _faces() -> dict[str, str]:
    faces: dict[str, str] = json.loads(
        (Path(__file__).parents[1] / "static/deck.json").read_bytes()
    )
    return faces


def card_html(card: object, name: str) -> str:
    look = f'class="bj-one-card" viewBox="0 0 100 140" role="img" aria-label="{name}"'
    return f"<svg {look}>{_faces()[str(card)]}</svg>"


def picture(cards: Sequence[object], caption: str = "") -> str:
    """An SVG of cards on felt, which looks right in any theme, with a caption beside them."""
    left = _MARGIN + _STEP * len(cards)
    width = left + (21 * len(caption) + 2 * _MARGIN if caption else _MARGIN - 8)
    height = 140 + 2 * _MARGIN
    faces = "".join(
        f'<g transform="translate({_MARGIN + _STEP * i} {_MARGIN})">{_faces()[str(card)]}</g>'
        for i, card in enumerate(cards)
    )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" role="img" '
        f'width="{width * _SCALE:.0f}" height="{height * _SCALE:.0f}">'
        f"<title>{' '.join(map(str, [*cards, caption])).strip()}</title>"
        f'<rect width="{width}" height="{height}" rx="14" fill="#12683f"/>{faces}'
        f'<text x="{(left + width - 8) // 2}" y="97" text-anchor="middle" fill="#fff" '
        f'font-family="Arial,sans-serif" font-size="36" font-weight="700">{caption}</text></svg>'
    )
