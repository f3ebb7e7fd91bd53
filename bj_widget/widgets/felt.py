"""The anywidget that draws a game, and carries its controls."""

import textwrap
from collections.abc import Sequence
from functools import partial
from typing import Any

import ipywidgets
import traitlets
from markupsafe import escape

from ..core.moves import Action
from ..core.rules import felt_lines
from ..game.game import Game, MoveMethods
from ..game.snapshot import HandView, SeatView, Snapshot
from ..text.inputs import whole_number
from ..text.money import dollars
from ..text.reports import paragraph
from ..text.words import present
from .controls import html_of
from .publisher import Publisher
from .widget import STATIC, VIEW, Widget, synced

SLOWEST = 9999


def read_speed(speed: object) -> int:
    return whole_number(speed, "speed (milliseconds a card)", 0, SLOWEST)


class Felt(MoveMethods, Widget):
    """Draws what a `Publisher` sends, with the question above it and the controls below."""

    # Strings, not paths: anywidget would watch a path, and so keep every table from being freed.
    _esm = (STATIC / "table.js").read_text("utf-8")
    _css = (STATIC / "table.css").read_text("utf-8")

    _question = ""
    _batch = traitlets.Dict().tag(sync=True)
    _plain = traitlets.Unicode().tag(sync=True)  # The controls as HTML, if a view has asked.

    def __init__(self, game: Game, publisher: Publisher) -> None:
        self._played, self._publisher = game, publisher
        super().__init__()
        publisher.on_landing = self._announce
        self._ui = ipywidgets.VBox(_dom_classes=["bj-ui", "mathjax_ignore", "tex2jax_ignore"])
        self.on_msg(self._on_message)

    def _lay_out(self, below: list[ipywidgets.Widget]) -> None:
        """Put these controls under the felt, from top to bottom, and start sending batches."""
        controls, question = self._publisher.controls, paragraph(self._question)
        above = [controls.html(lambda _: question, "bj-question")] if question else []
        self._ui.children = [*above, self, *below]
        self._publisher.open(partial(setattr, self, "_batch"), self._after_batch)

    @synced
    def speed(self) -> int:
        """Milliseconds from one card to the next."""
        return self._publisher.speed

    @speed.setter
    def _set_speed(self, speed: object) -> None:
        self._publisher.speed = read_speed(speed)
        self._setting_changed()

    @property
    def game(self) -> Game:
        """The game on the table. A move made on it is animated like any other."""
        return self._played

    @property
    def ui(self) -> ipywidgets.VBox:
        """The table with its controls, to place in a layout: `HBox([table.ui, other])`."""
        return self._ui

    def play(self, action: Action | str) -> None:
        """Make a move by name, such as "hit", for whoever's turn it is."""
        self.game.play(action)

    def close(self) -> None:
        """Take the table off the page, and free its controls. The game itself can still be read."""
        self._publisher.close()
        super().close()

    def __repr__(self) -> str:
        return self._publisher.board()

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        bundle: dict[str, Any] = {"text/plain": repr(self)}
        if picture := self._picture():
            bundle["image/svg+xml"] = picture
        if self.comm is None:
            return bundle, {}
        self._publisher.catch_up()
        data, metadata = super()._repr_mimebundle_(**kwargs)  # Colab needs its metadata.
        return bundle | {VIEW: data[VIEW]}, metadata

    def _picture(self) -> str:
        snapshot, words = self._publisher.shown()
        return still_picture(snapshot, self._question, words)

    def _setting_changed(self) -> None:
        self._publisher.changed()

    def _set_from_the_browser(self, name: str, value: object) -> None:
        self._publisher.answer(partial(setattr, self, name, value))

    def _send_traits(self) -> None:
        """While moves are throttled, the traits wait and are sent with the last batch."""
        self._publisher.unless_flooded(self._send_news)

    def _send_news(self) -> None:
        super()._send_traits()

    def _after_batch(self) -> None:
        if self._plain:
            self._send_plain()
        self._send_news()

    def _send_plain(self) -> None:
        self._plain = "".join(html_of(each) for each in self._ui.children if each is not self)

    def _come_into_view(self) -> None:
        self.send({"reveal": True})

    def _on_message(self, widget: object, message: object, buffers: object) -> None:
        if not isinstance(message, dict):
            return
        if message.get("alone"):
            self._send_plain()
        elif isinstance(batch := message.get("shown"), int):
            self._publisher.view_has_shown(batch)
        else:
            self._publisher.answer(partial(self._act_on, message))

    def _act_on(self, message: dict[str, Any]) -> None:
        self._publisher.controls.act_on(message)


# A small picture of the table, for a notebook that is read with no Python.

