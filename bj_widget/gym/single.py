"""The environment: one round at a time."""

from functools import lru_cache
from random import Random
from types import SimpleNamespace
from typing import Any, TypeAlias

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded
from numpy.typing import NDArray

from ..core.cards import RANKS, Card, read_cards
from ..core.moves import DECLINE, DOUBLE, HIT, SPLIT, Action, Phase, as_dealt
from ..core.rules import Rules
from ..core.stakes import FIRST_BET
from ..core.turn import rule_against
from ..game.events import Log
from ..game.round import Round
from ..game.seats import Seat
from ..game.shoe import Shoe, new_shoe
from ..game.snapshot import LOG_LINES_SHOWN, Snapshot, take_snapshot
from ..simulation.rule_tables import (
    ASKING,
    EVEN,
    FIRST_HAND,
    LAST_SPLIT_HAND,
    MOVES,
    RANK_CARDS,
    SPLIT_HAND,
    SPLITTING,
)
from ..text.inputs import choice, read_seed
from ..text.notices import say, warn
from .spaces import (
    ONLY_STAND,
    Observation,
    Spaces,
    agent_states,
    chosen_by_reset,
    read_start,
    rules_for,
    shoe_for,
)

# One round that stops at every decision: `simulation/numpy_loop.py`, for plain numbers.
#
# It is here for speed alone. On the engine's own round, the environment is about a third as fast.

_RANK_NUMBERS = {rank: number for number, rank in enumerate(RANKS)}


@lru_cache(maxsize=16)
def _as_lists(rules: Rules) -> SimpleNamespace:
    """Indexing a list is far faster than indexing a NumPy array."""
    states = agent_states(rules)
    fields = states.choices.tables._asdict() | states.choices._asdict() | states._asdict()
    arrays = {name: each.tolist() for name, each in fields.items() if type(each) is np.ndarray}
    return SimpleNamespace(**fields | arrays)


class OneRound:
    """`total`, `soft` and `legal` are the hand in play's. `net` is None until the round is over."""

    def __init__(self, rules: Rules, shoe: Shoe) -> None:
        self._tables = tables = _as_lists(rules)
        self._rules, self._shoe = rules, shoe
        self.cards: list[Card] = []  # As they were dealt, for the engine to show.
        self.staked, self._held = 1, 1
        self._endings: list[int] = []
        self.net: float | None = None

        self._first, self._up, second = self._draw(), self._draw(), self._draw()
        way = FIRST_HAND
        if rules.hole_card:
            self._up, self._hole = as_dealt(self._up, self._draw(), rules)
            way = tables.way_to_open[tables.two_cards[self._up][self._hole]]
        self.up = RANK_CARDS[self._up]
        self._carry_on(self._opening(way, second))

    def play(self, action: Action) -> None:
        """Make a move, which must be legal."""
        self.staked += action is DOUBLE or action is SPLIT
        self._carry_on(self._tables.after_move[self._state][MOVES.index(action)])

    def _carry_on(self, state: int) -> None:
        tables = self._tables
        while state < ASKING:
            if state > SPLITTING:
                state = tables.after_card[state][self._draw()]
                continue
            if state == SPLITTING:
                self._held += 1
            else:
                self._endings.append(state)
            if len(self._endings) == self._held:
                self._settle()
                break
            way = SPLIT_HAND if self._held < self._rules.max_hands else LAST_SPLIT_HAND
            state = self._opening(way, self._draw())
        self._state, self.legal = state, tables.legal[state]
        self.total, self.soft = tables.total[state], tables.soft[state]

    def _opening(self, way: int, second: int) -> int:
        state: int = self._tables.opening[1][way][self._up][self._first][second]
        return state

    def _draw(self) -> int:
        self.cards.append(card := self._shoe.draw())
        return _RANK_NUMBERS[card.rank]

    def _settle(self) -> None:
        tables, endings = self._tables, self._endings
        dealer = tables.two_cards[self._up][self._hole if self._rules.hole_card else self._draw()]
        if any(tables.waits[ending] for ending in endings):
            while tables.dealer_hits[dealer]:
                dealer = tables.with_card[dealer][self._draw()]
        half_bets = sum(tables.net[ending][dealer] - EVEN for ending in endings)
        self.net = tables.per_unit[EVEN + half_bets]


Info: TypeAlias = dict[str, Any]
_NAME = "Agent"


