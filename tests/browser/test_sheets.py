"""The quiz, the dealer's steps and the chart editor, by mouse and by keyboard."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from bj_widget import Quiz

from .test_keys import serious_faults

QUIZ = """Quiz(
    Question("What is <b>this</b> worth, for $5 or $6?", 15, hand="A 4", why="The ace is 11."),
    Question("Now what?", "Stand", choices=["Hit", "Stand", "Split"], hand="10 9", up="6"),
    name="{}",
)"""


def show(lab, code):
    lab.replace_cells(code, "1")
    sheet = lab.page.locator(".bj-sheet")
    sheet.wait_for()
    return sheet


def hand_in(page, sheet):
    """Answers QUIZ by the keys, and returns the file that is downloaded."""
    expect(sheet).to_contain_text("What is <b>this</b> worth, for $5 or $6?")
    sheet.get_by_label("Your answer").click()
    page.keyboard.type("dd\n")
    expect(sheet.get_by_role("alert")).to_contain_text("cannot be read")
    expect(sheet.get_by_label("Your answer")).to_have_value("dd")
    sheet.get_by_label("Your answer").fill("")
    for keys, shown in [
        ("15\n", "✓ 15 is right. The ace is 11."),
        ("\n", "Now what?"),
        ("h", "✗ The answer is Stand"),
        ("\n", "Your score is 1 of 2"),
    ]:
        page.keyboard.type(keys)
        expect(sheet).to_contain_text(shown)
    sheet.get_by_role("button", name="They are mine").click()
    sheet.get_by_label("Your name").fill("Zoë")
    sheet.get_by_role("button", name="Save name").click()
    expect(sheet).to_contain_text("Working as Zoë")
    with page.expect_download() as download:
        sheet.get_by_role("button", name="Download my answers").click()
    return Path(download.value.path()).read_text()


def test_a_quiz_from_the_first_question_to_handing_it_in(lab):
    assert hand_in(lab.page, show(lab, QUIZ.format("keys"))).count('"quiz": "keys"') == 2
    assert len(lab.cells()) == 2


def test_a_typed_answer_stays_until_it_is_checked(lab):
    code = 'Quiz(Question("How much?", 15, hand="A 4", hint="Add."), tries=2, name="typed")'
    sheet = show(lab, code)
    answer = sheet.get_by_label("Your answer")
    answer.fill("14")
    sheet.get_by_role("button", name="Hint").click()
    expect(sheet).to_contain_text("Add.")
    expect(answer).to_have_value("14")
    sheet.get_by_role("button", name="Check").click()
    expect(answer).to_have_value("")


def test_the_dealers_play_opens_card_by_card(lab):
    sheet = show(lab, 'dealer_odds("6", "heads-up")')
    sheet.get_by_role("button", name="16, hits").click()
    expect(sheet).to_contain_text("The chance of getting here is 16/51")
    expect(sheet.locator("tfoot")).to_contain_text("60.0%")
    lab.page.keyboard.press("B")
    expect(sheet).to_contain_text("The dealer has 6.")


@pytest.mark.parametrize("theme", ["dark", "light"])
def test_axe_finds_no_serious_fault(lab, theme):
    lab.set_theme(theme)
    for code in (QUIZ.format("axe"), 'Quiz("best move")', 'dealer_odds("6")', "ChartEditor()"):
        assert serious_faults(lab.page, show(lab, code)) == []


def test_a_chart_is_edited_by_keys_and_mouse_and_goes_down_and_up(lab):
    sheet = show(lab, "editor = ChartEditor(); editor")
    sheet.get_by_label("hard 16 against 2: S").click()
    expect(sheet).to_contain_text("Hard 16 against 2: H in place of S")
    lab.page.keyboard.press("ArrowRight")
    lab.page.keyboard.type("hhhh")
    expect(sheet.get_by_label("hard 16 against 6: H")).to_be_visible()
    with lab.page.expect_download() as download:
        sheet.get_by_role("button", name="Download CSV").click()
    assert "hard 16,H,H,H,H,H,H" in Path(download.value.path()).read_text()
    expect(sheet).not_to_have_attribute("data-shut", re.compile(".*"))
    lab.page.keyboard.press("u")
    expect(sheet.get_by_label("hard 16 against 6: S")).to_be_visible()
    sheet.get_by_label("Upload").set_input_files(download.value.path())
    expect(sheet.get_by_label("hard 16 against 6: H")).to_be_visible()
    assert lab.run("print(len(editor.chart.diff()))") == "5"


def test_a_chart_is_kept_pasted_and_printed(lab):
    code = 'ChartEditor(save="mine.csv")'
    show(lab, code).get_by_label("hard 16 against 2: S").click()
    expect(lab.page.get_by_label("hard 16 against 2: H")).to_be_visible()
    sheet = show(lab, code)
    expect(sheet.get_by_label("hard 16 against 2: H")).to_be_visible()
    text = (lab.server.folder / "mine.csv").read_text().replace("hard 16,H,S", "hard 16,H,H")
    sheet.get_by_label("Paste a chart").evaluate(
        """(box, text) => {
            const clipboardData = new DataTransfer();
            clipboardData.setData("text", text);
            box.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
        }""",
        text.replace(",", "\t"),
    )
    expect(sheet.get_by_label("hard 16 against 3: H")).to_be_visible()
    sheet.get_by_role("button", name="Print").click()
    expect(lab.page.frame_locator(".bj-printing").locator("h1")).to_contain_text("Your chart")


def test_answers_that_are_too_large_for_one_message_load(lab, tmp_path):
    sheet = show(lab, 'Quiz("totals", name="large", save="large.txt")')
    Quiz("totals", name="large", student="Ann", save=(file := tmp_path / "ann.txt")).answer(1)
    file.write_text(file.read_text().replace("}\n", "}" + " " * 12_000_000 + "\n"))
    sheet.get_by_label("Load my answers").set_input_files(file)
    expect(sheet).to_contain_text("Question 2 of 10", timeout=30_000)


def test_another_librarys_saved_widget_is_left_alone(lab):
    lab.replace_cells("import ipywidgets; ipywidgets.IntSlider()", 'dealer_odds("6")')
    lab.save()
    lab.server.stop_kernels()
    lab.reload()
    lab.page.locator(".bj-saved").wait_for()
    views = [any("widget" in kind for kind in cell["outputs"][0]["data"]) for cell in lab.cells()]
    assert views == [True, False]
