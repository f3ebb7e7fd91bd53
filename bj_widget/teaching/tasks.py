"""The programming tasks that come with the package. Every right answer is the engine's own."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, reduce
from itertools import product
from random import Random
from typing import Any, NamedTuple, TypeAlias

from ..core import payouts
from ..core.cards import BY_RANK, RANKS, VALUES
from ..core.counting import HI_LO
from ..core.hands import EMPTY, Hand, is_blackjack, plus
from ..core.moves import dealer_hits
from ..core.payouts import Outcome
from ..core.rules import Rules, dealer_rule, unusual_outcomes
from ..text.words import counted, listed, signed

Ranks: TypeAlias = list[str]
Case: TypeAlias = tuple[object, ...]  # The arguments of one call.

_ONE_OF_EACH_VALUE, _TENS = RANKS[:10], RANKS[9:]
_MOST_CARDS, _SEEDED = 8, 500


def _hand(ranks: Ranks) -> Hand:
    return reduce(plus, (BY_RANK[rank] for rank in ranks), EMPTY)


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
        if len(ranks) < _MOST_CARDS and _hand([*ranks, rank]).hard_total <= 21:
            yield from _not_bust([*ranks, rank], place)


def _disguised(ranks: Ranks, random: Random) -> Ranks:
    """In any order, and with any card for a ten."""
    return [random.choice(_TENS) if r == "10" else r for r in random.sample(ranks, len(ranks))]


def _drawn_to(total: int, random: Random) -> Ranks:
    ranks = random.choices(RANKS, k=2)
    while _hand(ranks).total < total:
        ranks.append(random.choice(RANKS))
    return ranks


def finished_hands(rules: Rules) -> list[Case]:
    """Every kind of player's hand against every kind of dealer's, and some that were dealt."""
    players: dict[object, Ranks] = {}
    dealers: dict[object, Ranks] = {}
    for ranks in _every_hand():
        hand = _hand(ranks)
        kind = hand.total, hand.soft, len(hand) == 2
        if _hand(ranks[:-1]).total < 21:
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
    draws = (dealer_hits(_hand(ranks[:size]), rules) for size in range(2, len(ranks)))
    return not dealer_hits(_hand(ranks), rules) and all(draws)


def hands_and_unseen() -> list[Case]:
    """Each two cards with each single card to come, and then with several, some of them alike."""
    random = Random(21)
    openings = [ranks for ranks in _not_bust([]) if len(ranks) == 2]
    cases: list[Case] = [(ranks, [rank]) for ranks in openings for rank in RANKS]
    for size in [3] * 100 + [10] * 100 + [52] * 20:
        ranks = _drawn_to(random.randint(4, 17), random)
        if _hand(ranks).total < 21:
            unseen = random.choices(RANKS, k=size - 1)
            cases.append((ranks, [unseen[0], *unseen]))
    return cases


def cards_seen() -> list[Case]:
    random = Random(21)
    short = [list(ranks) for size in (1, 2) for ranks in product(RANKS, repeat=size)]
    long = [random.choices(RANKS, k=random.randint(3, 52)) for _ in range(_SEEDED)]
    return [(ranks,) for ranks in short + long]


class Task(NamedTuple):
    """A function to write. `solution`, `says` and `why` each take a case's arguments."""

    text: str
    parameters: Sequence[str]
    cases: Callable[[], Iterable[Case]]
    solution: Callable[..., object]
    examples: Sequence[Case]
    hints: Sequence[str]
    says: Callable[..., str] | None = None  # The right answer, as the start of a sentence.
    why: Callable[..., str] | None = None  # The rule behind it.
    # Called as `slip(answer, *case)`. Returns the likely mistake behind that answer, or "".
    slip: Callable[..., str] | None = None
    changes_arguments: bool = False  # If a teacher's solution does, so may the student's.

    def by_name(self, case: Case) -> dict[str, object]:
        return dict(zip(self.parameters, case, strict=False))


_CARDS_ARE = 'A card is one of "A", "2" to "10", "J", "Q" and "K".'


