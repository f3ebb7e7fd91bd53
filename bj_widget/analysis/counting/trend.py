"""Which way a move's worth goes as a count rises, from the odds of one hand in two shoes."""

from functools import lru_cache

from ...core.cards import RANKS
from ...core.moves import INSURE, Action, legal_plays
from ...core.rules import Rules, changed
from ..charts.cells import OPENINGS, row_of
from ..exact.hands import CARDS
from ..exact.odds import odds
from .count import Count, system_of
from .play import Play

_DECKS = 8
_TILT = 4  # The most cards of one rank that are taken from, or added to, the 24 in each shoe.
_HI_LO_POINTS = 13  # The true counts that this puts between the two shoes.


@lru_cache(maxsize=2000)
def gain_per_count(play: Play, other: Action, rules: Rules, count: Count) -> float:
    """How much the play's move gains on the `other`, in bets, for a point of a count like Hi-Lo.

    It is 0 if the two cannot be compared.
    """
    hands = [hand for hand in OPENINGS if play.move is INSURE or row_of(hand, rules) == play.row]
    if not hands:
        return 0
    hand, up = hands[len(hands) // 2], CARDS[play.up]
    legal = legal_plays(rules, hand, 1, up=up)
    if play.move is not INSURE and not {play.move, other} <= set(legal):
        return 0
    tags = {rank: float(tag) for rank, tag in system_of(count).tags.items()}
    mean = sum(tags.values()) / len(tags)
    largest = max(abs(tag - mean) for tag in tags.values())
    leads = []
    for way in (-1, 1):
        gone = {rank: _DECKS + round(way * _TILT * (tags[rank] - mean) / largest) for rank in RANKS}
        figures = odds(hand, up, changed(rules, decks=_DECKS), seen=gone)
        is_insurance = play.move is INSURE
        leads.append(
            (figures.insurance or 0) if is_insurance else figures.ev[play.move] - figures.ev[other]
        )
    return (leads[1] - leads[0]) / _HI_LO_POINTS
