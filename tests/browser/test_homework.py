"""A homework from end to end: two students at one computer, and a key corrected half way."""

import json
import zipfile

import pytest
from playwright.sync_api import expect

from bj_widget.cli import teacher

from . import servers
from .notebook import PRELUDE, Notebook, write_notebook
from .test_keys import serious_faults
from .test_sheets import show

HOMEWORK = """Quiz(
    Question("How many tens are in a deck?", {}),
    Question("How many aces are in a deck?", 4),
    name="homework 1",
)"""
ROSTER = """Student,ID,Section,homework 1 (5512)
    Points Possible,,,2.00
"Ruiz, Ana",4821,Tuesday,{}
"Lee, Bo",4822,Tuesday,{}
"""


@pytest.fixture(scope="module")
def two_notebooks(browser, tmp_path_factory):
    with servers.jupyterlab(tmp_path_factory.mktemp("home")) as server:
        notebooks = [Notebook(browser, server) for _ in range(2)]
        yield notebooks
        for notebook in notebooks:
            notebook.close()


@pytest.fixture
def computer(two_notebooks):
    """Two notebooks, each with its own Python, in a folder where nobody has worked."""
    yield two_notebooks
    for notebook in two_notebooks:
        notebook.start_afresh()
    (two_notebooks[0].server.folder / "blackjack-progress.txt").unlink(missing_ok=True)


def press(sheet, name):
    sheet.get_by_role("button", name=name).click()


def answer(sheet, text, verdict):
    sheet.get_by_label("Your answer", exact=True).fill(text)
    press(sheet, "Check")
    expect(sheet).to_contain_text(verdict)


def download(lab, sheet, path):
    with lab.page.expect_download() as file:
        press(sheet, "Download my answers")
    file.value.save_as(path)
    return path


def test_two_students_and_a_corrected_key(computer, tmp_path):
    lab, other = computer
    drill = other.show("Drill(seed=1, save=True)")
    sheet = show(lab, HOMEWORK.format(12))
    sheet.get_by_label("Your name").fill("Ana Riuz")  # She does not press Save name.
    answer(sheet, "16", "✗ The answer is 12")
    press(sheet, "Correct my name")
    sheet.get_by_label("Your name").fill("Ana Ruiz")
    assert serious_faults(lab.page, sheet) == []
    press(sheet, "Next question")
    answer(sheet, "4", "✓")
    ana = download(lab, sheet, tmp_path / "ruizana_4821_1_answers.txt")
    other.page.evaluate("window.dispatchEvent(new Event('focus'))")
    expect(drill.root).to_contain_text("Working as Ana Ruiz")

    # Bo types his name under the drill, and goes straight on to play.
    press(drill.root, "Someone new")
    drill.root.get_by_label("Your name").fill("Bo Lee")
    drill.click("Stand")
    expect(drill.root).to_contain_text("Working as Bo Lee")
    sheet = show(lab, HOMEWORK.format(16))
    expect(sheet).to_contain_text("Working as Bo Lee")
    answer(sheet, "12", "✗ The answer is 16")
    press(sheet, "Next question")
    answer(sheet, "4", "✓")
    bo = download(lab, sheet, tmp_path / "leebo_4822_2_answers.txt")
    assert "Ana" not in bo.read_text()

    press(sheet, "Ana Ruiz (2 answers")
    expect(sheet).to_contain_text("Question 1 has changed")
    press(sheet, "Bo Lee (3 answers")
    expect(sheet).to_contain_text("Your score is 1 of 2")
    sheet.get_by_label("Load my answers").set_input_files(ana)
    expect(sheet).to_contain_text("Your score is 2 of 2")

    with zipfile.ZipFile(tmp_path / "class.zip", "w") as archive:
        for file in (ana, bo):
            archive.write(file, file.name)
    key, roster, upload = (tmp_path / name for name in ("key.ipynb", "export.csv", "upload.csv"))
    write_notebook(key, [PRELUDE, HOMEWORK.format(16)])
    roster.write_text(ROSTER.format("", ""))
    words = ["grade", archive.filename, "--key", key, "--roster", roster, "-o", upload]
    assert teacher.main(list(map(str, words))) == 0
    assert upload.read_text("utf-8") == ROSTER.format(2, 1)


def test_a_sealed_homework_is_answered_changed_and_then_published(computer, tmp_path):
    lab, _ = computer
    write_notebook(tmp_path / "hw.ipynb", [PRELUDE, HOMEWORK.format(16)])
    assert teacher.main(["assign", str(tmp_path / "hw.ipynb"), "-o", str(tmp_path / "out")]) == 0
    sheet = show(lab, json.loads((tmp_path / "out/hw.ipynb").read_text())["cells"][1]["source"])
    sheet.get_by_label("Your name").fill("Ana")
    for typed, said in [("24/2", "1 is saved, as 12."), ("5", "Every question has an answer.")]:
        sheet.get_by_label("Your answer", exact=True).fill(typed)
        press(sheet, "Save answer")
        expect(sheet).to_contain_text(said)
    press(sheet, "1 saved")
    expect(sheet).to_contain_text("Your answer is 12. You may change it.")
    assert serious_faults(lab.page, sheet) == []
    sheet.get_by_label("Your answer", exact=True).fill("16")
    press(sheet, "Save answer")
    expect(sheet).to_contain_text("1 is saved, as 16.")

    sheet = show(lab, HOMEWORK.format(16).replace("name=", "publish_answers=True, name="))
    expect(sheet).to_contain_text("Your score is 1 of 2")
    expect(sheet).to_contain_text("The answer is 4, not 5.")


def test_a_new_name_reaches_a_quiz_in_another_notebook(computer):
    lab, _ = computer
    first = show(lab, 'Quiz("totals")')
    first.get_by_label("Your answer", exact=True).fill("half typed")
    write_notebook(lab.server.folder / "second.ipynb", [""])
    lab.command("docmanager:open", path="second.ipynb", options={"mode": "split-right"})
    lab.name = "second.ipynb"
    lab._wait_for_kernel()
    lab.replace_cells('Quiz("count")', "1")
    first, second = (
        lab.page.locator(".bj-sheet", has_text=kind) for kind in ("totals ·", "count ·")
    )
    second.get_by_label("Your name").fill("Cy")
    press(second, "Save name")
    expect(first).to_contain_text("Working as Cy")
    expect(first.get_by_label("Your answer", exact=True)).to_have_value("half typed")
