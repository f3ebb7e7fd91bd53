"""The recipe in docs/contributing.md: every layer follows `core`, or refuses."""

import shutil
import subprocess
import sys

import pytest

from bj_widget import Rules, odds, simulate
from bj_widget.core import payouts

from ..support import ROOT

CHECK = """
import gymnasium, pytest
import bj_widget.gym
from bj_widget import *
from tests.simulation.same_cards import any_chart, check_agreement

rules = Rules(dealer_22_pushes=True)
game = Game(rules, stack="10 10 9 2 10")
game.deal()
game.stand()
assert game.history()[0]["outcome"] == "push"

exact = [lambda: odds("10 9", "10", rules), lambda: house_edge(rules)]
for call in [*exact, lambda: dealer_odds("6", rules)]:
    with pytest.raises(NotImplementedError, match="22 and 23" if LISTED else "dealer_22_pushes"):
        call()
if LISTED:
    check_agreement(any_chart(rules, 1), rules, 1)
else:
    env = gymnasium.make("bj_widget/Blackjack-v0", rules=rules)
    for call in (lambda: simulate(lambda turn: False, rules), env.reset):
        with pytest.raises(NotImplementedError, match="dealer_22_pushes"):
            call()
"""


def test_a_dealers_22_pushes(tmp_path):
    for folder in ("bj_widget", "tests"):
        shutil.copytree(ROOT / folder, tmp_path / folder)

    def add(file, before, text):
        source = (tmp_path / "bj_widget" / file).read_text("utf-8")
        assert source.count(before) == 1
        (tmp_path / "bj_widget" / file).write_text(source.replace(before, text + before), "utf-8")

    def check(listed):
        subprocess.run(
            [sys.executable, "-c", f"LISTED = {listed}{CHECK}"], cwd=tmp_path, check=True
        )

    add("core/rules.py", "    dealer_wins_ties: bool", "    dealer_22_pushes: bool = False\n")
    rule = "    if dealer_total == 22 and rules.dealer_22_pushes:\n        return PUSH\n"
    add("core/payouts.py", "    if dealer_total > 21", rule)
    check(listed=False)
    add("analysis/hand_arrays.py", "min_bet", "dealer_22_pushes ")
    check(listed=True)


@pytest.mark.parametrize(
    "use", [lambda r: odds("10 9", "10", r), lambda r: simulate(lambda t: False, r)]
)
def test_a_rule_on_the_number_of_cards_is_refused(monkeypatch, use):
    usual = payouts.outcome

    def five_cards_win(hand, *rest):
        return payouts.WIN if len(hand) >= 5 and hand.total <= 21 else usual(hand, *rest)

    monkeypatch.setattr(payouts, "outcome", five_cards_win)
    with pytest.raises(NotImplementedError, match="total alone"):
        use(Rules(blackjack_pays=77))  # Rules that nothing has cached.