# In pixels.
_WIDTH, _HAND_WIDTH, _ROW_HEIGHT, _DEALER_HEIGHT, _LINE_HEIGHT = 640, 156, 122, 122, 18
_CARD_WIDTH, _CARD_HEIGHT = 40, 54
_HANDS_IN_A_ROW, _LETTERS_IN_A_LINE = 4, 92
_GOLD = 'fill="#f4dd92"'


def still_picture(snapshot: Snapshot, question: str, words: Sequence[str]) -> str:
    """An SVG, with the question above the felt and the `words` under it."""
    above, below = _wrapped([question]), _wrapped(words)
    top = _LINE_HEIGHT * len(above) + 8 * bool(above)
    hands = [(seat, hand) for seat in snapshot.seats for hand in seat.hands or [None]]
    rows = [hands[at : at + _HANDS_IN_A_ROW] for at in range(0, len(hands), _HANDS_IN_A_ROW)]
    felt = _DEALER_HEIGHT + _ROW_HEIGHT * len(rows)
    dealer = " ".join(present("Dealer", snapshot.dealer_total, snapshot.dealer_result))
    parts = [
        f'<rect x="3" y="{top + 3}" width="{_WIDTH - 6}" height="{felt}" rx="26" fill="#12683f" '
        'stroke="#5a3420" stroke-width="6"/>',
        _cards(snapshot.dealer_cards, _WIDTH // 2, top + 16),
        _text(dealer, _WIDTH // 2, top + 87),
        _text(" · ".join(felt_lines(snapshot.rules)[:2]), _WIDTH // 2, top + 109, _GOLD),
    ]
    for down, row in enumerate(rows):
        for across, (seat, hand) in enumerate(row):
            x = round(_WIDTH / 2 + _HAND_WIDTH * (across - (len(row) - 1) / 2))
            parts.append(_hand(snapshot, seat, hand, x, top + _DEALER_HEIGHT + _ROW_HEIGHT * down))
    ink = 'fill="#29241c"'
    parts += [_text(line, _WIDTH // 2, _LINE_HEIGHT * n, ink) for n, line in enumerate(above, 1)]
    for n, line in enumerate(below, 1):
        parts.append(
            _text(line, 12, top + felt + 8 + _LINE_HEIGHT * n, f'{ink} text-anchor="start"')
        )
    height = top + felt + 6 + _LINE_HEIGHT * len(below) + 12 * bool(below)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {height}" width="{_WIDTH}" '
        'role="img" font-family="Arial,sans-serif" font-size="13" text-anchor="middle" fill="#fff">'
        f'<title>A blackjack table</title><rect width="{_WIDTH}" height="{height}" rx="12" '
        f'fill="#f5f0e4"/>{"".join(parts)}</svg>'
    )


def _hand(snapshot: Snapshot, seat: SeatView, hand: HandView | None, x: int, y: int) -> str:
    stakes, facts = snapshot.stakes, []
    if hand:
        facts = present(
            hand.total, hand.result(stakes), f"bet {dollars(hand.bet)}" * bool(hand.bet)
        )
    name = textwrap.shorten(seat.name, 20, placeholder="…") + " (out)" * seat.out
    return (
        _cards([str(card) for card in hand.hand] if hand else [], x, y)
        + _text(", ".join(facts), x, y + 71)
        + _text(name, x, y + 89, f'font-weight="700" {_GOLD if hand and hand.active else ""}')
        + _text(stakes.standing(seat.cash, seat.tally), x, y + 105, _GOLD)
    )


def _cards(cards: Sequence[str], middle: int, y: int) -> str:
    """With none, an outline of where they will go."""
    step = min(_CARD_WIDTH + 3, (_HAND_WIDTH - _CARD_WIDTH - 8) // max(len(cards) - 1, 1))
    left, drawn = middle - (step * max(len(cards) - 1, 0) + _CARD_WIDTH) // 2, ""
    for place, card in enumerate(cards or [""]):
        x, fill = left + step * place, {"": "none", "??": "#9d1c2e"}.get(card, "#fff")
        drawn += (
            f'<rect x="{x}" y="{y}" width="{_CARD_WIDTH}" height="{_CARD_HEIGHT}" rx="4" '
            f'fill="{fill}" stroke="#bbb"/>'
        )
        if fill == "#fff":
            look = f'font-size="18" fill="{"#c4122f" if card[-1] in "♥♦" else "#111"}"'
            drawn += _text(card[:-1], x + 13, y + 19, look) + _text(card[-1], x + 13, y + 38, look)
    return drawn


def _text(words: str, x: int, y: int, look: str = "") -> str:
    return f'<text x="{x}" y="{y}" {look}>{escape(words)}</text>' if words else ""


def _wrapped(lines: Sequence[str]) -> list[str]:
    return [part for line in lines for part in textwrap.wrap(line, _LETTERS_IN_A_LINE)]
