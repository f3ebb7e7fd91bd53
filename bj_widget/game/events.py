"""What happened at the table, and the sentence that says why.

An event holds facts and words them only when asked, because most are never read.
"""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import islice
from typing import Any, ClassVar, Literal, TypeAlias, TypeVarTuple

from ..core.cards import Card
from ..core.hands import Hand, is_blackjack
from ..core.moves import DECLINE, DOUBLE, HIT, INSURE, SPLIT, STAND, Action, dealer_hits
from ..core.payouts import Outcome
from ..core.rules import Rules, Shuffling, shuffling
from ..core.stakes import Stakes, stakes_of
from ..text.money import dollars, to_dollars
from ..text.words import does, listed, whom

# Who chose a move: "house" is a drill or a scenario, moving on the player's behalf.
Chooser: TypeAlias = Literal["person", "bot", "house"]


class Event:
    """Something that happened in a game. A function given to `Game.subscribe` gets each one.

    Its `kind` is "round", "card", "insurance", "peek", "turn", "move", "hand", "reveal", "dealer",
    "result", "shuffle", "out", "over" or "table". A "result" also has the player's `name`, and the
    `net` of the hand in dollars.
    """

    __slots__ = ()
    kind: ClassVar[str]

    @property
    def text(self) -> str:
        """The sentence for the game log."""
        raise NotImplementedError


@dataclass(frozen=True, slots=True)
class Notice(Event):
    """An event that has only its sentence."""

    kind: str  # type: ignore[misc]
    sentence: str

    @property
    def text(self) -> str:
        return self.sentence


@dataclass(frozen=True, slots=True)
class RoundBegan(Event):
    kind = "round"
    number: int
    _cents: dict[str, int] = field(hash=False)  # By name. It is empty if there is no betting.

    @property
    def bets(self) -> dict[str, Decimal]:
        return {name: to_dollars(cents) for name, cents in self._cents.items()}

    @property
    def text(self) -> str:
        bets = [
            f"{does(name, 'bet', opening=False)} {dollars(bet)}"
            for name, bet in self._cents.items()
        ]
        return f"Round {self.number}: {listed(bets)}." if bets else f"Round {self.number}."


@dataclass(frozen=True, slots=True)
class Dealt(Event):
    """The last card of `hand` was dealt face up."""

    kind = "card"
    name: str
    hand: Hand
    from_split: bool

    @property
    def text(self) -> str:
        got = f"{does(self.name, 'get')} {self.hand.cards[-1]}"
        if len(self.hand) == 1:
            return f"{got}."
        if is_blackjack(self.hand, self.from_split):
            return f"{got}: an ace and a ten-value card make a blackjack!"
        *earlier, last = self.hand.cards
        had_eleven = last.rank == "A" or Hand(earlier).soft
        note = ": an ace counts 1 when 11 would bust" if had_eleven and not self.hand.soft else ""
        return f"{got}, making {self.hand.label}{note}."


@dataclass(frozen=True, slots=True)
class DealerDealt(Event):
    """The dealer took the last card of `hand`, or the hole card if there is no hand."""

    kind = "card"
    hand: Hand | None

    @property
    def text(self) -> str:
        if self.hand is None:
            return "Dealer takes a card face down: the hole card."
        if len(self.hand) == 1:
            return f"Dealer shows {self.hand}."
        card, total = self.hand.cards[-1], _made(self.hand)
        if len(self.hand) == 2:
            return f"Dealer has no hole card, and now takes a second card: {card}, making {total}."
        return f"Dealer gets {card}, making {total}."


@dataclass(frozen=True, slots=True)
class HoleTurned(Event):
    kind = "reveal"
    card: Card
    hand: Hand

    @property
    def text(self) -> str:
        return f"Dealer turns over {self.card}, making {_made(self.hand)}."


def _made(hand: Hand) -> str:
    return "a blackjack" if is_blackjack(hand) else hand.label


@dataclass(frozen=True, slots=True)
class DealerDecided(Event):
    kind = "dealer"
    hand: Hand
    needed: bool
    rules: Rules

    @property
    def text(self) -> str:
        total = self.hand.total
        has = f"Dealer has {'soft ' if self.hand.soft and total < 21 else ''}{total}"
        if not self.needed:
            return "Dealer draws nothing: no hand is waiting on the result."
        if total > 21:
            return f"{has} and busts."
        if not dealer_hits(self.hand, self.rules):
            return f"{has} and must stand."
        return f"{has} and must hit{' under these rules' if total == 17 else ''}."


