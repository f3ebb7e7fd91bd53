"""Lists of index plays, as people write them."""

import warnings

import pytest

from bj_widget import Count, Drill, IndexPlays, basic_strategy, index_plays

RULES = "atlantic-city"
pytestmark = pytest.mark.filterwarnings("error")


def plays(source, rules=RULES, **options):
    return IndexPlays(basic_strategy(rules), source, **options)


@pytest.mark.parametrize(
    "line",
    [
        "15 v 9: stand at TC >= 8",
        "15 vs. 9: stand at +8 (rare)",
        "Stand on 15 v 9 at +8",
        "At +8, stand on hard 15 against a 9",
        "3) **15 vs 9** → Stand at 8 or higher, otherwise hit",
        "• 15 v 9 - stand if the true count is ≥ +8 - it is rare",
        "15 v 9 (+8): stand; worth little",
        "#12 15 v 9 stand 8+",
        "15v9 | 8 | S",
    ],
)
def test_ways_to_write_a_play(line):
    assert plays(line) == plays("15 v 9: stand at 8")


@pytest.mark.parametrize("words", ["at -4 or lower", "<= -4", "≤ −4", "at −4 (or less)", "< -3"])
def test_or_lower_takes_in_all_that_is_below_the_next_count(words):
    mine = plays(f"14 v 2: hit {words}")
    moves = [mine.action("10 4", "2", count) for count in (-6, -4, -3.5, -3)]
    assert moves == ["hit", "hit", "hit", "stand"]


@pytest.mark.parametrize(
    "table",
    [
        "| # | Hand | Index | Move |\n|--|--|--|--|\n| 1 | Insurance | +3 | take |\n"
        "| 2 | 10,10 v 5 | 5 | Split |\n| 3 | **13 vs 2** | < -1 | hit |",
        'Player,Dealer,Play,True count,Notes\nInsurance,A,,3,\n"10,10",5,P,5,rare\n13,2,H,<=-2,',
        "hand;up;move;when;index;gain\nany;A;insure;at;3;0.1\n10-10;5;split;at;5;0\n"
        "13;2;hit;below;-1;0",
    ],
)
def test_a_table_is_read_from_text_or_a_path(table, tmp_path):
    (file := tmp_path / "plays.md").write_text(table, "utf-16")
    meant = plays(["insure at 3", "10-10 v 5: split at 5", "13 v 2: hit below -1"])
    assert plays(table) == plays(file) == plays(str(file)) == meant


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("Insurance - 3", "dash that may be a minus or a separator"),
        ("16 v 10: stand–1", "dash that may be a minus or a separator"),
        ("13 v 2: hit -1-", "dash that may be a separator"),
        ("16 v 10: stand at 1²", "because of '²'"),
        ("16 v 10: stand at 1.5", "a whole number"),
        ("16 v 10: never stand at 0", "because of 'never'"),
        ("4 15 v 10 stand", "its place in a list"),
        ("9 v 2: double at 1, or else stand", "cannot be read"),
        ("9 v 2: double at 1, otherwise stand", "to hit and not to stand"),
        ("16 v 10: stand at RC 0", "running count"),
        ("missing.txt", "Cannot read the file"),
    ],
)
def test_what_may_mean_two_things_is_refused(line, why):
    with pytest.raises(ValueError, match=why):
        plays(line)


def test_every_bad_line_is_reported_at_once():
    with pytest.raises(ValueError, match=r"(?s)3 lines.*Line 1: 'My plays'.*Line 4: .*Line 5: "):
        plays("My plays\n\n16 v 10 stand 0\n16 v 10 stand 1\nInsurance - 3")


@pytest.mark.parametrize(
    ("line", "tags", "advice"),
    [
        ("14 v 2: hit at -4", "hi-lo", 'write "14 v 2: hit below −3"'),
        ("10 v 10: double below 4", "zen", 'write "10 v 10: double at \\+4"'),
        ("16 v 9: stand at 5", [-tag for tag in Count().tags], 'write "16 v 9: stand below \\+6"'),
        ("insure at 3", [-tag for tag in Count().tags], "signs of the tags"),
    ],
)
def test_a_play_that_points_the_wrong_way_keeps_its_meaning_with_a_warning(line, tags, advice):
    with pytest.warns(UserWarning, match=advice):
        mine = plays(line, count=tags)
    assert mine.rows()[0]["when"] in line


def test_no_derived_play_is_said_to_point_the_wrong_way():
    derived = index_plays("vegas", progress=False)
    with warnings.catch_warnings(record=True) as warned:
        assert IndexPlays(derived.chart, str(derived)) == derived
    assert warned == []


def test_the_smallest_tags_have_index_plays():
    assert len(index_plays(RULES, [0.01, -0.01, *[0] * 8], progress=False)) > 0


def test_a_play_that_gives_way_to_surrender_says_so_everywhere(tmp_path):
    mine, words = plays(["16 v 10: stand at 0"]), "if you cannot surrender"
    mine.save(tmp_path / "card.html")
    for shown in (str(mine), mine._repr_html_(), (tmp_path / "card.html").read_text("utf-8")):
        assert words in shown
    assert words not in str(plays(["16 v 10: stand at 0"], "classic"))
    assert plays(str(mine)) == mine
    drill = Drill(RULES, focus="index plays", strategy=mine, seed=1, save=False)
    for _ in range(10):
        turn = drill.game.turn
        assert (turn.total, turn.soft, turn.legal_actions) == (16, False, ("hit", "stand"))
        drill.stand() if turn.true_count >= 0 else drill.hit()
        assert words in repr(drill)
        drill.deal()
    assert drill.review().right == 10


def test_a_table_from_pandas_under_a_title():
    text = "My plays,,,\n\nHand,Dealer,Index,Move\n"
    text += "Insurance,,3,Insure\n16,10.0,0,Stand\n12,3.0,2,Stand\n"
    wanted = ["insure at 3", "16 v 10: stand at 0", "12 v 3: stand at 2"]
    assert IndexPlays(basic_strategy("vegas"), text) == IndexPlays(basic_strategy("vegas"), wanted)


@pytest.mark.parametrize("plays", ["", [], "# My plays\n", "Hand,Dealer,Index,Move\n"])
def test_an_empty_list_is_refused(plays):
    with pytest.raises(ValueError, match="no plays"):
        IndexPlays(basic_strategy(), plays)
