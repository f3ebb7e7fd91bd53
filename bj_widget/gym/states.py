"""The loops' states as an agent meets them. `rounds/tables.py` says what a state is."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ..analysis.exact.hands import Ints
from ..core.moves import STAND
from ..core.rules import Rules
from ..rounds.choices import Choices, laid_over
from ..rounds.tables import ASKING, HANDS, MOVES, PEEKED_AT, RANK_CARDS, rule_tables
from .spaces import ONLY_STAND, PEEKED, Legal


class AgentStates(NamedTuple):
    """The state that waits on each position is `ASKING` plus its number."""

    choices: Choices
    after_move: Ints  # [state, move]: a state
    total: list[int]  # [state], as the agent is shown it
    soft: list[bool]
    legal: list[Legal]


@lru_cache(maxsize=16)
def agent_states(rules: Rules) -> AgentStates:
    tables = rule_tables(rules)
    after_move = np.pad(tables.leads_to[0], [(ASKING, 0), (0, 0)])
    # The states before ASKING are in runs of one for each hand. Only the endings are ever shown.
    shown = [(state % len(HANDS), state // len(HANDS) == PEEKED_AT) for state in range(ASKING)]
    shown += [(position.hand, position.ended_by_peek) for position in tables.positions]

    states = []
    for state, position in enumerate(tables.positions, ASKING):
        # A bust, or a split ace with its one card, ends by itself. A 21 waits to be told.
        asks = position.legal or position.ended_by_peek or HANDS[position.hand].total == 21
        states.append(state if asks else after_move[state, MOVES.index(STAND)])
    return AgentStates(
        choices=laid_over(tables, np.tile(states, (len(RANK_CARDS), 1))),
        after_move=after_move,
        total=[PEEKED if peeked else HANDS[hand].total for hand, peeked in shown],
        soft=[HANDS[hand].soft and not peeked for hand, peeked in shown],
        legal=[ONLY_STAND] * ASKING + [each.legal or ONLY_STAND for each in tables.positions],
    )
