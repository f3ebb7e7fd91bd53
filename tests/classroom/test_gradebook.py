"""From what a class handed in to its marks, and back into Canvas or Moodle."""

import csv
import io
import os
import re
import zipfile
from pathlib import Path

import pytest

from bj_widget import Question, Quiz, gradebook
from bj_widget.classroom import hand_ins
from bj_widget.cli import teacher
from bj_widget.teaching import journal

from ..teaching.learner import FILE, download, scores, sit

pytestmark = pytest.mark.usefixtures("in_an_empty_folder")

CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,week 1 (5512),Current Score
    Points Possible,,,,,4.00,(read only)
"Ruiz, Ana",4821,S100,aruiz,Tuesday,,
"Lee, Bo",4822,S101,blee,Tuesday,,
"Lee, Bo",4823,S102,blee2,Friday,,
"Ng, Cy",4824,S103,cng,Friday,,
"""
CANVAS_UPLOAD = """Student,ID,SIS User ID,SIS Login ID,Section,week 1 (5512)
    Points Possible,,,,,4.00
"Ruiz, Ana",4821,S100,aruiz,Tuesday,3
"Lee, Bo",4822,S101,blee,Tuesday,1
"Lee, Bo",4823,S102,blee2,Friday,2
"""
MOODLE = """First name,Last name,ID number,Email address,Assignment: week 1 (Real)
Ana,Ruiz,S100,aruiz@example.edu,{}
Bo,Lee,S101,blee@example.edu,-
Bo,Lee,S102,blee2@example.edu,-
Zoë,Ng,S103,zng@example.edu,{}
"""


def zipped(files):
    """Each file is the work of (a typed name, their marks), or else its bytes."""
    with zipfile.ZipFile("class.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for number, (name, content) in enumerate(files.items()):
            if isinstance(content, tuple):
                quiz = sit(content[1], student=content[0], save=f"computer {number}")
                content = download(quiz, "download").read_bytes()
            archive.writestr(name, content)
    return "class.zip"


def upload(book):
    book.save("upload.csv")
    return Path("upload.csv").read_text("utf-8-sig")


@pytest.mark.parametrize("separator", [",", ";"])
def test_canvas_from_the_zip_to_the_upload(separator):
    def separated(text):
        out = io.StringIO()
        rows = csv.reader(io.StringIO(text))
        csv.writer(out, delimiter=separator, lineterminator="\n").writerows(rows)
        return out.getvalue()

    Path("export.csv").write_text(separated(CANVAS))
    files = {
        "ruizana_4821_990017_answers.txt": ("ana", "+++-"),
        "ruizana_4821_990018_essay.docx": b"PK",
        "leebo_LATE_4822_990019_answers-1.txt": ("Bo Lee", "+"),
        "leebo_4823_990020_answers.txt": ("Bo Lee", "++"),
        "anon_Xk3pQ_990021_answers.txt": ("Someone", "++++"),
    }
    book = gradebook(zipped(files), key=sit("", save=False), roster="export.csv")
    assert upload(book) == separated(CANVAS_UPLOAD)
    assert book.answers_in_view.count("Lee, Bo") == 2  # They are two students.
    assert (book.absent, book.late, book.unmatched) == (["Ng, Cy"], ["Lee, Bo"], ["Someone"])
    assert book.problems.keys() == {name for name in files if "docx" in name or "anon" in name}


def test_moodle_by_the_command_and_namesakes_are_not_guessed(capsys):
    Path("export.csv").write_text(MOODLE.format("-", "-"), "utf-8")
    files = {
        "Ana Ruiz_657717_assignsubmission_file/answers.txt": ("A. R.", "++"),
        "Bo Lee_657718_assignsubmission_file_answers.txt": ("Bo Lee", "+"),
        "Participant_657719_assignsubmission_file_/answers.txt": ("zoë ng", "-"),
    }
    words = ["grade", zipped(files), "--roster", "export.csv", "--points", "4", "-o", "up.csv"]
    assert teacher.main(words) == 0
    assert Path("up.csv").read_text("utf-8") == re.sub("Bo,.*\n", "", MOODLE.format(2, 0))
    assert "more than one student on the roster is called 'Bo Lee'" in capsys.readouterr().err


@pytest.mark.parametrize("text", [f"#,{CANVAS}", "Marks\n7\n"])
def test_a_roster_with_no_usable_heading_is_refused(text):
    Path("export.csv").write_text(text, "utf-8")
    with pytest.raises(ValueError, match="heading"):
        gradebook(".", roster="export.csv")


def test_every_file_that_gave_no_marks_is_named():
    text = download(sit("+", student="Ann"), "in/ann.txt").read_text()
    with open("in/excel.txt", "w", newline="") as file:
        csv.writer(file).writerows([line] for line in text.splitlines())
    Path("in/homework.ipynb").write_text("{}")
    Path(os.fsdecode(b"in/caf\xe9.txt")).write_text("notes")
    book = gradebook("in")
    assert book.problems.keys() == {"excel.txt", "homework.ipynb", "café.txt"}
    assert "a spreadsheet" in book.problems["excel.txt"]
    assert "Ann,week 1,1" in upload(book)


def test_a_control_character_in_a_files_name_does_not_stop_the_grading():
    book = gradebook(zipped({"a\x1b.txt": ("Ann", "+")}))
    assert scores(book.rows()) == [("Ann", "week 1", 1, 1)]


def test_a_zip_that_unpacks_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(hand_ins, "LARGEST_ZIP", 1000)
    with pytest.raises(ValueError, match="too large"):
        gradebook(zipped({"zeros": bytes(1001)}))


@pytest.fixture
def handed_in(monkeypatch):
    monkeypatch.setattr(journal, "LARGEST_FILE", 5_000_000)
    Path("in/late").mkdir(parents=True)
    sit("++-", student="Ann", save="in/homework.dat")
    Path("in/late/again.txt").write_bytes(Path("in/homework.dat").read_bytes())
    sit("+", student="Ann", save="in/late/again.txt")
    for name, encoding in [("=SUM(A1)", "utf-8-sig"), ("Zoë", "utf-16")]:
        sit("-+", student=name, save="draft")
        Path(f"in/{encoding}.txt").write_text(Path("draft").read_text(), encoding, newline="\r\n")
        Path("draft").unlink()
    sit("+", save="in/anonymous.txt")
    Path("in/notes.py").write_text("raise SystemExit")
    Path("in/photo.png").write_bytes(bytes(range(256)))
    Path("in/newer.txt").write_text('{"bj_progress": 99}')
    Path("in/huge.txt").write_text('{"bj_progress": 1}\n' * 300_000)
    return "in"


def test_hand_ins_as_teachers_get_them(handed_in):
    book = gradebook(handed_in)
    assert scores(book.rows()) == [
        ("(no name) anonymous.txt", "week 1", 1, 1),
        ("=SUM(A1)", "week 1", 1, 2),
        ("Ann", "week 1", 3, 4),
        ("Zoë", "week 1", 1, 2),
    ]
    assert "late/again.txt carries on from it" in book.problems.pop("homework.dat")
    assert book.problems.keys() == {"huge.txt", "newer.txt", "notes.py", "photo.png"}
    assert book.hardest() == [{"quiz": "week 1", "question": "totals", "right": 6, "answered": 9}]


def test_answers_are_marked_again_and_names_stay_text():
    Quiz(Question("<b>Tens?</b>", 16), student="<i>Ann</i>").answer(15)
    FILE.write_text(FILE.read_text().replace('"15"}', '"15", "right": true}'))
    book = gradebook(".")
    assert book.rows()[0]["right"] == 0
    assert not {"<b>", "<i>"} & set(re.findall("<.>", book._repr_html_()))


def test_the_grade_command(handed_in, capsys):
    assert teacher.main(["grade", handed_in]) == 0
    out, err = capsys.readouterr()
    assert [row["student"] for row in csv.DictReader(io.StringIO(out))][1:3] == ["'=SUM(A1)", "Ann"]
    assert "newer.txt: not graded" in err
    assert teacher.main(["grade", handed_in, "-o", "grades.csv"]) == 0
    assert Path("grades.csv").read_bytes().decode("utf-8-sig") == out
    assert teacher.main(["grade", "nowhere"]) == 1
