"""Blackjack for reinforcement learning: a Gymnasium environment, and the exact answer.

Importing this registers "bj_widget/Blackjack-v0", for `gymnasium.make` and `gymnasium.make_vec`.
"""

from importlib.util import find_spec

if not find_spec("gymnasium"):
    raise ModuleNotFoundError(
        'bj_widget.gym needs Gymnasium, which is the extra "rl". In a clone: pip install ".[rl]"'
    )

import gymnasium

from .policies import chart_of
from .values import action_values, plot_learning, plot_values

__all__ = ["action_values", "chart_of", "plot_learning", "plot_values"]

gymnasium.register(
    "bj_widget/Blackjack-v0",
    entry_point="bj_widget.gym.single:BlackjackEnv",
    vector_entry_point="bj_widget.gym.vector:BlackjackVectorEnv",
    # It passes the checker, and insists on a reset itself, so these wrappers would only slow it.
    disable_env_checker=True,
    order_enforce=False,
)
