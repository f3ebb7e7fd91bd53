"""A form that says what a visit to a casino will cost, or plans a counter's."""

import json
from collections.abc import Mapping
from random import Random

import ipywidgets

from ..analysis.basic import Bot
from ..analysis.chart import Chart
from ..analysis.index_plays import IndexPlays
from ..core.counting import NAMED_COUNTS, Count
from ..core.rules import Rules, read_rules
from ..simulation.plan import Plan, plan_for
from ..simulation.plots import svg_of
from ..simulation.tally import Estimate, NetOfARound
from ..simulation.visit import (
    IF_SILENT,
    OTHER,
    PLACARD,
    PLAN_FILE,
    USUAL_TABLE,
    SavedPlan,
    Visit,
    read_visit,
)
from ..text.files import Save, read_save
from ..text.inputs import choice, read_seed
from ..text.money import Amount, to_dollars
from ..text.notices import progress_bar
from ..text.reports import Section, literal, paragraph, report_text, table_html
from .sheet import Sheet, button, field, menu
from .table import BlackjackTable
from .widget import Live, synced


class Planner(Sheet):
    """What a visit will cost: `Planner("vegas", cash=300, min_bet=15, hours=3)`.

    Show it to get a form, in which any of these can be changed.

    rules    a `Rules`, or a preset's name; by default "vegas", but with no surrender
    cash     the dollars that you bring
    min_bet  the table's minimum, which is your betting unit; by default, the rules' own or $5,
             whichever is more
    hours    how long you play, up to 10,000
    rounds_per_hour  by default, what is usual for so many players
    others   how many other players are at the table, from 0 to 6
    spread   a counter's largest bet, in minimum bets. Without it, every bet is the minimum.
    count    a `Count` or its name, for a counter
    seed     the same seed gives the same figures
    save     True keeps the form in the working folder, or give a path. The planner then opens as
             you left it, but for any argument that has changed.
             `Drill(focus="due", save=True)` practises for that table.

    A plan takes some seconds. In the form, the answer comes before the price of each rule.
    `ramp`, `strategy` and the figures are traits, which change with each new plan.
    """

    def __init__(
        self,
        rules: Rules | str | None = None,
        *,
        cash: Amount = 300,
        min_bet: Amount | None = None,
        hours: float = 3,
        rounds_per_hour: int | None = None,
        others: int = 0,
        spread: int | None = None,
        count: Count | str = "hi-lo",
        seed: int | None = None,
        save: Save = False,
    ) -> None:
        rules = USUAL_TABLE if rules is None else read_rules(rules)
        visit = read_visit(
            rules,
            cash=cash,
            min_bet=max(rules.min_bet, 5) if min_bet is None else min_bet,
            hours=hours,
            rounds_per_hour=rounds_per_hour,
            spread=spread,
            count=count,
            others=others,
        )
        self._file, self._typed = read_save(save, PLAN_FILE), _as_typed(visit)
        self._rules, self._opening = rules, self._typed | {"rules": repr(rules)}
        saved = SavedPlan.read(self._file) if self._file else None
        if saved and saved.opening.get("rules") == self._opening["rules"]:
            # An argument that has changed since then comes before what was typed.
            same = [name for name in self._typed if saved.opening.get(name) == self._typed[name]]
            self._typed |= {name: saved.form[name] for name in same if name in saved.form}
            visit = _read_form(self._typed, rules)
        # One seed serves every press, so that the same form always gets the same answer.
        self._seed = Random(read_seed(seed)).getrandbits(32)
        with progress_bar(100, "%", shown=visit.spread > 1) as advance:
            self._plan = plan_for(visit, self._seed, advance)
        self._practice: BlackjackTable | None = None
        self._percent_done: int | None = None  # While a plan is being worked out.
        commands = {"plan": self._plan_again, "print": self._print, "practise": self._practise}
        super().__init__(commands)
        self._ui = ipywidgets.VBox([self], _dom_classes=["bj-planner"])

    @Live
    def ramp(self) -> dict[int, int]:
        """The bet from each count up, in minimum bets. `simulate` takes it as `bets`."""
        return dict(self._plan.ramp)

    @Live
    def strategy(self) -> Chart | IndexPlays:
        """The chart to play by. A counter gets it with the 18 most valuable index plays."""
        return self._plan.strategy

    @synced
    def average_net(self) -> float:
        """The average result of the whole visit, in dollars. Play stops when the cash is gone."""
        return self._plan.outlook.average_net

    @synced
    def win_per_hour(self) -> float:
        """The average result of an hour of play, in dollars. It is below 0 if you lose."""
        return self._plan.win_per_hour

    @synced
    def sd_per_hour(self) -> float:
        """The standard deviation of an hour's result, in dollars."""
        return self._plan.sd_per_hour

    @synced
    def behind(self) -> float:
        """The chance of going home with less than you brought."""
        return self._plan.outlook.behind

    @synced
    def ruin(self) -> float:
        """The chance of going broke within the hours."""
        return self._plan.outlook.ruin

    @property
    def score(self) -> Estimate:
        """A million over `n0`. A counter looks for 50 or more."""
        return self._plan.net.score()

    @property
    def n0(self) -> Estimate:
        """The rounds that it takes for the average win to reach one standard deviation."""
        return self._plan.net.n0()

    def bankroll(self, risk: float = 0.05) -> Estimate:
        """The dollars that it takes to play for ever, with this chance of losing them all."""
        in_dollars = NetOfARound(*(each * self._plan.visit.unit / 100 for each in self._plan.net))
        return in_dollars.bankroll(risk, "dollars")

    def table(self) -> BlackjackTable:
        """A table with this plan's rules, cash and other players. Bets and plays are graded."""
        plan, visit = self._plan, self._plan.visit
        minimum = to_dollars(visit.unit)
        others = [Bot(f"Seat {n + 2}", bets=minimum) for n in range(visit.others)]
        return BlackjackTable(
            rules=visit.rules,
            players=["You", *others],
            cash=to_dollars(visit.cash),
            strategy=Bot("You", plan.strategy, bets=plan.bets),
            coach=True,
            show_count=plan.by_count is not None,
            question=f"Play by your pocket card. {plan.bets_in_words()}",
        )

    def close(self) -> None:
        """Take it off the page, with any table that it has opened."""
        self._show_practice(None)
        super().close()

    def rows(self) -> list[dict[str, float]]:
        """For a counter, a flat dict for each `count`, with its `frequency`, `edge` and `bet`."""
        return self._plan.count_rows()

    def __repr__(self) -> str:
        plan = self._plan
        answer = Section([plan.headline(), *plan.findings()])
        return report_text([answer, *plan.tables(), Section([plan.small_print()])])

    def _plan_again(self, sent: str) -> None:
        self._typed = self._typed | json.loads(sent)
        visit = _read_form(self._typed, self._rules)
        try:
            self._plan = plan_for(visit, self._seed, self._show_progress)
            self._percent_done = 100
            self._show_practice(None)
            self._redraw()  # The answer need not wait for the rules to be priced.
        finally:
            self._percent_done = None
        if self._file:
            plays = str(self.strategy) if isinstance(self.strategy, IndexPlays) else ""
            SavedPlan(self._opening, self._typed, visit.rules, plays).write(self._file)

    def _practise(self, _: str) -> None:
        self._show_practice(self.table())

    def _show_practice(self, table: BlackjackTable | None) -> None:
        self._ui.children = [self, table.ui] if table else [self]
        if self._practice:
            self._practice.close()
        self._practice = table

    def _show_progress(self, percent: int) -> None:
        self._percent_done = (self._percent_done or 0) + percent
        self._redraw()

    def _print(self, _: str) -> None:
        self.send({"print": self._plan.pocket_card()})

    def _html(self, error: str) -> str:
        if self._percent_done == 100:
            answer = _answer_html(self._plan) + "<progress></progress>"
        elif self._percent_done is not None:
            answer = (
                f'<progress class="bj-reveal" max="100" value="{self._percent_done}"></progress>'
            )
        else:
            answer = error or _answer_html(self._plan) + _details_html(self._plan)
        return f'{_form_html(self._typed)}<div class="bj-outcome">{answer}</div>'


