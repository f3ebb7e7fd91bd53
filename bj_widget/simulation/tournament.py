"""Ranking strategies fairly: every entrant plays the same cards."""

from collections.abc import Mapping
from typing import cast

import numpy as np

from ..analysis.charts.basic import basic_move
from ..analysis.charts.chart import Chart, basic_strategy, house_edge
from ..analysis.counting.index_plays import Playbook, as_playbook
from ..analysis.exact.hands import Floats
from ..core.rules import Rules, read_rules
from ..rounds.by_engine import UnlimitedPlayer
from ..rounds.by_numpy import play_round
from ..rounds.choices import choices
from ..rounds.tables import rule_tables
from ..rounds.tally import COUNT_OFFSET, TRUE_COUNTS
from ..strategy.asking import Strategy, check_callable
from ..strategy.strategy import Automatic, Autopilot
from ..text.inputs import flag, read_seed, whole_number
from ..text.quoting import quoted
from ..text.slips import checks_keywords
from .comparison import read_entries
from .deals import Deals, DealtShoe, InOrder, deal
from .long_run import ENGINE_SPEED, NUMPY_SPEED, long_run, warn_if_long
from .standings import Totals, Tournament

MOST_ROUNDS = 10**8
_BATCH, _POINTS = 5_000, 100


class _Entrant:
    def __init__(self, name: str, entry: object, rules: Rules) -> None:
        if isinstance(entry, Automatic):
            pilot = Autopilot(entry.strategy, entry.bets, getattr(entry, "insure", None))
        else:
            check_callable(entry, f"The strategy {quoted(name)}")
            pilot = Autopilot(cast(Strategy, entry), 1, None)
        self._plan, self._tables = pilot.plan, rule_tables(rules)
        book = _playbook(pilot.strategy, rules)
        self.chart = book if isinstance(book, Chart) else None
        self._choices = choices(self._tables, book) if book and pilot.is_plain else None
        self._player = UnlimitedPlayer(pilot, rules, seed=0)

    @property
    def speed(self) -> int:
        return NUMPY_SPEED if self._choices else ENGINE_SPEED

    def play(self, deals: Deals) -> tuple[Floats, Floats]:
        """Each round's bet and net."""
        if self._choices:
            dealing, lanes = InOrder(deals, self._choices), np.arange(len(deals.start))
            counts = dealing.true_counts(lanes)
            nets = play_round(self._tables, self._choices, dealing, lanes)
            ramp = np.array(
                [self._plan.at_count(count - COUNT_OFFSET) for count in range(TRUE_COUNTS)]
            )
            bets = ramp[counts + COUNT_OFFSET].astype(float) / 100
            return bets, bets * self._tables.per_unit[nets]
        shoes, rounds = deals.shoes.tolist(), []
        for shoe, start in zip(deals.shoe_of, deals.start.tolist(), strict=True):
            self._player.table.shoe = DealtShoe(shoes[shoe], start, self._tables.endless)
            rounds.append(self._player.play_round())
        _, bets, per_unit = np.array(rounds).T
        return bets, bets * per_unit


def _playbook(strategy: Strategy, rules: Rules) -> Playbook | None:
    if strategy is basic_move:
        return basic_strategy(rules)
    try:
        return as_playbook(strategy, rules)
    except (Exception, SystemExit):  # The engine will play it, and name the hand if it fails.
        return None


@checks_keywords
def tournament(
    entrants: Mapping[str, Strategy | Automatic],
    rules: Rules | str = "classic",
    rounds: int = 10_000,
    seed: int | None = None,
    progress: bool = True,
) -> Tournament:
    """Rank `{"Ann": my_rule, "Bo": Bot("Bo", chart, bets=ramp)}` on the same cards.

    Each entrant plays alone, with money that never runs out. A function or a chart bets 1 unit,
    and a `Bot` makes its own bets. One that fails is listed in `failed`, and the others finish.
    """
    rules, rounds = read_rules(rules), whole_number(rounds, "rounds", 2, MOST_ROUNDS)
    random, progress = np.random.default_rng(read_seed(seed)), flag(progress, "progress")
    entries = read_entries(entrants, "tournament")
    playing = {name: _Entrant(name, entry, rules) for name, entry in entries.items()}
    warn_if_long(rounds, max(round(1 / sum(1 / each.speed for each in playing.values())), 1))

    names, failed = list(playing), dict[str, str]()
    totals = Totals.none(len(names))
    with long_run(rounds, "rounds", progress) as report:
        while totals.rounds < rounds:
            deals = deal(min(_BATCH, rounds - totals.rounds), rules, random)
            bets, nets = np.zeros((2, len(names), len(deals.start)))
            for row, name in enumerate(names):
                try:
                    if name not in failed:
                        bets[row], nets[row] = playing[name].play(deals)
                except (Exception, SystemExit) as error:
                    failed[name] = str(error) if isinstance(error, Exception) else repr(error)
            totals = totals.plus(bets, nets, every=max(rounds // _POINTS, 1))
            report(len(deals.start))
    charts = {name: each.chart for name, each in playing.items() if name not in failed}
    edges = {name: house_edge(rules, chart) for name, chart in charts.items() if chart}
    return Tournament(rules, names, totals, edges=edges, failed=failed, asked=rounds)
