import json

import pytest

from bj_widget.cli import launcher

from .support import ROOT


@pytest.fixture
def launched(monkeypatch, tmp_path):
    commands = []
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(launcher, "_run", lambda command: commands.append(command) or 0)
    return commands


def test_the_lessons_are_copied_without_outputs_and_the_first_is_opened(launched, tmp_path):
    assert launcher.main([]) == 0
    copies = sorted((tmp_path / "blackjack-lessons").iterdir())
    assert [c.name for c in copies] == sorted(n.name for n in ROOT.glob("notebooks/*.ipynb"))
    for copy in copies:
        assert not any(cell.get("outputs") for cell in json.loads(copy.read_bytes())["cells"])
    assert f"--LabApp.default_url=/lab/tree/{copies[0].name}" in launched[0]


def test_a_users_copy_is_never_overwritten(launched, tmp_path):
    mine, *_ = launcher.copy_lessons(tmp_path / "my lessons")
    mine.write_text("my work")
    launcher.main(["my lessons"])
    assert mine.read_text() == "my work"


@pytest.mark.parametrize(
    "words",
    ["here --port 8890", "--port 8890 here", "--port=8890 here", "--no-browser here --port 8890"],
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


@pytest.mark.parametrize(("words", "why"), [("a b", "one folder"), ("file", "Cannot copy")])
def test_a_bad_folder(launched, tmp_path, capsys, words, why):
    (tmp_path / "file").touch()
    assert (launcher.main(words.split()), launched) == (1, [])
    assert why in capsys.readouterr().err
