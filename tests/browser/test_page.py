"""Lessons as pages, through the launcher."""

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from playwright.sync_api import expect

from bj_widget import Quiz
from bj_widget.cli.course.lessons import course

from . import servers
from .notebook import PANEL, Table
from .page import PHONE, Reader
from .test_keys import serious_faults

LESSON_1 = "01-cards-and-totals.ipynb"


@pytest.fixture(scope="module")
def server(browser, tmp_path_factory):
    with servers.jupyterlab(tmp_path_factory.mktemp("course")) as server:
        yield server


@pytest.fixture
def read(browser, server):
    readers = []

    def read(name, *device):
        readers.append(
            Reader(browser, f"{server.url}/doc/tree/{name}?token={server.token}", *device)
        )
        return readers[-1]

    yield read
    for reader in readers:
        reader.close()
    server.stop_kernels()


def check_what_to_do_is_in_view(step):
    for table in step.locator(".bj-ui").all() if step.locator(".jp-OutputArea").count() else ():
        # A countdown shows its cards in place of the felt.
        cards = ".bj-countdown" if table.locator(".bj-countdown").count() else ".bj-dealer"
        for part in (".bj-question", cards, ".bj-moves"):
            for each in table.locator(part).all():
                expect(each).to_be_in_viewport(ratio=0.99)


def test_the_whole_course_with_one_button_and_no_lesson_changes(read, server):
    before = [(server.folder / lesson.name).read_bytes() for lesson in course()]
    reader = read("00-play.ipynb")
    reader.turn_to("Start the course", "1. ")
    for following in [*(f"{number}. " for number in range(2, 12)), "Build the game"]:
        reader.read_to_the_end(check_what_to_do_is_in_view)
        expect(reader.root.locator("mjx-container")).to_have_count(0)  # Dollars are not maths.
        reader.turn_to("Next lesson", following)
    reader.read_to_the_end()
    reader.turn_to("Map", "Blackjack")
    after = [(server.folder / lesson.name).read_bytes() for lesson in course()]
    assert list(map(sources, after)) == list(map(sources, before))


def sources(saved):
    return [(cell.cell_type, cell.source) for cell in nbformat.reads(saved.decode(), 4).cells]


def test_a_question_comes_before_its_answer_and_the_place_is_kept(read, server):
    reader = read(LESSON_1)
    expect(reader.root.get_by_role("img")).to_have_count(0)
    reader.go_on()
    expect(reader.steps.last.get_by_role("img")).to_be_in_viewport()
    cells = reader.page.evaluate(f"{PANEL}.model.toJSON().cells")
    reader.root.locator("h1").click()
    reader.page.keyboard.type("ddx15mab")
    assert reader.page.evaluate(f"{PANEL}.model.toJSON().cells") == cells

    while not reader.root.get_by_role("heading", name="Quiz").count():
        reader.go_on()
    for come_back in (lambda: None, reader.reload, lambda: restart(reader)):
        come_back()
        expect(reader.root.get_by_label("Your answer", exact=True)).to_be_focused(timeout=30_000)
        expect(reader.root.get_by_label("Your answer", exact=True)).to_be_in_viewport()
    reader.page.keyboard.type("1\n")
    expect(reader.root).to_contain_text("✗ The answer is")
    assert serious_faults(reader.page, reader.root) == []

    quiz = Quiz("totals", questions=5, name="lesson 1", save=server.folder)
    while quiz.question:
        quiz.answer(quiz.question.hand.total)
    reader.turn_to("Map", "Blackjack")
    expect(reader.root.locator("li").first).to_contain_text("✓ 4 of 5")
    reader.turn_to("Carry on", "2. ")
    (server.folder / "blackjack-progress.txt").unlink()


def restart(reader):
    reader.page.evaluate(f"() => {PANEL}.sessionContext.restartKernel()")
    reader.settle()


def test_an_edited_cell_explains_its_error_and_cannot_lock_a_learner_out(read):
    reader = read(LESSON_1, PHONE)
    editor = reader.root.get_by_label("Code to change")
    while not editor.count():
        assert "press Run" not in reader.root.inner_text()
        reader.go_on()
    editor.fill('Hand("A X")')
    reader.press("Run")
    expect(
        reader.root.get_by_role("alert").filter(has_text="That did not work")
    ).to_be_in_viewport()
    editor.fill("while True: pass")
    reader.press("Run")
    reader.press("Stop")
    expect(reader.onward).to_have_text("Run the code", timeout=60_000)
    expect(reader.root.get_by_text("stopped before it finished")).to_be_in_viewport()
    reader.page.wait_for_function(f"() => !{PANEL}.model.dirty")
    reader.reload()
    expect(reader.onward).to_have_text("Run the code")
    expect(editor).to_have_text("while True: pass")
    editor.fill("6 * 7")
    reader.press("Run the code")
    expect(reader.root.locator(".bj-code").last).to_contain_text("42")
    reader.page.wait_for_function(f"() => !{PANEL}.model.dirty")
    reader.reload()
    expect(reader.root.locator(".bj-code", has_text="6 * 7")).to_contain_text("42")
    reader.press("Undo my changes")
    expect(editor).to_have_text('Hand("A 6 A")')
    reader.page.wait_for_function(f"() => !{PANEL}.model.dirty")


def test_a_double_click_on_continue_is_one_step(read):
    reader = read(LESSON_1)
    reader.settle()
    before = reader.steps.count()
    reader.onward.dblclick(delay=150)
    reader.settle()
    assert reader.steps.count() == before + 1


