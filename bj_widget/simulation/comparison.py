"""Several strategies side by side."""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING

from ..analysis.chart import CLASSIC
from ..engine.board import columns
from ..engine.inputs import checks_keywords
from ..engine.markup import paragraphs, table_html
from ..engine.rules import Rules, rules_name
from ..engine.strategies import Strategy, check_callable
from .digits import with_error
from .result import Simulation
from .simulate import simulate

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class Comparison(Mapping[str, Simulation]):
    """Each strategy's `Simulation`, by name. Show it for a table, or call `plot()`."""

    def __init__(self, results: dict[str, Simulation], partial: bool) -> None:
        self._results, self.partial = results, partial

    def __getitem__(self, name: str) -> Simulation:
        return self._results[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._results)

    def __len__(self) -> int:
        return len(self._results)

    def plot(self) -> "Figure":
        """A Matplotlib figure of the house edges, with their 95% intervals."""
        from . import plots

        return plots.intervals({name: (r.house_edge, r.stderr) for name, r in self.items()})

    def _table(self) -> list[list[str]]:
        rows = [["strategy", "house edge", "95% interval", "rounds", "rules"]]
        for name, r in self.items():
            edge = [with_error(r.house_edge, r.stderr), r._interval_text()]
            figures = edge if r.stderr > 0 else ["too few rounds", ""]
            rows.append([name, *figures, f"{r.rounds:,}", rules_name(r.rules)])
        return rows

    def _notes(self) -> list[str]:
        return ["Partial: the run was interrupted."] * self.partial

    def __repr__(self) -> str:
        return "\n".join(columns(self._table(), (1, 2, 3)) + self._notes())

    def _repr_html_(self) -> str:
        return table_html(self._table(), (1, 2, 3)) + paragraphs(self._notes())


@checks_keywords
def compare(
    strategies: Mapping[str, Strategy | Simulation | None],
    rules: Rules | str = CLASSIC,
    *,
    rounds: int | None = None,
    seed: int | None = None,
    workers: int | None = None,
    progress: bool = True,
) -> Comparison:
    """Simulate each of `{"mine": my_rule, "basic": chart}`, and set the results side by side.

    The options are those of `simulate`. To compare rules or bets, give finished results in place
    of strategies: `{"flat": simulate(), "ramp": simulate(bets={0: 1, 2: 8})}`.
    """
    if not isinstance(strategies, Mapping) or not strategies:
        raise TypeError(
            'compare takes strategies by name, as in {"mine": my_rule, "basic": chart}.'
        )
    for name, entry in strategies.items():
        if not isinstance(entry, Simulation | None):
            check_callable(entry, f"The strategy {name!r}")

    results = {}
    for name, entry in strategies.items():
        if isinstance(entry, Simulation):
            results[str(name)] = entry
            continue
        try:
            result = simulate(
                entry, rules, rounds=rounds, seed=seed, workers=workers, progress=progress
            )
        except KeyboardInterrupt:
            return Comparison(results, partial=True)
        results[str(name)] = result
        if result.partial:
            break
    return Comparison(results, any(result.partial for result in results.values()))
