import pytest
from playwright.sync_api import expect

from .notebook import Notebook


@pytest.mark.parametrize("name", ["04-money.ipynb", "07-house-rules.ipynb"])
def test_a_lesson_runs_and_no_dollars_turn_into_mathematics(browser, server, name):
    # Tall, because JupyterLab draws only the cells in view.
    lesson = Notebook(browser, server, name, viewport={"width": 1280, "height": 9000})
    lesson.run_all()
    tables = sum("Shoe:" in str(cell.get("outputs")) for cell in lesson.cells())
    expect(lesson.page.locator(".bj-table")).to_have_count(tables, timeout=60_000)
    expect(lesson.page.locator("mjx-container")).to_have_count(0)
    lesson.close()
