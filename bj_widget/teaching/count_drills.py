"""The drills that ask for a number: a count, or the decks left."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from time import monotonic

from ..core.cards import RANKS, Card
from ..core.counting import HI_LO, Count, exact_count
from ..core.rules import decks_in_words
from ..game.host import Move
from ..game.scenario import part_dealt_shoe
from ..game.shoe import new_shoe
from ..game.snapshot import Snapshot
from ..text.answers import read_number
from ..text.money import exact_number
from ..text.reports import FlatRow
from ..text.words import listed
from .attempts import Attempt
from .homework import question_from
from .odds_questions import decks_in
from .practice import NumberPractice, Setup
from .question import Facts, Question, written
from .review import Feedback

_HELD_BACK, _AT_A_TIME = 4, 2  # Hold some back: a whole deck's count is always the same.


class _RunningCount(NumberPractice):
    asked_for = "Running count"
    cards_are_counted = True

    def counts_here(self, saved: Attempt) -> bool:
        return super().counts_here(saved) and saved.facts.get("count", "hi-lo") == str(self.count)

    def _facts(self, cards: Sequence[Card], before: float) -> Facts:
        return {
            "kind": self.kind,
            "count": str(self.count),
            "cards": written(cards),
            "before": before,
        }

    def _told(
        self, question: Question, typed: str, right: bool, why: str
    ) -> tuple[Feedback, FlatRow]:
        said, count = (float(read_number(each, "").value) for each in (typed, question._answer()))
        headline = f"✓ The count is {question._answer()}."
        if not right:
            headline = f"✗ The count is {question._answer()}, not {exact_count(said)}."
        row: FlatRow = {"cards": str(question.hand), "said": _plain(said), "count": _plain(count)}
        return Feedback(right, headline, why), row | {"off_by": _plain(abs(said - count))}


class CountPractice(_RunningCount):
    """Plays rounds by itself, and asks for the count after `every` so many, or at a shuffle."""

    kind, takes = "count", ("count", "players", "every")

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self._every, self._refilled = setup.every, False
        self._rounds: list[list[Card]] = []  # The cards of each, since the count was last asked.
        watch = "each hand, then give" if setup.every == 1 else f"{setup.every} hands, then give"
        start = exact_count(self.count.start(setup.rules.decks))
        self.question = (
            f"Watch {watch} the running count. A fresh shoe starts at {start}. "
            + _tags_in_words(self.count)
        )
        self.host.listen(self._hear)

    def show_more(self) -> Facts | None:
        self.table.deal()
        self.play_out()
        snapshot = self.table.snapshot()
        hands = [view.hand for seat in snapshot.seats for view in seat.hands]
        self._rounds.append([card for hand in (*hands, snapshot.dealer) for card in hand])
        if len(self._rounds) < self._every and not snapshot.shuffle_due:
            return None
        cards, self._rounds = [card for cards in self._rounds for card in cards], []
        change = sum(self.count.tag(card.rank) for card in cards)
        return self._facts(cards, _plain(float(self.count.running(snapshot.unseen) - change)))

    def verdict(self, question: Question, typed: str, right: bool) -> tuple[Feedback, FlatRow]:
        why, self._refilled, refilled = question._working(), False, self._refilled
        if refilled:
            why = "The shoe ran out, and a shuffle restarts the count from the cards face up."
        elif self.table.snapshot().shuffle_due:
            start = exact_count(self.count.start(self.table.rules.decks))
            why += f" Now the shoe is shuffled, so start again from {start}."
        return self._told(question, typed, right, why)

    def _hear(self, move: Move) -> None:
        shuffles = (each.snapshot for each in move.moments if each.event.kind == "shuffle")
        self._refilled |= any(snapshot.in_round for snapshot in shuffles)
        if not move.after.dealer:  # A new game has begun, or a round was called off.
            self._rounds = []


class CountdownPractice(_RunningCount):
    """Turns over one deck, two cards at a time, against the clock."""

    kind, scored_as, next_label = "countdown", "decks", "Next cards"
    nothing_to_answer = "First go through the deck, with Next cards."
    takes, needs_a_count = ("count",), False

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self._deck: list[Card] = []
        self._shown, self._deck_began = 0, 0.0
        self.question = (
            f"Count down a deck from 0, as fast as you can. {_tags_in_words(self.count)} "
            f"The last {_HELD_BACK} cards stay face down, and your first press starts the clock."
        )

    def start_from(self, answers: list[Attempt]) -> None:
        super().start_from(answers)
        self._times = [_seconds(each.facts) for each in answers if each.right]

    def show_more(self) -> Facts | None:
        if not self._deck:
            shoe = new_shoe(1, self.table.random)
            self._deck = [shoe.draw() for _ in range(shoe.size - _HELD_BACK)]
            self._shown, self._deck_began = 0, monotonic()
        if self._shown < len(self._deck):
            self._shown += _AT_A_TIME
            return None
        cards, self._deck = self._deck, []
        return self._facts(cards, before=0) | {"seconds": round(monotonic() - self._deck_began, 1)}

    def verdict(self, question: Question, typed: str, right: bool) -> tuple[Feedback, FlatRow]:
        seconds = _seconds(question._facts)
        self._times += [seconds] if right else []
        advice = "Many counters aim for 30." if right else "Get it right first, and then get quick."
        return self._told(question, typed, right, f"You took {seconds:g} seconds. {advice}")

    def score(self) -> str:
        best = f" · best time {min(self._times):g} seconds" if self._times else ""
        return super().score() + best

    def face_up(self) -> list[Card]:
        return self._deck[self._shown - _AT_A_TIME : self._shown]

    def place(self) -> str:
        if self._deck:
            return f"{self._shown} of {len(self._deck)} cards"
        return "What is the count?" if self.waiting else "Press Next cards to start."

    def in_place_of_the_table(self) -> str:
        return f"{' '.join(map(str, self.face_up()))}  {self.place()}".strip()


def _seconds(facts: Facts) -> float:
    return float(exact_number(facts.get("seconds", 0), "seconds"))


def _plain(number: float) -> float:
    """So that 3.0 is shown and saved as 3."""
    return int(number) if number.is_integer() else round(number, 2)


def _tags_in_words(count: Count) -> str:
    names = {"A": "an ace", "10": "a ten"}
    ranks: dict[Fraction, list[str]] = defaultdict(list)
    for rank in (*RANKS[1:10], "A"):
        ranks[Fraction(count.tag(rank))].append(names.get(rank, rank))
    return " ".join(
        f"{'Add' if tag > 0 else 'Take away'} {float(abs(tag)):g} for {listed(ranks[tag], 'or')}."
        for tag in sorted(ranks, reverse=True)
        if tag
    )


# Practice at judging the tray of discards: by itself, and to work out a true count.

_LOWEST, _HIGHEST = -4, 7  # The true counts that are aimed for.


class DecksPractice(NumberPractice):
    kind, asked_for, scored_as, next_label = "decks", "Decks left", "trays", "Next tray"
    nothing_to_answer = "This tray is done. Go on to the next."
    shows_the_tray = True

    def show_more(self) -> Facts:
        self.table.shoe = part_dealt_shoe(self.table.rules, self.table.random, HI_LO, 0)
        facts = {"kind": self.kind, "left": len(self.table.shoe)}
        self.question = question_from(facts, self.table.rules)._asks
        return facts

    def verdict(self, question: Question, typed: str, right: bool) -> tuple[Feedback, FlatRow]:
        said, decks = float(decks_in(typed)), question._facts["left"] / 52
        headline = f"{'✓' if right else '✗'} There are {question._answer()} decks left."
        row: FlatRow = {"said": said, "decks": decks, "off_by": abs(said - decks)}
        return Feedback(right, headline, question._working()), row

    def in_place_of_the_table(self) -> str:
        return tray_in_words(self.table.snapshot())


class TrueCountPractice(NumberPractice):
    """Plays a round from somewhere in a shoe. The decks left are judged from the discard tray."""

    kind, asked_for, takes = "true count", "True count", ("count", "players")
    question = "Deal a hand. Then divide the running count by the decks that are still in the shoe."
    cards_are_counted = shows_the_tray = True

    def __init__(self, setup: Setup) -> None:
        if not (count := setup.count).balanced:
            raise ValueError(
                f'The count {count} is unbalanced, so it has no true count. Use focus="count".'
            )
        super().__init__(setup)

    def show_more(self) -> Facts:
        rules, random = self.table.rules, self.table.random
        aim = _LOWEST + (_HIGHEST - _LOWEST) * random.random()
        self.table.shoe = part_dealt_shoe(rules, random, self.count, aim)
        self.table.deal()
        self.play_out()
        snapshot = self.table.snapshot()
        running, left = float(self.count.running(snapshot.unseen)), max(snapshot.cards_left, 1)
        facts = {"kind": self.kind, "running": running, "left": left}
        self.question = question_from(facts, rules)._asks
        return facts

    def verdict(self, question: Question, typed: str, right: bool) -> tuple[Feedback, FlatRow]:
        said, running = float(read_number(typed, "").value), question._facts["running"]
        count = 52 * running / question._facts["left"]
        headline = f"{'✓' if right else '✗'} The true count is {question._answer()}."
        row: FlatRow = {"running": running, "said": said, "count": count}
        return Feedback(right, headline, question._working()), row | {"off_by": abs(said - count)}


def tray_in_words(snapshot: Snapshot) -> str:
    about = round(2 * snapshot.decks_gone) / 2
    return f"The discard tray holds about {about:g} of {decks_in_words(snapshot.rules)}."
