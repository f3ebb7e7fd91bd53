"""The plan that a learner last made, kept for the planner and for daily practice."""

import json
from pathlib import Path
from typing import NamedTuple

from ..core.rules import Rules, stored_rules
from ..text.files import start_of, write_whole

PLAN_FILE = "blackjack-plan.json"
_VERSION, _LARGEST = 1, 100_000  # Bytes.


class SavedPlan(NamedTuple):
    form: dict[str, str]  # As it was typed.
    rules: Rules
    plays: str  # A counter's index plays, as text. Empty for one who does not count.

    @classmethod
    def read(cls, path: Path) -> "SavedPlan | None":
        if not path.exists():
            return None
        content = start_of(path, _LARGEST)
        try:
            stored = json.loads(content)
            if stored["bj_plan"] == _VERSION:
                form = {name: str(typed) for name, typed in stored["form"].items()}
                return cls(form, Rules(**stored["rules"]), str(stored["plays"]))
        except (ValueError, TypeError, LookupError, AttributeError, RecursionError):
            pass
        raise ValueError(
            f"{path} is not a plan that this version can read. To start afresh, move or delete it."
        )

    def write(self, path: Path) -> None:
        stored = {"bj_plan": _VERSION, **self._asdict(), "rules": stored_rules(self.rules)}
        write_whole(path, json.dumps(stored, indent=1) + "\n")
