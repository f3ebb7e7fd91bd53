"""Practice at index plays."""

from ...analysis.charts.cells import OPENINGS, row_of
from ...analysis.counting.play import Play
from ...analysis.exact.hands import CARDS
from ...core.cards import Written
from ...core.dealer import offers_insurance
from ...core.hands import Hand, plus
from ...core.moves import DECLINE, HIT, INSURE, STAND, Phase, legal_plays
from ...core.rules import Rules
from ...game.host import Move
from ...strategy.strategy import Strategy
from ..attempts import Attempt
from ..coach.coach import Coach
from ..coach.review import Feedback, Review
from ..desk import Desk
from ..quiz.problem import one_of, written
from ..schedule import Schedule
from ..stacking import cards_for, part_dealt_shoe
from .practice import Practice, check_keeps_a_count

_NEAR = 2.5  # How far from the index a count may be aimed.


class IndexPractice(Practice):
    """Deals the hand of an index play, from a shoe whose count is near the index."""

    kind = "index play"

    def __init__(self, rules: Rules, seed: int | None, desk: Desk, plays: Strategy) -> None:
        super().__init__(check_keeps_a_count(rules), "index plays", seed, desk)
        self.strategy, self._system = plays, plays.system
        self.question = (
            f"Read the {plays.system.level_name} on the felt. What do the index plays say?"
        )
        self._hands = {play: hands for play in plays.plays if (hands := _hands(play, rules))}
        if not self._hands:
            raise ValueError("None of these index plays can come up under these rules.")
        self._schedule = Schedule(sorted(self._hands, key=lambda _: self.table.random.random()))
        self._coach = Coach(self.host, on=True, strategy=plays)
        self.host.listen(self._mark)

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
        *hand, up = (Written(rank, None) for rank in ranks)
        cards = cards_for(hand, [up], [], rules, random)
        aim = play.index + _NEAR * (2 * random.random() - 1)
        moved = float(sum(self._system.tags[rank] for rank in ranks))
        self.table.shoe = part_dealt_shoe(
            rules, random, self._system, aim, coming=cards, to_come=moved
        )
        self.table.deal()
        if self.table.phase is Phase.INSURANCE and play.move is not INSURE:
            self.table.play(DECLINE, "house")
        for _ in hand[2:]:
            self.table.play(HIT, "house")

    def _mark(self, move: Move) -> None:
        answered = any(decision.by == "person" for decision in move.decisions())
        if answered and (asked := self._schedule.current) and (verdict := self._coach.verdict()):
            turn = verdict.turn
            facts = {
                "kind": self.kind,
                "hand": written(turn.hand),
                "dealer": written([turn.up]),
                "true_count": self._system.shown(self._system.level(turn.unseen)),
                "level": self._system.level_name,
                "play": str(asked),
                "expected": verdict.expected,
            }
            self._schedule.mark(asked, self.mark(facts, verdict.move))

    def feedback(self) -> Feedback | None:
        verdict = self._coach.verdict()
        return verdict.feedback() if verdict else None

    def score(self) -> str:
        today = self._coach.review()
        right, asked = today.right + sum(self._earlier), today.decisions + len(self._earlier)
        return f"{right} of {asked} index plays right"

    def review(self) -> Review:
        return self._coach.review()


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
