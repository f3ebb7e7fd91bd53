"""Questions on chance, value and the count. See rule_questions.py for how a kind is written."""

import math
import re
from fractions import Fraction
from functools import lru_cache
from random import Random

from ..analysis.dealer import payback
from ..analysis.odds import DOING, odds, why_best
from ..core.cards import BY_RANK
from ..core.counting import Count, exact_count, shown_count
from ..core.hands import Hand, plus
from ..core.moves import Action, is_pair, peeks_under, read_action
from ..core.rules import (
    Rules,
    Shuffling,
    dealer_rule,
    decks_in_words,
    doubling_rule,
    shuffling,
    splitting_rule,
    surrender_rule,
    unusual_outcomes,
)
from ..core.turn import Turn
from ..game.shoe import below, one_of
from ..text.answers import read_number
from ..text.inputs import whole_number
from ..text.money import dollars, exact_number, signed_dollars
from ..text.words import listed, quoted, signed
from .question import Facts, Mark, Question, dealt_until, exactly, hand_of, written
from .rule_questions import read_dollars
from .verdicts import is_right, odds_of

_CHANCE = "Give a fraction, a percentage or a decimal: 20/49, 41% or 0.41."
_NEAREST_PERCENT = Fraction(1, 200)


def deal_chance(random: Random, rules: Rules) -> Facts:
    def wanted(hand: Hand, up: Hand) -> bool:
        # A peek would tell something of the hole card, and spoil a plain count.
        return not hand.soft and 12 <= hand.total <= 19 and not peeks_under(up.cards[0], rules)

    hand, up = dealt_until(random, rules, [2, 1], wanted)
    return {"hand": written(hand), "dealer": written(up)}


def ask_chance(facts: Facts, rules: Rules) -> Question:
    hand, up = hand_of(facts["hand"]), hand_of(facts["dealer"])
    busting = [rank for rank, card in BY_RANK.items() if plus(hand, card).total > 21]
    in_shoe = rules.shoe_size // len(BY_RANK) * len(busting)
    seen = [] if shuffling(rules) is Shuffling.NEVER else [*hand, *up]
    bad, unseen = in_shoe - sum(c.rank in busting for c in seen), rules.shoe_size - len(seen)
    which = "unseen cards" if seen else "cards in every deck"
    chance = Fraction(bad, unseen)

    def mark(typed: str) -> Mark:
        value, form = read_number(typed, _CHANCE)
        if form == "plain" and value > 1:  # No chance is, so it is a percentage.
            value /= 100
        if form == "money" or not 0 <= value <= 1:
            raise ValueError(f"A chance is from 0 to 1, or 0% to 100%. {_CHANCE}")
        slips = {
            1 - chance: "That is the chance that you do not bust.",
            Fraction(in_shoe, rules.shoe_size): "The cards on the table cannot come again.",
        }
        slip = next(
            (why for near, why in slips.items() if abs(value - near) <= _NEAREST_PERCENT), ""
        )
        off = f"{float(value):.1%} is too {'high' if value > chance else 'low'}."
        return Mark(abs(value - chance) <= _NEAREST_PERCENT, lambda: slip or off)

    return Question._of(
        facts=facts,
        text=(
            f"These are the first cards from {decks_in_words(rules)}. What is the chance "
            "that a hit busts you? The nearest percent will do."
        ),
        mark=mark,
        form="percent",
        answer=lambda: f"{bad}/{unseen}",
        working=lambda: (
            f"Any {listed(busting, 'or')} is too much. {bad} of the {unseen} {which} "
            f"bust you: {bad}/{unseen} = {float(chance):.1%}."
        ),
    )


def deal_expected_value(random: Random, rules: Rules) -> Facts:
    hand, up = dealt_until(random, rules, [2, 1], lambda hand, up: 15 <= hand.total <= 20)
    dealer = odds(hand, up, rules).dealer
    paid = list(zip(dealer.values(), payback(rules, hand) - 1, strict=True))
    win, lose = (round(100 * sum(c for c, net in paid if net * side > 0)) for side in (1, -1))
    facts: Facts = {"hand": written(hand), "dealer": written(up)}
    return facts | {
        "bet": one_of(random, [10, 20, 50, 100]),
        "win": win,
        "lose": min(lose, 100 - win),
    }


def _check_has_cards(facts: Facts) -> None:
    """For the kinds that are marked without looking at them."""
    if "hand" not in facts or "dealer" not in facts:
        raise ValueError("The question has no cards.")


