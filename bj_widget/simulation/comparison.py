"""Several strategies side by side."""

from collections.abc import Iterator, Mapping

from ..core.rules import CLASSIC, Rules, rules_name
from ..plots.results import Drawing, drawn, intervals
from ..strategy.its_rules import rules_to_play
from ..strategy.lineup import Lineup
from ..strategy.strategy import AnyStrategy
from ..text.digits import with_error
from ..text.markup import columns, paragraphs, table_html
from ..text.quoting import quoted
from ..text.slips import checks_keywords
from ..text.words import isolated
from .entries import read_entries, read_entry
from .long_run import stopping_early
from .result import Simulation, interval_text
from .simulate import simulation_of


class Comparison(Mapping[str, Simulation]):
    """Each strategy's `Simulation`, by name. Show it for a table, or call `plot()`.

    `partial` says whether the run was interrupted.
    """

    def __init__(self, results: dict[str, Simulation], partial: bool) -> None:
        self._results, self.partial = results, partial

    def __getitem__(self, name: str) -> Simulation:
        return self._results[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._results)

    def __len__(self) -> int:
        return len(self._results)

    def plot(self) -> Drawing:
        """A figure of the house edges, with their 95% intervals."""
        return drawn(intervals({name: (r.house_edge, r.stderr) for name, r in self.items()}))

    def _table(self) -> list[list[str]]:
        rows = [["strategy", "house edge", "95% interval", "rounds", "rules"]]
        for name, r in self.items():
            edge = [with_error(r.house_edge, r.stderr), interval_text(r)]
            figures = edge if r.stderr > 0 else ["too few rounds", ""]
            rows.append([isolated(name), *figures, f"{r.rounds:,}", rules_name(r.rules)])
        return rows

    def _notes(self) -> list[str]:
        return ["Partial: the run was interrupted."] if self.partial else []

    def __repr__(self) -> str:
        return "\n".join(columns(self._table(), (1, 2, 3)) + self._notes())

    def _repr_html_(self) -> str:
        return table_html(self._table(), (1, 2, 3)) + paragraphs(self._notes())


@checks_keywords
def compare(
    strategies: Mapping[str, AnyStrategy | Simulation | None],
    rules: Rules | str = CLASSIC,
    *,
    rounds: int | None = None,
    seed: int | None = None,
    workers: int | None = None,
    progress: bool = True,
) -> Comparison:
    """Simulate each of `{"mine": my_rule, "basic": chart}`, and set the results side by side.

    `rounds`, `seed` and `workers` are as for `simulate`. To compare rules or bets, give finished
    results in place of strategies: `{"flat": simulate(), "ramp": simulate(bets={0: 1, 2: 8})}`.
    """
    entries = read_entries(strategies, "compare")
    runs = {}
    for name, entry in entries.items():
        if not isinstance(entry, Simulation):
            own = read_entry(entry, rules, f"The strategy {quoted(name)}")
            runs[name] = Lineup(own), rules_to_play(rules, own, "compare(strategies, rules={})")

    results: dict[str, Simulation] = {}
    with stopping_early():
        for name, entry in entries.items():
            results[name] = (
                simulation_of(*runs[name], rounds, seed, workers, progress)
                if name in runs
                else entry
            )
            if name in runs and results[name].partial:
                break
    cut_short = len(results) < len(entries) or any(result.partial for result in results.values())
    return Comparison(results, partial=cut_short)
