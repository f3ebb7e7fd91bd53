"""A coach who listens to a game, and grades the people in it."""

import threading
from bisect import insort
from collections import defaultdict, deque
from collections.abc import Callable, Iterator
from dataclasses import astuple
from typing import TYPE_CHECKING, Any, NamedTuple

from ..core.moves import Action
from ..core.stakes import MONEY, TALLY, Stakes, stakes_of
from ..core.strategy import Strategy
from ..core.turn import Turn
from ..game.events import RoundBegan, Settled
from ..game.game import move_for_the_people
from ..game.host import Decision, Host, Move
from ..game.seats import fitted
from ..text.money import dollars
from ..text.reports import FlatRow
from ..text.words import does, isolated
from .review import Feedback, PlayScore, Review

if TYPE_CHECKING:
    from .verdicts import MoveVerdict

MISTAKES_KEPT = 10_000


class BetVerdict(NamedTuple):
    round: int
    name: str
    bet: int
    expected: int  # As near to the ramp as the cash and the table's limits allow.
    sits_out: bool  # Whether the ramp would rather not bet at all.
    at_count: str

    @property
    def right(self) -> bool:
        return self.bet == self.expected

    def feedback(self) -> Feedback:
        says = f"Your ramp bets {dollars(self.expected)} at {self.at_count}."
        if self.sits_out:
            says = f"Your ramp sits out at {self.at_count}, so bet as little as you may."
        if self.right:
            return Feedback(
                True, f"✓ {does(self.name, 'are')} right to bet {dollars(self.bet)}.", says
            )
        way = "much" if self.bet > self.expected else "little"
        return Feedback(False, f"✗ A bet of {dollars(self.bet)} is too {way}.", says)

    def row(self) -> FlatRow:
        """It has the same keys as a move's row. A bet trades risk for gain, so its cost is 0."""
        moves = {"move": f"bet {dollars(self.bet)}", "yours": f"bet {dollars(self.expected)}"}
        row: FlatRow = {"round": self.round, "player": self.name, "cards": "", "up": "", **moves}
        return row | {"basic": "", "best": "", "cost": 0.0, "unit": MONEY.unit}


def bet_verdicts(move: Move, strategy: Strategy | None) -> Iterator[BetVerdict]:
    """On each person's bet, if this move began a round and the strategy has a ramp."""
    if not (strategy and strategy.bets.is_by_count and move.after.rules.betting):
        return
    for event, table in move.moments:
        if isinstance(event, RoundBegan):
            count, system = strategy.system.level(table.unseen), strategy.system
            wanted = strategy.bets.at_count(count)
            level = f"a {system.level_name} of {system._shown(count)}"
            at_count = level if strategy.bets.is_ramp else "any count"
            for seat in table.seats:
                if seat.hands and not seat.bot:
                    bet = seat.hands[0].bet
                    expected = fitted(wanted, seat.cash + bet, table.rules)
                    yield BetVerdict(table.round, seat.name, bet, expected, not wanted, at_count)


