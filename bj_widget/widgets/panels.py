"""The panels round a table: the hint and the coach, the bets, the graph and the footer."""

import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any, TypeAlias

from ipywidgets import Box, Button, HBox, Text, ToggleButton, Widget

from ..core.moves import Phase
from ..core.rules import Rules, within_limits
from ..game.game import Game
from ..game.host import Host
from ..game.seats import fitted
from ..game.snapshot import SeatView, Snapshot
from ..game.table import Table
from ..teaching.coach import Coach
from ..teaching.review import feedback_html
from ..text.money import dollars, to_dollars
from ..text.reports import literal, paragraph
from ..text.words import does, whose
from .controls import JUPYTER_ONLY, REPLAYING, Command, Controls, enable, move_buttons, set_class
from .options import options

if TYPE_CHECKING:
    from ..teaching.verdicts import Advice

_NO_DECISION = "A hint needs a decision. Deal first."


class Hint:
    """The Hint button, and a panel with the hint, or else the verdict on the last decision."""

    def __init__(self, controls: Controls, game: Game, coach: Coach) -> None:
        self._controls, self._game, self._coach = controls, game, coach
        self._advice: Advice | None = None
        tooltip = "See what each move is worth, and why."
        self.button = controls.move_button(
            "hint", "Hint", self._ask, tooltip, lambda now: None if now.turn else _NO_DECISION
        )
        self.panel = controls.html(self._html, "bj-advice", "bj-masked")

    def _ask(self) -> None:
        if not (turn := self._game.turn):
            raise ValueError(_NO_DECISION)
        from ..teaching.verdicts import Advice  # It needs NumPy, which a first table does not.

        coach = self._coach
        self._advice = Advice(turn, coach.strategy, coach.own_move(turn), coach.counting)

    def _html(self, snapshot: Snapshot) -> str:
        if self._controls.replaying:
            return ""
        # By identity: the next seat may hold the very same cards.
        turn, advice = snapshot.turn, self._advice
        if advice and turn and turn.hand is advice.turn.hand and turn == advice.turn:
            return f'<div class="bj-odds" role="status">{advice.html()}</div>'
        feedback = self._coach.feedback()
        return feedback_html(feedback) if feedback else ""


# A bet field and quick chips for each seat.

CHIPS = (1, 5, 10, 25, 100, 500, 1_000, 5_000, 10_000, 25_000, 100_000)
CHIPS_SHOWN = 4


def quick_amounts(rules: Rules) -> tuple[int, ...]:
    """A few round bets within the table's limits, in dollars."""
    allowed = [chip for chip in CHIPS if within_limits(chip * 100, rules) == chip * 100]
    if 1 in allowed and len(allowed) > CHIPS_SHOWN:  # The $1 chip is the least useful.
        allowed.remove(1)
    return tuple(allowed[:CHIPS_SHOWN])


class BetBox:
    def __init__(self, controls: Controls, host: Host, name: str) -> None:
        self._controls, self._host, self._name = controls, host, name
        self._suggested: tuple[int, int] | None = None  # For which round, and how much.
        self._rules: Rules | None = None
        self._chips: dict[int, Button] = {}
        # Sent on leaving the field: keystrokes could still be queued when Deal is clicked.
        self.field = controls.make(
            Text,
            description=literal(f"{whose(name)} bet"),
            description_allow_html=True,
            continuous_update=False,
        )
        controls.on_input(self.field, self._tell)
        self.widget = controls.make(HBox, "bj-bet-box", children=[self.field])

    def show_chips(self, amounts: tuple[int, ...]) -> None:
        if amounts != tuple(self._chips):
            old, self._chips = self._chips, {amount: self._chip(amount) for amount in amounts}
            self.widget.children = [self.field, *self._chips.values()]
            self._controls.discard(*old.values())

    def _chip(self, amount: int) -> Button:
        label = f"${amount}" if amount < 1000 else f"${amount // 1000}K"
        chip = self._controls.make(Button, "bj-chip", f"bj-chip-{amount}", description=label)
        chip.on_click(partial(self._choose, amount))
        return chip

    @property
    def _is_typed(self) -> bool:
        return bool(self._suggested and self.field.value != str(to_dollars(self._suggested[1])))

    def _tell(self) -> None:
        with suppress(ValueError):  # It stays in the field, and Deal says what is wrong with it.
            self._host.move(Table.choose_bet, self._name, self.field.value)

    def _choose(self, amount: int, chip: object) -> None:
        self.field.value = str(amount)

    def refresh(self, seat: SeatView, rules: Rules, round_number: int) -> None:
        bet = fitted(seat.last_bet, seat.cash, rules)
        # What was typed stays until it is bet, so that it outlasts a refusal or a change of rules.
        if (round_number, bet) != self._suggested and not (rules != self._rules and self._is_typed):
            self.field.value = str(to_dollars(bet))
        self._suggested, self._rules = (round_number, bet), rules
        short = f"{does(seat.name, 'have')} only {dollars(seat.cash)}."
        for amount, chip in self._chips.items():
            enable(
                chip, short if amount * 100 > seat.cash else None, f"Bet {dollars(amount * 100)}."
            )


