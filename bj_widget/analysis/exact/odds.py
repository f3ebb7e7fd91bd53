"""The exact odds of one decision."""

from dataclasses import dataclass

import numpy as np

from ...core import payouts
from ...core.cards import VALUES, Cards
from ...core.hands import hard_total, is_blackjack
from ...core.moves import DECLINE, INSURE, SPLIT, STAND, Action
from ...core.options import INFINITE
from ...core.rules import Rules
from ...core.turn import Turn, situation_of, spare_bets
from ...text.markup import columns
from ...text.slips import checks_keywords
from .bars import odds_html
from .dealer import (
    BLACKJACK_ENDING,
    ENDINGS,
    blackjack_chance,
    ending_chances,
    played_against,
    round_goes_on,
)
from .figures import Figures
from .hands import (
    BUST_ROW,
    COPIES_IN_A_DECK,
    NEXT,
    ONE,
    PIPS,
    Stock,
    column,
    counts_of,
    decks_to_count,
    index_of,
)
from .reasons import explanation, why_best
from .splits import best_play, split_value
from .values import HandChances, Values, blackjack_value

_RUNS_OUT = "The shoe may run out during this hand, so some fresh cards were assumed."
_REFILLED = "The shoe was refilled after the hole card was dealt. These figures leave that out."
_SHORT_OF_CASH = "The split's value assumes cash for every double, which you may not have."
_SHARES_ROOM = "The split's value leaves out its effect on your hands that are still waiting."


@dataclass(frozen=True, repr=False)
class Odds(Figures):
    """What a decision is worth. Made by `odds`.

    hand, up     the player's hand, and the dealer's up card
    rules        the rules in force
    ev           each legal move's average net for each unit bet, with the best play afterwards
    bust_if_hit  the chance that the next card busts the hand
    dealer       the chance that the dealer ends on "17" to "21", "blackjack" or "bust"
    insurance    against an ace, the average net for each unit of insurance; it pays if above 0
    notes        a sentence for each reason why a figure is not exact
    """

    @property
    def reason(self) -> str:
        """Why `best` is best, in words for a beginner."""
        return f"{self.best.title()}. {why_best(self)}"

    def _heading(self) -> str:
        return f"{self.hand} ({self.hand.label}) against {self.up}"

    def __repr__(self) -> str:
        moves = [
            [f"  {move}", f"{value:+.1%}", "best" if move is self.best else ""]
            for move, value in self.ev.items()
        ]
        endings = ", ".join(f"{end} {chance:.0%}" for end, chance in self.dealer.items())
        heading = f"{self._heading()}. Average result, as a share of the bet:"
        return "\n".join([heading, *columns(moves, [1]), f"Dealer: {endings}", *explanation(self)])

    def _repr_html_(self) -> str:
        return odds_html(self, [self._heading(), *explanation(self)])


@checks_keywords
def odds(
    hand: Turn | Cards | None,
    up: Cards | None = None,
    rules: Rules | str | None = None,
    seen: Cards | None = None,
) -> Odds:
    """The exact value of each legal move: `odds("10 6", "10")` or `odds(game.turn)`.

    hand   the player's cards, or a `Turn`, which needs nothing else
    up     the dealer's up card
    rules  "classic" unless given
    seen   other cards that are gone from the shoe: "5 5 K", or counts such as {"5": 20}

    It uses only what the player may know. Where the dealer peeks, the figures for a playing
    decision are for after the peek has found no blackjack.
    """
    if isinstance(hand, Turn):
        if any(given is not None for given in (up, rules, seen)):
            raise TypeError("A Turn has its own up card, rules and seen cards: give it alone.")
        return _odds(hand, ask_insurance=INSURE in hand.legal_actions)
    if hand is None:
        raise ValueError("There is no decision to give odds for. Deal a round first.")
    if up is None:
        raise TypeError('odds needs the dealer\'s up card too, as in odds("10 6", "10").')
    turn = Turn.of(hand, up, "classic" if rules is None else rules, seen)
    return _odds(turn, ask_insurance=turn.up.rank == "A")


