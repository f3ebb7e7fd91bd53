"""The vector environment: thousands of rounds side by side."""

from collections.abc import Mapping
from functools import partial
from typing import Any, TypeAlias

import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from ..analysis.hand_arrays import Flags, Floats, Ints
from ..core.cards import RANKS, Card
from ..core.moves import HIT
from ..core.rules import Rules
from ..simulation.numpy_loop import ManyRounds
from ..simulation.rule_tables import MOVES, RANK_CARDS, SPLITTING
from ..simulation.shoes import Lanes, cells, indices_where, select
from ..text.inputs import read_seed, whole_number
from .single import Info
from .spaces import (
    PEEKED,
    Spaces,
    Start,
    agent_states,
    chosen_by_reset,
    pips,
    read_start,
    rules_for,
)

Observations: TypeAlias = tuple[NDArray[np.int64], ...]

MOST_LANES = 100_000
_PIPS = np.array([pips(card) for card in RANK_CARDS], dtype=np.int64)


class BlackjackVectorEnv(VectorEnv[Observations, Any, Any]):
    """The same episodes as `BlackjackEnv`'s, with an array in place of each number.

    A lane whose round has ended is dealt the next by the following step, which ignores its action.
    """

    metadata = {"render_modes": [], "autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012
    player, dealer = chosen_by_reset("player"), chosen_by_reset("dealer")

    def __init__(
        self,
        num_envs: int = 1,
        rules: Rules | str = "sutton-barto",
        *,
        render_mode: None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        sab: bool = True,
        natural: bool = False,
    ) -> None:
        if render_mode is not None:
            raise ValueError('To render several rounds, give make_vec vectorization_mode="sync".')
        if AutoresetMode(autoreset_mode) is not AutoresetMode.NEXT_STEP:
            raise ValueError(
                'For another autoreset mode, give make_vec vectorization_mode="sync" and '
                'vector_kwargs={"autoreset_mode": ...}.'
            )
        self.num_envs = whole_number(num_envs, "num_envs", 1, MOST_LANES)
        self._rules = rules_for(rules, sab, natural)
        self._spaces = spaces = Spaces(self._rules)
        self.single_action_space = spaces.action_space
        self.single_observation_space = spaces.observation_space
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self._states = states = agent_states(self._rules)
        self._totals, self._soft = np.array([states.total, states.soft], dtype=np.int64)
        self._masks = np.array([spaces.mask(legal) for legal in states.legal])
        self._after_action = [states.after_move[:, MOVES.index(a)].copy() for a in spaces.actions]
        self._extras = list(self._masks.T[2:].astype(np.int64, order="C"))
        self._every_lane = np.ones(self.num_envs, dtype=bool)
        self._rounds: ManyRounds | None = None
        self._over = np.zeros(self.num_envs, dtype=bool)

    @property
    def rules(self) -> Rules:
        """The rules in force."""
        return self._rules

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observations, Info]:
        """Deal in every lane, or in those of a `reset_mask`. Chosen cards are for this deal."""
        chosen = self._every_lane
        if isinstance(options, Mapping) and "reset_mask" in options:
            options = dict(options)  # A copy, since wrappers read the original.
            chosen = self._read_reset_mask(options.pop("reset_mask"))
        start = read_start(options, self._rules)
        super().reset(seed=read_seed(seed))
        if chosen.all():  # New shoes, because a seed repeats only from the same order of cards.
            self._shoes = Lanes(self.num_envs, self._states.choices, self.np_random)
            self._rounds = ManyRounds(self._states.choices, self._shoes)
        rounds = self._in_play()
        self._shoes.random = self.np_random
        self._deal_start(rounds, indices_where(chosen), start)
        self._over[chosen] = False
        return self._look(rounds, illegal=np.zeros(self.num_envs, dtype=bool))

    def step(self, actions: Any) -> tuple[Observations, Floats, Flags, Flags, Info]:
        """Make one move in each lane, from an array of actions."""
        rounds, numbers = self._in_play(), self._read_actions(actions)
        dealing, allowed = self._over, cells(self._masks, rounds.state, numbers).view(bool)
        playing, illegal = allowed & ~dealing, ~(allowed | dealing)
        for number, after in enumerate(self._after_action):
            if len(lanes := indices_where(playing & (numbers == number))):
                rounds.carry_on(lanes, after.take(rounds.state.take(lanes)))
        finished = playing & (rounds.state < SPLITTING)
        settled, forfeited = indices_where(finished), indices_where(illegal)
        rewards = np.zeros(self.num_envs)
        rewards[settled] = self._states.choices.tables.per_unit.take(rounds.settle(settled))
        rewards[forfeited] = -1 - rounds.more_bets[forfeited]

        lanes = indices_where(dealing)
        rounds.lay_out(lanes, *self._shoes.draw_from_fresh(lanes, 3 + self._rules.hole_card))
        rounds.play_hands(lanes)
        self._over = finished | illegal
        observations, info = self._look(rounds, illegal)
        return observations, rewards, self._over.copy(), np.zeros(self.num_envs, dtype=bool), info

    def _deal_start(self, rounds: ManyRounds, lanes: Ints, start: Start) -> None:
        def take(card: Card) -> Ints:
            return self._shoes.take(lanes, RANKS.index(card.rank))

        self._shoes.shuffle(lanes)
        (first, second, *hits), up = start.cards(take, partial(self._shoes.draw, lanes))
        hole = self._shoes.draw(lanes) if self._rules.hole_card else None
        rounds.lay_out(lanes, first, second, up, hole)
        rounds.play_hands(lanes)
        peeked = select(lanes, self._totals[rounds.state[lanes]] == PEEKED)
        for cards in hits:
            hitting = self._states.after_move[rounds.state[lanes], MOVES.index(HIT)]
            rounds.state[lanes] = self._states.choices.after_card[hitting, cards]
        if start.hand and len(peeked):
            self._deal_start(rounds, peeked, start)

    def _look(self, rounds: ManyRounds, illegal: Flags) -> tuple[Observations, Info]:
        # A forfeited round offers only to stand, as any ending does. State 0 is one.
        offering = rounds.state * ~self._over
        observations = (
            self._totals.take(rounds.state),
            _PIPS.take(rounds.up),
            self._soft.take(rounds.state),
            *(on_offer.take(offering) for on_offer in self._extras),
        )
        info: Info = {"action_mask": self._masks.take(offering, axis=0), "illegal": illegal}
        # Gymnasium's way to say that every lane has these.
        return observations, info | {f"_{name}": self._every_lane.copy() for name in info}

    def _in_play(self) -> ManyRounds:
        if self._rounds is None:
            raise ResetNeeded("No rounds are in play. Call reset() to deal them.")
        return self._rounds

    def _read_actions(self, actions: Any) -> NDArray[Any]:
        numbers = np.asarray(actions)
        if numbers.shape != (self.num_envs,):
            raise ValueError(
                f"Give an action for each of the {self.num_envs:,} lanes, "
                f"not an array of shape {numbers.shape}."
            )
        whole = numbers.dtype.kind in "iub"
        for number in (int(numbers.min()), int(numbers.max())) if whole else numbers.tolist():
            self._spaces.read_action(number)
        return numbers.astype(np.int8)

    def _read_reset_mask(self, given: Any) -> Flags:
        mask = np.asarray(given)
        if mask.shape != (self.num_envs,) or mask.dtype != bool:
            raise ValueError(f"reset_mask needs True or False for each of {self.num_envs:,} lanes.")
        return mask
