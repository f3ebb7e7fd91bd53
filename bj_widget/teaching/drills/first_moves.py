"""Practice at choosing the first move."""

from datetime import datetime
from functools import lru_cache

from ...analysis.charts.cells import LETTERS, OPENINGS, ROWS, Place, code, row_of
from ...analysis.charts.fresh_shoe import mistake_costs
from ...analysis.charts.grid import Cell, grid_html
from ...analysis.exact.hands import CARDS
from ...core.cards import RANKS, SUITS, Written
from ...core.hands import Hand
from ...core.moves import HIT, PLAYS, STAND, Action, read_action
from ...core.rules import Rules
from ...core.stakes import FIRST_BET, least_bet
from ...game.host import Decision, Move
from ...game.table import Table
from ...strategy.strategy import Strategy
from ...text.answers import read_choice
from ...text.money import dollars
from ...text.words import counted, listed, present
from ..attempts import Attempt
from ..coach.coach import Coach
from ..coach.review import Feedback, Review
from ..desk import Desk
from ..progress import cell_name, cell_of
from ..quiz.on_odds import first_turn
from ..quiz.problem import OTHER_NAMES, below, one_of, written
from ..schedule import Schedule
from ..stacking import cards_for, deal_decision
from .practice import Practice

KINDS: dict[str, tuple[str, ...]] = dict.fromkeys(["due", "all"], ("hard", "soft", "pair"))
KINDS |= {"hard": ("hard",), "soft": ("soft",), "pairs": ("pair",)}
_OBVIOUS = {("hard", total) for total in (4, 5, 6, 7, 18, 19, 20)} | {("soft", 20)}
_ROUNDS_AN_HOUR = 70  # As at a table of five.
_MOST_NAMED = 4


