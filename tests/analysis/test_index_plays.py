"""Counts and index plays, against published figures and the way that books write them."""

import math

import pytest

from bj_widget import (
    Bot,
    Count,
    Game,
    IndexPlays,
    Rules,
    basic_strategy,
    effects_of_removal,
    index_plays,
    simulate,
    tournament,
)

RULES = Rules.preset("atlantic-city", decks=6, surrender=False)
# Don Schlesinger's Hi-Lo indices. The move is made at that count or more.
PUBLISHED = {
    "stand": "16v9 5, 16vT 0, 15vT 4, 13v2 -1, 13v3 -2, 12v2 4, 12v3 2, 12v4 0, 12v5 -1, 12v6 -1",
    "double": "11vA 1, 10vT 4, 10vA 4, 9v2 1, 9v7 4",
    "split": "TTv5 5, TTv6 5",
}
BOOK = [f"{move} {each}" for move, plays in PUBLISHED.items() for each in plays.split(", ")]


def plays(*lines, rules=RULES, **options):
    return IndexPlays(basic_strategy(rules), lines, **options)


def test_derived_indices_are_within_one_of_the_published():
    derived = index_plays(RULES, progress=False)
    ours = {
        (r["hand"], r["up"], r["move"].replace("hit", "stand")): r["index"] for r in derived.rows()
    }
    for row in plays(*BOOK).rows():
        assert abs(ours[row["hand"], row["up"], row["move"]] - row["index"]) <= 1, row
    gains = [row["gain"] for row in derived.rows()]
    assert gains == sorted(gains, reverse=True)
    assert (derived.insure_at, len(derived.top(18))) == (3, 18)
    assert IndexPlays(derived.chart, str(derived)) == derived


def test_published_betting_correlations():
    names = ["hi-lo", "Hi-Opt I", "hi-opt-2", "Omega II", "zen", "halves"]
    found = [Count(name).betting_correlation(RULES) for name in names]
    assert found == pytest.approx([0.97, 0.88, 0.91, 0.92, 0.96, 0.99], abs=0.01)
    effects = effects_of_removal(RULES)
    assert max(effects, key=effects.get) == "5"


def test_a_count_is_a_value():
    assert {Count("−1 ½ 1 1 1½ 1 ½ 0 −½ −1"), Count(Count("halves").tags)} == {Count("halves")}
    assert Count([-1, 1, 1, 1, 1, 1, 1, 0, 0, -1]) == Count("ko") != Count("hi-lo")


@pytest.mark.parametrize(
    "line",
    [
        "16vT stand −1",
        "16 vs. 10: S @ -1",
        "Stand 16 against K at -1",
        "3. 16 v 10 ≥ -1 stand",
        "hard 16 v T, stand at -1 or more",
    ],
)
def test_ways_to_write_a_play(line):
    assert plays(line) == plays("16 v 10: stand at -1")


@pytest.mark.parametrize(
    ("lines", "reason"),
    [
        (["16 v 10: stand above 0"], "does not say clearly where the play starts"),
        (["16 v 10 +4"], "cannot be read"),
        (["16 v 10: split at 0"], "one move"),
        (["16 v 10: stand at 0", "16 v 10: hit below 2"], "clashes"),
        (["A-8 v 6: stand below 1"], "does already"),
    ],
)
def test_a_doubtful_list_is_refused(lines, reason):
    with pytest.raises(ValueError, match=reason):
        plays(*lines)