def ask_expected_value(facts: Facts, rules: Rules) -> Question:
    _check_has_cards(facts)
    win, lose = (whole_number(facts[each], each, 0, 100) for each in ("win", "lose"))
    bet = whole_number(facts["bet"], "The bet", 1, 10**6)
    cents, stake, push = bet * (win - lose), dollars(100 * bet), 100 - win - lose

    def mark(typed: str) -> Mark:
        said = 100 * read_dollars(typed, "Give dollars, with a minus for a loss: −1.60.")
        slips = {
            -cents: "The size is right, but the sign is not.",
            bet * win: "That counts the wins, and leaves out the losses.",
        }
        weigh = "Multiply each result by its chance, and add them up."
        return Mark(abs(said - cents) < 1, lambda: slips.get(round(said), weigh))

    return Question._of(
        facts=facts,
        text=(
            f"You bet {stake} and stand. You will win {win}% of the time, push {push}% and lose "
            f"{lose}%. What is the expected value, in dollars?"
        ),
        mark=mark,
        form="money",
        answer=lambda: signed_dollars(cents),
        working=lambda: (
            f"{win}% × {stake} + {push}% × $0 − {lose}% × {stake} = {signed_dollars(cents)}."
        ),
    )


def deal_best_move(random: Random, rules: Rules) -> Facts:
    def worth_asking(hand: Hand, up: Hand) -> bool:
        return hand.total < 20 and (hand.soft or is_pair(hand, rules) or 9 <= hand.total <= 17)

    hand, up = dealt_until(random, rules, [2, 1], worth_asking)
    return {"hand": written(hand), "dealer": written(up)}


def ask_best_move(facts: Facts, rules: Rules) -> Question:
    turn = first_turn(facts, rules)

    def mark(chosen: str) -> Mark:
        move = read_action(chosen)
        own_move = read_action(facts["chart"]) if "chart" in facts else None
        return Mark(is_right(turn, move, own_move), lambda: why_not(move))

    def why_not(move: Action) -> str:
        return f"{DOING[move].title()} gives up {odds_of(turn)._cost_of(move):.1%} of your bet."

    def working() -> str:
        values = odds_of(turn).ev.items()
        each = ", ".join(f"{move} {signed(100 * value, 1)}%" for move, value in values)
        return f"{why_best(odds_of(turn))} Expected values: {each}."

    return Question._of(
        facts=facts,
        text="What is the best move?",
        rule=_rules_of_play(rules, is_pair(hand_of(facts["hand"]), rules)),
        choices=tuple(move.title() for move in turn.legal_actions),
        mark=mark,
        answer=lambda: odds_of(turn).best.title(),
        working=working,
    )


@lru_cache(maxsize=64)
def _rules_of_play(rules: Rules, pair: bool) -> str:
    peek = "has peeked, and has no blackjack" if rules.peek else "may yet have a blackjack"
    lines = [f"The shoe has {decks_in_words(rules)}.", dealer_rule(rules)]
    lines += [f"With a ten or an ace up, the dealer {peek}.", *unusual_outcomes(rules)]
    lines += [surrender_rule(rules)] if rules.surrender else []
    return " ".join([*lines, doubling_rule(rules), splitting_rule(rules)] if pair else lines)


def first_turn(facts: Facts, rules: Rules) -> Turn:
    """The `Turn` with no suits and face cards as tens, so that equal hands share cached odds."""
    return _turn(_plain_ranks(facts["hand"], rules), _plain_ranks(facts["dealer"], rules), rules)


@lru_cache(maxsize=5000)
def _plain_ranks(cards: str, rules: Rules) -> str:
    hand = hand_of(cards)
    if [card.value for card in hand] == [10, 10] and not is_pair(hand, rules):
        return "10 J"
    return " ".join(sorted("10" if card.value == 10 else card.rank for card in hand))


_turn = lru_cache(maxsize=5000)(Turn.of)


# Questions about counting. The drills deal their own facts for these, at a table.

_ADVICE = "Give a number, such as +2, 1.5 or −1."
_FURTHEST = 10_000  # No running count gets so far from 0.

_count_called = lru_cache(maxsize=32)(Count)


def deal_count(random: Random, rules: Rules) -> Facts:
    (cards,) = dealt_until(random, rules, [5 + below(random, 3)], lambda cards: True)
    return {"cards": written(cards), "before": below(random, 9) - 4}


