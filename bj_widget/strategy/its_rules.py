"""Choosing the rules that a strategy is played under."""

from collections.abc import Iterable

from ..core.rules import CLASSIC, PRESETS, Rules, read_rules
from ..text.warn import warn
from .strategy import Strategy


def rules_to_play(rules: object, strategy: Strategy | None, call: str) -> Rules:
    """The rules that were given. If none were, index plays bring their own."""
    if rules is CLASSIC and strategy and strategy.made_for and strategy.brings_rules:
        return strategy.made_for
    return rules_to_share(rules, [strategy], call)


def rules_to_share(rules: object, strategies: Iterable[Strategy | None], call: str) -> Rules:
    """The rules that were given. If none were, warn of any strategy that was made for others.

    `call` is what to write in that case, with {} where the rules go.
    """
    read = read_rules(rules)
    for strategy in strategies:
        if rules is CLASSIC and strategy and strategy.made_for not in (None, read):
            names = [f'"{name}"' for name, preset in PRESETS.items() if preset == strategy.made_for]
            its_own = names[0] if names else repr(strategy.made_for)
            warn(
                f"This chart was made for {its_own}. No rules were given, so it is played under "
                f"the classic rules. To use its own, write {call.format(its_own)}."
            )
            break
    return read
