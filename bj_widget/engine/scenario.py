"""A game that opens on one chosen decision, and can go back to it."""

from collections.abc import Sequence
from random import Random

from .betting import read_bets
from .cards import Card, Cards, Written, read_card, read_cards
from .game import Game
from .hands import Hand, is_blackjack
from .money import Amount
from .moves import HIT, IllegalMove, stands_by_itself
from .players import Seat
from .rules import Rules
from .shoe import Shoe


def dealing_order(hand: Sequence[Card], up: Card, hole: Card, rules: Rules) -> list[Card]:
    """The top of the shoe that gives one player this hand, by hitting after the second card."""
    first, second = (hole, up) if rules.hole_card_first else (up, hole)
    return [hand[0], first, hand[1], second, *hand[2:]]


def check_playable(hand: Hand) -> None:
    if len(hand) < 2:
        raise ValueError(f'A hand needs two cards or more, such as "10 6", not {str(hand)!r}.')
    if hand.total > 21:
        raise ValueError(f"{hand} is {hand.total}, which is bust: there is no decision to make.")


def _check_has_decision(hand: Hand, rules: Rules) -> None:
    check_playable(hand)
    if stands_by_itself(rules, hand, 1):
        raise ValueError(f"{hand} is 21, which stands by itself: there is no decision to make.")
    for count in range(2, len(hand)):
        if stands_by_itself(rules, start := Hand(hand.cards[:count]), 1):
            raise ValueError(
                f"{hand} cannot be dealt in that order: {start} is 21, which stands by itself."
            )


def cards_for(
    held: list[Written], dealer: list[Written], later: list[Written], rules: Rules, random: Random
) -> list[Card]:
    """The stack that brings about a decision, with a hole card at random if none is given."""
    shoe = Shoe(rules.decks, random)
    shoe.stack([*held, *dealer, *later])
    hand, (up, *chosen), draws = ([shoe.draw() for _ in part] for part in (held, dealer, later))
    _check_has_decision(Hand(hand), rules)
    for hole in chosen or (shoe.draw() for _ in range(len(shoe))):
        if not (rules.peek and is_blackjack(Hand([up, hole]))):
            return [*dealing_order(hand, up, hole, rules), *draws]
    if chosen:
        raise ValueError(
            f"{up} and {chosen[0]} give the dealer a blackjack. Under these rules the dealer "
            "peeks, so the round would end before any decision."
        )
    raise ValueError("The shoe has no card left for the dealer's hole card.")


class Scenario(Game):
    """Every try starts from the same cash and the same shoe, so that choices can be compared."""

    def __init__(
        self,
        hand: Cards,
        dealer: Cards,
        hole: Cards | None,
        draws: Cards | None,
        rules: Rules,
        bet: Amount | None,
        cash: Amount,
        seed: int | None,
    ) -> None:
        super().__init__(rules, cash=cash, seed=seed)
        self._bet = bet
        self._hand = read_cards(hand)
        self._dealer = read_cards(dealer) + ([] if hole is None else [read_card(hole, "hole")])
        if len(self._dealer) not in (1, 2):
            raise ValueError(
                "The dealer starts with an up card, and a hole card if you choose it, "
                f"not {len(self._dealer)} cards. Later cards go in `draws`."
            )
        self._draws = [] if draws is None else read_cards(draws)
        if seed is None:  # A lesson's pictures must be the same for every reader.
            self._random.seed(" ".join(card.rank for card in self._hand + self._dealer))
        self._first_state = self._random.getstate()
        self._plan()

    def try_again(self) -> None:
        """Go back to the decision, with the same cards to come."""
        self._move(self._set_up)

    def _plan(self) -> tuple[list[Card], Random]:
        """Check the scenario under the rules in force, and choose its cards. Changes nothing."""
        rules, random = self._rules, Random()
        random.setstate(self._first_state)
        read_bets(self._stake(), [Seat("You", self._first_cash)], rules, {})
        return cards_for(self._hand, self._dealer, self._draws, rules, random), random

    def _stake(self) -> Amount | None:
        return self._bet if self._rules.betting else None

    def _join(self, name: object) -> None:
        raise IllegalMove("A scenario has one seat. For more, use a BlackjackTable with a stack.")

    def _awaited(self) -> str:
        return "another try"

    def _set_up(self) -> None:
        cards, self._random = self._plan()
        self._seats = self._first_seats.copy()
        self._seats[0].start_again(self._first_cash)
        self._clear_felt()
        self._deal_decision(self._stake(), cards)
        for _ in self._hand[2:]:
            self._play_unasked(HIT)
