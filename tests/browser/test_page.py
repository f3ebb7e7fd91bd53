"""Lessons as pages, through the launcher."""

import json
from datetime import datetime, timedelta

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from playwright.sync_api import expect

from bj_widget import Quiz
from bj_widget.analysis.cells import ROWS
from bj_widget.cli.course import course

from . import servers
from .notebook import PANEL, Table
from .page import LAPTOP, PHONE, Reader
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


def test_one_button_leads_through_the_course_and_no_lesson_changes(read, server):
    """test_site.py goes through the later lessons."""
    before = [(server.folder / lesson.name).read_bytes() for lesson in course()]
    reader = read("00-play.ipynb")
    reader.turn_to("Start the course", "1. ")
    for following in ("2. ", "3. "):
        reader.read_to_the_end(check_what_to_do_is_in_view)
        expect(reader.root.locator("mjx-container")).to_have_count(0)  # Dollars are not maths.
        reader.turn_to("Next lesson", following)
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


def test_the_next_step_follows_an_edit_though_it_had_been_run_ahead(read):
    reader = read("09-your-own-strategy.ipynb")
    reader.press("How do you write a strategy?")
    reader.settle()
    editor = reader.root.get_by_label("Code to change").first
    editor.fill("def like_the_dealer(turn): return 'my own move'")
    expect(reader.root.locator(".bj-stale:not([hidden])")).to_be_visible()
    reader.press("Run", reader.root.locator(".bj-code", has_text="my own move"))
    reader.go_on()
    expect(reader.steps.last.locator(".jp-OutputArea")).to_contain_text("my own move")
    reader.press("Undo my changes")
    reader.page.wait_for_function(f"() => !{PANEL}.model.dirty")


def test_a_plot_of_a_mistake_can_be_drawn_again_once_it_is_corrected(read):
    reader = read("09-your-own-strategy.ipynb")
    reader.press("How many rounds does it take?")
    reader.settle()
    reader.go_on()
    cell = reader.root.locator(".bj-code", has_text="result = ")
    editor, failures = cell.get_by_label("Code to change"), reader.root.locator(".bj-failure")
    editor.fill("result = 7")
    reader.press("Run", cell)
    reader.settle()
    reader.go_on()
    expect(failures.last).to_contain_text("no attribute 'plot'")
    plot = reader.steps.last
    editor.fill("result = simulate(rounds=1000)")
    reader.press("Run", cell)
    expect(failures.last).to_be_empty()
    reader.press("Show this step", plot)
    expect(plot.locator(".jp-OutputArea img")).to_be_visible(timeout=30_000)
    reader.press("Undo my changes", cell)
    reader.page.wait_for_function(f"() => !{PANEL}.model.dirty")


def test_the_place_stays_in_view_while_a_chart_above_it_comes_back(read):
    reader = read("09-your-own-strategy.ipynb", PHONE)
    reader.press("How do you write a strategy?")
    reader.settle()
    reader.reload()
    expect(reader.root.get_by_role("heading", name="House edge")).to_be_visible(timeout=30_000)
    expect(reader.root.get_by_label("Code to change")).to_be_in_viewport()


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
    reader.press("Undo my changes")
    reader.settle()
    editor.fill("1 + 1")
    expect(reader.root.locator(".bj-stale:not([hidden])")).to_be_visible()
    reader.press("Undo my changes")
    for version in ("1 + 1", "solution 0", "1 + 1"):
        reader.press("Bring back my changes")
        expect(editor).to_contain_text(version)
    reader.page.wait_for_function(f"() => !{PANEL}.model.dirty")
    lesson.write_bytes(before)


def test_an_undone_change_that_was_saved_as_one_string_comes_back_whole(read, server):
    cell = new_code_cell("1 + 1", metadata={"tags": ["edit"], "bj_widget_undone": "6 * 7"})
    notebook = new_notebook(cells=[new_markdown_cell("# Sums"), cell])
    nbformat.write(notebook, server.folder / "undone.ipynb")
    reader = read("undone.ipynb")
    for version in ("6 * 7", "1 + 1"):
        reader.press("Bring back my changes")
        expect(reader.root.get_by_label("Code to change")).to_have_text(version)


def test_someone_elses_notebook_waits_for_one_press(read, server):
    cells = [
        new_markdown_cell("# Homework"),
        new_code_cell("from bj_widget import *; open('it ran', 'w').close()"),
        new_code_cell("BlackjackTable()", metadata={"tags": ["edit"]}),
        new_markdown_cell("## More"),
        new_code_cell("Quiz('totals')"),
    ]
    kernel = {"kernelspec": {"name": "theirs", "display_name": "A Python that is not here"}}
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


def test_a_beginner_gets_ready_for_a_casino_with_one_finger(read, server):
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
    reader.press("Practise this plan")
    expect(reader.root.locator(".bj-planner .bj-deal")).to_be_in_viewport(timeout=30_000)
    (server.folder / "blackjack-plan.json").unlink()


def test_the_cost_of_an_edit_stays_in_view_down_a_chart_on_a_phone(read):
    reader = read("09-your-own-strategy.ipynb", PHONE)
    while not reader.root.locator(".bj-grids").count():
        reader.go_on()
    reader.root.get_by_label("8-8 against 6: P").tap()
    expect(reader.root.get_by_text("8-8 against 6: H in place of P")).to_be_in_viewport(ratio=1)
    while not reader.root.locator(".bj-progress").count():
        reader.go_on()
    drill = Table(reader.page)
    drill.root.locator(f'td[data-cell="{[str(row) for row in ROWS].index("8-8")} 4"]').tap()
    expect(drill.root.locator(".bj-seats")).to_contain_text("16")
    drill.settle()
    drill.click("Hit")
    expect(drill.root).to_contain_text("✓ You are right to hit")
    reader.press("Back to basic strategy")
    expect(reader.root.get_by_label("8-8 against 6: P")).to_be_visible()


