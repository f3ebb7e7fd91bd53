"""Practice at keeping the count."""

from ..engine.cards import Card
from ..engine.counting import HI_LO, running_count, signed
from ..engine.events import Event, Shuffled
from ..engine.inputs import whole_number
from ..engine.moves import IllegalMove
from ..engine.rules import Rules
from .practice import Practice
from .review import Review, Row, Score
from .verdicts import Feedback


class CountPractice(Practice):
    """Plays a round by itself, and asks for the running count."""

    question = (
        "Watch each hand, then give the running count. It starts at 0; "
        "each 2 to 6 adds 1, and each ten or ace takes 1 away."
    )

    def __init__(self, rules: Rules, seed: int | None) -> None:
        if rules.reshuffle_below == 1:
            raise ValueError("These rules shuffle after every round, so there is no count to keep.")
        super().__init__(rules, seed)
        self._before = 0
        self._shuffled = self._asking = False
        self._feedback: Feedback | None = None
        self._score = Score()
        self._mistakes: list[Row] = []
        self.subscribe(self._watch)

    def answer(self, count: object) -> None:
        self._move(self._answer, whole_number(count, "The running count", -999, 999))

    def why_not_answer(self) -> str | None:
        return None if self._asking else "There are no new cards to count. Deal the next hand."

    def why_not_next(self) -> str | None:
        return "Give the running count first." if self._asking else None

    def feedback(self) -> Feedback | None:
        return self._feedback

    def score(self) -> str:
        return f"{self._score.right} of {self._score.decisions} counts right"

    def review(self) -> Review:
        mistakes = sorted(self._mistakes, key=lambda row: -int(row["off_by"]))
        return Review(self._score, [self.score()], mistakes)

    def _awaited(self) -> str:
        return "the running count" if self._asking else super()._awaited()

    def _watch(self, event: Event) -> None:
        self._shuffled |= isinstance(event, Shuffled)

    def _ask(self) -> None:
        self._before, self._shuffled = running_count(self._shoe.unseen), False
        self._asking, self._feedback = True, None
        self._deal(None, None)
        self._play_out()

    def _answer(self, said: int) -> None:
        if problem := self.why_not_answer():
            raise IllegalMove(problem)
        count = running_count(self._shoe.unseen)
        cards = [card for hand in (*self.players[0].hands, self.dealer) for card in hand]
        right = said == count
        self._score += Score(decisions=1, right=right)
        if not right:
            seen = " ".join(map(str, cards))
            self._mistakes.append(
                {
                    "round": self._number,
                    "cards": seen,
                    "said": said,
                    "count": count,
                    "off_by": abs(said - count),
                }
            )
        headline = f"{'✓' if right else '✗'} The count is {signed(count)}"
        headline += "." if right else f", not {signed(said)}."
        self._asking, self._feedback = False, Feedback(right, headline, self._working(cards))

    def _working(self, cards: list[Card]) -> str:
        if self._shuffled:
            return "The shoe was shuffled, and a shuffle restarts the count."
        steps = ", ".join(f"{card} {signed(HI_LO[card.rank])}" for card in cards)
        return f"It was {signed(self._before)}, and then came {steps}."