class BlackjackEnv(gymnasium.Env[Observation, Any]):
    """An episode is one round from a fresh shoe, and its last reward is the net, in bets.

    Actions are 0 stand, 1 hit, 2 double, 3 split and 4 surrender, as far as the rules go.
    An observation is the total, the up card (an ace is 1), the usable ace, and then whether each
    action after the first two is on offer. `info["action_mask"]` has those that are allowed:
    any other ends the episode, loses what is staked, and sets `info["illegal"]`.

    `reset(options={"hand": "A 2", "up": "2"})` opens on those cards.
    """

    metadata = {"render_modes": ["ansi", "human", "rgb_array"], "render_fps": 1}  # noqa: RUF012
    player, dealer = chosen_by_reset("player"), chosen_by_reset("dealer")

    def __init__(
        self,
        rules: Rules | str = "sutton-barto",
        *,
        render_mode: str | None = None,
        sab: bool = True,
        natural: bool = False,
    ) -> None:
        self._rules = rules_for(rules, sab, natural)
        if render_mode is not None:
            self.render_mode = choice(render_mode, "render_mode", self.metadata["render_modes"])
        self._spaces = Spaces(self._rules)
        self.action_space = self._spaces.action_space
        self.observation_space = self._spaces.observation_space
        self._over, self._rounds = True, 0

    @property
    def rules(self) -> Rules:
        """The rules in force."""
        return self._rules

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, Info]:
        """Deal a round. `options` may choose its "hand", its "up" card, or both."""
        start = read_start(options, self._rules)
        super().reset(seed=read_seed(seed))
        self._round = OneRound(self._rules, shoe_for(start, self._rules, self.np_random))
        self._moves = [HIT] * len(start.hand[2:])
        for move in self._moves:
            self._round.play(move)
        self._over, self._rounds = False, self._rounds + 1
        return self._look(illegal=False)

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, Info]:
        """Make a move. Returns the observation, reward, terminated, truncated and info."""
        if self._over:
            raise ResetNeeded("No round is in play. Call reset() to deal one.")
        current, move = self._round, self._spaces.read_action(action)
        self._moves.append(move)
        if illegal := move not in current.legal:
            self._over, reward = True, -float(current.staked)
        else:
            current.play(move)
            self._over, reward = current.net is not None, current.net or 0.0
        observation, info = self._look(illegal)
        return observation, reward, self._over, False, info

    def action_masks(self) -> NDArray[np.bool_]:
        """Whether each action is allowed now, as sb3-contrib's MaskablePPO asks for it."""
        if not self._rounds:
            raise ResetNeeded("No round is in play. Call reset() to deal one.")
        return self._spaces.mask(ONLY_STAND if self._over else self._round.legal).astype(bool)

    def _look(self, illegal: bool) -> tuple[Observation, Info]:
        if self.render_mode == "human":
            self.render()
        current, spaces = self._round, self._spaces
        # At the end, too, a mask has an action in it: a learner may take a maximum over them.
        legal = ONLY_STAND if self._over else current.legal
        info = {"action_mask": spaces.mask(legal), "illegal": illegal}
        return spaces.observe(current.total, current.soft, current.up, legal), info

    def render(self) -> Any:
        """The text board under "ansi" or "human", which prints it; a picture under "rgb_array"."""
        if self.render_mode is None:
            return warn('There is nothing to render without make(..., render_mode="ansi").')
        if not self._rounds:
            raise ResetNeeded("There is no round to show. Call reset() to deal one.")
        table, log = self._replayed()
        if self.render_mode == "rgb_array":
            from .picture import picture_of  # It needs Pillow, which nothing else does.

            return picture_of(table)
        text = table.board(log)
        return text if self.render_mode == "ansi" else say(f"{text}\n")

    def _replayed(self) -> tuple[Snapshot, list[str]]:
        """The table and the end of its log, from the engine's playing the episode again."""
        rules = self._rules
        shoe, seat, log = new_shoe(rules.decks, Random()), Seat(_NAME, 100 * FIRST_BET), Log()
        shoe.stack(read_cards(self._round.cards))
        played, forfeit = Round(rules, shoe, {seat: FIRST_BET}, log, always_asks=True), []
        played.carry_on()
        if played.insuring:
            played.play(DECLINE)
        for move in self._moves:  # The last may be a forbidden one.
            if move in played.legal:
                played.play(move)
            elif turn := played.turn():
                rule = rule_against(move, turn, _NAME) or "This hand may only stand."
                forfeit = [f"{_NAME} tries to {move}, and so loses all that is staked. {rule}"]
        phase = Phase.BETTING if played.settled else Phase.PLAYING
        snapshot = take_snapshot(
            rules, [seat], played, shoe, number=self._rounds, phase=phase, awaiting=None
        )
        fresh_shoe_next = snapshot._replace(shuffle_due=rules.keeps_a_count)
        return fresh_shoe_next, [*log.last_lines(LOG_LINES_SHOWN), *forfeit]
