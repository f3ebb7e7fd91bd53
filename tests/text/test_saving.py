"""Saving a file, and printing, on the machines that people have."""

import io
import os
import signal
import subprocess
from pathlib import Path

import gymnasium
import pytest

from bj_widget import basic_strategy
from bj_widget.cli import launcher, teacher


def save(path):
    basic_strategy().save(path)


def test_a_link_and_a_mode_are_kept(tmp_path):
    (target := tmp_path / "chart.csv").write_text("old")
    target.chmod(0o640)
    (link := tmp_path / "link.csv").symlink_to(target)
    save(link)
    assert (link.is_symlink(), target.read_text()[:4]) == (True, "hand")
    assert target.stat().st_mode & 0o777 == 0o640


def test_a_read_only_file_is_left_alone(tmp_path):
    (file := tmp_path / "chart.csv").write_text("old")
    file.chmod(0o444)
    with pytest.raises(PermissionError, match=r"Cannot save .*chart.csv: it is read-only\.$"):
        save(file)
    assert (file.read_text(), os.listdir(tmp_path)) == ("old", ["chart.csv"])


def test_an_error_names_the_users_own_file(tmp_path):
    with pytest.raises(FileNotFoundError, match=r"chart\.csv: there is no folder .*gone\.$"):
        save(tmp_path / "gone/chart.csv")


def test_a_file_that_windows_has_open_must_be_closed(tmp_path, monkeypatch):
    def in_use(*_):
        raise PermissionError(13, "Access is denied")

    (file := tmp_path / "chart.csv").write_text("old")
    monkeypatch.setattr(Path, "replace", in_use)
    with pytest.raises(PermissionError, match="open in Excel or another program, close it"):
        save(file)
    assert (file.read_text(), os.listdir(tmp_path)) == ("old", ["chart.csv"])


def test_suits_are_printed_as_letters_where_they_must_be(monkeypatch):
    stream = io.TextIOWrapper(io.BytesIO(), "cp1252")
    monkeypatch.setattr("sys.stdout", stream)
    env = gymnasium.make("bj_widget.gym:bj_widget/Blackjack-v0", render_mode="human")
    env.reset(options={"hand": "Kc 2h"})
    monkeypatch.setattr(teacher, "refresh", lambda path: "A♣ for 李")
    monkeypatch.setattr(teacher, "check_can_run", lambda paths: None)
    assert teacher.main(["refresh", "a.ipynb"]) == 0
    assert b"Kc 2h" in stream.buffer.getvalue()
    assert stream.buffer.getvalue().endswith(b"Ac for \\u674e\n")


def test_where_jupyterlab_is_a_child_ctrl_c_is_left_to_it(tmp_path, monkeypatch):
    def jupyterlab(*_, **__):
        signal.raise_signal(signal.SIGINT)
        return 7

    monkeypatch.setattr(os, "execve", lambda *_: None)
    monkeypatch.setattr(subprocess, "call", jupyterlab)
    assert launcher.main([str(tmp_path)]) == 7
