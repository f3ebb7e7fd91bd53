"""A class on a real JupyterHub. It is slow, so it runs only with `pytest -m hosts`."""

import re
import shutil

import pytest
from playwright.sync_api import expect

from bj_widget import gradebook

from ..support import ROOT
from . import servers
from .conftest import require
from .notebook import Table
from .page import Reader

pytestmark = pytest.mark.hosts


def documented_settings():
    return "\n".join(re.findall(r"^c\..*", (ROOT / "docs/hosting.md").read_text("utf-8"), re.M))


def arrive(browser, hub, student):
    def log_in(page):
        page.get_by_label("Username").fill(student)
        page.get_by_label("Password").fill(hub.token)
        page.get_by_role("button", name="Sign in").click()

    return Reader(browser, hub.url, log_in=log_in)


def test_two_students_log_in_read_a_lesson_and_hand_in(browser, tmp_path):
    require(shutil.which("configurable-http-proxy"), "Install configurable-http-proxy.")
    with servers.jupyterhub(tmp_path, documented_settings()) as hub:
        readers = {student: arrive(browser, hub, student) for student in ("ann", "bo")}
        for student, reader in readers.items():
            table = Table(reader.page)
            table.click("Deal")
            expect(table.felt).to_contain_text("Round 1")
            reader.turn_to("Start the course", "1. ")
            reader.read_to_the_end()
            expect(reader.finish_the_quiz()).to_contain_text(f"Working as {student}")
            with reader.page.expect_download() as download:
                reader.press("Download my answers")
            download.value.save_as(tmp_path / "handed in" / download.value.suggested_filename)
            reader.turn_to("Map", "Blackjack")
            expect(reader.root.locator(".bj-done")).to_have_count(1)
            reader.close()

    rows = gradebook(tmp_path / "handed in").rows()
    finished = [
        (row["student"], row["quiz"]) for row in rows if row["answered"] == row["questions"]
    ]
    assert finished == [("ann", "lesson 1"), ("bo", "lesson 1")]
