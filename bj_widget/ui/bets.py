"""A bet field and quick chips for each seat."""

from functools import partial

import ipywidgets

from ..engine.betting import fitted
from ..engine.game import Game
from ..engine.markup import literal
from ..engine.money import dollars, to_dollars
from ..engine.players import Seat
from ..engine.rules import Rules
from ..engine.words import does, whose
from .parts import Parts, offer, set_class

CHIPS = (1, 5, 10, 25, 100, 500, 1_000, 5_000, 10_000, 25_000, 100_000)
CHIPS_SHOWN = 4


def quick_amounts(rules: Rules) -> tuple[int, ...]:
    """A few round bets within the table's limits, in dollars."""
    allowed = [chip for chip in CHIPS if rules._least_bet <= chip * 100 <= rules._most_bet]
    skip_one = allowed[:1] == [1] and len(allowed) > CHIPS_SHOWN
    return tuple(allowed[skip_one:][:CHIPS_SHOWN])


class BetBox:
    def __init__(self, parts: Parts, seat: Seat, amounts: tuple[int, ...]) -> None:
        self._seat = seat
        self._suggested: tuple[int, int] | None = None
        # Sent on leaving the field: keystrokes could still be queued when Deal is clicked.
        self.field = parts.make(
            ipywidgets.Text,
            description=literal(f"{whose(seat.name)} bet"),
            description_allow_html=True,
            continuous_update=False,
        )
        self.chips = {
            amount: parts.make(
                ipywidgets.Button,
                "bj-chip",
                f"bj-chip-{amount}",
                description=f"${amount}" if amount < 1000 else f"${amount // 1000}K",
            )
            for amount in amounts
        }
        for amount, chip in self.chips.items():
            chip.on_click(partial(self._choose, amount))
        children = [self.field, *self.chips.values()]
        self.widget = parts.make(ipywidgets.HBox, "bj-bet-box", children=children)

    def _choose(self, amount: int, chip: object) -> None:
        self.field.value = str(amount)

    def refresh(self, rules: Rules, round_number: int) -> None:
        seat = self._seat
        bet = fitted(seat.last_bet, seat, rules)
        # Otherwise leave what was typed, so that a refused bet can be mended.
        if (round_number, bet) != self._suggested:
            self._suggested = round_number, bet
            self.field.value = str(to_dollars(bet))
        short = f"{does(seat.name, 'have')} only {dollars(seat.cash)}."
        for amount, chip in self.chips.items():
            offer(
                chip, short if amount * 100 > seat.cash else None, f"Bet {dollars(amount * 100)}."
            )


class Bets:
    def __init__(self, parts: Parts, game: Game) -> None:
        self._parts, self._game = parts, game
        self._boxes: dict[tuple[Seat, tuple[int, ...]], BetBox] = {}
        self.widget = parts.row([], "bj-bets")

    def typed(self) -> dict[str, str] | None:
        bets = {seat.name: box.field.value for (seat, _), box in self._boxes.items()}
        return bets or None

    def refresh(self) -> None:
        game, rules = self._game, self._game.rules
        set_class(self.widget, "bj-closed", game.phase != "betting")
        amounts = quick_amounts(rules)
        wanted = [
            (seat, amounts) for seat in game._seats if rules.betting and not (seat.out or seat.bot)
        ]
        old = self._boxes
        self._boxes = {
            key: old.pop(key) if key in old else BetBox(self._parts, *key) for key in wanted
        }
        self.widget.children = [box.widget for box in self._boxes.values()]
        for box in old.values():
            self._parts.discard(box.widget, *box.widget.children)
        if game.phase == "betting":
            for box in self._boxes.values():
                box.refresh(rules, game._number)
