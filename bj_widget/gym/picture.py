"""An episode as a simple picture, for programs that record videos. It alone needs Pillow."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from ..game.snapshot import Snapshot

_WIDTH, _HEIGHT, _MARGIN = 640, 400, 24
_CARD_WIDTH, _CARD_HEIGHT = 80, 112
_FELT, _BACK, _RED, _BLACK, _GOLD = "#12683f", "#27457d", "#c0262d", "#1b1b1b", "#f6d55c"
# A suit is some circles (x, y, radius) and some polygons, since Pillow's own font has no suits.
_STEM = [(0, 0), (-6, 20), (6, 20)]
_SUITS = {
    "♠": ([(-8, 5, 9), (8, 5, 9)], [[(0, -20), (-15, 0), (0, 5), (15, 0)], _STEM]),
    "♥": ([(-8, -7, 9), (8, -7, 9)], [[(0, 19), (-15, -2), (0, -7), (15, -2)]]),
    "♦": ([], [[(0, -20), (15, 0), (0, 20), (-15, 0)]]),
    "♣": ([(0, -10, 9), (-9, 4, 9), (9, 4, 9)], [_STEM]),
}


def picture_of(table: Snapshot) -> NDArray[np.uint8]:
    """Rows of red, green and blue. Every picture has the same size."""
    image = Image.new("RGB", (_WIDTH, _HEIGHT), _FELT)
    pen, room = ImageDraw.Draw(image), _WIDTH - 2 * _MARGIN
    _hand(
        pen, (_MARGIN, _MARGIN), room, table.dealer_cards, f"Dealer {table.dealer_total}", "white"
    )
    views = table.seats[0].hands
    for place, view in enumerate(views):
        corner = _MARGIN + place * room // len(views), _HEIGHT // 2 + _MARGIN // 2
        words = f"{view.total} {(view.outcome or '').title()}"
        cards, colour = [str(card) for card in view.hand], _GOLD if view.active else "white"
        _hand(pen, corner, room // len(views) - _MARGIN // 2, cards, words, colour)
    return np.array(image)


def _hand(
    pen: ImageDraw.ImageDraw,
    corner: tuple[int, int],
    room: int,
    cards: Sequence[str],
    words: str,
    colour: str,
) -> None:
    left, top = corner
    pen.text(corner, words, colour, ImageFont.load_default(22))
    step = min(_CARD_WIDTH + 8, max(room - _CARD_WIDTH, 0) // max(len(cards) - 1, 1))
    for place, card in enumerate(cards):
        _card(pen, left + place * step, top + 34, card)


def _card(pen: ImageDraw.ImageDraw, left: int, top: int, card: str) -> None:
    rank, suit = card[:-1], card[-1]
    outline = left, top, left + _CARD_WIDTH, top + _CARD_HEIGHT
    pen.rounded_rectangle(outline, 8, "white" if suit in _SUITS else _BACK, _BLACK)
    if suit not in _SUITS:
        return
    ink, (circles, polygons) = _RED if suit in "♥♦" else _BLACK, _SUITS[suit]
    pen.text((left + 6, top + 4), rank, ink, ImageFont.load_default(26))
    x, y = left + _CARD_WIDTH // 2, top + 70
    for across, down, radius in circles:
        pen.circle((x + across, y + down), radius, ink)
    for points in polygons:
        pen.polygon([(x + across, y + down) for across, down in points], ink)