def _odds(turn: Turn, ask_insurance: bool) -> Odds:
    rules, up, hand = turn.rules, column(turn.up), index_of(turn.hand)
    known: Stock = np.zeros(10, dtype=np.intp)
    for rank, count in turn.unseen.items():
        known[VALUES[rank] - 2] += count
    known = known * _scale(rules)
    insuring = INSURE in turn.legal_actions
    if rules.hole_card and not known.any():
        raise ValueError("Those are all the cards in the shoe: none is left for the hole card.")
    if not insuring and round_goes_on(rules, up, known) == 0:
        raise ValueError(
            "Every unseen card gives the dealer a blackjack, so a peek ends the round."
        )

    # The player can draw up to 21, and then the hole card and the dealer's draws are still needed.
    unseen = _topped_up(known, 21 - hard_total(turn.hand) + max(17 - PIPS[up], 10))
    notes = [] if unseen is known else [_RUNS_OUT]
    if situation_of(turn).refilled:
        notes.append(_REFILLED)

    dealer = ending_chances(rules, up, unseen).clip(0)
    busts = np.where(NEXT[hand] == BUST_ROW, unseen / unseen.sum(), 0)
    if not insuring:  # Insurance comes before any peek, and play comes after it.
        goes_on = float(round_goes_on(rules, up, unseen))
        dealer *= played_against(rules) / goes_on
        busts *= round_goes_on(rules, up, unseen - ONE) / goes_on

    ten = float(blackjack_chance(up, known if known.any() else unseen))
    insurance = ten * payouts.insurance_net(1, True) + (1 - ten) * payouts.insurance_net(1, False)
    if insuring:
        bet = situation_of(turn).bet
        ev = {INSURE: insurance * payouts.insurance_cost(bet) / bet, DECLINE: 0.0}
    elif is_blackjack(turn.hand):
        ev = {STAND: blackjack_value(rules, dealer[BLACKJACK_ENDING])}
    else:
        ev = _playing_values(turn, unseen, notes)
    return Odds(
        hand=turn.hand,
        up=turn.up,
        rules=rules,
        ev=ev,
        bust_if_hit=float(busts.sum()),
        dealer=dict(zip(ENDINGS, dealer.round(15).tolist(), strict=True)),
        insurance=insurance if ask_insurance else None,
        notes=tuple(dict.fromkeys(notes)),
    )


def _playing_values(turn: Turn, unseen: Stock, notes: list[str]) -> dict[Action, float]:
    hand = index_of(turn.hand)
    start = index_of(turn.hand.cards[:1]) if SPLIT in turn.legal_actions else hand
    values = Values(HandChances(turn.rules, column(turn.up), unseen + counts_of(turn.hand), start))
    goes_on = values.chances.goes_on[hand]
    return {
        action: _split(turn, values, notes)
        if action is SPLIT
        else float(values.net[action][hand] / goes_on)
        for action in turn.legal_actions
    }


def _split(turn: Turn, values: Values, notes: list[str]) -> float:
    rules, card = turn.rules, turn.hand.cards[0]
    room = rules.max_hands - situation_of(turn).hands - 1
    spare = spare_bets(turn) - 1  # After the split's own.
    can_double = rules.double_after_split and rules.double_on != "none"
    if 0 < spare < 2 * room + 2 and can_double and (card.rank != "A" or rules.hit_split_aces):
        notes.append(_SHORT_OF_CASH)
    if situation_of(turn).waiting:
        notes.append(_SHARES_ROOM)
    room = int(min(room, spare))

    shoe = values.chances.shoe
    unseen = shoe - counts_of(turn.hand)
    # Each hand can hold 30 pips by the time it busts.
    if unseen @ PIPS < (room + 2) * 30 - hard_total(turn.hand) + 17:
        notes.append(_RUNS_OUT)
    of_its_rank = turn.unseen[card.rank] * _scale(rules)
    matching = of_its_rank if rules.split_on == "rank" else unseen[column(card)].item()
    taken = min(matching, 2 * room) * PIPS[column(card)]
    if (enough := _topped_up(unseen, taken + 21 + 17)) is not unseen:
        shoe = enough + counts_of(turn.hand)
        values = Values(HandChances(rules, values.chances.up, shoe, index_of([card])))
    joint = split_value(values, best_play(values), card, matching, room, can_pay=spare > 0)
    return joint / float(values.chances.goes_on[index_of(turn.hand)])


def _scale(rules: Rules) -> float:
    """How many cards each of a turn's unseen cards stands for."""
    return decks_to_count(rules.decks) if rules.decks == INFINITE else 1


def _topped_up(unseen: Stock, pips: float) -> Stock:
    """These cards, with one more of each rank as often as it takes to hold so many pips."""
    while unseen @ PIPS < pips:
        unseen = unseen + COPIES_IN_A_DECK // 4
    return unseen
