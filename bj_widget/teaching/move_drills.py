"""The drills that ask for a move: basic strategy, and index plays."""

from abc import abstractmethod
from datetime import datetime
from functools import lru_cache

from ..analysis.basic import mistake_costs
from ..analysis.cells import LETTERS, OPENINGS, ROWS, Place, cell_name, code, row_of
from ..analysis.grid import Cell, Cells
from ..analysis.hand_arrays import CARDS, UPS
from ..analysis.index_plays import PLAYS_TO_LEARN, index_plays
from ..analysis.plays import Play
from ..core.cards import RANKS, SUITS, WrittenCard
from ..core.hands import Hand, plus
from ..core.moves import (
    DECLINE,
    HIT,
    INSURE,
    PLAYS,
    STAND,
    Action,
    Phase,
    legal_plays,
    offers_insurance,
    read_action,
)
from ..core.rules import Rules
from ..core.stakes import FIRST_BET
from ..core.strategy import Strategy, read_strategy
from ..game.host import Decision, Move
from ..game.scenario import cards_for, deal_decision, part_dealt_shoe
from ..game.shoe import below, one_of
from ..game.table import Table
from ..simulation.visit import USUAL_PACE
from ..text.answers import read_choice
from ..text.money import dollars
from ..text.words import counted, listed, present
from .attempts import Attempt
from .coach import Coach
from .odds_questions import first_turn
from .practice import Practice, Setup
from .progress import cell_of
from .question import OTHER_NAMES, Facts, written
from .review import Feedback, Review
from .schedule import Schedule
from .verdicts import MoveVerdict

KINDS: dict[str, tuple[str, ...]] = dict.fromkeys(["due", "all"], ("hard", "soft", "pair"))
KINDS |= {"hard": ("hard",), "soft": ("soft",), "pairs": ("pair",)}
_OBVIOUS = {("hard", total) for total in (4, 5, 6, 7, 18, 19, 20)} | {("soft", 20)}
_ROUNDS_AN_HOUR = USUAL_PACE[4]  # With four other players.
_MOST_NAMED = 4


class MovePractice(Practice):
    """A drill whose answers are moves, which a coach grades."""

    def _start_coach(self, own: Strategy | None) -> None:
        self._coach = Coach(self.host, on=True, strategy=own)
        self.host.listen(self._hear)

    def _hear(self, move: Move) -> None:
        answered = any(decision.by == "person" for decision in move.decisions())
        if answered and (verdict := self._coach.verdict()):
            hand, up = verdict.turn.hand, verdict.turn.up
            self._save({"kind": self.kind, "hand": written(hand), "dealer": written([up])}, verdict)

    @abstractmethod
    def _save(self, facts: Facts, verdict: MoveVerdict) -> None:
        """Save the answer, and schedule its hand."""

    def feedback(self) -> Feedback | None:
        verdict = self._coach.verdict()
        return verdict.feedback() if verdict else None

    def review(self) -> Review:
        return self._coach.review()


class HandPractice(MovePractice):
    """Asks for a first decision from a fresh shoe, and finishes the hand by basic strategy."""

    kind = "best move"
    question = "What is the best first move? Basic strategy then finishes the hand."
    takes, needs_a_count = ("strategy",), False

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        rules, own = setup.rules, setup.strategy
        self._rules, self.kinds, self._own = rules, KINDS[setup.focus], own
        if own:
            self.strategy = own
            self.question = "What does your strategy do first? The rest is played for you."
        self._hands: dict[int, list[Hand]] = {}  # By row.
        for hand in OPENINGS:
            if ROWS[row := row_of(hand, rules)].kind in self.kinds:
                self._hands.setdefault(row, []).append(hand)
        cells = [(row, up) for row in sorted(self._hands) for up in UPS]
        self._schedule = Schedule(sorted(cells, key=self._place_in_the_queue))
        if not cells:
            raise ValueError("These rules have no splitting, so there are no pairs to practise.")
        self._start_coach(own)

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
        self._right_moves: dict[Place, Action] = {}  # The last in each cell.
        self._mistakes: dict[Place, Action | None] = {}  # The wrong move, until it is mended.
        for answer in answers:
            turn = first_turn(answer.facts, self._rules)
            own_move, cell = self._coach.own_move(turn), cell_of(answer)
            # An answer counts only if the learner's own strategy said then what it says now.
            if answer.facts.get("chart") == own_move and cell[0] in self._hands:
                move = _move(answer.typed)
                mistake = None if answer.right else Decision(0, "You", turn, move, "person")
                self._coach.remember(mistake, own_move, answer.net)
                self._note(cell, move, answer.right, answer.time)
        self.start_the_clock()

    def _note(self, cell: Place, move: Action, right: bool, time: datetime | None = None) -> None:
        self._schedule.mark(cell, right, time)
        if right:
            self._right_moves[cell] = move
        else:
            self._mistakes[cell] = move
        if self._schedule.knows(cell):
            self._mistakes[cell] = None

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
        *hand, up = (WrittenCard(rank, SUITS[(suit + i) % 4]) for i, rank in enumerate(ranks))
        deal_decision(self.table, None, cards_for(hand, [up], [], self._rules, random))

    def start_the_clock(self) -> None:
        super().start_the_clock()
        self._mistakes_before = self._mistakes.copy()

    def summary(self) -> str:
        known = list(filter(self._schedule.knows, self._schedule.cards))
        learned = [cell for cell in known if cell not in self._mistakes_before]
        mended = [cell_name(*cell) for cell in known if self._mistakes_before.get(cell)]
        if len(mended) > _MOST_NAMED:
            mended[_MOST_NAMED:] = [f"{len(mended) - _MOST_NAMED} more"]
        return " ".join(
            present(
                super().summary(),
                f"You have {counted(len(learned), 'new hand')} right." if learned else "",
                f"You mended {listed(mended)}." if mended else "",
                self._cost_of_the_mistakes() if self._rules.betting and not self._own else "",
            )
        )

    def _cost_of_the_mistakes(self) -> str:
        """The cost an hour, if each mistake that is not yet mended were made every time."""
        costs, bet = mistake_costs(self._rules), max(FIRST_BET, self._rules._least_bet)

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

    def _save(self, facts: Facts, verdict: MoveVerdict) -> None:
        if cell := self._schedule.current:
            facts |= {"chart": verdict.expected} if self._own else {}
            net = sum(spot.net or 0 for spot in self.table.seats[0].spots) / 100
            self._note(cell, verdict.move, self.mark(facts, verdict.move, net=net))

    def score(self) -> str:
        return self._coach.sentence()

    def chart_so_far(self) -> tuple[str, Cells]:
        """A sentence, and the chart's cells, which are filled in only where practised."""
        schedule, missed = self._schedule, set(self._schedule.missed())
        # Deriving the chart is slow, so skip it until an answer has been right.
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
        return heading, cell


