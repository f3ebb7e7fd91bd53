"""A bet field and quick chips for each seat."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TypeAlias

import ipywidgets

from ...core.moves import Phase
from ...core.rules import Rules
from ...core.stakes import within_limits
from ...game.betting import fitted
from ...game.snapshot import SeatView, Snapshot
from ...text.markup import literal
from ...text.money import dollars, to_dollars
from ...text.words import does, whose
from .parts import Parts, enable, set_class

CHIPS = (1, 5, 10, 25, 100, 500, 1_000, 5_000, 10_000, 25_000, 100_000)
CHIPS_SHOWN = 4
ChooseBet: TypeAlias = Callable[[str, str], object]  # It is given a name and an amount.


def quick_amounts(rules: Rules) -> tuple[int, ...]:
    """A few round bets within the table's limits, in dollars."""
    allowed = [chip for chip in CHIPS if within_limits(chip * 100, rules) == chip * 100]
    if 1 in allowed and len(allowed) > CHIPS_SHOWN:  # The $1 chip is the least useful.
        allowed.remove(1)
    return tuple(allowed[:CHIPS_SHOWN])


class BetBox:
    def __init__(
        self, parts: Parts, choose: ChooseBet, name: str, amounts: tuple[int, ...]
    ) -> None:
        self._suggested: tuple[int, int] | None = None  # For which round, and how much.
        self._rules: Rules | None = None
        # Sent on leaving the field: keystrokes could still be queued when Deal is clicked.
        self.field = parts.make(
            ipywidgets.Text,
            description=literal(f"{whose(name)} bet"),
            description_allow_html=True,
            continuous_update=False,
        )
        parts.on_input(self.field, partial(self._tell, choose, name))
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

    @property
    def _is_typed(self) -> bool:
        return bool(self._suggested and self.field.value != str(to_dollars(self._suggested[1])))

    def take_over_from(self, old: "BetBox") -> None:
        """Other limits bring other chips, and so a new box."""
        self.field.value, self._suggested, self._rules = old.field.value, old._suggested, old._rules

    def _tell(self, choose: ChooseBet, name: str) -> None:
        with suppress(ValueError):  # It stays in the field, and Deal says what is wrong with it.
            choose(name, self.field.value)

    def _choose(self, amount: int, chip: object) -> None:
        self.field.value = str(amount)

    def refresh(self, seat: SeatView, rules: Rules, round_number: int) -> None:
        bet = fitted(seat.last_bet, seat.cash, rules)
        # What was typed stays until it is bet, so that it outlasts a refusal or a change of rules.
        if (round_number, bet) != self._suggested and not (rules != self._rules and self._is_typed):
            self.field.value = str(to_dollars(bet))
        self._suggested, self._rules = (round_number, bet), rules
        short = f"{does(seat.name, 'have')} only {dollars(seat.cash)}."
        for amount, chip in self.chips.items():
            enable(
                chip, short if amount * 100 > seat.cash else None, f"Bet {dollars(amount * 100)}."
            )


class BetBoxes:
    def __init__(self, parts: Parts, choose: ChooseBet) -> None:
        self._parts, self._choose = parts, choose
        self._boxes: dict[tuple[str, tuple[int, ...]], BetBox] = {}
        self.widget = parts.row([], "bj-bets")

    def typed(self) -> dict[str, str] | None:
        bets = {name: box.field.value for (name, _), box in self._boxes.items()}
        return bets or None

    def refresh(self, snapshot: Snapshot) -> None:
        set_class(
            self.widget,
            "bj-closed",
            snapshot.phase is not Phase.BETTING or bool(self._parts.why_no_moves),
        )
        amounts = quick_amounts(snapshot.rules)
        people = [seat for seat in snapshot.seats if not (seat.out or seat.bot)]
        wanted = {(seat.name, amounts): seat for seat in people if snapshot.stakes.takes_bets}
        old = self._boxes.copy()
        self._boxes = {
            key: old.pop(key) if key in old else BetBox(self._parts, self._choose, *key)
            for key in wanted
        }
        self.widget.children = [box.widget for box in self._boxes.values()]
        for (name, _), box in old.items():
            if new := self._boxes.get((name, amounts)):
                new.take_over_from(box)
            self._parts.discard(box.widget, *box.widget.children)
        if snapshot.phase is Phase.BETTING:
            for key, seat in wanted.items():
                self._boxes[key].refresh(seat, snapshot.rules, snapshot.round)
