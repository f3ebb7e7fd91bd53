"""The panels round a table: the hint and the coach, the bets, the graph and the footer."""

import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any, TypeAlias

import ipywidgets

from ..core.moves import Phase
from ..core.rules import Rules, within_limits
from ..game.game import Game
from ..game.scenario import Scenario
from ..game.seats import fitted
from ..game.snapshot import SeatView, Snapshot
from ..game.table import Table
from ..teaching.coach import Coach
from ..teaching.review import feedback_html
from ..text.money import dollars, to_dollars
from ..text.reports import literal, paragraph
from ..text.words import does, whose
from .controls import (
    JUPYTER_ONLY,
    REPLAYING,
    HtmlPanel,
    MoveButtons,
    Panel,
    Parts,
    enable,
    problem_line,
    reasons,
    set_class,
)
from .options import Options

if TYPE_CHECKING:
    from ..teaching.verdicts import Advice

_NO_DECISION = "A hint needs a decision. Deal first."


class AdvicePanel:
    """Shows the hint that was asked for, or else the verdict on the last decision."""

    def __init__(self, parts: Parts, game: Game, coach: Coach) -> None:
        self._parts, self._game, self._coach = parts, game, coach
        self._hint: Advice | None = None
        self.button = parts.move_button("hint", "Hint", self._ask)
        self._text = HtmlPanel(parts, self._html, "bj-advice", "bj-masked")
        self.score = HtmlPanel(parts, self._score, "bj-score", "bj-masked")
        self.widget = self._text.widget

    def _ask(self) -> None:
        if not (turn := self._game.turn):
            raise ValueError(_NO_DECISION)
        from ..teaching.verdicts import Advice  # It needs NumPy, which a first table does not.

        coach = self._coach
        self._hint = Advice(turn, coach.strategy, coach.own_move(turn), coach.counting)

    def refresh(self, snapshot: Snapshot) -> None:
        why_not = None if snapshot.turn else _NO_DECISION
        self._parts.enable_move(self.button, why_not, "See what each move is worth, and why.")
        self._text.refresh(snapshot)
        self.score.refresh(snapshot)

    def _html(self, snapshot: Snapshot) -> str:
        if self._parts.replaying:
            return ""
        # By identity: the next seat may hold the very same cards.
        turn, hint = snapshot.turn, self._hint
        if hint and turn and turn.hand is hint.turn.hand and turn == hint.turn:
            return f'<div class="bj-odds" role="status">{hint.html()}</div>'
        feedback = self._coach.feedback()
        return feedback_html(feedback) if feedback else ""

    def _score(self, snapshot: Snapshot) -> str:
        return paragraph(self._coach.sentence()) if self._coach.on else ""


class ReviewPanel:
    """The coach's list of mistakes, behind a button that is there while the coach is on."""

    def __init__(self, parts: Parts, coach: Coach) -> None:
        self._coach = coach
        self.toggle = parts.make(
            ipywidgets.ToggleButton, description="Review", tooltip="See your costliest mistakes."
        )
        parts.on_edit(self.toggle, lambda _: None)  # The refresh that follows an edit draws it.
        self._text = HtmlPanel(parts, self._html, "bj-review", "bj-masked")
        self.widget = self._text.widget

    def _html(self, snapshot: Snapshot) -> str:
        return self._coach.review()._html_to_press() if self._coach.on and self.toggle.value else ""

    def refresh(self, snapshot: Snapshot) -> None:
        set_class(self.toggle, "bj-closed", not self._coach.on)
        self._text.refresh(snapshot)


# A bet field and quick chips for each seat.

CHIPS = (1, 5, 10, 25, 100, 500, 1_000, 5_000, 10_000, 25_000, 100_000)
CHIPS_SHOWN = 4
ChooseBet: TypeAlias = Callable[[str, str], object]  # It is given a name and an amount.


def quick_amounts(rules: Rules) -> tuple[int, ...]:
    """A few round bets within the table's limits, in dollars."""
    allowed = [chip for chip in CHIPS if within_limits(chip * 100, rules) == chip * 100]
    if 1 in allowed and len(allowed) > CHIPS_SHOWN:  # The $1 chip is the least useful.
        allowed.remove(1)
    return tuple(allowed[:CHIPS_SHOWN])


