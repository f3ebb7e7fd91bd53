"""Other browsers and notebooks. They are slow, so they run only with `pytest -m hosts`."""

import shutil

import pytest
from playwright.sync_api import expect

from . import servers
from .conftest import require
from .notebook import PANEL, PRELUDE, Table, write_notebook

pytestmark = pytest.mark.hosts

ROUND = 'BlackjackTable(speed=10, stack="10 7 2 10 8")'
MARIMO = f"""import marimo
app = marimo.App()

@app.cell
def _():
    from bj_widget import BlackjackTable
    {ROUND}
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


def test_a_round_in_firefox(tmp_path):
    firefox, driver = (
        shutil.which("firefox-esr") or shutil.which("firefox"),
        shutil.which("geckodriver"),
    )
    require(firefox and driver, "Install Firefox and geckodriver.")
    from selenium import webdriver
    from selenium.webdriver.support.wait import WebDriverWait

    options = webdriver.FirefoxOptions()
    options.binary_location = firefox
    options.add_argument("--headless")
    with (
        servers.jupyterlab(tmp_path) as server,
        webdriver.Firefox(options, webdriver.FirefoxService(driver)) as page,
    ):
        write_notebook(server.folder / "round.ipynb", [PRELUDE, ROUND])
        page.set_window_size(1366, 768)
        page.get(f"{server.url}/doc/tree/round.ipynb?token={server.token}")

        def wait_for(script):
            return WebDriverWait(page, 90).until(lambda _: page.execute_script(f"return {script}"))

        wait_for(f"window.jupyterapp && {PANEL}?.sessionContext?.session?.kernel?.status == 'idle'")
        wait_for("!document.querySelector('#jupyterlab-splash')")
        page.execute_script("jupyterapp.commands.execute('notebook:run-all-cells')")
        for name in ("deal", "hit", "stand"):
            ready = f".bj-ui[tabindex]:not([data-shut]) .bj-{name}:enabled"
            wait_for(f"document.querySelector('{ready}')").click()
        assert wait_for("document.querySelector('.bj-standing').textContent == '$1,010'")
