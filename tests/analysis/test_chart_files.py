"""Charts as people keep them. charts/ has one chart in several shapes."""

import csv
import io
import re
from pathlib import Path

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from bj_widget import Chart, Rules, basic_strategy
from bj_widget.analysis.chart_layouts import entries_of

from ..support import PRESETS, any_rules

CHARTS = Path(__file__).with_name("charts")
RULES = Rules(peek=True, double_on="any", split_on="value", surrender=True)
CLEAN = (CHARTS / "clean.csv").read_text()
GRID = list(csv.reader(io.StringIO(CLEAN)))


def read(text, rules=RULES):
    return Chart.read(text, rules)


def test_the_clean_file_says_what_it_seems_to():
    chart = read(CHARTS / "clean.csv")
    asked = [
        ("10 6", "8"),
        ("10 6", "9"),
        ("10 2 4", "9"),
        ("A 7", "2"),
        ("A 3 4", "2"),
        ("2 2", "2"),
    ]
    answers = ["stand", "surrender", "hit", "double", "stand", "hit"]
    assert [chart.action(*each) for each in asked] == answers


@pytest.mark.parametrize(
    "name", ["long.csv", "semicolons.csv", "three-blocks.csv", "unquoted.csv", "yes-no.tsv"]
)
def test_every_shape_reads_the_same(name):
    assert read(CHARTS / name) == read(str(CHARTS / name)) == read(CLEAN)


def test_it_says_how_the_file_was_understood():
    shown = repr(read(CHARTS / "unquoted.csv"))
    assert "no row for hard 5, hard 6, hard 7 and hard 8, so the move there is to hit." in shown
    assert re.search("no row for hard 17.*, so the move there is to stand.", shown)
    assert "says to surrender, which these rules do not allow" in repr(read(CLEAN, "classic"))


HARD = ["{}", "H{}", "hard {}", "Hard-{}", "{} hard"]
SOFT = ["A,{card}", "A{card}", "A-{card}", "soft {}", "S{}", "{card}/a"]
PAIR = ["{0}-{0}", "{0},{0}", "{0}{0}", "pair of {0}s", "P{0}", "{0}s"]
WORDS = {"H": "hit", "S": "stand", "P": "split", "Dh": "double", "Ds": "D/S", "Rh": "surrender"}


