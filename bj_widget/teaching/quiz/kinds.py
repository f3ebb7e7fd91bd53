"""Every kind of question, by the name that quizzes and saved answers use."""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

from ...core.rules import Rules
from . import on_counting, on_odds, on_rules
from .own import ask_own
from .problem import Facts, Problem


class Kind(NamedTuple):
    deal: Callable[[Random, Rules], Facts]
    ask: Callable[[Facts, Rules], Problem]


KINDS_OF_QUESTION = {
    "totals": Kind(on_rules.deal_total, on_rules.ask_total),
    "outcomes": Kind(on_rules.deal_finished_round, on_rules.ask_outcome),
    "dealer": Kind(on_rules.deal_dealer, on_rules.ask_dealer),
    "payouts": Kind(on_rules.deal_payout, on_rules.ask_payout),
    "legal moves": Kind(on_rules.deal_legal_move, on_rules.ask_legal_move),
    "chances": Kind(on_odds.deal_chance, on_odds.ask_chance),
    "expected value": Kind(on_odds.deal_expected_value, on_odds.ask_expected_value),
    "best move": Kind(on_odds.deal_best_move, on_odds.ask_best_move),
    "count": Kind(on_counting.deal_count, on_counting.ask_count),
}

# These are not dealt for a quiz.
_OTHERS = {
    "own": ask_own,
    "countdown": on_counting.ask_count,
    "decks": on_counting.ask_decks,
    "true count": on_counting.ask_true_count,
    "index play": on_counting.ask_index_play,
}


def new_problem(kind: str, random: Random, rules: Rules) -> Problem:
    return problem_from({"kind": kind} | KINDS_OF_QUESTION[kind].deal(random, rules), rules)


def problem_from(facts: Facts, rules: Rules) -> Problem:
    ask = _OTHERS.get(facts["kind"]) or KINDS_OF_QUESTION[facts["kind"]].ask
    return ask(facts, rules)