def ask_count(facts: Facts, rules: Rules) -> Question:
    cards, before = hand_of(facts["cards"]), _running_count(facts["before"])
    name = facts.get("count", "hi-lo")
    tags = _count_called(name)._by_rank
    change = sum(tags[card.rank] for card in cards)
    count, is_whole = before + change, all(tag.denominator == 1 for tag in tags.values())
    advice = "Give a whole number, such as +3, 0 or −1." if is_whole else _ADVICE

    def mark(typed: str) -> Mark:
        value, form = read_number(typed, advice)
        if form != "plain" or (is_whole and value.denominator != 1):
            raise ValueError(f"{quoted(typed)} is not a count. {advice}")
        slips = {
            before - change: "The low cards add to the count, and the high ones take away.",
            change: f"That leaves out the {exact_count(before)} from before.",
        }
        off = f"That is {float(abs(value - count)):g} too {'high' if value > count else 'low'}."
        return Mark(value == count, lambda: slips.get(value, off))

    def working() -> str:
        steps = ", ".join(f"{card} {exact_count(tags[card.rank])}" for card in cards)
        return f"It was {exact_count(before)}, and then came {steps}."

    whose = "Hi-Lo " if name == "hi-lo" else ""
    return Question._of(
        facts=facts,
        text=f"The {whose}running count was {exact_count(before)}. What is it after these cards?",
        mark=mark,
        form="number",
        answer=lambda: exact_count(count),
        working=working,
    )


def _running_count(stored: object) -> Fraction:
    if abs(count := exact_number(stored, "The running count")) > _FURTHEST:
        raise ValueError(f"{quoted(stored)} cannot be a running count.")
    return count


def _decks_left(facts: Facts, rules: Rules) -> tuple[float, float]:
    """The decks left, and the tolerance for an estimate of them."""
    decks = whole_number(facts["left"], "The cards left", 1, rules.shoe_size) / 52
    return decks, min(0.5 if rules.decks > 2 else 0.25, decks / 2)


def _tray_in_words(decks_left: float, rules: Rules) -> str:
    return f"{rules.decks - decks_left:.1f} decks are in the tray, so {decks_left:.1f} are left"


def decks_in(typed: str) -> Fraction:
    advice = "Give a number of decks, such as 3 or 2.5."
    value, form = read_number(re.sub(r"(?i) *decks?$", "", typed), advice)
    if form in ("percent", "money") or value < 0:
        raise ValueError(f"{quoted(typed)} is not a number of decks. {advice}")
    return value


def ask_decks(facts: Facts, rules: Rules) -> Question:
    decks, leeway = _decks_left(facts, rules)
    return Question._of(
        facts=facts,
        text="Look at the tray of discards. How many decks are left in the shoe?",
        mark=lambda typed: Mark(abs(decks_in(typed) - decks) <= leeway),
        answer=lambda: f"{decks:.1f}",
        working=lambda: (
            f"{_tray_in_words(decks, rules)}. An answer within {leeway:.2g} of that is right."
        ),
    )


def ask_true_count(facts: Facts, rules: Rules) -> Question:
    running = float(_running_count(facts["running"]))
    # The decks are judged by eye, and then some people round and others round down.
    decks, leeway = _decks_left(facts, rules)
    low, high = sorted(running / (decks + off) for off in (-leeway, leeway))
    whole = range(math.floor(low), max(math.floor(high + 0.5), math.trunc(high)) + 1)

    def mark(typed: str) -> Mark:
        value, form = read_number(typed, _ADVICE)
        if form in ("percent", "money"):
            raise ValueError(f"{quoted(typed)} is not a count. {_ADVICE}")
        return Mark(min(low, whole[0]) <= value <= max(high, whole[-1]))

    count = shown_count(running / decks)
    return Question._of(
        facts=facts,
        text=f"The running count is {exact_count(running)}. What is the true count?",
        mark=mark,
        answer=lambda: count,
        working=lambda: (
            f"{_tray_in_words(decks, rules)}: "
            f"{exact_count(running)} ÷ {decks:.1f} is about {count}. You judge the tray by "
            f"eye and then round, so "
            f"{listed([signed(each) for each in whole], 'or')} will do."
        ),
    )


def ask_index_play(facts: Facts, rules: Rules) -> Question:
    _check_has_cards(facts)
    expected = read_action(facts["expected"]).title()
    level = facts.get("level", "true count")
    return Question._of(
        facts=facts,
        text=f"The {level} is {facts['true_count']}. What do your index plays say?",
        choices=tuple(move.title() for move in Action),
        mark=exactly(expected, lambda: f"They say {expected.lower()}."),
        answer=lambda: expected,
        working=lambda: f"The index is “{facts['play']}”.",
    )