class BetBoxes:
    def __init__(self, controls: Controls, host: Host) -> None:
        self._controls, self._host = controls, host
        self._boxes: dict[str, BetBox] = {}
        self.widget = controls.row([], "bj-bets")
        controls.show_if(
            self.widget, lambda now: now.phase is Phase.BETTING and not controls.why_no_moves
        )
        controls.on_refresh(self._refresh)

    def typed(self) -> dict[str, str] | None:
        bets = {name: box.field.value for name, box in self._boxes.items()}
        return bets or None

    def _refresh(self, snapshot: Snapshot) -> None:
        rules, amounts = snapshot.rules, quick_amounts(snapshot.rules)
        people = [seat for seat in snapshot.seats if rules.betting and not (seat.out or seat.bot)]
        old, boxes = self._boxes.copy(), {}
        for seat in people:
            box = old.pop(seat.name, None) or BetBox(self._controls, self._host, seat.name)
            box.show_chips(amounts)
            if snapshot.phase is Phase.BETTING:
                box.refresh(seat, rules, snapshot.round)
            boxes[seat.name] = box
        self._boxes = boxes  # All at once, since a click on another thread may be reading them.
        self.widget.children = [box.widget for box in self._boxes.values()]
        for box in old.values():
            self._controls.discard(box.widget, *box.widget.children)


# The controls of a table, put together.

TableWidget: TypeAlias = Any  # A `BlackjackTable`, which imports this file.


def table_controls(table: TableWidget, controls: Controls) -> list[Widget]:
    """From top to bottom. A scenario has no bets to make, no graph and no options."""
    controls.on_refresh(lambda _: set_class(table.ui, "bj-coached", table.coach))
    hint = Hint(controls, table.game, table._coach)
    deal, tray = _tray(table, controls)
    # Not a `controls.button`, because the browser ignores clicks on those during an animation.
    pause = controls.make(Button, "bj-pause", description="Pause")
    pause.on_click(lambda _: controls.answer(table.pause))
    controls.show_if(pause, lambda _: controls.autoplaying)
    moves = move_buttons(controls, table.game, deal, hint.button, pause)
    shown = [moves, controls.problem_line(), hint.panel, tray]
    if table._autosave:
        shown.append(controls.html(lambda _: paragraph(table._autosave.file.trouble), "bj-problem"))
    folds = [_review(table._coach, controls)]
    if not table._scenario:
        folds += [_graph(table, controls), options(table, controls)]
    toggles, panels = zip(*folds, strict=True)
    return [*shown, _footer(table, controls, toggles), *panels]


