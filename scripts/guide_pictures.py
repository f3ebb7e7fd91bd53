"""The pictures in the manual's three guides. They come from the guides' own examples."""

import io
import re
from contextlib import chdir
from pathlib import Path

import nbformat
from PIL import Image

from bj_widget import Quiz, odds
from bj_widget.cli.site.build import assign
from tests.browser.notebook import Notebook, Table
from tests.browser.page import PHONE, Reader
from tests.teaching.learner import download

DOCS = Path(__file__).parent.parent / "docs"
IMAGES = DOCS / "images"
WINDOW = {"viewport": {"width": 1020, "height": 720}}
GAP = 24  # Pixels, between pictures that stand side by side.
ROSTER = """Student,ID,SIS User ID,SIS Login ID,Section,homework 1 (5512)
    Points Possible,,,,,6.00
Ann,1,S1,ann,A,
Bo,2,S2,bo,A,
Cy,3,S3,cy,A,
Di,4,S4,di,A,
"""


def save(name: str, *screenshots: bytes) -> None:
    shots = [Image.open(io.BytesIO(each)) for each in screenshots]
    width = sum(shot.width + GAP for shot in shots) - GAP
    picture, left = Image.new("RGB", (width, shots[0].height), "white"), 0
    for shot in shots:
        picture.paste(shot, (left, 0))
        left += shot.width + GAP
    smaller = picture.quantize(255, method=Image.Quantize.MAXCOVERAGE, kmeans=3)
    smaller.save(IMAGES / f"{name}.png", optimize=True)


def examples_in(page: str) -> list[str]:
    return re.findall(r"```python\n(.*?)```", (DOCS / page).read_text("utf-8"), re.DOTALL)


def open_page(browser, server, notebook: str, device=WINDOW) -> Reader:
    return Reader(browser, f"{server.url}/doc/tree/{notebook}?token={server.token}", device)


def at_rest(reader: Reader) -> bytes:
    reader.page.wait_for_timeout(2500)  # The cards land, and the page scrolls.
    return reader.page.screenshot()


def last_output(lab: Notebook, *cells: str) -> bytes:
    lab.page.set_viewport_size({"width": 1020, "height": 2000})  # So that all of it shows.
    lab.replace_cells(*cells)
    lab.page.wait_for_timeout(2500)
    return lab.page.locator(".jp-OutputArea-output").last.screenshot()


def for_learners(browser, server) -> None:
    phone = open_page(browser, server, "00-play.ipynb", PHONE)
    table = Table(phone.page)
    while not table.button("Hint").is_enabled():
        table.click("Deal")
    dealt = at_rest(phone)
    table.click("Hint")
    save("phones", dealt, at_rest(phone))
    phone.close()

    lesson = open_page(browser, server, "05-doubling-and-splitting.ipynb")
    while "Split, double, then stand." not in lesson.steps.last.text_content():
        lesson.go_on()
    save("lesson", at_rest(lesson))
    lesson.close()

    lesson = open_page(browser, server, "01-cards-and-totals.ipynb")
    lesson.read_to_the_end()
    quiz = lesson.root.locator(".bj-sheet")
    hand = Quiz("totals", name="lesson 1", save=False).question.hand
    quiz.get_by_label("Your answer", exact=True).fill(str(hand.total))
    lesson.press("Check")
    at_rest(lesson)
    save("quiz", quiz.screenshot())
    lesson.close()
    (server.folder / "blackjack-progress.txt").unlink()


def hand_in(homework: Quiz, student: str, folder: Path, slips_at: int) -> None:
    """Answers as a student who goes wrong on one question in so many."""
    homework.student = student
    while question := homework.question:
        if (homework.answered + 1) % slips_at == 0:
            homework.answer(1)
        elif question.kind == "chances":
            homework.answer(f"{odds(question.hand, question.up).bust_if_hit:.0%}")
        else:
            decks = re.search(r"(\d) decks", question.text)
            homework.answer(4 * int(decks[1]) if decks else 16)
    download(homework, folder / f"{student}.txt")


def for_teachers(browser, server, lab: Notebook) -> None:
    (code,) = examples_in("teachers.md")
    cells = [nbformat.v4.new_markdown_cell("# Homework 1"), nbformat.v4.new_code_cell(code)]
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    nbformat.write(
        nbformat.v4.new_notebook(cells=cells, metadata=kernel), server.folder / "homework.ipynb"
    )
    assign(server.folder / "copy", [server.folder / "homework.ipynb"])
    window = {"viewport": {"width": 1020, "height": 420}}
    reader = open_page(browser, server, "copy/homework.ipynb", window)
    reader.press("Run the code")
    reader.root.locator(".bj-sheet").wait_for()
    save("homework", at_rest(reader))
    reader.close()

    names: dict = {}
    with chdir(server.folder):
        exec(nbformat.read("copy/homework.ipynb", 4).cells[1].source, names)
        for student, slips_at in [("Ann", 9), ("Bo", 3), ("Cy", 4)]:
            hand_in(names["homework"], student, Path("submissions"), slips_at)
        Path("export.csv").write_text(ROSTER)
    book = 'gradebook("submissions", key="homework.ipynb", roster="export.csv")'
    save("gradebook", last_output(lab, book))


def for_programmers(lab: Notebook) -> None:
    planner = 'Planner("vegas", cash=300, min_bet=15, hours=3, rounds_per_hour=70, seed=1)'
    save("planner", last_output(lab, planner))
    diff, compare, _ = examples_in("programmers.md")
    lab.run('like_the_dealer = lambda turn: "hit" if turn.total < 17 else "stand"')
    save("diff", last_output(lab, diff))
    save("compare", last_output(lab, compare))