@dataclass(frozen=True, slots=True)
class Asked(Event):
    kind = "turn"
    name: str
    hand: Hand
    up: Card
    number: int | None  # Which of several split hands.

    @property
    def text(self) -> str:
        which = f" on hand {self.number}" if self.number else ""
        has = f"{does(self.name, 'have')} {self.hand.label}{which}"
        return f"{has} against the dealer's {self.up.rank}."


@dataclass(frozen=True, slots=True)
class Moved(Event):
    """A player chose a move. `cost` is the further dollars that it put on the felt."""

    kind = "move"
    name: str
    action: Action
    hand: Hand
    cost_in_cents: int
    stakes: Stakes
    by: Chooser

    @property
    def cost(self) -> Decimal:
        return to_dollars(self.cost_in_cents)

    @property
    def text(self) -> str:
        did = does(self.name, self.action)
        share = "half a bet" if self.action is INSURE else "a bet"
        cost = self.stakes.amount(self.cost_in_cents, share)
        if self.action is HIT:
            return f"{did} on {self.hand.label}."
        if self.action is STAND:
            return f"{did} on {self.hand.total}."
        if self.action is DOUBLE:
            return f"{did} on {self.hand.label}: {cost} more, for exactly one more card."
        if self.action is SPLIT:
            return f"{did} {self.hand} into two hands, with {cost} on each."
        if self.action is INSURE:
            return f"{did} for {cost}."
        if self.action is DECLINE:
            return f"{did} insurance."
        return f"{did} {self.hand.label}, giving up half the bet."


@dataclass(frozen=True, slots=True)
class HandEnded(Event):
    """A hand ended without the player standing."""

    kind = "hand"
    name: str
    hand: Hand
    outcome: Outcome | None
    doubled: bool

    @property
    def text(self) -> str:
        total = self.hand.total
        if self.outcome is Outcome.BUST:
            return f"{does(self.name, 'bust')}: {total} is over 21."
        if self.outcome is Outcome.WIN:
            return f"{does(self.name, 'reach')} 21."
        if self.doubled:
            why = "a doubled hand gets one card only"
        elif total < 21:
            why = "a split ace gets one card only"
        elif len(self.hand) == 2:
            why = "after a split it is a plain 21, not a blackjack"
        else:
            why = "no card could improve it"
        return f"{does(self.name, 'stand')} on {total}: {why}."


@dataclass(frozen=True, slots=True)
class Settled(Event):
    kind = "result"
    name: str
    hand: Hand
    number: int | None  # Which of several split hands.
    dealer: Hand
    outcome: Outcome
    net_in_cents: int
    rules: Rules

    @property
    def net(self) -> Decimal:
        return to_dollars(self.net_in_cents)

    @property
    def text(self) -> str:
        result = stakes_of(self.rules).result(self.name, self.net_in_cents)
        which = f" on hand {self.number}" if self.number else ""
        return f"{result}{which}: {self.reason}."

    @property
    def reason(self) -> str:
        total, dealer, stakes = self.hand.total, self.dealer.total, stakes_of(self.rules)
        if self.outcome is Outcome.BUST:
            return "a bust loses, whatever the dealer has"
        if self.outcome is Outcome.SURRENDER:
            if is_blackjack(self.dealer):
                return "an early surrender saves half the bet, even from a blackjack"
            return "a surrender gives up half the bet"
        if self.outcome is Outcome.BLACKJACK:
            return stakes.why_blackjack_wins(self.rules.blackjack_pays)
        mine, theirs = is_blackjack(self.hand, self.number is not None), is_blackjack(self.dealer)
        tie = "two blackjacks tie" if mine else f"both have {total}"
        if self.outcome is Outcome.PUSH:
            tie = "here any 21 ties with a blackjack" if theirs and not mine else tie
            return tie + stakes.tie_means
        if self.outcome is Outcome.LOSE and (total, mine) == (dealer, theirs):
            return f"{tie}, and here the dealer wins ties"
        if is_blackjack(self.dealer):
            return f"the dealer's blackjack beats {'any other 21' if total == 21 else total}"
        if self.outcome is Outcome.LOSE:
            return f"the dealer's {dealer} beats {total}"
        if total == 21 and self.rules.twenty_one_wins:
            return "a 21 wins at once"
        return "the dealer bust" if dealer > 21 else f"{total} beats the dealer's {dealer}"


