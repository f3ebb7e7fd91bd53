"""What an agent sees and may do, as the numbers that Gymnasium speaks."""

from functools import cache
from operator import index
from typing import Any, TypeAlias

import numpy as np
from gymnasium.spaces import Discrete, Tuple
from numpy.typing import NDArray

from ..core.cards import Card
from ..core.moves import DOUBLE, HIT, SPLIT, STAND, SURRENDER, Action, not_offered
from ..core.rules import Rules, changed, read_rules
from ..text.inputs import flag
from ..text.quoting import quoted
from ..text.warn import warn
from ..text.words import listed

Observation: TypeAlias = tuple[int, ...]
Legal: TypeAlias = tuple[Action, ...]

ACTIONS = (STAND, HIT, DOUBLE, SPLIT, SURRENDER)  # Blackjack-v1 has the first two.
ONLY_STAND = (STAND,)
PEEKED = 0  # The total that is shown when the dealer's peek has ended the round.


class Spaces:
    """An observation is the total, the up card, the usable ace, and which `extras` are on offer."""

    def __init__(self, rules: Rules) -> None:
        last = max(number for number, each in enumerate(ACTIONS) if not not_offered(each, rules))
        self.actions = ACTIONS[: last + 1]
        self.extras = self.actions[2:]
        self.sizes = (32, 11, 2, *[2] * len(self.extras))
        self._by_number = dict(enumerate(self.actions))

    def action_space(self) -> "Discrete[np.int64]":
        return Discrete(len(self.actions))

    def observation_space(self) -> "Tuple[Any]":
        return Tuple(Discrete(size) for size in self.sizes)

    def observe(self, total: int, soft: bool, up: Card, legal: Legal) -> Observation:
        return (total, pips(up), int(soft)) + _on_offer(self.actions, legal)[2:]  # noqa: RUF005

    def mask(self, legal: Legal) -> NDArray[np.int8]:
        return np.array(_on_offer(self.actions, legal), np.int8)

    def read_action(self, number: Any) -> Action:
        try:
            return self._by_number[index(int(number) if type(number) is np.bool_ else number)]
        except (KeyError, TypeError):
            pass
        raise ValueError(f"An action must be {self.actions_in_words()}, not {quoted(number)}.")

    def actions_in_words(self) -> str:
        return listed([f"{number} ({action})" for number, action in enumerate(self.actions)], "or")


@cache
def _on_offer(actions: Legal, legal: Legal) -> tuple[int, ...]:
    return tuple(int(action in legal) for action in actions)


def pips(up: Card) -> int:
    """A card's value, with an ace as 1."""
    return 1 if up.value == 11 else up.value


def rules_for(rules: Rules | str, sab: bool, natural: bool) -> Rules:
    """Blackjack-v1's own options are taken too, so that programs written for it run."""
    rules, natural = read_rules(rules), flag(natural, "natural")
    if flag(sab, "sab"):
        return rules
    warn(
        "With sab=False, Blackjack-v1 lets a dealer who draws to 21 tie with a blackjack. "
        "Here the blackjack wins, as it does with sab=True and in a casino."
    )
    return changed(rules, blackjack_pays="3:2") if natural else rules
