from playwright.sync_api import expect

from .notebook import PANEL


def test_a_long_simulation_shows_a_bar_and_an_interrupt_returns_what_was_played(lab):
    lab.show("BlackjackTable()")
    lab.page.evaluate(f"""() => {{
        {PANEL}.model.cells.get(0).sharedModel.setSource('simulate(rounds=10**14)');
        jupyterapp.commands.execute('notebook:run-all-cells');
    }}""")
    output = lab.page.locator(".jp-Cell-outputArea")
    expect(output).to_contain_text("M rounds/s", timeout=60_000)
    lab.command("kernelmenu:interrupt")
    expect(output).to_contain_text("partial: interrupted", timeout=60_000)
    expect(output).to_contain_text("House edge")
