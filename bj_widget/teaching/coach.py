"""A coach who watches a game, and grades the people in it."""

from bisect import insort
from collections import defaultdict, deque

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
        self._ungraded: deque[tuple[int, str, Turn, Action]] = deque()
        self._last: Verdict | None = None
        # Dollars and bets do not add up, so games with and without betting are scored apart.
        self._scores: dict[tuple[str, bool], Score] = defaultdict(Score)
        self._mistakes: list[Row] = []
        game.subscribe(self._watch)

    def switch(self, on: bool) -> None:
        self.on, self._turn = on, self._game.turn
        if not on:
            self._grade()
            self._last = None  # It would be stale by the time the coach is back.

    def _watch(self, event: Event) -> None:
        game = self._game
        if not self.on:
            return
        if isinstance(event, Moved) and self._turn and not game._unasked:
            self._ungraded.append((game._number, event.name, self._turn, event.action))
        elif isinstance(event, Settled) and not (seat := find_seat(event.name, game._seats)).bot:
            side_bet = (seat.insurance_net or 0) if event.number in (None, 1) else 0
            self._scores[seat.name, game.rules.betting].result += (event.net + side_bet) / 100
        self._turn = game.turn

    def _grade(self) -> None:
        while self._ungraded:
            verdict = self._last = Verdict(*self._ungraded.popleft())
            score = self._scores[verdict.name, verdict.turn.rules.betting]
            score.decisions += 1
            score.right += verdict.right
            if not verdict.right:
                score.given_up += verdict.price(verdict.move)
                insort(self._mistakes, verdict.row(), key=lambda row: -float(row["cost"]))
                del self._mistakes[MISTAKES_KEPT:]

    def verdict(self) -> Verdict | None:
        """On the last decision, for as long as its round is on the table."""
        self._grade()
        current = self._game._round and self._last
        return self._last if current and current.round == self._game._number else None

    def score(self, betting: bool) -> Score:
        self._grade()
        return sum((score for key, score in self._scores.items() if key[1] == betting), Score())

    def review(self) -> Review:
        money, bets = self.score(betting=True), self.score(betting=False)
        total = money + Score(bets.decisions, bets.right) if money != Score() else bets
        lines = [f"{name}: {s.sentence(betting)}" for (name, betting), s in self._scores.items()]
        nothing = "Nothing has been graded yet." + " Turn the coach on, and play." * (not self.on)
        return Review(total, lines or [nothing], self._mistakes.copy())

    def sentence(self) -> str:
        """The running score, in the money of the rules in force."""
        betting = self._game.rules.betting
        return self.score(betting).sentence(betting)
