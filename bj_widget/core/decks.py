"""Finding the cards that someone asked for, among those that can be had."""

from collections.abc import Iterable, Sequence

from ..text.words import counted
from .cards import DECK, RANK_NAMES, RANKS, Card, Cards, WrittenCard, read_cards
from .options import INFINITE


def any_cards(wanted: Sequence[WrittenCard]) -> list[Card]:
    """From an infinite deck, which has them all."""
    return [card.candidates(position)[0] for position, card in enumerate(wanted)]


def take_cards(
    wanted: Sequence[WrittenCard], piles: Sequence[list[Card]], decks: int
) -> list[Card]:
    """Take each out of the first pile that has it, or raise ValueError with the reason."""
    at_first = [card for pile in piles for card in pile]
    found: dict[int, Card] = {}
    # Named suits go first, so that a free choice of suit never takes their card.
    for position in sorted(range(len(wanted)), key=lambda i: wanted[i].suit is None):
        candidates = wanted[position].candidates(position)
        place = next(((pile, c) for pile in piles for c in candidates if c in pile), None)
        if place is None:
            raise ValueError(_too_few(wanted[position], wanted, at_first, decks))
        pile, found[position] = place
        pile.remove(found[position])
    return [found[position] for position in sorted(found)]


def face_up(
    cards: Sequence[WrittenCard], seen: Cards | None, decks: float
) -> tuple[list[Card], dict[str, int]]:
    """These cards from a fresh shoe, and what is unseen once they and the `seen` have gone."""
    gone = [] if seen is None else read_cards(seen)
    if decks == INFINITE:
        return any_cards(cards), dict.fromkeys(RANKS, 4)
    decks = int(decks)
    taken = take_cards([*cards, *gone], [list(DECK) * decks], decks)
    unseen = dict.fromkeys(RANKS, 4 * decks)
    for card in taken:
        unseen[card.rank] -= 1
    return taken[: len(cards)], unseen


def _too_few(
    missing: WrittenCard, wanted: Sequence[WrittenCard], shoe: list[Card], decks: int
) -> str:
    def copies(cards: Iterable[Card | WrittenCard]) -> int:
        return sum(c.rank == missing.rank and missing.suit in (None, c.suit) for c in cards)

    name = missing.candidates(0)[0].name if missing.suit else RANK_NAMES[missing.rank]
    left = " left" if len(shoe) < decks * len(DECK) else ""
    return (
        f"That needs {counted(copies(wanted), 'copy', 'copies')} of the {name}, but the shoe "
        f"of {counted(decks, 'deck')} has {copies(shoe)}{left}."
    )