@settings(max_examples=150)
@given(
    separator=st.sampled_from(",;\t|"),
    end=st.sampled_from(["\n", "\r\n", "\r"]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    styles=st.tuples(*map(st.sampled_from, (HARD, SOFT, PAIR))),
    case=st.sampled_from([str, str.lower, str.upper]),
    words=st.booleans(),
    columns=st.permutations(range(1, 11)),
    rows=st.permutations(GRID[1:]),
    title=st.sampled_from([[], [["Zoë's chart – 6 decks"], []], [["", ""]]]),
)
def test_any_dress(separator, end, encoding, styles, case, words, columns, rows, title):
    def label(name):
        kind, _, total = name.partition(" ")
        if not total:
            return styles[2].format(name.partition("-")[0])
        return styles[kind == "soft"].format(total, card=int(total) - 11)

    body = [[label(row[0]), *(WORDS[row[n]] if words else row[n] for n in columns)] for row in rows]
    out = io.StringIO()
    csv.writer(out, delimiter=separator, lineterminator=end).writerows(
        [*title, ["", *(GRID[0][n] for n in columns)], *body, [], ["H = hit", "S = stand"]]
    )
    assert read(case(out.getvalue()).encode(encoding)) == read(CLEAN)


@pytest.mark.parametrize(
    "change",
    [
        lambda text: text.replace(",", "  "),
        lambda text: text.replace(",", " | ").replace("\nhard 5", "\n---|---\nhard 5"),
        lambda text: text.removeprefix("Hand,"),
        lambda text: re.sub(r"hard 1[89].*\n|hard 20.*\n", "", text).replace("hard 17", "17–21"),
        lambda text: re.sub(r"hard 14.*\n", "", text).replace("hard 13", "13 to 14"),
        lambda text: re.sub(r"soft 15.*\n", "", text).replace("soft 14", "A3-A4"),
        lambda text: re.sub(r"(5-5|10-10).*\n", "", text),
        lambda text: re.sub(r",S\b", ",X", text) + "Key: X = stand\n",
        lambda text: text + "hard 21" + ",S" * 10,
    ],
)
def test_other_shapes(change):
    assert read(change(CLEAN)) == read(CLEAN)


@pytest.mark.parametrize(
    ("change", "why"),
    [
        (lambda text: re.sub(r"hard 13.*\n", "", text), "no row for hard 13"),
        (lambda text: text.replace("hard 12,H,", "hard 12,,"), "'hard 12'.*column 2 is empty"),
        (lambda text: text.replace("hard 12,H,", "hard 12,1,"), "'hard 12'.*column 2: '1'"),
        (lambda text: text.replace("hard 12,H,", "hard 12,H/D,"), "could mean hit, or double"),
        (lambda text: text.replace("hard 12,H,", "hard 12,P,"), "not a pair"),
        (lambda text: text.replace("hard 12,H,", "hard 12,H,H,"), "too many moves"),
        (lambda text: re.sub(r",[^,]*\n", "\n", text), "hard 5, column A is missing"),
        (lambda text: text + "16" + ",H" * 10, "'16'.*column 2 says 'H' for hard 16, but line 13"),
        (lambda text: text.replace("8-8", "08-Aug"), "is a date"),
        (lambda text: text.replace("8-8", "8/8/2026"), "is a date"),
        (lambda text: text.replace("8-8", "10-6"), "not a hand"),
        (lambda text: b"PK\x03\x04", "a workbook, not a CSV"),
        (lambda text: text * 300, "200 KB at most"),
        (lambda text: CHARTS / "numbers.csv", "Row 1, column 1: '0' could mean any move"),
        (lambda text: "missing.csv", "Cannot read the file"),
    ],
)
def test_what_is_unclear_is_refused_by_row_and_column(change, why):
    with pytest.raises(ValueError, match=why):
        read(change(CLEAN))


def test_a_split_that_may_depend_on_doubling_after_it_is_not_guessed():
    with pytest.raises(ValueError, match="double after it"):
        read(CLEAN.replace("4-4,H,H,H,P,", "4-4,H,H,H,Ph,"), "bicycle")


def first_choices(chart):
    """For each of the chart's rows, by the label that CLEAN gives it."""
    found = {}
    for cell in chart.rows():
        label = re.sub(r"pair (\w+)", r"\1-\1", cell["hand"])
        found[label] = found.get(label, "") + cell["move"][0]
    return found


def check_reading(chart, text):
    """Each row is as it was, or as its damaged line now says, or is owned up to in the notes."""
    before = first_choices(read(CLEAN))
    lines = {
        cells[0].strip(): cells[1:] for cells in (line.split(",") for line in text.splitlines())
    }
    for label, moves in first_choices(chart).items():
        now_says = "".join(cell.strip()[:1].upper() for cell in lines.get(label, ()))
        assert moves in (before[label], now_says) or (
            label not in lines and label in " ".join(chart.notes)
        )


def test_that_check_can_fail():
    with pytest.raises(AssertionError):
        check_reading(read(CLEAN.replace("hard 12,H,", "hard 12,S,")), CLEAN)


@settings(max_examples=200)
@example(place=875, cut=3, text="Y")  # A pair's row with a yes, moves and a cell too few.
@given(place=st.integers(0, len(CLEAN)), cut=st.integers(0, 40), text=st.text(max_size=4))
def test_damage_gives_a_chart_or_a_clear_error(place, cut, text):
    damaged, refusal = CLEAN[:place] + text + CLEAN[place + cut :], None
    try:
        check_reading(read(damaged), damaged)
    except ValueError as error:
        refusal = str(error)
    assert refusal is None or re.search("[Rr]ow|Line|No chart", refusal)


@settings(max_examples=10)
@given(rules=any_rules() | st.sampled_from(PRESETS))
def test_the_csv_reads_back(tmp_path_factory, rules):
    path, chart = tmp_path_factory.mktemp("chart") / "card.csv", basic_strategy(rules)
    chart.save(path)
    assert read(path, rules) == chart
    long = "hand,up,move\n" + "".join(",".join(row.values()) + "\n" for row in chart.rows())
    assert read(long + path.read_text().splitlines()[-2], rules) == chart


def test_the_first_saved_csv_opens_for_ever():
    assert read(CHARTS / "saved-version-1.csv", "vegas") == basic_strategy("vegas")


def test_the_card_has_the_rules_and_a_key_to_every_code(tmp_path):
    basic_strategy("vegas").save(tmp_path / "card.html")
    page = (tmp_path / "card.html").read_text()
    assert set(re.findall(r">(\w+)</td>", page)) == set(re.findall(r"<li><b>(\w+)", page))
    assert "hits soft 17" in page
    with pytest.raises(ValueError, match=r"\.csv or \.html"):
        basic_strategy().save(tmp_path / "card.xlsx")


def without(*labels):
    return "".join(line + "\n" for line in CLEAN.splitlines() if not line.startswith(labels))


def line_of(label):
    return next(line for line in CLEAN.splitlines() if line.startswith(label + ","))


def as_yes_or_no(label, name, move):
    cells = line_of(label).split(",")[1:]
    return ",".join([name, *("Y" if cell[0] == move else "N" for cell in cells)]) + "\n"


YES_OR_NO = (
    without("8-8", "A-A").replace("Rh", "H")
    + as_yes_or_no("8-8", "split 8", "P")
    + as_yes_or_no("A-A", "Split As", "P")
    + as_yes_or_no("hard 15", "surrender 15", "R")
    + as_yes_or_no("hard 16", "surrender hard 16", "R").replace("N", "")
)


def test_a_row_may_say_yes_or_no_to_a_move_that_it_names():
    assert first_choices(read(YES_OR_NO)) == first_choices(read(CLEAN))


@pytest.mark.parametrize(
    "change",
    [
        lambda text: re.sub(r"[^,\n]+", r"**\g<0>**", text).replace(",", " | "),
        lambda text: re.sub(r"(?m)^[^,\n]+", r"_\g<0>_:", text).replace(",", " "),
        lambda text: re.sub(r"(?m)^(\w+)-\1", r"`\1:\1`", text),
        lambda text: without("5-5") + "5-5,same as 10" + "," * 9,
        lambda text: without("5-5") + "5-5" + ",Play as hard 10" * 10,
        lambda text: without("hard 14").replace(",", " ") + "hard 14: see hard 13",
        lambda text: text + "H = hit" + "," * 160_000,
        lambda text: "H,Hit\nS Stand D Double\n" + text + "Key,P,Split\nDh,Double or hit\n",
    ],
)
def test_markup_pointers_and_keys(change):
    assert read(change(CLEAN)) == read(CLEAN)


@pytest.mark.parametrize(
    ("text", "remedy"),
    [
        (without("soft"), 'All the soft rows are missing.*"soft 13" to "soft 18"'),
        (without("hard 13", "soft 14"), "no row for hard 13 or soft 14. Add them"),
        ('{\n "9": {"2": "H"}\n}', "JSON, which is not read. Write the chart as CSV"),
        (without("Hand"), "Line 1 is a row of a chart, but the heading is missing. Add"),
        (CLEAN.replace("8-8", "pair 16"), 'A pair is named by its card.*"pair 8"'),
        (CLEAN.replace("8-8", "8"), 'A pair is named by its card.*"pair 8"'),
        (CLEAN + "5-5,same as 10", "Keep one of them"),
        (without("9-9") + "9-9,same as 10", "not one row that it can be played like"),
        (without("hard 14", "hard 13") + "13,see 14\n14,see 13", "that row has no moves"),
        (without("8-8") + line_of("8-8").replace(",", "\t"), r"Line 35 has moves"),
        (line_of("8-8") + "\n" + without("8-8"), "Line 1 has moves"),
        ("hand,up,move\n16,10,H\n8-8,,P\n", r"line 3\): '' is not an up card"),
    ],
    ids=range(12),
)
def test_a_refusal_gives_the_remedy(text, remedy):
    with pytest.raises(ValueError, match=remedy):
        read(text)


def test_advice_under_a_chart_is_not_dropped_in_silence():
    notes = " ".join(read(CLEAN + "Surrender 14 against a 10\n").notes)
    assert "this was skipped: line 36, 'Surrender 14 against a 10'" in notes


@settings(max_examples=300)
@given(
    row=st.integers(1, len(YES_OR_NO.splitlines()) - 1),
    place=st.integers(0, 18),
    cut=st.integers(0, 18),
    damage=st.text("abhilrstx=:#*_- 0168²", max_size=4),
    separator=st.sampled_from(",\t|"),
)
def test_a_row_with_a_damaged_label_is_read_or_refused_by_its_line(
    row, place, cut, damage, separator
):
    lines = YES_OR_NO.splitlines()
    label, _, moves = lines[row].partition(",")
    lines[row] = f"{label[:place]}{damage}{label[place + cut :]},{moves}"
    try:
        seen = {entry.line for entry in entries_of("\n".join(lines).replace(",", separator))}
    except ValueError as error:
        seen = set(map(int, re.findall(r"[Ll]ine (\d+)", str(error))))
    assert row + 1 in seen
