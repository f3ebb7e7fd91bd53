"""Ranking strategies fairly: every entrant plays the same cards."""

from collections import Counter
from collections.abc import Mapping
from contextlib import suppress

import numpy as np

from ..analysis.charts.chart import edge_of
from ..analysis.exact.hands import Floats
from ..core.options import INFINITE
from ..core.rules import CLASSIC, Rules
from ..rounds.by_engine import UnlimitedPlayer
from ..rounds.lanes.many_rounds import ManyRounds
from ..strategy.asking import StrategyError
from ..strategy.its_rules import rules_to_share
from ..strategy.lineup import Lineup
from ..strategy.plain import is_plain
from ..strategy.strategy import AnyStrategy, Strategy
from ..text.inputs import flag, read_seed, whole_number
from ..text.money import exact_number
from ..text.quoting import quoted
from ..text.slips import checks_keywords
from ..text.time_limit import time_limit
from .deals import Deals, DealtShoe, InOrder, deal
from .entries import read_entries, read_entry, route_for
from .long_run import long_run, warn_if_long
from .standings import Exact, Totals, Tournament

MOST_ROUNDS = 10**8
_BATCH, _POINTS = 5_000, 100


class _Entrant:
    def __init__(self, strategy: Strategy, rules: Rules) -> None:
        self._strategy, self._rules = strategy, rules
        seats, _ = route_for(Lineup(strategy), rules)
        self._choices = seats.mine if seats else None
        self.path = "numpy" if self._choices else "engine"
        self._player = UnlimitedPlayer(Lineup(strategy), rules, seed=0)

    def play(self, deals: Deals) -> tuple[Floats, Floats]:
        """Each round's bet and net."""
        if self._choices:
            dealing, lanes = InOrder(deals, self._choices), np.arange(len(deals.start))
            ramp = np.array(self._strategy.bets.at_every_count, dtype=float) / 100
            bets = ramp[dealing.whole_counts(lanes)]
            nets = ManyRounds(self._choices, dealing).play_round(lanes)
            return bets, bets * self._choices.tables.per_unit[nets]
        shoes, rounds = deals.shoes.tolist(), []
        for shoe, start in zip(deals.shoe_of, deals.start.tolist(), strict=True):
            self._player.table.shoe = DealtShoe(shoes[shoe], start, self._rules.decks == INFINITE)
            rounds.append(self._player.play_round())
        _, bets, per_unit = np.array(rounds).T
        return bets, bets * per_unit

    def exact(self) -> Exact:
        """Only a plain function is asked for its chart: another's may not be how it played."""
        strategy, bets = self._strategy, self._strategy.bets
        with suppress(ValueError, StrategyError):
            if is_plain(strategy.choose):
                edge = edge_of(strategy, self._rules)
                insures = self._rules.insurance and (
                    strategy.insure or strategy.insure_at is not None
                )
                if insures or bets.function or bets.is_ramp:
                    return Exact(edge)
                return Exact(edge, net_per_round=-edge * bets.at_count(0) / 100)
        return Exact()


@checks_keywords
def tournament(
    entrants: Mapping[str, AnyStrategy],
    rules: Rules | str = CLASSIC,
    rounds: int = 10_000,
    seed: int | None = None,
    progress: bool = True,
    *,
    timeout: float = 5,
) -> Tournament:
    """Rank `{"Ann": my_rule, "Bo": Bot("Bo", chart, bets=ramp)}` on the same cards.

    rounds   how many each entrant plays
    seed     the same seed deals the same cards
    timeout  the seconds that one decision may take

    Each entrant plays alone, with money that never runs out. A function or a chart bets 1 unit,
    and a `Bot` makes its own bets. An entrant that fails or takes too long is listed in `failed`,
    and the others finish.
    """
    strategies = {
        name: read_entry(entry, rules, f"The strategy {quoted(name)}")
        for name, entry in read_entries(entrants, "tournament").items()
    }
    rules = rules_to_share(rules, strategies.values(), "tournament(entrants, rules={})")
    rounds = whole_number(rounds, "rounds", 2, MOST_ROUNDS)
    random, progress = np.random.default_rng(read_seed(seed)), flag(progress, "progress")
    if (seconds := float(exact_number(timeout, "timeout"))) <= 0:
        raise ValueError(f"timeout must be more than 0 seconds, not {quoted(timeout)}.")

    with time_limit(seconds):
        playing = {name: _Entrant(strategy, rules) for name, strategy in strategies.items()}
        paths = Counter(entrant.path for entrant in playing.values())
        warn_if_long({path: rounds * entrants for path, entrants in paths.items()}, rounds)
        totals, failed = _play(playing, rules, rounds, random, progress)
        finished = [name for name in playing if name not in failed]
        exact = {}
        with long_run(len(finished), "exact edges", progress) as report:
            for name in finished:
                exact[name] = playing[name].exact()
                report(1)
    return Tournament(rules, list(playing), totals, exact=exact, failed=failed, asked=rounds)


def _play(
    playing: Mapping[str, _Entrant],
    rules: Rules,
    rounds: int,
    random: np.random.Generator,
    progress: bool,
) -> tuple[Totals, dict[str, str]]:
    """The totals, and what went wrong for each entrant that failed."""
    totals, failed = Totals.none(len(playing)), dict[str, str]()
    with long_run(rounds, "rounds", progress) as report:
        while totals.rounds < rounds:
            deals = deal(min(_BATCH, rounds - totals.rounds), rules, random)
            bets, nets = np.zeros((2, len(playing), len(deals.start)))
            for row, (name, entrant) in enumerate(playing.items()):
                try:
                    if name not in failed:
                        bets[row], nets[row] = entrant.play(deals)
                except (Exception, SystemExit) as error:
                    failed[name] = str(error) if isinstance(error, Exception) else repr(error)
            totals = totals.plus(bets, nets, every=max(rounds // _POINTS, 1))
            report(len(deals.start))
    return totals, failed
