"""Every name and signature that has been released. Lines may be added here, but never changed."""

import dataclasses
import inspect
from pathlib import Path

import pytest

import bj_widget.gym
from bj_widget import (
    BlackjackTable,
    Bot,
    Card,
    Chart,
    Drill,
    Game,
    Hand,
    basic_strategy,
    compare,
    odds,
    simulate,
    simulate_bankrolls,
)

PROGRESS = Path(__file__).with_name("hand-ins") / "progress-fd99448.txt"
MOVES = "hit stand double split surrender insure decline"
CALLS = {
    "Game": "rules='classic', *, players=1, cash=1000, seed=None, stack=None",
    "Game.why_not": "self, action",
    "Game.history": "self",
    "Game.subscribe": "self, callback",
    "BlackjackTable": (
        "decks=None, speed=200, *, players=1, cash=1000, rules='classic', seed=None, stack=None, "
        "coach=False, show_count=False"
    ),
    "BlackjackTable.scenario": (
        "hand, dealer, *, draws=None, hole=None, question='', rules='classic', decks=None, "
        "bet=None, cash=1000, speed=200, seed=None, coach=False"
    ),
    "BlackjackTable.odds": "self",
    "BlackjackTable.review": "self",
    "BlackjackTable.step_back": "self, steps=1",
    "BlackjackTable.step_forward": "self, steps=1",
    "BlackjackTable.close": "self",
    "Card": "card",
    "Hand": "cards=()",
    "Rules.preset": "name, **changes",
    "odds": "hand, up=None, rules=None, seen=None",
    "basic_strategy": "rules='classic'",
    "house_edge": "rules='classic', strategy=None",
    "Chart.from_function": "strategy, rules='classic'",
    "Chart.action": "self, hand, up",
    "Chart.diff": "self, other=None",
    "Chart.__call__": "self, turn",
    "Drill": "rules='classic', focus='all', *, seed=None, speed=None",
    "Drill.deal": "self",
    "Drill.answer": "self, count",
    "Drill.review": "self",
    "simulate": (
        "strategy=None, rules='classic', *, rounds=None, seed=None, bets=None, insure=None, "
        "workers=None, progress=True"
    ),
    "simulate_bankrolls": (
        "strategy=None, rules='classic', *, cash=1000, bets=10, rounds=100, count=1000, "
        "seed=None, insure=None, progress=True"
    ),
    "compare": (
        "strategies, rules='classic', *, rounds=None, seed=None, workers=None, progress=True"
    ),
    "Bot": "name, strategy=None, *, bets=10, insure=None",
}
# Added by fd99448.
CALLS |= {
    "BlackjackTable": CALLS["BlackjackTable"] + ", strategy=None",
    "Drill": CALLS["Drill"] + ", save=False, strategy=None",
    "Turn.of": "hand, up, rules='classic', seen=None",
    "Chart.read": "source, rules='classic'",
    "Chart.save": "self, path",
    "Chart.rows": "self",
    "ChartEditor": "chart=None, rules='classic', blank=False",
    "Count": "tags='hi-lo'",
    "Count.betting_correlation": "self, rules='classic'",
    "effects_of_removal": "rules='classic'",
    "IndexPlays": "chart, plays=None, count=None",
    "IndexPlays.action": "self, hand, up, true_count=0",
    "IndexPlays.true_count": "self, unseen",
    "IndexPlays.top": "self, count",
    "IndexPlays.save": "self, path",
    "IndexPlays.rows": "self",
    "IndexPlays.__call__": "self, turn",
    "index_plays": "rules='classic', count='hi-lo', *, progress=True",
    "Quiz": "*topics, questions=None, name=None, student=None, rules='classic', save=True",
    "Quiz.answer": "self, answer",
    "Quiz.practise": "self",
    "Quiz.close": "self",
    "Question": "text, answer, *, why='', tolerance=0, choices=None, hand=None, up=None",
    "dealer_odds": "hand, rules='classic', seen=None",
    "progress": "path=None",
    "gradebook": "folder",
    "tournament": "entrants, rules='classic', rounds=10_000, seed=None, progress=True",
    "gym.action_values": "rules, policy=None",
    "gym.chart_of": "policy, rules, *, quiet=False",
    "gym.plot_values": "learned, exact, up",
    "gym.plot_learning": "edges, best",
}
for owner in ("Game", "BlackjackTable"):
    CALLS[f"{owner}.deal"] = "self, bets=None, *, stack=None"
    CALLS[f"{owner}.join"] = CALLS[f"{owner}.leave"] = "self, name"
    CALLS[f"{owner}.new_game"] = "self"
for owner in ("Game", "BlackjackTable", "Drill"):
    CALLS[f"{owner}.play"] = "self, action"
    CALLS |= {f"{owner}.{move}": "self" for move in MOVES.split()}


@pytest.mark.parametrize("name", CALLS)
def test_a_released_call_keeps_its_parameters(name):
    thing = bj_widget
    for part in name.split("."):
        thing = getattr(thing, part)
    released = inspect.signature(eval(f"lambda {CALLS[name]}: None")).parameters
    now = inspect.signature(thing.__init__ if inspect.isclass(thing) else thing).parameters
    now = [p for p in now.values() if p.name != "self" or "self" in released]
    kept = [(p.name, p.kind, p.default) for p in now if p.name in released]
    assert kept == [(p.name, p.kind, p.default) for p in released.values()]
    added = [p for p in now if p.name not in released]
    assert all(p.kind is p.KEYWORD_ONLY and p.default is not p.empty for p in added)


def dealt():
    game = Game(stack="10 9 6 8")
    game.deal()
    return game


