"""An upload changes the marks that were graded, and nothing else in a gradebook."""

import csv
import io
from pathlib import Path

import pytest

from bj_widget import gradebook
from bj_widget.cli import teacher

from ..teaching.learner import download, sit

pytestmark = pytest.mark.usefixtures("in_an_empty_folder")
ROSTERS = Path(__file__).with_name("rosters")
CANVAS = ROSTERS / "canvas-two-homeworks.csv"


def hand_in(file, name, marks="++++", quiz="homework 2"):
    computer = f"computer {len(list(Path().iterdir()))}"
    download(sit(marks, student=name, name=quiz, save=computer), f"in/{file}")


def upload(roster, **options):
    gradebook("in", roster=roster).save("up.csv", **options)
    return list(csv.reader(io.StringIO(Path("up.csv").read_text("utf-8"))))


def test_only_its_own_column_is_written_and_marks_that_are_there_are_kept(capsys):
    for number, name in enumerate(["Ana Ruiz", "Bo Chen", "Dee Park"], 11):
        hand_in(f"x_{number}_1_answers.txt", name, "+++-")
    assert upload(CANVAS) == [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "homework 2 (52)"],
        ["    Points Possible", "", "", "", "", "10.00"],
        ["Park, Dee", "13", "s3", "dee", "A", "7.5"],
    ]
    said = capsys.readouterr().out
    assert "in the column 'homework 2 (52)', out of 10" in said
    assert "Ruiz, Ana has 7.00 there, which is kept" in said
    assert "Chen, Bo has EX there, which is kept" in said
    assert [(row[1], row[-1]) for row in upload(CANVAS, replace=True)[2:]] == [
        ("11", "7.5"),
        ("13", "7.5"),
    ]
    assert gradebook("in", roster=CANVAS).absent == []


def test_a_column_with_another_name_must_be_chosen():
    Path("export.csv").write_text(CANVAS.read_text().replace("homework 1", "Homework 1: Cards"))
    hand_in("a.txt", "Ana Ruiz", quiz="homework 1")
    with pytest.raises(ValueError, match=r"(?s)--column.*Homework 1: Cards \(51\).*Homework 2"):
        upload("export.csv")
    with pytest.raises(ValueError, match="is called 'Homework 1: Card'"):
        upload("export.csv", column="Homework 1: Card")
    with pytest.raises(ValueError, match="is out of 10, not 5"):
        upload("export.csv", column="Homework 1: Cards", points=5)
    assert not Path("up.csv").exists()
    chosen = upload("export.csv", column="Homework 1: Cards")
    assert [row[-1] for row in chosen] == ["Homework 1: Cards (51)", "10.00", "10"]
    assert [row[-1] for row in upload("export.csv", column="homework 1")] == [
        "homework 1",
        "4",
        "4",
    ]


@pytest.mark.parametrize(
    ("roster", "heading"),
    [
        ("moodle-quiz-and-assignment.csv", ["Email address", "Assignment: homework 2 (Real)"]),
        ("gradescope.csv", ["Email", "homework 2"]),
    ],
)
def test_a_column_whose_maximum_is_unknown_needs_points(roster, heading):
    hand_in("a.txt", "Ana Ruiz", "+++-")
    with pytest.raises(ValueError, match="--points"):
        upload(ROSTERS / roster)
    top, ana = upload(ROSTERS / roster, points=100)
    assert (top[3:], ana[-1]) == (heading, "75")


def test_moodles_worksheet_is_filled_by_the_number_in_the_zip():
    hand_in("Participant_71_assignsubmission_file/a.txt", "A. R.", "+++-")
    assert upload(ROSTERS / "moodle-worksheet.csv") == [
        ["Identifier", "Full name", "Email address", "Last modified (grade)", "Grade"],
        ["Participant 71", "Ana Ruiz", "ana@example.edu", "-", "75"],
    ]


@pytest.mark.parametrize("typed", ["Sean OBrien", "Seán O\u2019Brien", "lukasz zak"])
def test_names_match_whatever_their_accents_and_apostrophes(typed):
    Path("export.csv").write_text("Name\nSeán O'Brien\nŁukasz Żak\n", "utf-8")
    hand_in("a.txt", typed)
    book = gradebook("in", roster="export.csv")
    assert (book.unmatched, len(book.absent)) == ([], 1)


def test_an_accent_still_tells_two_students_apart():
    Path("export.csv").write_text("Name\nJosé Ng\nJose Ng\n", "utf-8")
    hand_in("a.txt", "José Ng")
    assert gradebook("in", roster="export.csv").absent == ["Jose Ng"]


@pytest.mark.parametrize("title", ["Marks,,,\n", "Maths 101, autumn\n\n", '"Class list"\n'])
def test_a_title_above_the_heading(title):
    hand_in("a.txt", "Dee Park")
    Path("export.csv").write_text(title + CANVAS.read_text())
    assert upload("export.csv") == upload(CANVAS)


@pytest.mark.parametrize("encoding", ["cp1250", "utf-8", "utf-8-sig", "utf-16"])
def test_names_come_back_as_they_went_in(encoding):
    text = (ROSTERS / "roster-cp1250.csv").read_bytes().decode("cp1250")
    Path("export.csv").write_bytes(text.encode(encoding))
    hand_in("a.txt", "lz@example.edu")
    hand_in("b.txt", "Nobody Here")
    book = gradebook("in", roster="export.csv")
    book.save("up.csv")
    wanted = "First name,Last name,Email address,homework 2\r\nŁukasz,Żak,lz@example.edu,4\r\n"
    assert Path("up.csv").read_bytes() == wanted.encode(encoding)
    assert ("is not in Unicode" in repr(book)) == (encoding == "cp1250")


def test_the_command_takes_the_same_options_and_never_overwrites_the_export(capsys):
    hand_in("a.txt", "Ana Ruiz")
    Path("export.csv").write_bytes(before := (ROSTERS / "gradescope.csv").read_bytes())
    words = ["grade", "in", "--roster", "export.csv", "--points", "10", "--column", "homework 2"]
    assert teacher.main([*words, "--replace", "-o", "up.csv"]) == 0
    assert Path("up.csv").read_text().endswith("ana@example.edu,10\n")
    assert "in the column 'homework 2', out of 10" in capsys.readouterr().err
    assert teacher.main([*words, "-o", "export.csv"]) == 1
    assert Path("export.csv").read_bytes() == before
