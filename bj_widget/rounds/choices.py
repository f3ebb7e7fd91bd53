"""What a strategy chooses, laid over the rule tables, so that a card leads straight to the next.

Where the choice depends on the true count, a card leads to a *fork*: a state from `ASKING` on,
which has a count, and one state to go to below that count and another from it up.
"""

from typing import NamedTuple

import numpy as np

from ..analysis.exact.hands import Floats, Ints
from ..core.cards import RANKS
from ..core.counting import System
from ..core.options import INFINITE
from ..core.rules import Rules
from ..strategy.stand_ins import NotInATable
from ..strategy.strategy import Strategy
from .answers import Answers, insurance_answers, playing_answers
from .tables import ASKING, DOUBLED, DOUBLING, HANDS, HITTING, RANK_CARDS, RuleTables, rule_tables

MOST_FORKS = 60_000  # So that a state fits in 16 bits.
NO_COUNT = System(dict.fromkeys(RANKS, 0))


class Choices(NamedTuple):
    tables: RuleTables
    opening: Ints  # As in the tables, but a state.
    after_card: Ints  # [state, card]: a state. Those that do not draw stay as they are.
    insures: Ints  # [up card, first card, second]: 1, 0 or a fork
    fork_count: Floats  # [fork]
    fork_sides: Ints  # [fork, whether its count is reached]: a state
    system: System  # The count that the forks follow.


def choices_of(strategy: Strategy, rules: Rules, cash_may_run_short: bool = False) -> Choices:
    """Raises `NotInATable`, with the reason, for a strategy that only the engine can play."""
    tables, forks = rule_tables(rules), _Forks()
    if strategy.bets.function:
        raise NotInATable("the bets come from a function")
    asking = "the strategy"
    try:
        states = forks.add(playing_answers(strategy, tables, cash_may_run_short), tables)
        asking = "the function for insurance"
        insures = forks.add(insurance_answers(strategy, tables), tables)
    except NotInATable as reason:
        raise NotInATable(f"{asking} {reason}") from None
    return laid_over(tables, states)._replace(
        insures=insures[:, tables.insuring],
        fork_count=np.array(forks.counts, dtype=float),
        fork_sides=np.array(forks.sides, dtype=np.intp).reshape(-1, 2),
        system=NO_COUNT if rules.decks == INFINITE else strategy.system,
    )


def laid_over(tables: RuleTables, states: Ints) -> Choices:
    """With no count or insurance, from the state that each [up card, position] leads to."""
    ranks = len(RANK_CARDS)
    after_card = np.arange(ASKING).repeat(ranks).reshape(ASKING, ranks)
    after_card[HITTING.T] = states[:, tables.after_hit]
    after_card[DOUBLING] = DOUBLED * len(HANDS) + tables.with_card
    return Choices(
        tables=tables,
        opening=states[np.arange(ranks)[:, None, None], tables.opening],
        after_card=after_card,
        insures=np.zeros((ranks,) * 3, dtype=np.intp),
        fork_count=np.zeros(0),
        fork_sides=np.zeros((0, 2), dtype=np.intp),
        system=NO_COUNT,
    )


class _Forks:
    def __init__(self) -> None:
        self.counts: list[float] = []
        self.sides: list[tuple[int, int]] = []

    def add(self, answers: Answers, tables: RuleTables) -> Ints:
        """Returns the state for each [up card, position]. Its highest count is tested first."""
        ups, positions = np.indices(answers.moves.shape[1:])
        by_level = tables.leads_to[ups, positions, answers.moves]
        states: Ints = by_level[0].copy()
        for count, below, above in zip(answers.counts[1:], by_level, by_level[1:], strict=False):
            changes, first = below != above, len(self.counts)
            self.sides += zip(states[changes], above[changes], strict=True)
            self.counts += [count] * int(changes.sum())
            states[changes] = ASKING + np.arange(first, len(self.counts))
        if len(self.counts) > MOST_FORKS:
            raise NotInATable("changes its play at too many true counts")
        return states