def _as_typed(visit: Visit) -> dict[str, str]:
    """What each field and menu of the form holds for this visit."""
    return {line.label: line.said_by(visit.rules) for line in PLACARD} | {
        "min_bet": f"{to_dollars(visit.unit):,}",
        "cash": f"{to_dollars(visit.cash):,}",
        "hours": f"{visit.hours:g}",
        "others": str(visit.others),
        "rounds_per_hour": str(visit.chosen_pace or ""),
        "spread": str(visit.spread) if visit.spread > 1 else "",
        "count": str(visit.count),
        "penetration": f"{100 * visit.penetration:g}%",
    }


def _read_form(typed: Mapping[str, str], rules: Rules) -> Visit:
    options: dict[str, object] = {"penetration": typed["penetration"]}
    for line in PLACARD:
        if typed[line.label] != OTHER:
            options |= line.choices[
                choice(typed[line.label], f"choice for “{line.label}”", line.choices)
            ]
    return read_visit(
        rules.changed(**options),
        cash=typed["cash"],
        min_bet=typed["min_bet"],
        hours=typed["hours"],
        rounds_per_hour=typed["rounds_per_hour"].strip() or None,
        spread=typed["spread"].strip() or None,
        count=typed["count"],
        others=typed["others"].strip() or 0,
    )


