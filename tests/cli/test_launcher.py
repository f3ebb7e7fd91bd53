import json
import re
import subprocess
import sys

import pytest

from bj_widget.cli import launcher, teacher
from bj_widget.cli.course import LAB_EXTENSIONS, copy_lessons, course

from ..browser.notebook import write_notebook
from ..support import ROOT


@pytest.fixture
def launched(monkeypatch, tmp_path):
    commands = []
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(launcher, "_run", lambda command, _: commands.append(command) or 0)
    monkeypatch.setenv("JUPYTER_RUNTIME_DIR", str(tmp_path.parent / "runtime"))
    return commands


def test_the_lessons_are_copied_without_outputs_and_the_first_is_opened(launched, tmp_path):
    assert launcher.main([]) == 0
    copies = sorted((tmp_path / "blackjack-lessons").iterdir())
    assert [c.name for c in copies] == sorted(n.name for n in ROOT.glob("notebooks/*.ipynb"))
    for copy in copies:
        assert not any(cell.get("outputs") for cell in json.loads(copy.read_bytes())["cells"])
    assert f"--LabApp.default_url=/doc/tree/{copies[0].name}" in launched[0]


def test_a_users_copy_is_never_overwritten(launched, tmp_path):
    mine, *_ = copy_lessons(tmp_path / "my lessons")
    mine.write_text("my work")
    launcher.main(["my lessons"])
    assert mine.read_text() == "my work"


@pytest.mark.parametrize(
    "words",
    [
        "here --port 8890",
        "--port 8890 here",
        "--port=8890 here",
        "--no-browser here --port 8890",
        "--expose-app-in-browser here",
    ],
)
def test_other_flags_go_to_jupyterlab(launched, tmp_path, words):
    launcher.main(words.split())
    assert [path.name for path in tmp_path.iterdir()] == ["here"]
    assert " ".join(word for word in words.split() if word != "here") in " ".join(launched[0])


@pytest.mark.parametrize("user", [0, 1000])
def test_root_is_allowed(launched, monkeypatch, user):
    monkeypatch.setattr(launcher.os, "geteuid", lambda: user, raising=False)
    launcher.main([])
    assert ("--allow-root" in launched[0]) == (user == 0)


def test_a_missing_jupyterlab_says_what_to_install(launched, monkeypatch, capsys):
    monkeypatch.setattr(launcher, "find_spec", lambda name: None)
    assert launcher.main([]) == 1
    assert "pip install jupyterlab" in capsys.readouterr().err


def test_inside_the_lessons_folder_no_second_one_is_made(launched, tmp_path):
    lessons = copy_lessons(tmp_path)
    launcher.main([])
    assert sorted(tmp_path.iterdir()) == lessons


def test_a_notebook_is_opened_and_nothing_is_copied(launched, tmp_path):
    (tmp_path / "my #1.ipynb").write_text("{}")
    launcher.main(["my #1.ipynb"])
    assert "--LabApp.default_url=/doc/tree/my%20%231.ipynb" in launched[0]
    assert len(list(tmp_path.iterdir())) == 1


def test_a_failed_write_leaves_no_empty_lesson_and_an_old_one_is_mended(tmp_path):
    code = (
        "import resource as r; r.setrlimit(r.RLIMIT_FSIZE, (0, 0)); import bj_widget.cli.__main__"
    )
    ran = subprocess.run([sys.executable, "-Bc", code, tmp_path], capture_output=True, text=True)
    assert ("Cannot copy" in ran.stderr, list(tmp_path.iterdir())) == (True, [])
    (tmp_path / "00-play.ipynb").touch()
    assert json.loads(copy_lessons(tmp_path)[0].read_bytes())["cells"]


def test_a_deleted_working_folder(launched, tmp_path, capsys):
    tmp_path.rmdir()
    assert launcher.main([]) == 1
    assert "working folder has been deleted" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("words", "why"),
    [
        ("a b", "one folder"),
        ("file", "Cannot copy"),
        ("~nobody-at-all", "Cannot copy"),
        ("loop", "Cannot copy"),
        ("missing.ipynb", "no notebook"),
    ],
)
def test_a_bad_folder(launched, tmp_path, capsys, words, why):
    (tmp_path / "file").touch()
    (tmp_path / "loop").symlink_to("loop")
    assert (launcher.main(words.split()), launched) == (1, [])
    assert why in capsys.readouterr().err


def edit(path, words="My note"):
    notebook = json.loads(path.read_bytes())
    notebook["cells"][0]["source"] = [words]
    path.write_text(json.dumps(notebook))


def edit_and_undo(path):
    notebook = json.loads(path.read_bytes())
    notebook["cells"][-1]["metadata"]["bj_widget_undone"] = ["my_solution()"]
    path.write_text(json.dumps(notebook))


@pytest.mark.parametrize("work_on", [edit, edit_and_undo])
def test_unchanged_lessons_are_brought_up_to_date_and_edited_ones_are_kept(
    tmp_path, monkeypatch, capsys, work_on
):
    mine = tmp_path / "mine"
    first, second, *_ = copy_lessons(mine)
    work_on(second)
    copy_lessons(mine)
    assert (capsys.readouterr().out, len(list(mine.iterdir()))) == ("", len(course()))

    newer = copy_lessons(tmp_path / "newer")
    for lesson in newer:
        edit(lesson, "A newer lesson")
    monkeypatch.setattr("bj_widget.cli.course.course", lambda: newer)
    for _ in range(2):
        copy_lessons(mine)
    said = capsys.readouterr().out.splitlines()
    beside = second.with_stem(f"{second.stem} (new)")
    assert ["A newer lesson" in path.read_text() for path in (first, second, beside)] == [1, 0, 1]
    assert [second.name in line and beside.name in line for line in said] == [True]


def test_a_lesson_of_unknown_origin_is_never_overwritten(tmp_path):
    write_notebook(mine := tmp_path / course()[0].name, ["'mine'"])
    before = mine.read_bytes()
    copy_lessons(tmp_path)
    assert mine.read_bytes() == before
    assert (tmp_path / "00-play (new).ipynb").is_file()


def test_the_extensions_name_has_a_hash_so_that_a_browser_cannot_keep_an_old_one():
    folder = LAB_EXTENSIONS / "bj-widget-lab"
    load = json.loads((folder / "package.json").read_bytes())["jupyterlab"]["_build"]["load"]
    assert re.fullmatch(r"static/entry\.\w{8}\.js", load)
    assert list(folder.rglob("*.js")) == [folder / load]


def test_a_teacher_can_have_a_scenarios_outcome_checked(tmp_path):
    path = tmp_path / "mine.ipynb"
    (example,) = re.findall(
        r"```python\n(table = .*?)```", (ROOT / "docs/lessons.md").read_text(), re.S
    )
    write_notebook(path, ["from bj_widget import *", example])
    assert [teacher.main([command, str(path)]) for command in ("refresh", "check")] == [0, 0]
    path.write_text(path.read_text().replace('hole=\\"9', 'hole=\\"7'))
    assert teacher.main(["check", str(path)]) == 1