@lru_cache(maxsize=64)
def _move(typed: str) -> Action:
    return read_action(read_choice(typed, [play.title() for play in PLAYS], OTHER_NAMES))


_NEAR = 2.5  # How far from the index a count may be aimed.


class IndexPractice(MovePractice):
    """Deals the hand of an index play, from a shoe whose count is near the index."""

    kind, takes, shows_the_count = "index play", ("strategy", "count"), True

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        rules, count, plays = setup.rules, setup.count, setup.strategy
        if plays is None:
            plays = read_strategy(index_plays(rules, count, progress=False).top(PLAYS_TO_LEARN))
        elif not plays.plays:
            raise ValueError("That strategy has no index plays. Give IndexPlays, or leave it out.")
        elif count != plays.system:
            raise ValueError(f"Those index plays are not for the count {count}. Leave `count` out.")
        self.strategy = plays
        self.question = f"Read the {count.level_name} on the felt. What do the index plays say?"
        self._hands = {play: hands for play in plays.plays if (hands := _hands(play, rules))}
        if not self._hands:
            raise ValueError("None of these index plays can come up under these rules.")
        self._schedule = Schedule(sorted(self._hands, key=lambda _: self.table.random.random()))
        self._start_coach(plays)

    def start_from(self, answers: list[Attempt]) -> None:
        self._coach.forget()
        self._schedule.cards.clear()
        by_name = {str(play): play for play in self._hands}
        for answer in answers:
            if play := by_name.get(answer.facts["play"]):
                self._schedule.mark(play, answer.right, answer.time)
        self._earlier = [answer.right for answer in answers]

    def ask(self) -> None:
        rules, random = self.table.rules, self.table.random
        play = self._schedule.next(random)
        ranks = [*(card.rank for card in one_of(random, self._hands[play])), CARDS[play.up].rank]
        *hand, up = (WrittenCard(rank, None) for rank in ranks)
        cards = cards_for(hand, [up], [], rules, random)
        aim = play.index + _NEAR * (2 * random.random() - 1)
        tags = float(sum(self.count.tag(rank) for rank in ranks))
        self.table.shoe = part_dealt_shoe(
            rules, random, self.count, aim, coming=cards, to_come=tags
        )
        self.table.deal()
        if self.table.phase is Phase.INSURANCE and play.move is not INSURE:
            self.table.play(DECLINE, "house")
        for _ in hand[2:]:
            self.table.play(HIT, "house")

    def _save(self, facts: Facts, verdict: MoveVerdict) -> None:
        if asked := self._schedule.current:
            facts |= {
                "true_count": self.count._shown(self.count.level(verdict.turn.unseen)),
                "level": self.count.level_name,
                "play": str(asked),
                "expected": verdict.expected,
            }
            self._schedule.mark(asked, self.mark(facts, verdict.move))

    def score(self) -> str:
        review = self.review()
        return f"{review.right} of {review.decisions} index plays right"

    def review(self) -> Review:
        review = self._coach.review()
        review.right += sum(self._earlier)
        review.decisions += len(self._earlier)
        return review


def _hands(play: Play, rules: Rules) -> list[Hand]:
    """The hands on which the play's move is on offer, and a surrender is not made instead."""
    up = CARDS[play.up]
    if play.move is INSURE:
        return list(OPENINGS) if offers_insurance(up, rules) else []
    if play.gives_way and play.move in (HIT, STAND) and (drawn := _three_cards(play.row, rules)):
        return drawn
    in_row = (hand for hand in OPENINGS if row_of(hand, rules) == play.row)
    return [hand for hand in in_row if play.move in legal_plays(rules, hand, 1, up=up)]


def _three_cards(row: int, rules: Rules) -> list[Hand]:
    """It is too late to surrender these. Their first two cards are low enough to need a third."""
    starts = (hand for hand in OPENINGS if hand.total <= 8 or (hand.soft and hand.total <= 17))
    hands = (plus(start, card) for start in starts for card in CARDS)
    return [hand for hand in hands if hand.total < 21 and row_of(hand, rules) == row]
