"""The exact odds of one decision, and why the best move is best."""

from dataclasses import dataclass

import numpy as np

from ..core import payouts
from ..core.cards import INFINITE, VALUES, Card, Cards
from ..core.hands import Hand, is_blackjack
from ..core.moves import (
    DECLINE,
    DOUBLE,
    HIT,
    INSURE,
    SPLIT,
    STAND,
    SURRENDER,
    Action,
    offers_insurance,
    peeks_under,
)
from ..core.rules import Rules
from ..core.turn import Turn, spare_bets
from ..text.reports import columns, literal
from .dealer import (
    BLACKJACK_ENDING,
    ENDINGS,
    blackjack_chance,
    ending_chances,
    played_against,
    round_goes_on,
)
from .hand_arrays import (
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
from .values import HandChances, Values, blackjack_value, split_value

_RUNS_OUT = "The shoe may run out during this hand, so some fresh cards were assumed."
_REFILLED = "The shoe was refilled after the hole card was dealt. These figures leave that out."
_SHORT_OF_CASH = "The split's value assumes cash for every double, which you may not have."
_SHARES_ROOM = "The split's value leaves out its effect on your hands that are still waiting."


@dataclass(frozen=True, repr=False)
class Odds:
    """What a decision is worth. Made by `odds`.

    hand, up     the player's hand, and the dealer's up card
    rules        the rules in force
    ev           each legal move's average net for each unit bet, with the best play afterwards
    bust_if_hit  the chance that the next card busts the hand
    dealer       the chance that the dealer ends on "17" to "21", "blackjack" or "bust"
    insurance    against an ace, the average net for each unit of insurance; it pays if above 0
    notes        a sentence for each reason why a figure is not exact
    """

    hand: Hand
    up: Card
    rules: Rules
    ev: dict[Action, float]
    bust_if_hit: float
    dealer: dict[str, float]
    insurance: float | None
    notes: tuple[str, ...]

    @property
    def best(self) -> Action:
        """The move with the highest `ev`."""
        # On a tie the later move wins, so that insurance that only breaks even is declined.
        return max(reversed(self.ev), key=lambda action: round(self.ev[action], 12))

    @property
    def approximate(self) -> bool:
        """Whether any figure is not exact. `notes` says why."""
        return bool(self.notes)

    @property
    def reason(self) -> str:
        """Why `best` is best, in words for a beginner."""
        return f"{self.best.title()}. {why_best(self)}"

    def _heading(self) -> str:
        return f"{self.hand} ({self.hand.label}) against {self.up}"

    def _cost_of(self, move: Action) -> float:
        """What a move gives up against the best, as a share of the bet."""
        return self.ev[self.best] - self.ev[move]

    def _explanation(self) -> list[str]:
        """The reason, and whatever else a player should know."""
        lines = [self.reason]
        playing = INSURE not in self.ev
        if playing and self.insurance is not None and offers_insurance(self.up, self.rules):
            verdict = "pays: it wins" if self.insurance > 0 else "does not pay: it loses"
            lines.append(f"Insurance {verdict} {abs(self.insurance):.1%} of its cost on average.")
        if playing and peeks_under(self.up, self.rules):
            ruled_out = "a ten" if self.up.rank == "A" else "an ace"
            lines.append(
                f"The peek showed that the hole card is not {ruled_out}, so these chances differ "
                "from a plain count of the unseen cards."
            )
        return lines + self._caveats()

    def _caveats(self) -> list[str]:
        return [f"Approximate. {note}" for note in self.notes]

    def __repr__(self) -> str:
        moves = [
            [f"  {move}", f"{value:+.1%}", "best" if move is self.best else ""]
            for move, value in self.ev.items()
        ]
        endings = ", ".join(f"{end} {chance:.0%}" for end, chance in self.dealer.items())
        heading = f"{self._heading()}. Average result, as a share of the bet:"
        return "\n".join(
            [heading, *columns(moves, [1]), f"Dealer: {endings}", *self._explanation()]
        )

    def _repr_html_(self) -> str:
        return odds_html(self, [self._heading(), *self._explanation()])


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
    unseen = _topped_up(known, 21 - turn.hand.hard_total + max(17 - PIPS[up], 10))
    notes = [] if unseen is known else [_RUNS_OUT]
    if turn._situation.refilled:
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
        bet = turn._situation.bet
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
    chances = HandChances(turn.rules, column(turn.up), unseen + counts_of(turn.hand), start)
    values, goes_on = Values(turn.rules, chances), chances.goes_on[hand]
    return {
        action: _split(turn, values, notes)
        if action is SPLIT
        else float(values.net[action][hand] / goes_on)
        for action in turn.legal_actions
    }


def _split(turn: Turn, values: Values, notes: list[str]) -> float:
    rules, card = turn.rules, turn.hand.cards[0]
    room = rules.max_hands - turn._situation.hands - 1
    spare = spare_bets(turn) - 1  # After the split's own.
    can_double = rules.double_after_split and rules.double_on != "none"
    if 0 < spare < 2 * room + 2 and can_double and (card.rank != "A" or rules.hit_split_aces):
        notes.append(_SHORT_OF_CASH)
    if turn._situation.waiting:
        notes.append(_SHARES_ROOM)
    room = int(min(room, spare))

    shoe = values.chances.shoe
    unseen = shoe - counts_of(turn.hand)
    # Each hand can hold 30 pips by the time it busts.
    if unseen @ PIPS < (room + 2) * 30 - turn.hand.hard_total + 17:
        notes.append(_RUNS_OUT)
    of_its_rank = turn.unseen[card.rank] * _scale(rules)
    matching = of_its_rank if rules.split_on == "rank" else unseen[column(card)].item()
    taken = min(matching, 2 * room) * PIPS[column(card)]
    if (enough := _topped_up(unseen, taken + 21 + 17)) is not unseen:
        shoe = enough + counts_of(turn.hand)
        values = Values(rules, HandChances(rules, values.chances.up, shoe, index_of([card])))
    joint = split_value(values, values.best_play, card, matching, room, can_pay=spare > 0)
    return joint / float(values.chances.goes_on[index_of(turn.hand)])


def _scale(rules: Rules) -> float:
    """How many cards each of a turn's unseen cards stands for."""
    return decks_to_count(rules.decks) if rules.decks == INFINITE else 1


def _topped_up(unseen: Stock, pips: float) -> Stock:
    """Add a card of each rank, again and again, until the cards' values add up to `pips`."""
    while unseen @ PIPS < pips:
        unseen = unseen + COPIES_IN_A_DECK // 4
    return unseen


# Why the best move is best, in a beginner's words, built from the figures.

DOING = {
    HIT: "hitting",
    STAND: "standing",
    DOUBLE: "doubling",
    SPLIT: "splitting",
    SURRENDER: "surrendering",
    INSURE: "insuring",
    DECLINE: "declining",
}
_CLOSE = 0.01  # Of a bet.


def why_best(odds: Odds, instead_of: Action | None = None) -> str:
    """Why the best move beats this other one, or else the runner-up."""
    best, ev, blackjack = odds.best, odds.ev, odds.dealer["blackjack"]
    if len(ev) == 1:
        return f"{'A blackjack' if is_blackjack(odds.hand) else '21'} stands by itself."
    if best in (INSURE, DECLINE):
        where = "in the hole" if odds.rules.hole_card else "as the dealer's second card"
        return (
            f"Insurance pays 2 to 1, so it needs a ten {where} more than "
            f"33.3% of the time. The chance is {blackjack:.1%}."
        )
    rival = instead_of or max((move for move in ev if move is not best), key=ev.__getitem__)
    reasons = _Reasons(odds)
    if instead_of in (DOUBLE, SPLIT, SURRENDER):
        why = f"{reasons.fault_of(rival)} {reasons.side_by_side(rival)}"
    elif best in (HIT, STAND):
        why = reasons.to_hit() if best is HIT else reasons.to_stand()
        if rival in (DOUBLE, SPLIT):  # It is the move that a learner is wondering about.
            why += f" {reasons.fault_of(rival)}"
    else:
        why = f"{reasons.idea()} {reasons.side_by_side(rival)}"

    # This is said only if the second bet would be best were it not for that risk.
    second_bets = {DOUBLE, SPLIT} & ({instead_of} if instead_of else ev.keys())
    if best in (HIT, STAND) and any(ev[move] + blackjack > ev[best] for move in second_bets):
        why += f" A second bet would be lost to a dealer blackjack {_often(blackjack)}."
    if ev[best] - ev[rival] < _CLOSE:
        why += f" It is close: {DOING[rival]} is nearly as good."
    return why


class _Reasons:
    """The sentences that `why_best` chooses from, and the phrases that they share."""

    def __init__(self, odds: Odds) -> None:
        self.odds, self.total = odds, odds.hand.total
        beaten = sum(odds.dealer[str(end)] for end in range(17, self.total))
        self.wins = _often(odds.dealer["bust"] + beaten)
        self.bust_risk = f"A hit busts you {_often(odds.bust_if_hit)}"
        self.dealer = f"a dealer showing {'an ace' if odds.up.rank == 'A' else odds.up.value}"
        self.dealer_busts = f"{self.dealer} busts {_often(odds.dealer['bust'])}"
        first_card = odds.hand.cards[0].rank.replace("A", "an ace")
        self.two_hands = f"Two hands that each start with {first_card}"

    def to_hit(self) -> str:
        risk = f"{self.bust_risk}, but" if self.odds.bust_if_hit else "No card can bust you, and"
        if self.total > 17:
            return f"{risk} standing on {self.total} wins only {self.wins}."
        return f"{risk} {self.total} wins only if the dealer busts, and {self.dealer_busts}."

    def to_stand(self) -> str:
        risk = self.bust_risk if self.odds.bust_if_hit else "Another card would do worse on average"
        if self.total < 17:
            return f"{risk}, and {self.dealer_busts}."
        ties = self.odds.dealer[str(self.total)]
        if self.odds.rules.dealer_wins_ties:
            return f"{risk}. As it is, {self.total} wins {self.wins}."
        return f"{risk}. As it is, {self.total} wins {self.wins} and ties {ties:.0%}."

    def idea(self) -> str:
        if self.odds.best is DOUBLE:
            standing, with_one_card = self.odds.ev[STAND], self.odds.ev[DOUBLE] / 2
            if standing <= 0:
                return f"One more card makes you the favourite, and {self.dealer_busts}."
            if with_one_card < standing:
                return "A card weakens your hand, but you stay the favourite with twice the bet."
            return "You are already the favourite, and one more card helps."
        if self.odds.best is SPLIT:
            return f"{self.two_hands} do better than one {self.total}."
        return f"{self.total} is so weak against {self.dealer} that half the bet is a bargain."

    def fault_of(self, move: Action) -> str:
        total, best = self.total, self.odds.best
        if move is SPLIT:
            return f"{self.two_hands} do worse than one {total}."
        if move is SURRENDER:
            return f"{total} against {self.dealer} is worth more than the half bet you get back."
        if self.odds.ev[DOUBLE] < 0:
            return "Doubling puts a second bet on a hand that loses more often than it wins."
        if best is HIT:
            return "Doubling stops you at one more card, and you may want another."
        return f"Doubling gives up {'the pair' if best is SPLIT else total} for one more card."

    def side_by_side(self, rival: Action) -> str:
        best, other = self.odds.ev[self.odds.best], self.odds.ev[rival]
        decimals = next((n for n in range(3) if f"{best:.{n}%}" != f"{other:.{n}%}"), 2)

        def result(move: Action) -> str:
            value = self.odds.ev[move]
            return f"{DOING[move]} {'wins' if value >= 0 else 'loses'} {abs(value):.{decimals}%}"

        return f"On average {result(self.odds.best)} of your bet, where {result(rival)}."


def _often(chance: float) -> str:
    """A chance near 0% or 100% gets a decimal, so that it does not look certain."""
    decimals = 1 if 0 < round(min(chance, 1 - chance), 9) < 0.005 else 0
    return f"{chance:.{decimals}%} of the time"


# The odds as bars, for a cell's output and for the table's hint.

# Styles are inline because an untrusted notebook drops a style sheet.
_WON, _LOST = "#2f9e5f", "#d6455a"
_COLUMN = "width:22px;margin:auto;background:#6f8fb0"
_HALF_WIDTH, _HEIGHT = 55, 24
_AXIS = "padding:2px 0;background:linear-gradient(#888,#888) center/1px 100% no-repeat"


def odds_html(odds: Odds, lines: list[str]) -> str:
    first, *rest = map(literal, lines)
    words = f"<b>{first}</b>" + "".join(f"<div>{line}</div>" for line in rest)
    parts = [
        f'<div style="flex:1 1 230px">{words}</div>',
        _figure("Average result, as a share of the bet", _moves(odds)),
        _figure("How the dealer ends", _endings(odds)),
    ]
    style = "display:flex;flex-wrap:wrap;justify-content:center;gap:6px 18px;text-align:left"
    return f'<div style="{style};font-size:13px;line-height:16px">{"".join(parts)}</div>'


def _figure(title: str, body: str) -> str:
    return f'<div style="font-size:12px"><div style="font-style:italic">{title}</div>{body}</div>'


def _moves(odds: Odds) -> str:
    scale = _HALF_WIDTH / max(1, *map(abs, odds.ev.values()))
    rows = []
    for move, value in odds.ev.items():
        length = round(abs(value) * scale)
        colour, left = (_WON, _HALF_WIDTH) if value >= 0 else (_LOST, _HALF_WIDTH - length)
        bar = f"width:{max(length, 1)}px;height:10px;margin-left:{left}px;background:{colour}"
        best = move is odds.best
        rows.append(
            f'<div style="display:flex;line-height:14px;font-weight:{700 if best else 400}">'
            f'<div style="width:66px">{move.title()}</div>'
            f'<div style="width:{2 * _HALF_WIDTH}px;{_AXIS}"><div style="{bar}"></div></div>'
            f'<div style="width:58px;text-align:right">{f"{value:+.1%}".replace("-", "−")}</div>'
            f'<div style="margin-left:5px">{"best" if best else ""}</div></div>'
        )
    return "".join(rows)


def _endings(odds: Odds) -> str:
    scale = _HEIGHT / max(odds.dealer.values())
    bars = (
        f'<div style="min-width:24px">{chance:.0%}'
        f'<div style="height:{max(round(chance * scale), 1)}px;{_COLUMN}"></div>'
        f"{ending}</div>"
        for ending, chance in odds.dealer.items()
        if chance or ending != "blackjack"
    )
    style = "display:flex;align-items:flex-end;gap:7px;text-align:center"
    return f'<div style="{style}">{"".join(bars)}</div>'