def diff():
    return Chart.from_function(lambda turn: "stand").diff()


def first_event():
    game, heard = Game(), []
    game.subscribe(heard.append)
    game.deal()
    return heard[0]


ATTRIBUTES = [
    (dealt, "rules phase legal_actions turn players dealer log"),
    (lambda: dealt().players[0], "name cash hands out"),
    (lambda: dealt().players[0].hands[0], "cards total soft label bet outcome"),
    (
        lambda: dealt().turn,
        "hand total soft pair from_split up bet cash legal_actions rules unseen running_count "
        "true_count",
    ),
    (first_event, "kind text"),
    (lambda: Card("K"), "rank suit value name"),
    (lambda: Hand("A 4"), "cards total soft label"),
    (BlackjackTable, "game ui speed coach show_count decks rules"),
    (lambda: BlackjackTable.scenario("8 8", "6"), "game ui try_again"),
    (Drill, "game ui speed"),
    (lambda: Drill().review(), "decisions right given_up result rows"),
    (
        lambda: odds("10 6", "10"),
        "ev best bust_if_hit dealer insurance reason approximate notes hand up",
    ),
    (basic_strategy, "rules"),
    (diff, "cost after_splits rows"),
    (lambda: diff()[0], "hand up mine other each_time per_round"),
    (lambda: Bot("Ada"), "name strategy bets insure"),
    (
        lambda: simulate(rounds=1000),
        "rules rounds partial average_bet plot house_edge stderr interval net_per_round sd "
        "win_rate push_rate loss_rate distribution by_true_count",
    ),
    (lambda: simulate_bankrolls(rounds=1, count=2), "ruin ahead final_cash count partial plot"),
    (lambda: compare({"basic": None}, rounds=1000), "partial plot keys items"),
    # Added by fd99448.
    (bj_widget.Rules, "penetration hole_card dealer_wins_ties dealer_blackjack_ties_21"),
    (lambda: odds("10 6", "10"), "rules"),
    (basic_strategy, "notes"),
    (bj_widget.ChartEditor, "chart"),
    (bj_widget.Count, "tags"),
    (lambda: bj_widget.IndexPlays(basic_strategy()), "chart rules count insure_at"),
    (lambda: bj_widget.Quiz("totals", save=False), "question right answered name student"),
    (lambda: bj_widget.Question("?", 1), "kind text choices hand dealer up"),
    (lambda: bj_widget.dealer_odds("6"), "endings rows"),
    (lambda: bj_widget.progress(PROGRESS), "rows"),
    (lambda: bj_widget.gradebook(PROGRESS.parent), "rows hardest problems"),
    (lambda: simulate(rounds=1000), "n0 score risk_of_ruin bankroll"),
    (lambda: simulate(rounds=1000).n0, "interval"),
    (lambda: bj_widget.tournament({"a": Bot("A")}, rounds=2), "failed rules rounds partial plot"),
]


@pytest.mark.parametrize(("make", "names"), ATTRIBUTES, ids=[names for _, names in ATTRIBUTES])
def test_a_released_object_keeps_its_attributes(make, names):
    thing = make()
    assert [name for name in names.split() if not hasattr(thing, name)] == []


@pytest.mark.parametrize(
    ("enum", "words"),
    [
        ("Action", MOVES),
        ("Phase", "betting insurance playing over"),
        ("Outcome", "blackjack win push lose bust surrender"),
    ],
)
def test_the_released_words(enum, words):
    assert [getattr(bj_widget, enum)[word.upper()] for word in words.split()] == words.split()


def test_the_released_options_and_their_defaults():
    released = {
        "decks": 6,
        "blackjack_pays": 1.5,
        "double_on": "9-11",
        "split_on": "rank",
        "max_hands": 4,
        "reshuffle_below": 0.4,
        "max_bet": None,
        "max_players": 8,
        "double_after_split": True,
        "betting": True,
    }
    off = "hit_soft_17 peek resplit_aces hit_split_aces surrender insurance twenty_one_wins"
    released |= dict.fromkeys([*off.split(), "hole_card_first"], False)
    rules = bj_widget.Rules()
    assert dataclasses.asdict(rules).items() >= released.items()
    assert bj_widget.Rules(min_bet=0.01, **released) == rules


def test_the_released_kinds_of_thing():
    assert issubclass(bj_widget.IllegalMove, ValueError)
    assert isinstance(first_event(), bj_widget.Event)
    assert isinstance(dealt().turn, bj_widget.Turn)
    assert isinstance(dealt().players[0].hands[0], Hand)
    scenario = BlackjackTable.scenario("8 8", "6")
    assert isinstance(scenario, BlackjackTable)
    assert isinstance(scenario.game, Game)
    assert isinstance(Drill().game, Game)


@pytest.mark.parametrize(
    ("make", "keys"),
    [
        (basic_strategy, "hand up move"),
        (
            lambda: bj_widget.IndexPlays(basic_strategy(), ["16 v 10: stand at 0"]),
            "hand up move when index gain",
        ),
        (lambda: bj_widget.progress(PROGRESS), "student quiz right answered questions last_answer"),
        (
            lambda: bj_widget.gradebook(PROGRESS.parent),
            "student quiz right answered questions last_answer",
        ),
        (
            lambda: bj_widget.tournament({"a": Bot("A")}, rounds=2),
            "rank name net_per_round stderr behind behind_stderr exact_edge luck average_bet",
        ),
    ],
)
def test_released_rows_keep_their_keys_in_order(make, keys):
    assert list(make().rows()[0])[: len(keys.split())] == keys.split()
