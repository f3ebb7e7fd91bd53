"""For rules that the reference lacks: the engine itself plays every order of a small shoe."""

from collections import Counter
from functools import cache

import pytest

from bj_widget import Card, Hand, Rules, odds
from bj_widget.core.cards import RANKS
from bj_widget.game.events import Log
from bj_widget.game.round import Round
from bj_widget.game.scenario import dealing_order
from bj_widget.game.seats import Seat
from bj_widget.game.shoe import Shoe

CARD = {rank: Card(rank) for rank in RANKS}
BET = 1000


class NeedsCard(Exception):
    pass


class ScriptedShoe(Shoe):
    def __init__(self, cards):
        self.cards, self.unseen = cards[::-1], Counter()

    def draw(self):
        if not self.cards:
            raise NeedsCard
        return self.cards.pop()


class PlayOut:
    def __init__(self, rules, hand, up, unseen):
        self.rules, self.hand, self.up, self.unseen = rules, Hand(hand), CARD[up], Counter(unseen)
        gone = Counter(RANKS * 4 * rules.decks) - self.unseen - Counter([*hand.split(), up])
        self.unsplit = cache(lambda cards: odds(cards, up, rules, list(gone.elements())))

    def value(self, first_move):
        if not self.rules.hole_card:
            return self.total({None: 1}, [], [first_move]) / BET
        holes = {
            rank: count
            for rank, count in self.unseen.items()
            if not (self.rules.peek and Hand([self.up, rank]).total == 21)
        }
        return self.total(holes, [], [first_move]) / sum(holes.values()) / BET

    def run(self, hole, draws, moves):
        cards = dealing_order(self.hand.cards, self.up, CARD.get(hole), self.rules)
        seat = Seat("You", 100 * BET)
        played = Round(
            self.rules, ScriptedShoe(cards + [CARD[r] for r in draws]), {seat: BET}, Log()
        )
        try:
            played.carry_on()
            for move in moves:
                played.play(move)
        except NeedsCard:
            pass
        return played, sum(spot.net or 0 for spot in seat.spots)

    def total(self, holes, draws, moves):
        """The net over every way on from here, weighted by the hole cards that are possible."""
        played, net = self.run(next(iter(holes)), draws, moves)
        if played.hole is None and len(holes) > 1:
            return sum(self.total({h: weight}, draws, moves) for h, weight in holes.items())
        if played.settled:
            return net * sum(holes.values())
        if turn := played.turn():
            return max(self.total(holes, draws, [*moves, move]) for move in self.choices(turn))
        left = self.unseen - Counter(draws)
        total = 0
        for rank, count in left.items():
            weights = {
                h: w * (count - (h == rank)) / (left.total() - bool(h)) for h, w in holes.items()
            }
            if weights := {hole: weight for hole, weight in weights.items() if weight}:
                total += self.total(weights, [*draws, rank], moves)
        return total

    def choices(self, turn):
        """Any move, except that split hands are played as the docs say that they are."""
        if not turn.from_split:
            return turn.legal_actions
        if "split" in turn.legal_actions:
            return [turn.legal_actions[-1]]
        ev = self.unsplit(" ".join(card.rank for card in turn.hand)).ev
        return [max(turn.legal_actions, key=ev.get)]


CASES = {
    "heads-up": ("9 3", "10", {"A": 2, "2": 2, "5": 3, "9": 2, "K": 4}, {"preset": "heads-up"}),
    "heads-up, soft": ("A 5", "A", {"A": 2, "4": 2, "5": 3, "K": 4}, {"preset": "heads-up"}),
    "surrender without a peek": ("10 6", "A", {"4": 2, "6": 2, "K": 4}, {"surrender": True}),
    "surrender with one": ("10 6", "10", {"A": 3, "5": 2, "K": 4}, {"preset": "vegas"}),
    "hit split aces": (
        "A A",
        "7",
        {"A": 2, "6": 3, "10": 7},
        {"hit_split_aces": True, "max_hands": 2, "double_on": "any"},
    ),
    "resplit and hit aces": (
        "A A",
        "10",
        {"A": 2, "8": 4, "10": 9},
        {"hit_split_aces": True, "resplit_aces": True, "peek": True, "max_hands": 3},
    ),
    "resplit aces": ("A A", "10", {"A": 4, "8": 4, "10": 11}, {"resplit_aces": True}),
    "six hands": ("9 9", "8", {"9": 8, "10": 12}, {"max_hands": 6}),
    "eight hands": ("9 9", "10", {"9": 7, "10": 18}, {"max_hands": 8}),
    "tens by rank": ("K K", "A", {"K": 3, "Q": 8, "9": 3}, {"peek": True}),
    "tens by value": ("K Q", "9", {"K": 3, "Q": 7, "9": 3, "A": 1}, {"split_on": "value"}),
    "a split 21 wins": (
        "K K",
        "10",
        {"K": 2, "Q": 8, "A": 3, "9": 3},
        {"peek": True, "twenty_one_wins": True},
    ),
    "a doubled 21 wins": (
        "6 5",
        "10",
        {"A": 2, "5": 2, "K": 4},
        {"peek": True, "twenty_one_wins": True},
    ),
    "European": ("6 5", "A", {"A": 2, "5": 2, "K": 5}, {"preset": "european"}),
    "a European split": ("9 9", "10", {"A": 2, "9": 3, "K": 8}, {"preset": "european"}),
    "early surrender": ("10 6", "A", {"4": 2, "6": 2, "K": 4}, {"surrender": "early"}),
    "not against an ace": ("10 6", "A", {"4": 2, "K": 4}, {"surrender": "early-except-ace"}),
    "but against a ten": ("10 6", "K", {"A": 3, "K": 4}, {"surrender": "early-except-ace"}),
    "doubling on 8": ("5 3", "7", {"A": 2, "9": 2, "K": 4}, {"double_on": "8-11"}),
    "ties lose": ("10 8", "9", {"2": 2, "9": 3, "K": 3}, {"dealer_wins_ties": True}),
    "21 ties": ("10 6", "A", {"5": 3, "9": 1, "K": 4}, {"dealer_blackjack_ties_21": True}),
    "doubles after a split": ("2 2", "10", {"2": 1, "9": 5, "10": 6, "A": 1}, {"max_hands": 3}),
}


@pytest.mark.parametrize(("hand", "up", "unseen", "options"), CASES.values(), ids=CASES)
def test_odds_equal_the_engines_average(hand, up, unseen, options):
    options = dict(options)
    rules = Rules.preset(options.pop("preset", "classic"), **options)
    oracle = PlayOut(rules, hand, up, unseen)
    ours = oracle.unsplit(hand)
    assert not ours.approximate
    assert ours.ev == pytest.approx({move: oracle.value(move) for move in ours.ev}, abs=1e-11)