class BetBox:
    def __init__(
        self, parts: Parts, choose: ChooseBet, name: str, amounts: tuple[int, ...]
    ) -> None:
        self._suggested: tuple[int, int] | None = None  # For which round, and how much.
        self._rules: Rules | None = None
        # Sent on leaving the field: keystrokes could still be queued when Deal is clicked.
        self.field = parts.make(
            ipywidgets.Text,
            description=literal(f"{whose(name)} bet"),
            description_allow_html=True,
            continuous_update=False,
        )
        parts.on_input(self.field, partial(self._tell, choose, name))
        self.chips = {
            amount: parts.make(
                ipywidgets.Button,
                "bj-chip",
                f"bj-chip-{amount}",
                description=f"${amount}" if amount < 1000 else f"${amount // 1000}K",
            )
            for amount in amounts
        }
        for amount, chip in self.chips.items():
            chip.on_click(partial(self._choose, amount))
        children = [self.field, *self.chips.values()]
        self.widget = parts.make(ipywidgets.HBox, "bj-bet-box", children=children)

    @property
    def _is_typed(self) -> bool:
        return bool(self._suggested and self.field.value != str(to_dollars(self._suggested[1])))

    def take_over_from(self, old: "BetBox") -> None:
        """Other limits bring other chips, and so a new box."""
        self.field.value, self._suggested, self._rules = old.field.value, old._suggested, old._rules

    def _tell(self, choose: ChooseBet, name: str) -> None:
        with suppress(ValueError):  # It stays in the field, and Deal says what is wrong with it.
            choose(name, self.field.value)

    def _choose(self, amount: int, chip: object) -> None:
        self.field.value = str(amount)

    def refresh(self, seat: SeatView, rules: Rules, round_number: int) -> None:
        bet = fitted(seat.last_bet, seat.cash, rules)
        # What was typed stays until it is bet, so that it outlasts a refusal or a change of rules.
        if (round_number, bet) != self._suggested and not (rules != self._rules and self._is_typed):
            self.field.value = str(to_dollars(bet))
        self._suggested, self._rules = (round_number, bet), rules
        short = f"{does(seat.name, 'have')} only {dollars(seat.cash)}."
        for amount, chip in self.chips.items():
            enable(
                chip, short if amount * 100 > seat.cash else None, f"Bet {dollars(amount * 100)}."
            )


class BetBoxes:
    def __init__(self, parts: Parts, choose: ChooseBet) -> None:
        self._parts, self._choose = parts, choose
        self._boxes: dict[tuple[str, tuple[int, ...]], BetBox] = {}
        self.widget = parts.row([], "bj-bets")

    def typed(self) -> dict[str, str] | None:
        bets = {name: box.field.value for (name, _), box in self._boxes.items()}
        return bets or None

    def refresh(self, snapshot: Snapshot) -> None:
        set_class(
            self.widget,
            "bj-closed",
            snapshot.phase is not Phase.BETTING or bool(self._parts.why_no_moves),
        )
        amounts = quick_amounts(snapshot.rules)
        people = [seat for seat in snapshot.seats if not (seat.out or seat.bot)]
        wanted = {(seat.name, amounts): seat for seat in people if snapshot.rules.betting}
        old = self._boxes.copy()
        self._boxes = {
            key: old.pop(key) if key in old else BetBox(self._parts, self._choose, *key)
            for key in wanted
        }
        self.widget.children = [box.widget for box in self._boxes.values()]
        for (name, _), box in old.items():
            if new := self._boxes.get((name, amounts)):
                new.take_over_from(box)
            self._parts.discard(box.widget, *box.widget.children)
        if snapshot.phase is Phase.BETTING:
            for key, seat in wanted.items():
                self._boxes[key].refresh(seat, snapshot.rules, snapshot.round)


# The controls of a table, put together from its panels.

TableWidget: TypeAlias = Any  # A `BlackjackTable`, which imports this file.
_SWITCHES = {
    "coach": ("Coach", "Have each decision graded."),
    "show_count": ("Count", "Show the count on the felt."),
}