def _form_html(typed: Mapping[str, str]) -> str:
    def ask(label: str, name: str, hint: str = "") -> str:
        return field(label, name, typed[name], placeholder=hint, inputmode="decimal")

    placard = "".join(
        menu(line.label, line.label, line.choices, typed[line.label]) for line in PLACARD
    )
    visit = (
        ask("Minimum bet, in dollars", "min_bet")
        + ask("Your cash, in dollars", "cash")
        + ask("Hours of play", "hours")
        + ask("Other players", "others")
        + ask("Rounds an hour", "rounds_per_hour", "the usual")
    )
    counting = (
        ask("Largest bet, in minimums", "spread", "such as 12")
        + menu("Count", "count", NAMED_COUNTS, typed["count"])
        + ask("Share of the shoe dealt", "penetration")
    )
    return (
        '<form class="bj-fields" data-command="plan">'
        f"<fieldset><legend>What the table's placard says</legend>{placard}"
        f"<p>{IF_SILENT}</p></fieldset>"
        f"<fieldset><legend>Your visit</legend>{visit}</fieldset>"
        f"<details{' open' if typed['spread'] else ''}><summary>I count cards</summary>"
        f"<fieldset>{counting}</fieldset></details>"
        '<button class="bj-main">Plan my visit</button>'
        '<p class="bj-if-changed">The form has changed. Press this for its answer.</p></form>'
    )


def _answer_html(plan: Plan) -> str:
    headline = literal(plan.headline())
    findings = "".join(f"<li>{literal(line)}</li>" for line in plan.findings())
    return (
        f'<div class="bj-reveal"><div class="bj-cloth"><h3>{headline}</h3></div>'
        f'<div class="bj-plan"><ul>{findings}</ul>{svg_of(plan.picture())}</div></div>'
    )


def _details_html(plan: Plan) -> str:
    tables = "".join(
        f"<section><h4>{literal(title)}</h4>{table_html(rows, right)}</section>"
        for (title,), rows, right in plan.tables()
    )
    card = (
        f"<h4>Your pocket card</h4>{plan.strategy._repr_html_()}{paragraph(plan.bets_in_words())}"
    )
    buttons = button("Print the pocket card", "print", look="bj-choice")
    buttons += button("Practise this plan", "practise", look="bj-main bj-practise")
    return (
        f'<div class="bj-plan">{tables}</div><div class="bj-pocket">{card}</div>'
        f'<div class="bj-respond">{buttons}</div>'
        f"<footer>{paragraph(plan.small_print())}</footer>"
    )
