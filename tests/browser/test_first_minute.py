"""What a learner meets, through the launcher and with the settings that it gives."""

import re

import pytest
from playwright.sync_api import expect

from . import servers
from .notebook import PANEL, Notebook, Table
from .page import Reader

ACTIVE_CELL = f"{PANEL}.content.activeCellIndex"
COUNT_SCROLLS = """pane => {
    window.scrolls = 0;
    pane.scrollBy = (to) => { scrolls++; Element.prototype.scrollBy.call(pane, to) };
}"""


def test_the_first_minute_and_the_second_day(browser, tmp_path):
    with servers.jupyterlab(tmp_path) as server:
        reader = Reader(browser, f"{server.url}/?token={server.token}")
        table = Table(reader.page)
        expect(table.felt).to_be_in_viewport(ratio=0.99)
        expect(table.button("Deal")).to_be_in_viewport(ratio=1)
        expect(reader.root.get_by_text("BlackjackTable(decks=6, speed=200")).to_be_visible()
        expect(reader.page.locator(".Toastify__toast")).to_have_count(0)
        table.press("Enter")
        assert len(table.cards()) == 2

        reader.press("Notebook")
        reader.page.locator(".jp-CodeCell .cm-content").first.click()
        reader.page.keyboard.press("Shift+Enter")
        table.felt.wait_for()
        cards = table.cards()
        assert len(cards) >= 2  # The cell carries on with the page's game.
        reader.page.wait_for_function(f"() => !{PANEL}.model.dirty")  # Nobody pressed Save.
        reader.page.reload()
        assert Table(reader.page).cards() == cards
        expect(reader.root).to_have_count(0)
        reader.close()
    assert list(tmp_path.rglob("*.jupyterlab-settings")) == []

    with servers.jupyterlab(tmp_path) as server:
        reader = Reader(browser, f"{server.url}/?token={server.token}")
        reader.press("Notebook")
        output = reader.page.locator(".bj-saved .jp-OutputArea-output")
        expect(output.locator("img")).to_be_visible(timeout=30_000)
        reader.page.get_by_role("button", name="Show as a page").click()
        assert Table(reader.page).cards() == cards
        reader.close()


def test_each_table_comes_into_view_as_its_cell_is_run_but_run_all_does_not_jump(lab):
    lab.page.locator(".jp-WindowedPanel-outer").evaluate(COUNT_SCROLLS)
    lab.show(*["BlackjackTable()"] * 3, "1", "2", "3")
    expect(lab.page.get_by_role("button", name="Options")).to_have_count(3)
    lab.page.wait_for_timeout(500)
    assert lab.page.evaluate("scrolls") == 0

    lab.command("notebook:clear-all-cell-outputs")
    lab.page.locator(".jp-CodeCell .cm-content").first.click()
    for index in range(3):
        lab.page.keyboard.press("Shift+Enter")
        table = Table(lab.page, index)
        expect(table.felt).to_be_in_viewport(ratio=0.99)
        expect(table.button("Deal")).to_be_in_viewport(ratio=1)
    assert lab.page.evaluate("scrolls") > 0


@pytest.mark.parametrize("keys", [["Shift+Enter"], ["Escape", "Shift+Enter"]])
@pytest.mark.parametrize("later_cells", [["1"], []])
def test_shift_enter_moves_on_and_keeps_the_game(lab, keys, later_cells):
    table = lab.show('BlackjackTable(speed=0, stack="10 6 9 10")', *later_cells)
    table.click("Deal")
    table.press(*keys)
    lab.page.wait_for_function(f"() => {ACTIVE_CELL} === 1")
    assert len(table.cards()) == 2


def test_the_keys_are_shown_only_while_they_work(lab):
    table = lab.show("BlackjackTable(speed=0)", "1")

    def shown():
        pseudo = "(element, part) => getComputedStyle(element, part).content"
        advice = table.root.locator(".bj-keys").evaluate(pseudo, "::before")
        return "H" in table.button("Hit").evaluate(pseudo, "::after"), "For keys" in advice

    lab.page.locator(".jp-Cell").last.focus()
    assert shown() == (False, True)
    lab.page.keyboard.press("Shift+Tab")
    assert shown() == (True, False)
    expect(table.felt).to_be_focused()
    table.click("Options")
    table.root.get_by_label("Speed").click()
    assert shown() == (False, True)
    lab.page.keyboard.press("Enter")
    assert shown() == (True, False)


def test_a_restart_is_explained(lab):
    table = lab.show("BlackjackTable()")
    lab.restart()
    expect(table.root.locator(".bj-waiting")).to_contain_text("Run this cell again")


def test_a_click_with_no_server_says_so(browser, tmp_path):
    with servers.jupyterlab(tmp_path) as server:
        lab = Notebook(browser, server)
        table = lab.show("BlackjackTable()")
    # JupyterLab may already have covered the table with a complaint of its own.
    table.button("Deal").dispatch_event("click")
    expect(table.root.locator(".bj-waiting")).to_contain_text(re.compile("no connection|stopped"))
    lab.page.context.close()


def test_saves_that_overlap_do_not_ask_about_a_changed_file(lab):
    lab.page.evaluate(
        f"""() => {{
            const {{ context, model }} = {PANEL};
            const saveLater = async (n) => {{
                await new Promise(done => setTimeout(done, 5 * n));
                model.sharedModel.insertCell(0, {{ cell_type: "raw", source: `${{n}}` }});
                await context.save();
            }};
            Promise.all([...Array(12).keys()].map(saveLater)).then(() => (window.saved = true));
        }}"""
    )
    lab.page.wait_for_function("window.saved || document.querySelector('.jp-Dialog')")
    expect(lab.page.locator(".jp-Dialog")).to_have_count(0)