def _written(ranks: Ranks) -> str:
    return ", ".join(ranks)


def _card_value(rules: Rules) -> Task:
    return Task(
        f"Return what a card is worth, with an ace as 11. {_CARDS_ARE}",
        ["card"],
        lambda: [(rank,) for rank in RANKS],
        VALUES.__getitem__,
        examples=[("7",), ("Q",)],
        hints=[
            "There are three kinds of card: aces, picture cards and numbers. Use an if for each.",
            'To test for any of several, write: if card in ["J", "Q", "K"].',
            'The text "7" is not the number 7. int("7") turns one into the other.',
        ],
        says=lambda card: f"{card} is worth {VALUES[card]}",
        why=lambda _: "An ace is 11, a jack, queen or king is 10, and any other is its number.",
    )


def _hand_total(rules: Rules) -> Task:
    return Task(
        "Return the best total of a list of cards. An ace counts 11, unless that would take the "
        f"total over 21, and then it counts 1. {_CARDS_ARE}",
        ["cards"],
        hands,
        lambda cards: _hand(cards).total,
        examples=[(["A", "6"],), (["A", "6", "K"],)],
        hints=[
            "First add up the cards with every ace as 1, and note whether you met an ace.",
            "Two aces as 11 would be 22, so at most one ace ever counts 11.",
            "After the loop: if there was an ace, and 10 more would not go over 21, add 10.",
        ],
        says=lambda cards: f"{_written(cards)} is {_hand(cards).total}",
        why=_why_that_total,
    )


def _why_that_total(cards: Ranks) -> str:
    hand, aces = _hand(cards), cards.count("A")
    if not aces:
        return "A jack, queen or king counts 10, and any other card counts its number."
    if hand.soft:
        others = ["", ", and the other counts 1", ", and the others count 1"][min(aces - 1, 2)]
        return f"One ace can count 11 without going over 21{others}."
    if aces == 1:
        return "The ace counts 1, because 11 would go over 21."
    return f"{'Both' if aces == 2 else 'All the'} aces can count 1."


def _dealer_hits(rules: Rules) -> Task:
    def hits(cards: Ranks) -> bool:
        return dealer_hits(_hand(cards), rules)

    def why(cards: Ranks) -> str:
        hand = _hand(cards)
        kind = f"soft {hand.total}, since an ace counts 11" if hand.soft else f"hard {hand.total}"
        return f"This hand is {kind}. {dealer_rule(rules)}"

    soft_17 = (
        "A 17 is soft if an ace is counting 11. Compare the total with the one where aces count 1."
        if rules.hit_soft_17
        else "At this table, it makes no difference whether the hand has an ace."
    )
    return Task(
        "Return True if the dealer must take another card with this list of cards, and False if "
        f"not. {dealer_rule(rules)}",
        ["cards"],
        hands,
        hits,
        examples=[(["10", "6"],), (["10", "8"],)],
        hints=["Start from the hand's best total.", "Take care at exactly 16 and 17.", soft_17],
        says=lambda cards: (
            f"With {_written(cards)} the dealer "
            + ("hits, which is True" if hits(cards) else "does not hit, which is False")
        ),
        why=why,
    )


def _outcome(rules: Rules) -> Task:
    def outcome(player: Ranks, dealer: Ranks) -> str:
        return str(payouts.outcome(_hand(player), False, False, _hand(dealer), rules))

    words = listed([f'"{word}"' for word in Outcome if word is not Outcome.SURRENDER], "or")
    return Task(
        " ".join(
            [
                f"Given two finished hands, return how the player's ends: {words}.",
                "A blackjack is 21 in two cards, and a push is a tie.",
                *unusual_outcomes(rules),
            ]
        ),
        ["player", "dealer"],
        lambda: finished_hands(rules),
        outcome,
        examples=[(["10", "9"], ["10", "8"]), (["A", "K"], ["10", "7"])],
        hints=[
            "The order of your tests matters. Start with the player's bust.",
            "Next come the blackjacks: the player's, the dealer's, or both. len(player) is how "
            "many cards the player has.",
            "Then the dealer's bust. Compare the totals last.",
        ],
        says=lambda player, dealer: (
            f"{_written(player)} against the dealer's {_written(dealer)} "
            f"is {outcome(player, dealer)!r}"
        ),
        why=lambda player, dealer: " ".join(
            [_why_that_outcome(player, dealer), *unusual_outcomes(rules)]
        ),
    )


