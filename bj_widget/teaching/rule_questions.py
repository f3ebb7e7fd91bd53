"""Questions on the rules. Each kind has a function that deals its facts, and one that asks them."""

import re
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from random import Random

from ..core import payouts
from ..core.hands import Hand, is_blackjack
from ..core.moves import (
    DECLINE,
    DOUBLE,
    HIT,
    SPLIT,
    STAND,
    SURRENDER,
    dealer_hits,
    explain,
    legal_plays,
    not_offered,
    obstacle,
    read_action,
)
from ..core.options import double_totals
from ..core.payouts import BLACKJACK, BUST, LOSE, PUSH, WIN
from ..core.rules import (
    Rules,
    blackjack_pays,
    dealer_rule,
    doubling_rule,
    felt_lines,
    splitting_rule,
    surrender_rule,
    unusual_outcomes,
)
from ..game.events import DealerDecided, Settled
from ..game.shoe import below, one_of
from ..game.table import Table
from ..text.answers import read_number, tidy
from ..text.money import dollars, signed_dollars, to_cents
from ..text.words import listed, quoted
from .question import Facts, Mark, Question, dealt_until, exactly, hand_of, kind_first, written

_RULE_OF = {DOUBLE: doubling_rule, SPLIT: splitting_rule, SURRENDER: surrender_rule}
_MONEY = "Give dollars, such as 15 or $7.50; 0 for a push; and a loss as −10."


def deal_total(random: Random, rules: Rules) -> Facts:
    size, with_ace = one_of(random, [2, 3, 3, 4]), below(random, 3) > 0
    (hand,) = dealt_until(random, rules, [size], lambda h: h.total <= 21 and _aces(h) >= with_ace)
    return {"hand": written(hand)}


def ask_total(facts: Facts, rules: Rules) -> Question:
    hand = hand_of(facts["hand"])
    total, hard, kind = hand.total, hand.hard_total, "soft" if hand.soft else "hard"

    def mark(typed: str) -> Mark:
        said = re.fullmatch(r"(?:(soft|hard) ?)?(\d+)(?: ?(?:/|or) ?(\d+))?", kind_first(typed))
        if not said:
            raise ValueError(f"{quoted(typed)} cannot be read. Give a total: 15, soft 15 or 5/15.")
        *low, best = sorted(int(number) for number in said.groups()[1:] if number)
        if best == total and low in ([], [hard]) and said[1] in (None, kind):
            return Mark(True)
        if best == total and not low:
            return Mark(False, lambda: f"It is {kind}: a hand is soft while an ace counts 11.")
        if best == hard != total:
            return Mark(False, lambda: "An ace counts 11 unless that would bust the hand.")
        if _aces(hand) and best > total and (best - total) % 10 == 0:
            return Mark(False, lambda: "That would bust the hand, so an ace drops to 1.")
        return Mark(False, lambda: f"The cards do not add up to {listed([*low, best], 'or')}.")

    def working() -> str:
        values = [1 if card.rank == "A" else card.value for card in hand]
        if hand.soft:
            values[values.index(1)] = 11
        return f"{' + '.join(map(str, values))} = {total}, a {kind} total."

    text = "What is the best total of this hand?"
    return Question._of(
        facts=facts, text=text, mark=mark, answer=lambda: str(total), working=working
    )


def deal_dealer(random: Random, rules: Rules) -> Facts:
    size, soft = one_of(random, [2, 3]), below(random, 3) == 0
    (hand,) = dealt_until(random, rules, [size], lambda h: 14 < h.total < 20 and h.soft == soft)
    return {"dealer": written(hand)}


def ask_dealer(facts: Facts, rules: Rules) -> Question:
    hand = hand_of(facts["dealer"])
    move = "Hit" if dealer_hits(hand, rules) else "Stand"
    return Question._of(
        facts=facts,
        text="It is the dealer's turn. What must the dealer do?",
        rule=dealer_rule(rules),
        choices=("Hit", "Stand"),
        mark=exactly(move, lambda: f"{felt_lines(rules)[1]}."),
        answer=lambda: move,
        working=lambda: DealerDecided(hand, True, rules).text,
    )


def deal_finished_round(random: Random, rules: Rules) -> Facts:
    """A round played by the engine, and so one that could really happen."""
    tie = LOSE if rules.dealer_wins_ties else PUSH
    wanted = one_of(random, [BLACKJACK, WIN, tie, LOSE, BUST])
    while True:
        table = Table(_for_money(rules), seed=below(random, 2**32))
        table.deal()
        stand_on = 13 + below(random, 6)
        while turn := table.turn():
            hits = turn.total < stand_on
            table.play(DECLINE if DECLINE in turn.legal_actions else HIT if hits else STAND)
        (spot,) = table.seats[0].spots
        if table.round and spot.outcome is wanted:
            return {"hand": written(spot.hand), "dealer": written(table.round.dealer)}


