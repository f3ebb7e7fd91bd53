"""The dealer's odds, card by card, the way that one would work them out by hand.

`analysis/dealer.py` reaches the same figures far faster, by a way that is harder to follow.
"""

import math
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from ..analysis.dealer import ENDINGS, ending_hands
from ..analysis.hand_arrays import CARDS
from ..core.cards import INFINITE, VALUES, Card, Cards, face_up, read_cards
from ..core.hands import Hand, is_blackjack, plus
from ..core.moves import dealer_hits, peek_ends_round, peeks_under
from ..core.rules import Rules, read_rules
from ..text.reports import columns
from .sheet import Sheet, button, cards_html


class NextCard(NamedTuple):
    """A card that may come next: `copies` of the `out_of` cards that it could be."""

    card: Card
    copies: int
    out_of: int
    hand: Hand


class DealerOdds(Sheet):
    """Each card that the dealer may draw, and where it leads. Made by `dealer_odds`."""

    def __init__(self, hand: Hand, rules: Rules, unseen: Mapping[str, int]) -> None:
        ending_hands(rules)  # Refuses rules whose dealer has other endings.
        self._start, self._rules, self._path = hand, rules, list[NextCard]()
        self._unseen = Counter(VALUES[rank] for rank in Counter(unseen).elements())
        self._known: dict[tuple[int, ...], dict[str, float]] = {}
        self._endings(hand)  # So that a shoe that is too short is refused now.
        super().__init__({"open": self._open, "back": self._back})

    @property
    def endings(self) -> dict[str, float]:
        """The chance that the dealer ends on "17" to "21", "blackjack" or "bust"."""
        return self._endings(self._start).copy()

    def rows(self) -> list[dict[str, object]]:
        """A flat dict for each next card, with what it adds to the chance of each ending."""
        return [
            {"card": step.card.rank, "copies": step.copies, "out_of": step.out_of}
            | {"makes": step.hand.label}
            | self._shares(step)
            for step in self._next_cards(self._start)
        ]

    def _ending(self, hand: Hand) -> str | None:
        """How the hand has ended, or None if the dealer must draw."""
        if dealer_hits(hand, self._rules):
            return None
        return "blackjack" if is_blackjack(hand) else "bust" if hand.total > 21 else str(hand.total)

    def _next_cards(self, hand: Hand) -> list[NextCard]:
        if self._ending(hand):
            return []
        drawn = () if self._rules.decks == INFINITE else hand.cards[len(self._start) :]
        left = self._unseen - Counter(card.value for card in drawn)
        # If play goes on, the peek found no blackjack.
        cards = [
            c for c in CARDS if left[c.value] and not peek_ends_round(plus(hand, c), self._rules)
        ]
        if not cards:
            raise ValueError("So many cards are seen that the dealer could run out.")
        out_of = sum(left[card.value] for card in cards)
        return [NextCard(card, left[card.value], out_of, plus(hand, card)) for card in cards]

    def _endings(self, hand: Hand) -> dict[str, float]:
        """The chance of each ending, added up over the cards that may come next."""
        key = tuple(sorted(card.value for card in hand))
        if key not in self._known:
            ended = self._ending(hand)
            chances = {ending: float(ending == ended) for ending in ENDINGS}
            for step in self._next_cards(hand):
                for ending, chance in self._endings(step.hand).items():
                    chances[ending] += step.copies / step.out_of * chance
            self._known[key] = chances
        return self._known[key]

    def _shares(self, step: NextCard) -> dict[str, float]:
        endings = self._endings(step.hand)
        return {end: step.copies / step.out_of * chance for end, chance in endings.items()}

    def _hand(self) -> Hand:
        return self._path[-1].hand if self._path else self._start

    def _open(self, rank: str) -> None:
        self._path += [step for step in self._next_cards(self._hand()) if step.card.rank == rank]

    def _back(self, _: str) -> None:
        del self._path[-1:]

    def _table(self, hand: Hand) -> list[list[str]]:
        totals = self._endings(hand)
        ends = [end for end in ENDINGS if totals[end]]
        rows = [["next card", "chance", "leads to", *ends]]
        for step in self._next_cards(hand):
            ending, shares = self._ending(step.hand), self._shares(step)
            then = "hits" if ending is None else "stands" if ending.isdigit() else ending
            total = step.hand.label if ending is None else step.hand.total
            cells = [f"{shares[end]:.1%}" if shares[end] else "" for end in ends]
            rows.append(
                [step.card.rank, f"{step.copies}/{step.out_of}", f"{total}, {then}", *cells]
            )
        return [*rows, ["in all", "", "", *(f"{totals[end]:.1%}" for end in ends)]]

    def _heading(self, hand: Hand) -> str:
        heading = f"The dealer has {hand.label}. How does the hand end?"
        if len(hand) == 1 and peeks_under(hand.cards[0], self._rules):
            heading += " The peek has ruled out a blackjack."
        return heading

    def __repr__(self) -> str:
        table = self._table(self._start)
        right = (1, *range(3, len(table[0])))
        return "\n".join([self._heading(self._start), *columns(table, right)])

    def _html(self, error: str) -> str:
        hand = self._hand()
        heading, *rows, total = self._table(hand)
        body = ""
        for step, (rank, chance, leads_to, *cells) in zip(
            self._next_cards(hand), rows, strict=True
        ):
            draws_again = self._ending(step.hand) is None
            opens = button(f"{leads_to} ▸", "open", rank) if draws_again else leads_to
            body += f"<tr><th>{rank}</th>{_cells('td', [chance, opens, *cells])}</tr>"
        way = "<p>Multiply each card's chance by the chance of a bust after it, and add them up."
        way += " The other endings are found in the same way.</p>"
        if self._path:
            so_far = math.prod(step.copies / step.out_of for step in self._path)
            product = " × ".join(f"{step.copies}/{step.out_of}" for step in self._path)
            back = button("◂ Back", "back", key="B")
            way = f"{back}<p>The chance of getting here is {product} = {so_far:.2%}.</p>"
        return (
            f'<div class="bj-cloth">{cards_html("", hand)}<h3>{self._heading(hand)}</h3></div>'
            f'<div class="bj-respond">{way}'
            f'</div><div class="bj-wide"><table class="bj-steps"><thead><tr>{_cells("th", heading)}'
            f"</tr></thead>{body}<tfoot><tr>{_cells('th', total)}</tr></tfoot></table></div>{error}"
        )


def _cells(tag: str, cells: Iterable[str]) -> str:
    return "".join(f"<{tag}>{cell}</{tag}>" if cell else "<td></td>" for cell in cells)


def dealer_odds(
    hand: Cards, rules: Rules | str = "classic", seen: Cards | None = None
) -> DealerOdds:
    """The dealer's play card by card, from an up card such as "6" or a hand such as "6 10".

    `seen` is the other cards that are gone, such as yours. `endings` is then `odds(...).dealer`.
    """
    rules = read_rules(rules)
    cards, unseen = face_up(read_cards(hand), seen, rules.decks)
    if not cards:
        raise ValueError('Give the dealer\'s up card, such as "6", or a hand.')
    return DealerOdds(Hand(cards), rules, unseen)