class HandPractice(Practice):
    """Asks for a first decision from a fresh shoe, and finishes the hand by basic strategy."""

    kind = "best move"
    question = "What is the best first move? Basic strategy then finishes the hand."

    def __init__(
        self, rules: Rules, focus: str, seed: int | None, desk: Desk, own: Strategy | None
    ) -> None:
        super().__init__(rules, focus, seed, desk)
        self._rules, self._kinds, self._own = rules, KINDS[focus], own
        self._right_moves: dict[Place, Action] = {}  # The last in each cell.
        self._mistakes: dict[Place, Action | None] = {}  # The wrong move, until it is mended.
        self._mistakes_before: dict[Place, Action | None] = {}  # Those when the clock started.
        self._missed_before: set[Place] = set()
        if own:
            self.strategy = own
            self.question = "What does your strategy do first? The rest is played for you."
        self._hands: dict[int, list[Hand]] = {}  # By row.
        for hand in OPENINGS:
            if ROWS[row := row_of(hand, rules)].kind in self._kinds:
                self._hands.setdefault(row, []).append(hand)
        cells = [(row, up) for row in sorted(self._hands) for up in range(len(CARDS))]
        self._schedule = Schedule(sorted(cells, key=self._place_in_the_queue))
        if not cells:
            raise ValueError("These rules have no splitting, so there are no pairs to practise.")
        self._coach = Coach(self.host, on=True, strategy=own)
        self.host.listen(self._mark)

    def _place_in_the_queue(self, cell: Place) -> float:
        """Daily practice starts with the hands that are worth most. Other drills are shuffled."""
        if self.focus == "due":
            # A beginner's mistake is to copy the dealer, or never to risk a bust.
            row, costs = ROWS[cell[0]].unsplit, mistake_costs(self._rules)[cell]
            stands_from = (17, 18 if row.kind == "soft" else 12)
            return -max(costs[HIT if row.total < total else STAND] for total in stands_from)
        return self.table.random.random() * (5 if ROWS[cell[0]] in _OBVIOUS else 1)

    def start_from(self, answers: list[Attempt]) -> None:
        self._coach.forget()
        self._schedule.cards.clear()
        self._mistakes.clear()
        self._right_moves.clear()
        for answer in answers:
            same_kind = ("chart" in answer.facts) == (self._own is not None)
            if same_kind and (cell := cell_of(answer))[0] in self._hands:
                move, mistake = _move(answer.typed), None
                if not answer.right:
                    mistake = Decision(
                        0, "You", first_turn(answer.facts, self._rules), move, "person"
                    )
                own_move = read_action(answer.facts["chart"]) if self._own else None
                self._coach.remember(mistake, own_move, answer.net)
                self._note(cell, move, answer.right, answer.time)
        self.start_the_clock()

    def _note(self, cell: Place, move: Action, right: bool, time: datetime | None = None) -> None:
        self._schedule.mark(cell, right, time)
        if not right:
            self._mistakes[cell] = move
        elif self._schedule.knows(cell):
            self._mistakes[cell] = None
        if right:
            self._right_moves[cell] = move

    def ask(self) -> None:
        self._deal_cell(*self._schedule.next(self.table.random))

    def ask_about(self, cell: Place) -> None:
        """Deal this cell's hand, in place of any that is waiting."""

        def change(table: Table) -> None:
            if table.in_round:
                table.begin()
                table.undo("You chose another hand")
            self._schedule.current = cell
            self.prepare()
            self._deal_cell(*cell)

        if cell not in self._schedule.items:
            raise ValueError("That hand is not part of this drill.")
        self.host.move(change)

    def _deal_cell(self, row: int, column: int) -> None:
        random = self.table.random
        ranks = [card.rank for card in one_of(random, self._hands[row])][:: one_of(random, [1, -1])]
        ranks.append(one_of(random, RANKS[9:]) if CARDS[column].value == 10 else CARDS[column].rank)
        suit = below(random, 4)
        *hand, up = (Written(rank, SUITS[(suit + i) % 4]) for i, rank in enumerate(ranks))
        deal_decision(self.table, None, cards_for(hand, [up], [], self._rules, random))

    def start_the_clock(self) -> None:
        super().start_the_clock()
        self._mistakes_before, self._missed_before = (
            self._mistakes.copy(),
            set(self._schedule.missed()),
        )

    def summary(self) -> str:
        cards, missed = self._schedule.cards, self._schedule.missed()
        learned = [c for c in cards if c not in missed and c not in self._mistakes_before]
        mended = [cell_name(c) for c in cards if c in self._missed_before and c not in missed]
        named = mended[:_MOST_NAMED] + [f"{len(mended) - _MOST_NAMED} more"] * (
            len(mended) > _MOST_NAMED
        )
        return " ".join(
            present(
                super().summary(),
                f"You have {counted(len(learned), 'new hand')} right." if learned else "",
                f"You mended {listed(named)}." if mended else "",
                self._cost_of_the_mistakes() if self._rules.betting and not self._own else "",
            )
        )

    def _cost_of_the_mistakes(self) -> str:
        """If each mistake that has not been mended is made every time."""
        costs, bet = mistake_costs(self._rules), max(FIRST_BET, least_bet(self._rules))

        def an_hour(moves: dict[Place, Action | None]) -> str:
            share = sum(costs[cell].get(move, 0) for cell, move in moves.items() if move)
            return dollars(round(share * bet * _ROUNDS_AN_HOUR))

        before = (
            f" Last time it was {an_hour(self._mistakes_before)}." if self._mistakes_before else ""
        )
        return (
            f"Your mistakes so far cost {an_hour(self._mistakes)} an hour, "
            f"at {_ROUNDS_AN_HOUR} bets of {dollars(bet)}.{before}"
        )

    def _mark(self, move: Move) -> None:
        answered = any(decision.by == "person" for decision in move.decisions())
        if answered and self._schedule.current and (verdict := self._coach.verdict()):
            turn, hands = verdict.turn, move.after.seats[0].hands
            facts = {"kind": self.kind, "hand": written(turn.hand), "dealer": written([turn.up])}
            if self._own:
                facts["chart"] = verdict.expected
            right = self.mark(facts, verdict.move, net=sum(hand.net or 0 for hand in hands) / 100)
            self._note(self._schedule.current, verdict.move, right)

    def feedback(self) -> Feedback | None:
        verdict = self._coach.verdict()
        return verdict.feedback() if verdict else None

    def score(self) -> str:
        return self._coach.sentence()

    def review(self) -> Review:
        return self._coach.review()

    def progress_html(self) -> str:
        """The chart, filled in only where it has been practised."""
        schedule, missed = self._schedule, set(self._schedule.missed())
        # Until then there is nothing to show, so the drill opens without deriving it.
        chart_at = self.strategy.chart_at
        moves = chart_at(self._rules, 0) if chart_at and self._right_moves else None

        def cell(row: int, up: int) -> Cell:
            return look(row, up)._replace(sends=f"{row} {up}" * (row in self._hands))

        def look(row: int, up: int) -> Cell:
            if (row, up) in missed:
                return Cell("✗", marked=True, note="Missed: it will come back.")
            if (row, up) not in self._right_moves:
                return Cell("")
            if moves is None:  # A function has no chart.
                return Cell(LETTERS[self._right_moves[row, up]])
            return Cell(code(moves, row, up, self._rules))

        late = len(schedule.due()) - len(missed)
        known = len(schedule.cards) - len(missed)
        heading = (
            f"You have {known} of the {len(schedule.items)} cells right, "
            f"and {len(missed)} to do again (marked ✗).{f' Due for review: {late}.' * bool(late)} "
            "The blank ones are still to come. Press any cell to practise it."
        )
        return f"<p><b>{heading}</b></p>{grid_html(self._rules, cell, self._kinds)}"


@lru_cache(maxsize=64)
def _move(typed: str) -> Action:
    return read_action(read_choice(typed, [play.title() for play in PLAYS], OTHER_NAMES))
