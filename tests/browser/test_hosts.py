"""Other browsers and notebooks. They are slow, so they run only with `pytest -m hosts`."""

import pytest
from playwright.sync_api import expect

from . import servers
from .notebook import PANEL, PRELUDE, Table, write_notebook
from .selenium_page import firefox

pytestmark = pytest.mark.hosts

ROUND = 'BlackjackTable(speed=10, stack="10 7 2 10 8")'
MARIMO = f"""import marimo
app = marimo.App()

@app.cell
def _():
    from bj_widget import BlackjackTable
    {ROUND}
    return

@app.cell
def _():
    from bj_widget import Drill
    Drill(speed=10, save=True)
    return
"""


def test_a_round_in_marimo_by_mouse_and_keys(browser, tmp_path):
    with servers.marimo(tmp_path, MARIMO) as server, browser.new_page() as page:
        page.set_default_timeout(60_000)
        page.goto(server.url)
        table = Table(page)
        table.root.get_by_label("Your bet").fill("25")
        table.click("Deal")
        table.press("h", "s")
        expect(table.root.locator(".bj-standing")).to_have_text("$1,025")

        table.button("Options").click()
        table.root.get_by_label("Name").fill("<b>Ann")
        table.click("Join")
        expect(table.root.get_by_label("<b>Ann's bet")).to_have_value("10")
        expect(table.root.get_by_label("Name")).to_have_value("")
        (rules := table.root.get_by_label("Rules").first).select_option("heads-up")
        expect(table.root.get_by_role("alert")).to_contain_text("1 must leave first")
        expect(rules).to_have_value("classic")
        rules.select_option("vegas")
        table.button("Every rule").press("Enter")
        expect(table.root.locator(".bj-edge")).to_contain_text("House edge")
        expect(table.button("Every rule")).to_be_focused()
        (hole_card := table.root.get_by_label("Hole card", exact=True)).click()
        expect(table.root.get_by_role("alert")).to_contain_text("needs “Dealer peeks” off")
        expect(hole_card).to_be_checked()
        table.root.get_by_label("Insurance", exact=True).click()
        expect(rules).to_have_value("custom")

        drill = page.locator(".bj-ui").last
        (pairs := drill.get_by_role("button", name="Pairs")).click()
        expect(pairs).to_contain_class("mod-active")
        expect(drill.get_by_role("button", name="Split")).to_be_enabled()


def test_a_round_in_firefox(tmp_path):
    with servers.jupyterlab(tmp_path) as server, firefox() as window:
        write_notebook(server.folder / "round.ipynb", [PRELUDE, ROUND])
        window.driver.get(f"{server.url}/doc/tree/round.ipynb?token={server.token}")
        kernel = f"{PANEL}?.sessionContext?.session?.kernel"
        window.wait_for(f"window.jupyterapp && {kernel}?.status == 'idle'")
        window.wait_for("!document.querySelector('#jupyterlab-splash')")
        window.driver.execute_script("jupyterapp.commands.execute('notebook:run-all-cells')")
        window.play("deal", "hit", "stand")
        assert window.wait_for("document.querySelector('.bj-standing').textContent == '$1,010'")