def deal_payout(random: Random, rules: Rules) -> Facts:
    return deal_finished_round(random, rules) | {"bet": one_of(random, [5, 10, 15, 20, 25, 50])}


def ask_outcome(facts: Facts, rules: Rules) -> Question:
    result = _settled(facts, rules, 100)
    word = "Win" if result.net_in_cents > 0 else "Lose" if result.net_in_cents < 0 else "Push"
    totals = f"You have {result.hand.total}, and the dealer has {result.dealer.total}."
    return Question._of(
        facts=facts,
        text="The round is over. Do you win, lose, or push (a draw)?",
        rule=" ".join(unusual_outcomes(rules)),
        choices=("Win", "Push", "Lose"),
        mark=exactly(word, lambda: totals),
        answer=lambda: word,
        working=lambda: f"You {word.lower()}: {result.reason}.",
    )


def ask_payout(facts: Facts, rules: Rules) -> Question:
    bet = to_cents(facts["bet"], "The bet")
    result = _settled(facts, rules, bet)
    outcome = "loss" if result.outcome is LOSE else result.outcome

    def mark(typed: str) -> Mark:
        nothing = tidy(typed) in ("push", "nothing", "none")
        said = 0 if nothing else read_dollars(typed, _MONEY) * 100
        if said == result.net_in_cents + bet:
            return Mark(False, lambda: "That is what comes back, and it includes your own bet.")
        if said == -result.net_in_cents != 0:
            return Mark(False, lambda: "The size is right, but a loss is below 0 and a win above.")
        return Mark(said == result.net_in_cents, lambda: f"The outcome is a {outcome}.")

    return Question._of(
        facts=facts,
        text=f"You bet {dollars(bet)}. How much do you gain? Give a loss with a minus sign.",
        rule=" ".join([f"{blackjack_pays(rules)}.", *unusual_outcomes(rules)]),
        mark=mark,
        form="money",
        answer=lambda: signed_dollars(result.net_in_cents),
        working=lambda: result.text,
    )


def deal_legal_move(random: Random, rules: Rules) -> Facts:
    moves = [move for move in (DOUBLE, SPLIT, SURRENDER) if not not_offered(move, rules)]
    if not moves:
        raise ValueError(
            'These rules have only hit and stand, so there are no "legal moves" to ask.'
        )
    move, allowed = one_of(random, moves), below(random, 2) == 0
    # Some refusals are for a third card, and near misses teach more than plain ones.
    size = 2 if allowed or (move is SPLIT and below(random, 4)) else one_of(random, [2, 3])
    if not allowed and (move is SURRENDER or (move is DOUBLE and rules.double_on == "any")):
        size = 3

    totals = double_totals(rules.double_on)
    highest = 13 if not totals or totals[-1] <= 11 or rules.double_on == "any" else 20

    def wanted(hand: Hand, up: Hand) -> bool:
        near = move is not DOUBLE or hand.hard_total <= highest
        legal = legal_plays(rules, hand, 1, up=up.cards[0])
        has_a_choice = hand.total < 21 and not is_blackjack(Hand(hand.cards[:2]))
        return near and has_a_choice and allowed == (move in legal)

    hand, up = dealt_until(random, rules, [size, 1], wanted)
    return {"hand": written(hand), "dealer": written(up), "move": str(move)}


def ask_legal_move(facts: Facts, rules: Rules) -> Question:
    hand, move = hand_of(facts["hand"]), read_action(facts["move"])
    up = hand_of(facts["dealer"]).cards[0]
    rule = obstacle(move, rules, hand, hands=1, can_pay=True, up=up)
    word = "No" if rule else "Yes"

    def working() -> str:
        if rule:
            return explain(rule, rules, "You", hand, bet=0, cash=0)
        return _RULE_OF[move](rules)

    return Question._of(
        facts=facts,
        text=f"You have cash to spare. Do the rules let you {move}?",
        rule=_RULE_OF[move](rules),
        choices=("Yes", "No"),
        mark=exactly(word, lambda: f"You may {listed(legal_plays(rules, hand, 1, up=up), 'or')}."),
        answer=lambda: word,
        working=working,
    )


def read_dollars(typed: str, advice: str) -> Fraction:
    number = read_number(typed, advice)
    if number.form == "percent":
        raise ValueError(f"{quoted(typed)} is a percentage. {advice}")
    return number.value


def _aces(hand: Hand) -> int:
    return sum(card.rank == "A" for card in hand)


@lru_cache(maxsize=32)
def _for_money(rules: Rules) -> Rules:
    return replace(rules, betting=True, min_bet=Decimal(1), max_bet=None)


def _settled(facts: Facts, rules: Rules, bet: int) -> Settled:
    hand, dealer, rules = hand_of(facts["hand"]), hand_of(facts["dealer"]), _for_money(rules)
    outcome = payouts.outcome(hand, False, False, dealer, rules)
    return Settled("You", hand, None, dealer, outcome, payouts.net(outcome, bet, rules), rules)