def _why_that_outcome(player: Ranks, dealer: Ranks) -> str:
    mine, theirs = _hand(player), _hand(dealer)
    if mine.total > 21:
        both = ", even if the dealer busts too" if theirs.total > 21 else ""
        return f"A player who goes over 21 is bust{both}."
    if is_blackjack(mine) and is_blackjack(theirs):
        return "Both have a blackjack, so it is a tie."
    if is_blackjack(mine) or is_blackjack(theirs):
        who = "player" if is_blackjack(mine) else "dealer"
        return f"The {who} has a blackjack, which beats any other hand, even a 21 of more cards."
    if theirs.total > 21:
        return f"The dealer is bust with {theirs.total}, and the player is not."
    return f"The player has {mine.total}, and the dealer has {theirs.total}."


def _busting(cards: Ranks, unseen: Iterable[str]) -> int:
    hand = _hand(cards)
    return sum(plus(hand, BY_RANK[rank]).total > 21 for rank in unseen)


def _bust_chance(rules: Rules) -> Task:
    def chance(cards: Ranks, unseen: Ranks) -> float:
        return _busting(cards, unseen) / len(unseen)

    def slip(answer: Any, cards: Ranks, unseen: Ranks) -> str:
        kinds = list(set(unseen))
        if answer == 100 * chance(cards, unseen):
            return "Give a share from 0 to 1, and not a percentage."
        if len(kinds) < len(unseen) and answer == chance(cards, kinds):
            return "A card that is in the list twice is twice as likely, so count every copy."
        return ""

    return Task(
        "The next card is one of those in the list `unseen`, and each is as likely as any other. "
        "Return the chance, from 0 to 1, that it takes the hand over 21. Do not round it.",
        ["cards", "unseen"],
        hands_and_unseen,
        chance,
        examples=[(["10", "6"], ["2", "5", "9", "K"])],
        hints=[
            "Try each unseen card in turn, and count those that bust the hand.",
            "cards + [card] is the hand with one more card. An ace in it may now count 1.",
            "Divide your count by len(unseen).",
        ],
        says=lambda cards, unseen: (
            f"The chance for {_written(cards)} is {chance(cards, unseen):.6g}"
        ),
        why=lambda cards, unseen: (
            f"Of the {counted(len(unseen), 'unseen card')}, "
            + f"{_busting(cards, unseen)} would bust it."
            + (" Its ace can change from 11 to 1." if _hand(cards).soft else "")
        ),
        slip=slip,
    )


def _running_count(rules: Rules) -> Task:
    def count(cards: Ranks) -> int:
        return sum(int(HI_LO.tag(rank)) for rank in cards)

    rule = "Each 2 to 6 adds 1, each ten, picture card or ace takes away 1, and 7 to 9 count 0."
    return Task(
        f"Return the Hi-Lo running count of a list of cards. {rule} {_CARDS_ARE}",
        ["cards"],
        cards_seen,
        count,
        examples=[(["2", "5", "K", "8"],)],
        hints=[
            "Start a count at 0, and change it for each card.",
            'To test for any of several, write: if card in ["2", "3", "4", "5", "6"].',
        ],
        says=lambda cards: f"The count of {_written(cards)} is {signed(count(cards))}",
        why=lambda cards: rule + (" Every copy counts." if len(set(cards)) < len(cards) else ""),
    )


TASKS = {
    "card value": _card_value,
    "hand total": _hand_total,
    "dealer hits": _dealer_hits,
    "outcome": _outcome,
    "bust chance": _bust_chance,
    "running count": _running_count,
}
