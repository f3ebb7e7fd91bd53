"""What `bj-teacher site` publishes, and refuses. tests/browser/test_site.py has the rest."""

import re
import zipfile
from pathlib import Path

import pytest

from bj_widget import Quiz, gradebook
from bj_widget.cli import teacher
from bj_widget.cli.site import build, contents, python

from ..browser.notebook import write_notebook


@pytest.fixture(autouse=True)
def _in_a_folder_with_the_tools(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(python, "find_spec", bool)
    monkeypatch.setattr(python.shutil, "which", bool)


def everything_in(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


@pytest.mark.parametrize(
    ("words", "why"),
    [
        ("mine", "not made by bj-teacher"),
        ("mine/notes.txt", "not made by bj-teacher"),
        ("new missing.ipynb", "no notebook or folder"),
        ("new mine", "no notebook among"),
        ("new mine --include *.png", "No file matches"),
        ("new broken.ipynb", "cannot be read as a notebook"),
        ("new mine/notes.txt other/notes.txt", "Two files would be called"),
    ],
)
def test_a_refusal_changes_nothing(tmp_path, capsys, words, why):
    for name in ("mine/notes.txt", "broken.ipynb", "other/notes.txt"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("my work")
    before = everything_in(tmp_path)
    assert teacher.main(["site", *words.split()]) == 1
    assert why in capsys.readouterr().err
    assert everything_in(tmp_path) == before


@pytest.mark.parametrize(
    ("fault", "why"),
    [
        (lambda patch: patch.setattr(python.shutil, "which", lambda name: None), "needs Node.js"),
        (lambda patch: patch.setattr(python, "find_spec", lambda name: None), '".[site]"'),
        (lambda patch: patch.setenv("PIP_NO_INDEX", "1"), "Could not download"),
    ],
)
def test_a_missing_tool_or_download_leaves_a_site_whole(tmp_path, monkeypatch, capsys, fault, why):
    (tmp_path / "site").mkdir()
    (tmp_path / "site" / build.MARKER).write_text("index.html\n")
    (tmp_path / "site/index.html").write_text("last week's")
    before = everything_in(tmp_path)
    fault(monkeypatch)
    assert teacher.main(["site", "site"]) == 1
    assert why in capsys.readouterr().err
    assert everything_in(tmp_path) == before


def test_no_file_that_holds_answers_is_published(tmp_path):
    (mine := tmp_path / "mine").mkdir()
    write_notebook(mine / "homework.ipynb", ["import bj_widget\nbj_widget.Quiz('totals')"])
    (mine / "notes.txt").write_text("Answers are saved in blackjack-progress.txt.")
    Quiz("totals", student="Teacher", save=mine).answer(1)
    answers = (mine / "blackjack-progress.txt").read_text()
    (mine / "renamed.dat").write_text(answers, "utf-16")
    write_notebook(mine / "pasted.ipynb", [answers])
    gradebook(mine).save(mine / "marks.csv")
    with zipfile.ZipFile(mine / "class.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a.txt", answers)

    found = contents.Contents([mine], tmp_path / "site", ["*"])
    found.copy_to(tmp_path / "files")
    assert {path.name for path in (tmp_path / "files").iterdir()} == {"homework.ipynb", "notes.txt"}
    assert re.findall(r"(\S+): it holds answers", found.report()) == [
        *("blackjack-progress.txt", "class.zip", "marks.csv", "pasted.ipynb", "renamed.dat")
    ]


@pytest.mark.parametrize("source", ["mine", "mine/homework.ipynb"])
def test_only_what_a_notebook_names_is_published(tmp_path, source):
    files = {
        "pictures/a hand.png": "",
        "deck.csv": "rank,copies\nA,4\n",
        "helpers.py": "MORE = 'more.txt'",
        "more.txt": "",
        "extra.svg": "",
        "export.csv": "First name,Last name,Email address\nAna,Ruiz,ana@example.edu\n",
        "upload.csv": "Name,homework\nAna Ruiz,7\n",
        "../secret.txt": "",
    }
    (tmp_path / "mine/pictures").mkdir(parents=True)
    for name, text in files.items():
        (tmp_path / "mine" / name).write_text(text)
    code = "import helpers\n'deck.csv', 'export.csv', '../secret.txt'"
    write_notebook(tmp_path / "mine/homework.ipynb", ["# ![A hand](pictures/a%20hand.png)", code])
    found = contents.Contents([Path(source)], tmp_path / "site", ["*.svg"])
    published, _, left_out = found.report().partition("Left out")
    assert sorted(re.findall("^  (.*)", published, re.M)) == [
        *(
            "deck.csv",
            "extra.svg",
            "helpers.py",
            "homework.ipynb",
            "more.txt",
            "pictures/a hand.png",
        )
    ]
    assert "export.csv: it looks like a class list" in left_out
    assert ("upload.csv: no notebook names it" in left_out) == (source == "mine")
