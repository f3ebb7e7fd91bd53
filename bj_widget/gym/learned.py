"""A learned table, in the shapes that students keep one."""

from collections.abc import Collection, Mapping
from typing import Any

import numpy as np

from ..core.moves import HIT, STAND, Action
from ..text.quoting import quoted
from .spaces import Observation, Spaces


def alone(action: Action) -> tuple[Action, ...]:
    """The ranking of a policy that names one move. Where it may not hit, it stands."""
    return (HIT, STAND) if action is HIT else (action,)


class LearnedTable:
    """A dict or an array by observation, or a dict by (observation, action). It is not changed."""

    def __init__(self, table: object, spaces: Spaces) -> None:
        self._spaces = spaces
        self._entries = (
            self._of_dict(table) if isinstance(table, Mapping) else self._of_array(table)
        )

    def ranking(
        self, observation: Observation, legal: Collection[Action]
    ) -> tuple[Action, ...] | None:
        """The legal moves that it would make, best first, or None if it was never here."""
        entry = self._entries.get(observation)
        try:
            return None if entry is None else self._ranking(entry, legal)
        except (TypeError, ValueError) as error:
            raise ValueError(f"The table cannot be read at {observation}. {error}") from None

    def holds_chances(self) -> bool:
        """Whether its rows look like a random policy's chances, and not like values."""
        rows = [row for row in self._entries.values() if np.ndim(row) == 1 and np.any(row)]
        shares = all(min(row) >= 0 and abs(sum(row) - 1) < 1e-4 for row in rows)
        return shares and any(max(row) < 1 for row in rows)

    def _ranking(self, entry: Any, legal: Collection[Action]) -> tuple[Action, ...] | None:
        if not isinstance(entry, Mapping) and np.ndim(entry) == 0:
            # An array made by `np.zeros` holds its actions as floats.
            whole = isinstance(entry, float) and entry.is_integer()
            action = self._spaces.read_action(int(entry) if whole else entry)
            if action not in (*legal, HIT):
                raise ValueError(f"It says {action}, which is not on offer.")
            return alone(action)
        values = self._values(entry)
        known = [action for action in values if action in legal and not np.isnan(values[action])]
        if not known or (len(known) > 1 and len({values[action] for action in known}) == 1):
            return None
        return tuple(sorted(known, key=lambda action: -values[action]))

    def _values(self, entry: Any) -> dict[Action, float]:
        """In the actions' order, so that the first wins a tie, as it does in `argmax`."""
        count = len(self._spaces.actions)
        if not isinstance(entry, Mapping) and np.shape(entry) != (count,):
            raise ValueError(f"These rules have {count} actions, but it has {quoted(entry)}.")
        numbered = sorted(entry.items()) if isinstance(entry, Mapping) else enumerate(entry)
        return {self._spaces.read_action(number): float(value) for number, value in numbered}

    def _of_dict(self, table: Mapping[Any, Any]) -> dict[Observation, Any]:
        entries: dict[Observation, Any] = {}
        for key, entry in table.items():
            if isinstance(key, tuple) and len(key) == 2 and isinstance(key[0], tuple):
                entries.setdefault(self._observation(key[0]), {})[key[1]] = entry
            else:
                entries[self._observation(key)] = entry
        return entries

    def _observation(self, key: Any) -> Observation:
        sizes = self._spaces.sizes
        fits = isinstance(key, tuple) and len(key) == len(sizes)
        if not (fits and all(part in range(size) for part, size in zip(key, sizes, strict=True))):
            parts = ", ".join(["total", "up card", "usable ace", *self._spaces.extras])
            raise ValueError(
                f"The table's key {quoted(key)} is not an observation. Under these rules, "
                f"one is ({parts}), and an ace up is 1."
            )
        return tuple(map(int, key))

    def _of_array(self, table: Any) -> dict[Observation, Any]:
        sizes, count = self._spaces.sizes, len(self._spaces.actions)
        array = np.asarray(table)
        if array.shape not in (sizes, (*sizes, count)):
            given = f"one of shape {array.shape}" if array.ndim else quoted(table)
            raise ValueError(
                "A policy is a function of an observation, a dict by observation, or under "
                f"these rules an array of shape {(*sizes, count)}, not {given}."
            )
        return {observation: array[observation] for observation in np.ndindex(sizes)}
