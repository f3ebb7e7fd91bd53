"""What a tournament found."""

import math
from typing import Any, NamedTuple

import numpy as np

from ..analysis.exact.hands import Floats
from ..core.rules import Rules, rules_name
from ..plots.results import Drawing, drawn, race
from ..text.digits import Z_95, figure
from ..text.report import Section, report_html, report_text
from ..text.words import counted, isolated

_SAME = 1e-12  # Exact figures that are closer than this differ only by rounding.


class Exact(NamedTuple):
    """What can be worked out about an entrant, with no luck in it."""

    edge: float | None = None  # Of its chart, at flat bets.
    net_per_round: float | None = None  # Known only if it bets flat and never insures.


class Totals(NamedTuple):
    """A row for each entrant."""

    rounds: int
    bets: Floats
    nets: Floats
    products: Floats  # Of every two entrants' nets, from which the spread of their gap follows.
    course: dict[int, Floats]  # The nets so far, after some of the rounds.

    @classmethod
    def none(cls, entrants: int) -> "Totals":
        zeros = np.zeros(entrants)
        return cls(0, zeros, zeros, np.zeros((entrants, entrants)), {0: zeros})

    def plus(self, bets: Floats, nets: Floats, every: int) -> "Totals":
        so_far = self.nets[:, None] + nets.cumsum(axis=1)
        numbers = range(self.rounds + 1, self.rounds + nets.shape[1] + 1)
        points = {n: so_far[:, i].copy() for i, n in enumerate(numbers) if n % every == 0}
        # Not a matrix product, whose rounding could part two entrants that are the same.
        products = self.products + np.einsum("ar,br->ab", nets, nets)
        return Totals(
            numbers[-1], self.bets + bets.sum(axis=1), so_far[:, -1], products, self.course | points
        )

    def stderr(self, one: int, less: int | None = None) -> float:
        """Of an entrant's net per round, or of its gap to another."""
        total, squares = self.nets[one], self.products[one, one]
        if less is not None:
            total -= self.nets[less]
            squares += self.products[less, less] - 2 * self.products[one, less]
        spread = max(squares - total**2 / self.rounds, 0)
        return math.sqrt(spread / max(self.rounds - 1, 1) / self.rounds)


class Tournament:
    """The standings. Show it, or take `rows()` or `plot()`. Amounts are in betting units.

    failed   {name: what went wrong, and on which hand}
    rounds   how many each entrant played
    partial  whether the run was interrupted
    """

    def __init__(
        self,
        rules: Rules,
        names: list[str],
        totals: Totals,
        *,
        exact: dict[str, Exact],
        failed: dict[str, str],
        asked: int,
    ) -> None:
        self.rules, self.rounds, self.failed = rules, totals.rounds, failed
        self.partial = totals.rounds < asked or len(exact) + len(failed) < len(names)
        self._names, self._totals = names, totals
        self._exact = [exact.get(name, Exact()) for name in names]
        finished = [row for row, name in enumerate(names) if name not in failed and totals.rounds]
        self._order = sorted(finished, key=lambda row: -totals.nets[row])

    def rows(self) -> list[dict[str, Any]]:
        """A flat dict for each entrant that finished, best first.

        rank, name             its place by what it won here, and who it is
        net_per_round, stderr  what it won in an average round, and the standard error of that
        average_bet            its average first bet
        behind, behind_stderr  the gap to the leader, and the standard error of that
        luck                   whether chance alone could explain the gap
        exact_edge             the house edge of its chart at flat bets, or None if it has no chart
        exact_rank             its place by that edge, among those that bet flat and never insure

        If an entrant and the leader both have an `exact_rank`, those decide `luck`.
        """
        totals, rows = self._totals, []
        for row in self._order:
            behind = float(totals.nets[self._order[0]] - totals.nets[row]) / self.rounds
            error = totals.stderr(self._order[0], less=row)
            mine, leaders = self._exact_rank(row), self._exact_rank(self._order[0])
            is_luck = mine <= leaders if mine and leaders else behind <= Z_95 * error
            rows.append(
                {
                    "rank": 1 + sum(bool(totals.nets[o] > totals.nets[row]) for o in self._order),
                    "name": self._names[row],
                    "net_per_round": float(totals.nets[row]) / self.rounds,
                    "stderr": totals.stderr(row),
                    "behind": behind,
                    "behind_stderr": error,
                    "exact_edge": self._exact[row].edge,
                    "luck": behind > 0 and is_luck,
                    "average_bet": float(totals.bets[row]) / self.rounds,
                    "exact_rank": mine,
                }
            )
        return rows

    def _exact_rank(self, row: int) -> int | None:
        if (mine := self._exact[row].net_per_round) is None:
            return None
        nets = [each.net_per_round for each in self._exact]
        return 1 + sum(net is not None and net > mine + _SAME for net in nets)

    def plot(self) -> Drawing:
        """A figure of the race: each entrant's net, as the rounds add up."""
        if not self._order:
            raise ValueError("Nobody finished, so there is nothing to plot.")
        course = self._totals.course | {self.rounds: self._totals.nets}
        nets = np.array(list(course.values())).T
        return drawn(race(list(course), {self._names[row]: nets[row] for row in self._order}))

    def _sections(self) -> list[Section]:
        title = f"{counted(self.rounds, 'round')} each on the same cards"
        title += f", {rules_name(self.rules)} rules"
        rows = self.rows()
        heading = ["rank", "name", "net per round", "behind", "the gap is"]
        table = [[*heading, "exact edge", "exact rank", "average bet"]]
        for row in rows:
            luck = "luck" if row["exact_rank"] and rows[0]["exact_rank"] else "maybe luck"
            verdict = luck if row["luck"] else "real" if row["behind"] else ""
            table.append(
                [
                    str(row["rank"]),
                    isolated(row["name"]),
                    _with_error(row["net_per_round"], row["stderr"], "+"),
                    _with_error(row["behind"], row["behind_stderr"]) if row["behind"] else "",
                    verdict,
                    "" if row["exact_edge"] is None else f"{row['exact_edge']:.2%}",
                    str(row["exact_rank"] or ""),
                    f"{row['average_bet']:,.3g}",
                ]
            )
        if all(row["average_bet"] == 1 for row in rows):
            table = [line[:-1] for line in table]
        failures = [f"{isolated(name)} did not finish. {why}" for name, why in self.failed.items()]
        standings = Section(
            [title + (" (partial: interrupted)" if self.partial else "")], table, (2, 3, 5, 6, 7)
        )
        return [standings, Section(failures)] if failures else [standings]

    def __repr__(self) -> str:
        return report_text(self._sections())

    def _repr_html_(self) -> str:
        return report_html(self._sections())


def _with_error(value: float, error: float, sign: str = "") -> str:
    return f"{figure(value, error, sign)} ± {figure(error, error)}"
