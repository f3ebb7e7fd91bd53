"""The hands that a learner's function is tried on: every small one, and seeded ones besides."""

from collections.abc import Iterator
from functools import cache
from itertools import product
from random import Random
from typing import TypeAlias

from ...core.cards import BY_RANK, RANKS
from ...core.dealer import dealer_hits
from ...core.hands import EMPTY, Hand, hard_total, plus
from ...core.rules import Rules

Ranks: TypeAlias = list[str]
Case: TypeAlias = tuple[object, ...]  # The arguments of one call.

_ONE_OF_EACH_VALUE, _TENS = RANKS[:10], RANKS[9:]
_MOST_CARDS, _SEEDED = 8, 500


def hand_of(ranks: Ranks) -> Hand:
    hand = EMPTY
    for rank in ranks:
        hand = plus(hand, BY_RANK[rank])
    return hand


def single_cards() -> list[Case]:
    return [(rank,) for rank in RANKS]


def hands() -> list[Case]:
    return [(ranks,) for ranks in _every_hand()]


@cache
def _every_hand() -> list[Ranks]:
    """Two or three cards in every order, longer hands in one order each, and some busts."""
    random = Random(21)
    short = [list(ranks) for size in (2, 3) for ranks in product(RANKS, repeat=size)]
    long = [_disguised(ranks, random) for ranks in _not_bust([]) if len(ranks) > 3]
    return short + long + [_drawn_to(22, random) for _ in range(_SEEDED)]


def _not_bust(ranks: Ranks, lowest: int = 0) -> Iterator[Ranks]:
    """These cards, and every way to add higher ones to them without a bust."""
    yield ranks
    for place, rank in enumerate(_ONE_OF_EACH_VALUE[lowest:], lowest):
        if len(ranks) < _MOST_CARDS and hard_total(hand_of([*ranks, rank])) <= 21:
            yield from _not_bust([*ranks, rank], place)


def _disguised(ranks: Ranks, random: Random) -> Ranks:
    """In any order, and with any card for a ten."""
    return [random.choice(_TENS) if r == "10" else r for r in random.sample(ranks, len(ranks))]


def _drawn_to(total: int, random: Random) -> Ranks:
    ranks = random.choices(RANKS, k=2)
    while hand_of(ranks).total < total:
        ranks.append(random.choice(RANKS))
    return ranks


def finished_hands(rules: Rules) -> list[Case]:
    """Every kind of player's hand against every kind of dealer's, and some that were dealt."""
    players: dict[object, Ranks] = {}
    dealers: dict[object, Ranks] = {}
    for ranks in _every_hand():
        hand = hand_of(ranks)
        kind = hand.total, hand.soft, len(hand) == 2
        if hand_of(ranks[:-1]).total < 21:
            players.setdefault(kind, ranks)
        if _dealer_ends_on(ranks, rules):
            dealers.setdefault(kind, ranks)
    random = Random(21)
    finished = [ranks for ranks in _every_hand() if _dealer_ends_on(ranks, rules)]
    dealt = [
        (_drawn_to(random.randint(12, 21), random), random.choice(finished)) for _ in range(_SEEDED)
    ]
    return [*product(players.values(), dealers.values()), *dealt]


def _dealer_ends_on(ranks: Ranks, rules: Rules) -> bool:
    draws = (dealer_hits(hand_of(ranks[:size]), rules) for size in range(2, len(ranks)))
    return not dealer_hits(hand_of(ranks), rules) and all(draws)


def hands_and_unseen() -> list[Case]:
    """Each two cards with each single card to come, and then with several, some of them alike."""
    random = Random(21)
    openings = [ranks for ranks in _not_bust([]) if len(ranks) == 2]
    cases: list[Case] = [(ranks, [rank]) for ranks in openings for rank in RANKS]
    for size in [3] * 100 + [10] * 100 + [52] * 20:
        ranks = _drawn_to(random.randint(4, 17), random)
        if hand_of(ranks).total < 21:
            unseen = random.choices(RANKS, k=size - 1)
            cases.append((ranks, [unseen[0], *unseen]))
    return cases


def cards_seen() -> list[Case]:
    random = Random(21)
    short = [list(ranks) for size in (1, 2) for ranks in product(RANKS, repeat=size)]
    long = [random.choices(RANKS, k=random.randint(3, 52)) for _ in range(_SEEDED)]
    return [(ranks,) for ranks in short + long]