def peeked(found_blackjack: bool) -> Notice:
    if found_blackjack:
        return Notice("peek", "Dealer peeks and finds a blackjack: the round ends.")
    return Notice("peek", "Dealer peeks at the hole card, and has no blackjack.")


def refilled(new_deck: bool) -> Notice:
    if new_deck:
        then = "and there are no discards, so a new deck is opened for this round alone"
    else:
        then = "so the discards are shuffled. The cards on the table stay where they are"
    return Notice("shuffle", f"The shoe is empty, {then}.")


def shuffled_after_round(rules: Rules, left: int, extra_deck: bool) -> Notice:
    if extra_deck:
        return Notice(
            "shuffle", "The extra deck is taken out, and the shoe is shuffled for the next deal."
        )
    if shuffling(rules) is Shuffling.EVERY_ROUND:
        return Notice("shuffle", "The cards are shuffled, as after every round under these rules.")
    return Notice(
        "shuffle",
        f"The shoe is down to {left} of {rules.shoe_size} cards, less than "
        f"{rules.reshuffle_below * 100:g}%, so it is shuffled for the next deal.",
    )


def came_or_went(name: str, verb: str, cash: int, rules: Rules) -> Notice:
    with_cash = f" with {dollars(cash)}" if rules.betting else ""
    return Notice("table", f"{does(name, verb)} the table{with_cash}.")


def sat_out(name: str) -> Notice:
    return Notice("table", f"{does(name, 'sit')} this round out, because of the count.")


def insurance_offered(name: str, cost: int, stakes: Stakes) -> Notice:
    price = stakes.amount(cost, "half a bet")
    return Notice(
        "insurance",
        f"Dealer shows an ace, and offers {whom(name)} insurance for {price}. "
        "It pays 2 to 1 if the dealer has blackjack.",
    )


def even_money_offered(name: str, bet: int, stakes: Stakes) -> Notice:
    return Notice(
        "insurance",
        f"Even money? Dealer shows an ace, and offers {whom(name)} a sure win of "
        f"{stakes.amount(bet, 'one bet')}. This is insurance by another name.",
    )


def insurance_settled(name: str, net: int, stakes: Stakes) -> Notice:
    amount = stakes.amount(abs(net), "the side bet")
    if net > 0:
        return Notice("insurance", f"{does(name, 'win')} {amount} on insurance, which pays 2 to 1.")
    return Notice(
        "insurance", f"{does(name, 'lose')} {amount} on insurance: the dealer has no blackjack."
    )


def went_out(name: str, cash: int, rules: Rules) -> Notice:
    why = f"{dollars(cash)} is below the smallest bet, {dollars(rules._least_bet)}"
    return Notice(
        "out", f"{does(name, 'are')} out: {why if cash else 'there is no cash left to bet'}."
    )


LOG_LINES = 1_000

Details = TypeVarTuple("Details")


class Log:
    """Keeps the latest events, and passes each to its readers as it happens."""

    def __init__(self, keep: int = LOG_LINES) -> None:
        self._entries: deque[tuple[Callable[..., Event], tuple[object, ...]]]
        self._entries = deque(maxlen=keep)
        self.readers: dict[object, Callable[[Event], object]] = {}

    def add(self, kind: Callable[[*Details], Event], *facts: *Details) -> None:
        """Add the event `kind(*facts)`. It is built only if someone reads it."""
        self._entries.append((kind, facts))
        if self.readers:
            event = kind(*facts)
            for read in list(self.readers.values()):
                read(event)

    def last(self, count: int) -> list[Event]:
        return [kind(*facts) for kind, facts in islice(reversed(self._entries), count)][::-1]

    def last_lines(self, count: int) -> list[str]:
        return [event.text for event in self.last(count)]

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"readers": {}}  # A copy has no readers.