def test_a_lessons_game_outlasts_every_way_of_leaving_it(read):
    reader = read("14-ready-for-a-casino.ipynb", PHONE)
    while not reader.root.locator(".bj-ui").count():
        reader.go_on()
    Table(reader.page).click("Deal", "Hit")
    cards = Table(reader.page).cards()

    def to_the_notebook_and_back():
        reader.press("Notebook")
        reader.page.get_by_text("Show as a page").click()

    def to_the_map_and_back():
        reader.turn_to("Map", "Blackjack")
        expect(reader.root.locator("li", has_text="Ready for")).to_contain_text("Carry on here")
        reader.page.go_back()

    def reload_while_python_is_busy():
        code = "__import__('time').sleep(4)"
        reader.page.evaluate(
            f"code => {{ {PANEL}.sessionContext.session.kernel.requestExecute({{code}}) }}", code
        )
        reader.page.reload()

    for leave in (to_the_notebook_and_back, to_the_map_and_back, reload_while_python_is_busy):
        leave()
        expect(reader.root.locator("h1")).to_contain_text("Ready for a casino", timeout=60_000)
        reader.settle()
        assert len(cards) == 3
        assert Table(reader.page).cards() == cards, leave.__name__
    second_tab = Reader(reader.page.context, reader.page.url)
    assert Table(second_tab.page).cards() == cards
    second_tab.press("Start again")
    second_tab.settle()
    assert second_tab.root.locator(".bj-seats .bj-card").count() == 0


def test_a_heading_is_reached_without_the_steps_above_it(read):
    reader = read("10-counting-and-the-long-run.ipynb")
    for come in (lambda: reader.press("Quiz"), lambda: restart(reader)):
        come()
        expect(reader.root.get_by_label("Your answer", exact=True)).to_be_in_viewport(
            timeout=30_000
        )
        assert "Hours, at 100" not in reader.root.text_content()
    # This step needs the results of two before it.
    after = reader.root.locator(".jp-RenderedMarkdown", has_text="What does that take?")
    reader.press("Show this step", after.locator("xpath=following-sibling::*[1]"))
    expect(reader.root).to_contain_text("Hours, at 100", timeout=100_000)
    assert "% of rounds" not in reader.root.text_content()


def test_the_first_page_has_every_button_in_view_and_follows_a_dark_device(read):
    reader = read("00-play.ipynb", LAPTOP | {"color_scheme": "dark"})
    for button in Table(reader.page).root.locator("button:visible").all():
        expect(button).to_be_in_viewport(ratio=1)
    code = reader.root.get_by_label("Code to change")
    assert code.bounding_box()["y"] > Table(reader.page).felt.bounding_box()["y"]
    assert serious_faults(reader.page, reader.root) == []
    expect(reader.root).to_have_css("color-scheme", "dark")
    reader.press("Dark or light")
    Table(reader.page).click("Options")
    reader.page.set_viewport_size(PHONE["viewport"])
    reader.reload()
    table = Table(reader.page)
    expect(table.root).to_have_css("color-scheme", "light")
    # Options were left open, and must not scroll the felt off a small screen.
    expect(table.button("Every rule")).to_be_visible()
    expect(table.felt).to_be_in_viewport(ratio=0.99)


def test_practice_by_touch_and_again_three_weeks_later(read, server):
    reader = read("00-play.ipynb", PHONE)
    reader.root.get_by_role("link", name="Practise").tap()
    expect(reader.root.locator("h1")).to_contain_text("Five minutes", timeout=30_000)
    drill = Table(reader.page)
    for cell in ("hard 17", "hard 18"):
        drill.root.locator(f'td[data-cell="{[str(row) for row in ROWS].index(cell)} 4"]').tap()
        expect(drill.root.locator(".bj-seats")).to_contain_text(cell[-2:])
        drill.settle()
        expect(drill.button("Stand")).to_be_in_viewport()
        drill.click("Stand")
    drill.button("Decks").tap()
    expect(drill.root.get_by_label("Decks left")).to_be_in_viewport()
    assert reader.page.evaluate("document.querySelector('.bj-pane').scrollWidth") <= 390
    reader.turn_to("Map", "Blackjack")
    expect(reader.root.locator("[title=practice] + .bj-done")).to_have_text("none due")

    # What is due comes from the answers' dates, so moving those back moves the clock on.
    file = server.folder / "blackjack-progress.txt"
    lines = [json.loads(line) for line in file.read_text().splitlines()]
    then = (datetime.now().astimezone() - timedelta(weeks=3)).isoformat()
    file.write_text("".join(json.dumps(line | {"time": then}) + "\n" for line in lines))
    server.stop_kernels()
    reader.reload()
    expect(reader.root.locator("[title=practice] + .bj-done")).to_have_text("2 due")
    reader.root.get_by_role("link", name="Practise").tap()
    expect(reader.root).to_contain_text("Due for review: 2", timeout=30_000)
    expect(reader.root.locator("svg", has_text="Accuracy by day")).to_be_visible()
    file.unlink()
