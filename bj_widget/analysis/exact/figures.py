"""The figures for one decision."""

from dataclasses import dataclass

from ...core.cards import Card
from ...core.hands import Hand
from ...core.moves import Action
from ...core.rules import Rules


@dataclass(frozen=True, repr=False)
class Figures:
    """The bare numbers. `Odds` explains them, and adds the reason and the displays."""

    hand: Hand
    up: Card
    rules: Rules
    ev: dict[Action, float]
    bust_if_hit: float
    dealer: dict[str, float]
    insurance: float | None
    notes: tuple[str, ...]

    @property
    def best(self) -> Action:
        """The move with the highest `ev`."""
        # On a tie the later move wins, so that insurance that only breaks even is declined.
        return max(reversed(self.ev), key=lambda action: round(self.ev[action], 12))

    @property
    def approximate(self) -> bool:
        """Whether any figure is not exact. `notes` says why."""
        return bool(self.notes)
