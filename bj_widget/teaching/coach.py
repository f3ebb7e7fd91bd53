"""A coach who watches a game, and grades the people in it."""

from bisect import insort
from collections import defaultdict

from ..engine.events import Event, Moved, Settled
from ..engine.game import Game
from ..engine.moves import Action
from ..engine.seating import find_seat
from ..engine.turn import Turn
from .review import Review, Row, Score
from .verdicts import Verdict

MISTAKES_KEPT = 10_000


class Coach:
    """Notes decisions as they are made and grades them when asked, so no card waits for it."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self.on = False
        self._turn: Turn | None = None
        self._ungraded: list[tuple[int, str, Turn, Action]] = []
        self._last: Verdict | None = None
        # Dollars and bets do not add up, so games with and without betting are scored apart.
        self._scores: dict[bool, dict[str, Score]] = {
            True: defaultdict(Score),
            False: defaultdict(Score),
        }
        self._mistakes: dict[bool, list[Row]] = {True: [], False: []}
        game.subscribe(self._watch)

    def switch(self, on: bool) -> None:
        self.on, self._turn = on, self._game.turn

    def _watch(self, event: Event) -> None:
        game = self._game
        if not self.on:
            return
        if isinstance(event, Moved) and self._turn and not game._unasked:
            self._ungraded.append((game._number, event.name, self._turn, event.action))
        elif isinstance(event, Settled) and not (seat := find_seat(event.name, game._seats)).bot:
            side_bet = (seat.insurance_net or 0) if event.number in (None, 1) else 0
            self._scores[game.rules.betting][seat.name].result += (event.net + side_bet) / 100
        self._turn = game.turn

    def _grade(self) -> None:
        while self._ungraded:
            verdict = self._last = Verdict(*self._ungraded.pop(0))
            betting = verdict.turn.rules.betting
            score = self._scores[betting][verdict.name]
            score.decisions += 1
            score.right += verdict.right
            if not verdict.right:
                score.given_up += verdict.price(verdict.move)
                insort(self._mistakes[betting], verdict.row(), key=lambda row: -float(row["cost"]))
                del self._mistakes[betting][MISTAKES_KEPT:]

    def verdict(self) -> Verdict | None:
        """On the last decision, for as long as its round is on the table."""
        self._grade()
        current = self.on and self._game._round and self._last
        return self._last if current and current.round == self._game._number else None

    def score(self) -> Score:
        self._grade()
        return sum(self._scores[self._game.rules.betting].values(), Score())

    def review(self) -> Review:
        total, betting = self.score(), self._game.rules.betting
        lines = [
            f"{name}: {score.sentence(betting)}" for name, score in self._scores[betting].items()
        ]
        nothing = "Nothing has been graded yet." + " Turn the coach on, and play." * (not self.on)
        return Review(total, lines or [nothing], self._mistakes[betting].copy())
