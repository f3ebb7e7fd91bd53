"""The environment: one round at a time."""

from typing import Any, TypeAlias

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded
from numpy.typing import NDArray

from ..core.moves import HIT
from ..core.rules import Rules
from ..game.board import board
from ..text.console import say
from ..text.inputs import choice, read_seed
from ..text.slips import checks_keywords
from ..text.warn import warn
from .one_round import OneRound
from .rendering import replayed
from .spaces import ONLY_STAND, Observation, Spaces, rules_for
from .starts import chosen_by_reset, read_start, shoe_for

Info: TypeAlias = dict[str, Any]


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

    @checks_keywords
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
        self.action_space = self._spaces.action_space()
        self.observation_space = self._spaces.observation_space()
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
        table, log = replayed(self._rules, self._rounds, self._round.cards, self._moves)
        if self.render_mode == "rgb_array":
            from .picture import picture_of  # It needs Pillow, which nothing else does.

            return picture_of(table)
        text = board(table, log)
        return text if self.render_mode == "ansi" else say(f"{text}\n")