class Coach:
    """Queues decisions and grades them lazily, so that grading does not delay the animation."""

    def __init__(self, host: Host, *, on: bool, strategy: Strategy | None = None) -> None:
        self.on, self.strategy = on, strategy
        self.counting = False  # Whether the count is in sight.
        self._host, self._snapshot = host, host.snapshot()
        self._lock = threading.RLock()  # A widget may ask on one thread while another plays.
        self._ungraded: deque[tuple[Decision, Action | None, bool]] = deque()
        self._last: MoveVerdict | None = None
        self._bets: list[BetVerdict] = []  # Of the last round that was dealt.
        # Dollars and bets do not add up, so each kind of stakes is scored apart.
        self._scores: dict[tuple[str, Stakes], PlayScore] = defaultdict(PlayScore)
        self._mistakes: list[FlatRow] = []
        self.on_mistake: Callable[[FlatRow], object] = lambda row: None
        host.listen(self._hear)

    def forget(self) -> None:
        """Start again, for another learner."""
        with self._lock:
            self._ungraded.clear()
            self._scores.clear()
            self._last, self._bets, self._mistakes = None, [], []

    def scores(self) -> list[list[object]]:
        """The scores as plain lists, to save. `recall` loads them."""
        with self._lock:
            self._grade()
            return [[name, kind is MONEY, *astuple(s)] for (name, kind), s in self._scores.items()]

    def recall(self, scores: list[list[Any]], mistakes: list[FlatRow]) -> None:
        with self._lock:
            self.forget()
            self._snapshot = self._host.snapshot()
            for name, for_money, *score in scores:
                self._scores[name, MONEY if for_money else TALLY] = PlayScore(*score)
            self._mistakes = sorted(mistakes, key=_costliest_first)[:MISTAKES_KEPT]

    def remember(self, mistake: Decision | None, own_move: Action | None, net: float) -> None:
        """Count a drill's decision from an earlier day, and what its hand won."""
        score = self._scores["You", self._snapshot.stakes]
        score.result += net
        if mistake:
            self._ungraded.append((mistake, own_move, False))
        else:
            score.decisions, score.right = score.decisions + 1, score.right + 1

    def own_move(self, turn: Turn) -> Action | None:
        """What the learner's own strategy says now, if there is one."""
        return self.strategy.move(turn) if self.strategy else None

    def switch(self, on: bool) -> None:
        with self._lock:
            self.on = on
            if not on:
                self._grade()
                self._last, self._bets = None, []  # They would be stale by the time it is back.

    def verdict(self) -> "MoveVerdict | None":
        """The verdict on the last decision, for as long as its round is on the table."""
        with self._lock:
            self._grade()
            is_current = self._last and self._last.round == self._snapshot.round
            return self._last if is_current and self._snapshot.dealer else None

    def feedback(self) -> Feedback | None:
        """On the last decision, or before there is one, on the round's bets: a wrong one first."""
        with self._lock:
            if verdict := self.verdict():
                return verdict.feedback()
            if not (self._bets and self._snapshot.dealer):
                return None
            return min(self._bets, key=lambda bet: bet.right).feedback()

    def sentence(self) -> str:
        """The running score, in the stakes of the rules in force."""
        stakes = self._snapshot.stakes
        return self._score(stakes).sentence(stakes)

    def review(self) -> Review:
        with self._lock:
            money, bets = self._score(MONEY), self._score(TALLY)
            total = money + PlayScore(bets.decisions, bets.right) if money != PlayScore() else bets
            lines = [
                f"{isolated(name)}: {s.sentence(stakes)}"
                for (name, stakes), s in self._scores.items()
            ]
            advice = "" if self.on else " Turn the coach on, and play."
            nothing = [f"Nothing has been graded yet.{advice}"]
            return Review(total, lines or nothing, self._mistakes.copy())

    def _hear(self, move: Move) -> None:
        with self._lock:
            self._snapshot = snapshot = move.after
            if not self.on or move.change is move_for_the_people:
                return
            if any(isinstance(event, RoundBegan) for event, _ in move.moments):
                self._bets = list(bet_verdicts(move, self.strategy))
                for bet in self._bets:
                    self._count(bet.name, MONEY, None if bet.right else bet.row(), cost=0)
            if any(isinstance(event, Settled) for event, _ in move.moments):
                for seat in snapshot.seats:
                    if seat.hands and not seat.bot:
                        net = sum(hand.net or 0 for hand in seat.hands) + (seat.insurance_net or 0)
                        self._scores[seat.name, snapshot.stakes].result += net / 100
            for decision in move.decisions():
                if decision.by == "person":
                    self._ungraded.append((decision, self.own_move(decision.turn), self.counting))

    def _score(self, stakes: Stakes) -> PlayScore:
        with self._lock:
            self._grade()
            return sum((s for (_, kind), s in self._scores.items() if kind is stakes), PlayScore())

    def _grade(self) -> None:
        while self._ungraded:
            from .verdicts import MoveVerdict  # It needs NumPy, which a first table does not.

            decision, own_move, counting = self._ungraded[0]
            verdict = MoveVerdict(decision, self.strategy, own_move, counting)
            # The slow part comes first, so that an interrupt cannot lose the decision.
            mistake = None if verdict.right else verdict.row()
            self._ungraded.popleft()
            self._last = verdict
            cost = verdict.price(verdict.move) if mistake else 0
            self._count(verdict.name, stakes_of(verdict.turn.rules), mistake, cost)

    def _count(self, name: str, stakes: Stakes, mistake: FlatRow | None, cost: float) -> None:
        self._scores[name, stakes] += PlayScore(decisions=1, right=not mistake, given_up=cost)
        if mistake:
            insort(self._mistakes, mistake, key=_costliest_first)
            del self._mistakes[MISTAKES_KEPT:]
            self.on_mistake(mistake)


def _costliest_first(mistake: FlatRow) -> tuple[bool, float]:
    """Dollars and bets cannot be ranked together, so the dollars come first."""
    return mistake["unit"] != MONEY.unit, -float(mistake["cost"])