@pytest.mark.parametrize(
    ("line", "hand", "up", "below", "at"),
    [
        ("16 v 10: stand at 1", "10 4 2", "10", "hit", "stand"),
        ("16 v 10: stand at 1", "10 6", "10", "surrender", "surrender"),
        ("16 v 10: stand at 1", "8 8", "10", "split", "split"),
        ("8 v 5: double at 1", "4 4", "5", "split", "split"),
        ("11 v 10: hit below 1", "6 5", "10", "hit", "double"),
        ("11 v 10: hit below 1", "6 3 2", "10", "hit", "hit"),
        ("A-7 v 3: stand below 1", "A 4 3", "3", "stand", "stand"),
        ("A-7 v 8: stand at 1", "A 7", "8", "hit", "stand"),
        ("13 v 2: stand at 1", "10 3", "2", "hit", "stand"),
        ("12 v 4: hit below 1", "10 2", "4", "hit", "stand"),
        ("15 v 10: surrender at 1", "10 5", "10", "hit", "surrender"),
        ("10 v 10: double at 1", "5 5", "10", "hit", "double"),
        ("10 v 10: double at 1", "5 3 2", "10", "hit", "hit"),
        ("10-10 v 6: split at 1", "K Q", "6", "stand", "split"),
    ],
)
def test_what_a_play_means(line, hand, up, below, at):
    mine = plays(line, rules="atlantic-city")
    assert [mine.action(hand, up, true_count=count) for count in (0.99, 1)] == [below, at]


def test_plays_show_on_the_grid_and_the_card(tmp_path):
    plays(*BOOK).save(tmp_path / "card.html")
    for page in (plays(*BOOK)._repr_html_(), (tmp_path / "card.html").read_text("utf-8")):
        assert page.count("P≥5") == 2


def test_a_saved_list_reads_back_for_ever(tmp_path):
    mine = plays("16vT stand 0", "12 v 4: hit below 0", "TT v 6 split 5", "insure 3", count="zen")
    saved = (
        "# 4 index plays: custom rules, 6 decks\ncount: zen\n16 v 10: stand at 0\n"
        "12 v 4: hit below 0\n10-10 v 6: split at +5\ninsure at +3\n"
    )
    mine.save(tmp_path / "plays.txt")
    assert (tmp_path / "plays.txt").read_text("utf-8") == saved
    assert IndexPlays(mine.chart, saved) == mine


def test_what_a_game_is_worth():
    won = simulate(plays(*BOOK, "insure 3"), bets={0: 0, 2: 1}, rounds=5_000_000, seed=1)
    mean, variance = won.net_per_round, won.sd**2
    assert (won.n0, won.score) == pytest.approx((variance / mean**2, 1e6 * mean**2 / variance))
    assert won.n0.interval[0] < won.n0 < won.n0.interval[1] < math.inf
    assert won.risk_of_ruin(won.bankroll(risk=0.05)) == pytest.approx(0.05)
    assert (won.rounds, won.by_true_count[-3].house_edge > 0) == (5_000_000, True)
    lost = simulate(rounds=1_000_000, seed=1)
    assert (lost.n0, lost.score, lost.risk_of_ruin(1000)) == (math.inf, 0, 1)
    assert "loses money" in repr(lost.bankroll())


def test_a_bot_sits_out_unless_it_would_be_alone():
    bot = Bot("Ada", bets={0: 0, 2: 50})
    beside, alone = (Game(RULES, players=who, seed=1) for who in (["You", bot], [bot]))
    beside.deal()
    alone.deal()
    assert (len(beside.players[1].hands), alone.history()[0]["bet"]) == (0, 10)
    assert "Ada sits this round out" in " ".join(beside.log)


@pytest.mark.parametrize(
    "rules",
    [Rules(decks=1, insurance=True, reshuffle_below=0), "european", Rules(decks="infinite")],
    ids=["one deck", "european", "infinite"],
)
def test_in_a_tournament_the_loop_and_the_engine_tie(rules):
    mine, ramp = plays(*BOOK, "insure 1", rules=rules, count="zen"), {0: 0, 1: 1, 3: 4}
    entrants = {"fast": Bot("A", mine, bets=ramp), "slow": Bot("B", mine, bets=ramp, insure=mine)}
    entrants["flat"] = mine
    nets = {r["name"]: r["net_per_round"] for r in tournament(entrants, rules, 1500, seed=1).rows()}
    assert nets["fast"] == pytest.approx(nets["slow"]) != nets["flat"]
