"""Choosing what to practise next, by spaced repetition. It is worked out from the saved answers."""

from collections.abc import Hashable, Iterable
from datetime import UTC, datetime, timedelta
from random import Random
from typing import Generic, TypeVar

from fsrs import Card, Rating, Scheduler, State

from ..game.shoe import one_of

T = TypeVar("T", bound=Hashable)

# A miss is due again at once, until it has been right twice running.
_TWICE = (timedelta(0), timedelta(0))
_FSRS = Scheduler(learning_steps=_TWICE, relearning_steps=_TWICE, enable_fuzzing=False)
_REVISION = 0.35  # The share of questions that go over misses, while there are any.


class Schedule(Generic[T]):
    """`items` are hands or index plays, in the order in which new ones are to come."""

    def __init__(self, items: Iterable[T]) -> None:
        self.items = list(items)
        self.cards: dict[T, Card] = {}  # Of those that have been seen, the latest last.
        self.current: T | None = None

    def mark(self, item: T, right: bool, time: datetime | None = None) -> None:
        # A new item starts on FSRS's last learning step, so one right answer graduates it.
        card = self.cards.pop(item, None) or Card(card_id=0, step=len(_TWICE) - 1)
        when = (time or datetime.now()).astimezone(UTC)
        when = max(when, card.last_review or when)  # The clock may have been put back.
        self.cards[item], _ = _FSRS.review_card(card, Rating.Good if right else Rating.Again, when)

    def knows(self, item: T) -> bool:
        return item in self.cards and self.cards[item].state is State.Review

    def missed(self) -> list[T]:
        return [item for item in self.cards if not self.knows(item)]

    def due(self) -> list[T]:
        """The misses, and then what may have been forgotten by now, the weakest first."""
        now, missed = datetime.now(UTC), self.missed()
        late = [item for item, card in self.cards.items() if card.due <= now and item not in missed]
        return missed + sorted(late, key=self._chance_of_recall)

    def next(self, random: Random) -> T:
        """Now and then a miss. Otherwise what is due, or else what is new, or else the weakest."""
        missed = self.missed()
        again = [item for item in missed if item != self.current]
        choices = [item for item in self.due() if item not in missed]
        choices += [item for item in self.items if item not in self.cards]
        choices = [item for item in choices if item != self.current]
        if again and (random.random() < _REVISION or not choices):
            self.current = one_of(random, again)
        elif choices:
            self.current = choices[0]
        else:
            others = [item for item in self.cards if item != self.current] or self.items
            self.current = min(others, key=self._chance_of_recall)
        return self.current

    def _chance_of_recall(self, item: T) -> float:
        return _FSRS.get_card_retrievability(self.cards[item]) if item in self.cards else 0