def _tray(table: TableWidget, controls: Controls) -> tuple[Widget, Widget]:
    """The Deal button, and the space under the moves: for the bets, a note, or Back to now."""

    def note(snapshot: Snapshot) -> str:
        if controls.replaying:
            words = REPLAYING
        elif snapshot.phase is Phase.OVER and not table._scenario:
            words = "The game is over. Press New game to play again."
        else:
            words = "" if controls.autoplaying else snapshot.why_moves_are_off()
        return paragraph("" if words == controls.problem else words)

    to_now = controls.button("now", "Back to now", partial(table.step_forward, sys.maxsize))
    layers = [controls.html(note, "bj-note"), returning := controls.row([to_now])]
    controls.show_if(returning, lambda _: controls.replaying)
    if table._scenario:
        tooltip = "Deal the same cards again."
        deal = controls.button("deal", "Try again", table.try_again, "bj-move", tooltip=tooltip)
    else:
        bets = BetBoxes(controls, table._host)
        deal = _deal_button(controls, lambda: table.deal(bets.typed()))
        layers.append(bets.widget)
    return deal, controls.make(Box, "bj-tray", "bj-masked", children=layers)


def _deal_button(controls: Controls, deal: Command) -> Widget:
    def why_not(snapshot: Snapshot) -> str | None:
        return "This round is not over." if snapshot.in_round else snapshot.why_not_deal()

    def label(snapshot: Snapshot) -> None:
        button.description = snapshot.stakes.next_round if snapshot.dealer else "Deal"
        set_class(button, "bj-two-labels", snapshot.stakes.next_round != "Deal")

    button = controls.move_button("deal", "Deal", deal, "Start the next round.", why_not)
    controls.on_refresh(label)
    return button


def _review(coach: Coach, controls: Controls) -> tuple[Widget, Widget]:
    """The coach's list of mistakes, and its button, which is there while the coach is on."""

    def mistakes(_: Snapshot) -> str:
        return coach.review()._html_to_press() if coach.on and toggle.value else ""

    toggle = controls.toggle("Review", "See your costliest mistakes.")
    controls.show_if(toggle, lambda _: coach.on)
    return toggle, controls.html(mistakes, "bj-review", "bj-masked")


def _graph(table: TableWidget, controls: Controls) -> tuple[Widget, Widget]:
    """A button, and its graph. That is made at the first press, and not updated while folded."""

    def fold(shown: bool) -> None:
        if not box.children:
            box.children = [table._new_graph("cash")]
            controls.adopt(*box.children)
        if shown:
            table._graphs.append(*box.children)
        else:
            table._graphs.remove(*box.children)

    toggle = controls.toggle("Graph", "See the game so far.", JUPYTER_ONLY, on_press=fold)
    box = controls.make(Box, "bj-graphs", JUPYTER_ONLY)
    controls.show_if(box, lambda _: toggle.value)
    return toggle, box


def _footer(table: TableWidget, controls: Controls, toggles: Sequence[Widget]) -> Widget:
    """The replay buttons, the score, a switch for each on-or-off setting, and New game."""

    def step(way: str, when: str, command: Command, why_not: Callable[[], str | None]) -> Widget:
        return controls.button(
            f"step-{way}",
            f"Step {way}",
            command,
            "bj-repeats",
            tooltip=f"See the round one event {when}.",
            why_not=lambda _: why_not(),
        )

    def switch(name: str, label: str, tooltip: str) -> Widget:
        button = controls.make(ToggleButton, description=label, tooltip=tooltip)
        return controls.bind(button, partial(getattr, table, name), partial(setattr, table, name))

    def score(_: Snapshot) -> str:
        return paragraph(table._coach.sentence()) if table.coach else ""

    new_game = controls.button(
        "new-game",
        "New game",
        table.new_game,
        tooltip="Start again, with a new shoe and the starting cash.",
        why_not=lambda now: "A new game starts only between rounds." if now.in_round else None,
    )
    controls.show_if(new_game, lambda _: not table._scenario)
    first = [
        step("back", "earlier", table.step_back, table._replay.why_not_back),
        step("forward", "later", table.step_forward, table._replay.why_not_forward),
        controls.html(score, "bj-score", "bj-masked"),
        switch("coach", "Coach", "Have each decision graded."),
        switch("show_count", "Count", "Show the count on the felt."),
    ]
    return controls.row([*first, *toggles, new_game], "bj-footer")
