"""Stepping back and forward through the last round, without touching the game."""

from ..game.host import Moment, Move

# A round has far fewer events, but people can join and leave for ever after it.
_MOST_STEPS = 1_000


class Replay:
    def __init__(self) -> None:
        self._moments: list[Moment] = []
        self._step: int | None = None  # None while the table is live.

    def record(self, move: Move) -> None:
        self._step = None
        for moment in move.moments:
            if moment.event.kind == "round":
                self._moments = [moment]
            elif 0 < len(self._moments) < _MOST_STEPS:
                self._moments.append(moment)

    @property
    def moment(self) -> Moment | None:
        return None if self._step is None else self._moments[self._step]

    @property
    def caption(self) -> list[str]:
        if self._step is None:
            return []
        where = f"Replay: step {self._step + 1} of {len(self._moments)}"
        return [where, self._moments[self._step].event.text]

    def why_not_back(self) -> str | None:
        if not self._moments:
            return "There is no round to replay yet."
        return "This is the start of the round." if self._step == 0 else None

    def why_not_forward(self) -> str | None:
        return "This is the table as it stands now." if self._step is None else None

    def move(self, steps: int) -> None:
        """Go as far as the round allows. Its last step is the live table."""
        last = len(self._moments) - 1
        step = max(0, (last if self._step is None else self._step) + steps)
        self._step = step if step < last else None
