"""Ranking strategies fairly: every entrant plays the same cards."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any, NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from ..analysis.basic import read_or_basic
from ..analysis.chart import edge_of
from ..analysis.hand_arrays import Floats, Ints
from ..analysis.interview import is_plain
from ..core.asking import StrategyError, time_limit
from ..core.cards import DECK, INFINITE, RANKS, Card
from ..core.rules import Rules
from ..core.strategy import AnyStrategy, Strategy, rules_to_share
from ..game.shoe import EmptyShoe, Shoe
from ..text.inputs import flag, read_seed, whole_number
from ..text.money import exact_number
from ..text.reports import Z_95, Report, Section, figure
from ..text.words import counted, isolated, quoted
from .choices import Choices
from .engine_loop import UnlimitedPlayer
from .lineup import Lineup, Seats
from .numpy_loop import ManyTables
from .result_plots import Drawing, drawn, race
from .runs import long_run, read_entries, read_entry, route_for, warn_if_long
from .shoes import MOST_CARDS_A_ROUND, Lanes

# Rounds that are dealt once and played by many, each from the same place in the same shoe.
#
# The shoe moves on by what basic strategy would use, so no entrant can change another's cards.


class Deals(NamedTuple):
    shoes: NDArray[np.uint8]  # Each in the order that it is dealt.
    shoe_of: Ints  # [round]
    start: Ints  # [round]: how many cards of its shoe have gone


class InOrder(Lanes):
    """Draws for every round at once. A shoe that runs out goes on with its discards."""

    def __init__(self, deals: Deals, choices: Choices) -> None:
        super().__init__(0, choices, np.random.default_rng(0))  # The deals have all the cards.
        self._deals, self.place = deals, deals.start.copy()
        self.left = deals.shoes.shape[1] - deals.start
        tags_so_far = np.insert(self.tags[deals.shoes].cumsum(axis=1), 0, 0, axis=1)
        self._discards_tags = tags_so_far[deals.shoe_of, deals.start]
        self.count = self.start + self._discards_tags

    def draw(self, lanes: Ints) -> Ints:
        shoes, empty = self._deals.shoes, lanes[self.left[lanes] == 0]
        self.left[empty] = self._deals.start[empty]
        self.count[empty] = self.imbalance - self._discards_tags[empty]
        cards = shoes[self._deals.shoe_of[lanes], self.place[lanes] % shoes.shape[1]]
        self.place[lanes] += 1
        self.left[lanes] -= 1
        self.count[lanes] += self.tags[cards]
        return cast(Ints, cards.astype(np.intp))

    def end_round(self) -> None:
        """The deals say where each shuffle comes."""


def deal(rounds: int, rules: Rules, random: np.random.Generator) -> Deals:
    if rules.decks == INFINITE:
        cards = random.integers(len(RANKS), size=(rounds, MOST_CARDS_A_ROUND), dtype=np.uint8)
        return Deals(cards, np.arange(rounds), np.zeros(rounds, dtype=np.intp))
    basic, size = Seats(Lineup(read_or_basic(None), rules)), rules.shoe_size
    usable = size - max(rules.cut_card, 0)
    # A round takes under six cards on average, so this is enough nearly always.
    count = rounds // max(usable // 7, 1) + 1
    shoes = np.tile((np.arange(size) % len(RANKS)).astype(np.uint8), (count, 1))
    random.permuted(shoes, axis=1, out=shoes)

    going, found = np.arange(count), []
    dealing = InOrder(Deals(shoes, going, np.zeros_like(going)), basic.mine)
    tables = ManyTables(basic, dealing)
    while len(going):
        found.append(np.column_stack([going, dealing.place[going]]))
        tables.play_round(going)
        going = going[dealing.place[going] < usable]
    shoe_of, start = np.unique(np.concatenate(found), axis=0)[:rounds].T
    return Deals(shoes, shoe_of, start)


class DealtShoe(Shoe):
    """The same cards, for the engine."""

    def __init__(self, cards: list[int], start: int, endless: bool) -> None:
        self._cards, self._place, self._end = cards, start, len(cards)
        self.extra_decks, self._endless = 0, endless
        left = Counter([*range(len(RANKS))] * 4 if endless else cards[start:])
        self.unseen = {rank: left[index] for index, rank in enumerate(RANKS)}

    def __len__(self) -> int:
        return self._end - self._place

    def draw(self) -> Card:
        if not len(self):
            raise EmptyShoe
        self._place += 1
        rank = self._cards[(self._place - 1) % len(self._cards)]
        return DECK[rank + len(RANKS) * (self._place % 4)]

    def show(self, card: Card) -> Card:
        return card if self._endless else super().show(card)

    def refill(self, on_table: Iterable[Card]) -> bool:
        discards = self._cards[: len(self._cards) - len(list(on_table))]
        self._end += len(discards)
        for rank in discards:
            self.unseen[RANKS[rank]] += 1
        return False

    def shuffle(self) -> None:
        """The next round brings a shoe of its own."""


# What a tournament found.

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
    products: Floats  # Summed products of each pair's nets, for the variance of their difference.
    course: dict[int, Floats]  # The nets so far, after some of the rounds.

    def plus(self, bets: Floats, nets: Floats, every: int) -> "Totals":
        so_far = self.nets[:, None] + nets.cumsum(axis=1)
        numbers = range(self.rounds + 1, self.rounds + nets.shape[1] + 1)
        points = {n: so_far[:, i].copy() for i, n in enumerate(numbers) if n % every == 0}
        # Not matmul, whose rounding could give two identical entrants different sums.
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


class Tournament(Report):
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
        title += f", {self.rules.name} rules"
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


def _with_error(value: float, error: float, sign: str = "") -> str:
    return f"{figure(value, error, sign)} ± {figure(error, error)}"


MOST_ROUNDS = 10**8
_BATCH, _POINTS = 5_000, 100


class _Entrant:
    def __init__(self, strategy: Strategy, rules: Rules) -> None:
        self._strategy, self._rules = strategy, rules
        self._seats, _ = route_for(Lineup(strategy, rules))
        self.path = "numpy" if self._seats else "engine"
        self._player = UnlimitedPlayer(Lineup(strategy, rules), seed=0)

    def play(self, deals: Deals) -> tuple[Floats, Floats]:
        """Each round's bet and net."""
        if self._seats:
            tables = ManyTables(self._seats, InOrder(deals, self._seats.mine))
            rows, codes = tables.play_round(np.arange(len(deals.start)))
            bets = np.array(self._strategy.bets.at_every_count, dtype=float)[rows] / 100
            return bets, bets * self._seats.nets[codes]
        shoes, rounds = deals.shoes.tolist(), []
        for shoe, start in zip(deals.shoe_of, deals.start.tolist(), strict=True):
            self._player.table.shoe = DealtShoe(shoes[shoe], start, self._rules.decks == INFINITE)
            rounds.append(self._player.play_round())
        _, bets, per_unit = np.array(rounds).T
        return bets, bets * per_unit

    def exact(self) -> Exact:
        """Only a stateless function gets an exact edge: another's chart may not match its play."""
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


def tournament(
    entrants: Mapping[str, AnyStrategy],
    rules: Rules | str | None = None,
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
    zeros, failed = np.zeros(len(playing)), dict[str, str]()
    totals = Totals(0, zeros, zeros, products=np.outer(zeros, zeros), course={0: zeros})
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