def test_undo_puts_back_one_cell_and_can_be_undone(read, server):
    lesson = server.folder / "13-build-the-game.ipynb"
    notebook, before = nbformat.read(lesson, 4), lesson.read_bytes()
    mine = [cell for cell in notebook.cells if cell.source.startswith("def ")][:2]
    for number, cell in enumerate(mine):
        cell.source += f"  # solution {number}"
    nbformat.write(notebook, lesson)
    reader = read(lesson.name)
    while not reader.root.locator(".bj-asking").count():
        reader.go_on()
    reader.press("Undo my changes")
    reader.settle()
    editor = reader.root.get_by_label("Code to change").first
    expect(editor).not_to_contain_text("solution 0")
    reader.page.wait_for_function(f"() => !{PANEL}.model.dirty")
    assert "# solution 1" in str(sources(lesson.read_bytes()))
    reader.reload()
    reader.press("Bring back my changes")
    expect(editor).to_contain_text("solution 0")
    editor.fill("1 + 1")
    expect(reader.root.locator(".bj-stale:not([hidden])")).to_be_visible()
    reader.page.wait_for_function(f"() => !{PANEL}.model.dirty")
    lesson.write_bytes(before)


def test_someone_elses_notebook_waits_for_one_press(read, server):
    cells = [
        new_markdown_cell("# Homework"),
        new_code_cell("from bj_widget import *; open('it ran', 'w').close()"),
        new_code_cell("BlackjackTable()", metadata={"tags": ["edit"]}),
        new_markdown_cell("## More"),
        new_code_cell("Quiz('totals')"),
    ]
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    nbformat.write(new_notebook(cells=cells, metadata=kernel), server.folder / "theirs.ipynb")
    reader = read("theirs.ipynb")
    reader.root.get_by_text("Read it first").click()
    expect(reader.root.get_by_text("open('it ran', 'w')")).to_be_visible()
    reader.page.evaluate(f"() => {PANEL}.sessionContext.ready")
    assert not (server.folder / "it ran").exists()
    reader.press("Run the code")
    Table(reader.page).click("Deal")
    reader.go_on()
    expect(reader.root.get_by_label("Your answer", exact=True)).to_be_focused()
    assert (server.folder / "it ran").exists()


def test_an_exercise_by_touch_from_the_blank_to_a_pass(read, server):
    reader = read("13-build-the-game.ipynb", PHONE)
    reader.go_on()
    reader.press("Hint")
    expect(reader.root).to_contain_text("Hint 1: There are three kinds")
    editor = reader.root.get_by_label("Code to change")
    while not editor.count():
        reader.go_on()
    for body, said in [
        ("while True: pass", "still running after 2 seconds"),
        ("exit()", "called exit(), which would end Python"),
        ("return input()", "called input()"),
        ("return 10", "A is worth 11, and you returned 10"),
        ("return 11 if card == 'A' else 10 if card in 'JQK' else int(card)", "✓ Passed"),
    ]:
        editor.fill(f"def card_value(card):\n    {body}\nvalues.check(card_value)")
        reader.press("Run")
        expect(reader.root.get_by_text(said)).to_be_in_viewport(timeout=30_000)
    expect(reader.root).to_contain_text("Your best try has passed")
    assert serious_faults(reader.page, reader.root) == []
    (server.folder / "blackjack-progress.txt").unlink()


def test_a_beginner_gets_ready_for_a_casino_with_one_finger(read):
    reader = read("00-play.ipynb", PHONE)
    reader.root.get_by_role("link", name="Ready for a casino").tap()
    expect(reader.root.locator("h1")).to_contain_text("Ready for a casino", timeout=30_000)
    reader.settle()
    reader.read_to_the_end(check_what_to_do_is_in_view)
    expect(reader.onward).to_have_text("Finish")
    planner = reader.root.locator(".bj-sheet", has_text="Plan my visit")
    planner.get_by_label("Blackjack pays").select_option("6 to 5")
    expect(planner.get_by_role("button", name="Print the pocket card")).to_be_hidden()
    expect(planner.locator("h3")).to_be_hidden()
    planner.get_by_label("Hours of play").fill("two")
    reader.press("Plan my visit")
    expect(planner.get_by_role("alert")).to_be_in_viewport()
    planner.get_by_label("Hours of play").fill("2")
    reader.press("Plan my visit")
    expect(planner.locator("h3")).to_contain_text(
        "On average, 2 hours here will cost you $3", timeout=60_000
    )
    expect(planner.locator("h3")).to_be_in_viewport()
    expect(planner.locator("progress")).to_have_count(0, timeout=60_000)
    reader.press("Print the pocket card")
    card = reader.page.frame_locator(".bj-printing").locator("body")
    expect(card).to_contain_text("Blackjack pays 6 to 5")


def test_the_cost_of_an_edit_stays_in_view_down_a_chart_on_a_phone(read):
    reader = read("09-your-own-strategy.ipynb", PHONE)
    while not reader.root.locator(".bj-grids").count():
        reader.go_on()
    reader.root.get_by_label("8-8 against 6: P").tap()
    expect(reader.root.get_by_text("8-8 against 6: H in place of P")).to_be_in_viewport(ratio=1)
    reader.press("Back to basic strategy")
    expect(reader.root.get_by_label("8-8 against 6: P")).to_be_visible()