class Tray:
    """The first button, and under the moves whatever is needed now: bets, notes or a way back."""

    def __init__(self, table: TableWidget, scenario: Scenario | None) -> None:
        self._parts = parts = table._publisher.parts
        choose_bet = partial(table._host.move, Table.choose_bet)
        self._bets = None if scenario else BetBoxes(parts, choose_bet)
        self._note = HtmlPanel(parts, self._words, "bj-note")
        if scenario:
            self.button = parts.button("deal", "Try again", scenario.try_again, "bj-move")
            enable(self.button, None, "Deal the same cards again.")
        else:
            self.button = parts.move_button("deal", "Deal", partial(self._deal, table))
        # It is not held back while cards are in the air, which is nearly all of autoplay.
        self.pause = parts.make(ipywidgets.Button, "bj-pause", description="Pause")
        self.pause.on_click(lambda _: parts.answer(table.pause))
        to_now = parts.button("now", "Back to now", partial(table.step_forward, sys.maxsize))
        self._returning = parts.row([to_now])
        layers = [self._note.widget, self._returning, *([self._bets.widget] if self._bets else [])]
        self.widget = parts.make(ipywidgets.Box, "bj-tray", "bj-masked", children=layers)

    def _deal(self, table: TableWidget) -> None:
        table.deal(self._bets.typed() if self._bets else None)

    def _words(self, snapshot: Snapshot) -> str:
        if self._parts.replaying:
            words = REPLAYING
        elif snapshot.phase is Phase.OVER and self._bets:
            words = "The game is over. Press New game to play again."
        else:
            words = "" if self._parts.autoplaying else reasons(snapshot)
        return paragraph("" if words == self._parts.problem else words)

    def refresh(self, snapshot: Snapshot) -> None:
        self._note.refresh(snapshot)
        set_class(self._returning, "bj-closed", not self._parts.replaying)
        set_class(self.pause, "bj-closed", not self._parts.autoplaying)
        if self._bets:
            self.button.description = snapshot.stakes.next_round if snapshot.dealer else "Deal"
            set_class(self.button, "bj-two-labels", snapshot.stakes.next_round != "Deal")
            why_not = "This round is not over." if snapshot.in_round else snapshot.why_not_deal()
            self._parts.enable_move(self.button, why_not, "Start the next round.")
            self._bets.refresh(snapshot)


class GraphPanel:
    """A graph behind a button. It is made at the first press, and not updated while folded."""

    def __init__(self, table: TableWidget) -> None:
        self._table, parts = table, table._publisher.parts
        self.toggle = parts.make(
            ipywidgets.ToggleButton,
            JUPYTER_ONLY,
            description="Graph",
            tooltip="See the game so far.",
        )
        parts.on_edit(self.toggle, self._fold)
        self.widget = parts.make(ipywidgets.Box, "bj-graphs", "bj-closed", JUPYTER_ONLY)

    def _fold(self, shown: bool) -> None:
        if not self.widget.children:
            self.widget.children = [self._table._new_graph("cash")]
            self._table._publisher.parts.adopt(*self.widget.children)
        (self._table._graphs.append if shown else self._table._graphs.remove)(*self.widget.children)
        set_class(self.widget, "bj-closed", not shown)

    def refresh(self, snapshot: Snapshot) -> None:
        """The table brings it up to date once the cards have landed."""


class Footer:
    """The replay buttons, the score, a switch for each on-or-off setting, and New game."""

    def __init__(
        self,
        table: TableWidget,
        score: HtmlPanel,
        toggles: list[ipywidgets.Widget],
        can_restart: bool,
    ) -> None:
        self._table, parts = table, table._publisher.parts
        self._back = parts.button("step-back", "Step back", table.step_back, "bj-repeats")
        self._forward = parts.button(
            "step-forward", "Step forward", table.step_forward, "bj-repeats"
        )
        self._switches = {
            name: parts.make(ipywidgets.ToggleButton, description=label, tooltip=tooltip)
            for name, (label, tooltip) in _SWITCHES.items()
        }
        for name, switch in self._switches.items():
            parts.on_edit(switch, partial(setattr, table, name))
        self._new_game = parts.button("new-game", "New game", table.new_game)
        set_class(self._new_game, "bj-closed", not can_restart)
        first = [self._back, self._forward, score.widget, *self._switches.values()]
        self.widget = parts.row([*first, *toggles, self._new_game], "bj-footer")

    def refresh(self, snapshot: Snapshot) -> None:
        replay = self._table._replay
        enable(self._back, replay.why_not_back(), "See the round one event earlier.")
        enable(self._forward, replay.why_not_forward(), "See the round one event later.")
        in_round = "A new game starts only between rounds." if snapshot.in_round else None
        enable(self._new_game, in_round, "Start again, with a new shoe and the starting cash.")
        for name, switch in self._switches.items():
            switch.value = getattr(self._table, name)


def table_controls(table: TableWidget, scenario: Scenario | None) -> list[Panel]:
    """The panels, from top to bottom. A scenario has no bets to make, no graph and no options."""
    parts, autosave = table._publisher.parts, table._autosave
    advice, tray = AdvicePanel(parts, table.game, table._coach), Tray(table, scenario)
    folded: list[ReviewPanel | GraphPanel | Options] = [ReviewPanel(parts, table._coach)]
    if not scenario:
        folded += [GraphPanel(table), Options(parts, table)]
    unsaved = (
        [HtmlPanel(parts, lambda _: paragraph(autosave.file.trouble), "bj-problem")]
        if autosave
        else []
    )
    return [
        MoveButtons(parts, table.game, [tray.button], [advice.button, tray.pause]),
        problem_line(parts),
        advice,
        tray,
        *unsaved,
        Footer(table, advice.score, [each.toggle for each in folded], can_restart=not scenario),
        *folded,
    ]
