"""What impatient people and real notebooks do to a table."""

import pytest
from playwright.sync_api import expect

from . import servers
from .notebook import PANEL, PRELUDE, Table, write_notebook

SMALL_CARDS = "2 6 2 10 2 2 2"
LOOP = """
for _ in range({}):
    table.deal()
    while table.game.turn:
        table.stand()
"""


def cards_in_python(lab):
    return lab.run("print(*table.game.players[0].hands[0].cards)").split()


@pytest.mark.parametrize("speed", [0, 200])
@pytest.mark.parametrize("gap", [0, 150])
def test_a_double_click_is_one_move(lab, speed, gap):
    table = lab.show(f'table = BlackjackTable(speed={speed}, stack="{SMALL_CARDS}"); table')
    table.click("Deal")
    table.button("Hit").click(click_count=2, delay=gap / 2)
    table.settle()
    assert len(cards_in_python(lab)) == 3


def test_one_key_is_one_move_after_fifty_rounds(lab):
    table = lab.show('table = BlackjackTable(speed=0, stack="10 7 9 10 " * 6); table')
    table.felt.focus()
    for _ in range(50):
        table.press("Enter", "s")
    lab.run(f'table.deal(stack="{SMALL_CARDS}")')
    expect(table.root.locator(".bj-corner")).to_have_text("Round 51")
    table.press("h")
    assert len(cards_in_python(lab)) == 3


def test_a_reload_in_mid_animation_comes_back_playable(lab):
    table = lab.show(f'table = BlackjackTable(speed=5000, stack="{SMALL_CARDS}"); table')
    lab.save()
    table.button("Deal").click()
    expect(table.root.locator(".bj-card")).to_have_count(1)
    lab.reload()
    table = Table(lab.page)
    assert table.cards() == cards_in_python(lab)
    table.click("Hit")
    assert len(table.cards()) == 3


def test_two_views_agree_and_two_tables_are_independent(lab):
    first = lab.show(
        f'table = BlackjackTable(speed=10, stack="{SMALL_CARDS}"); table',
        "table",
        "BlackjackTable()",
    )
    second, other = Table(lab.page, 1), Table(lab.page, 2)
    first.click("Deal")
    second.click("Hit")
    second.press("h")
    first.settle()
    assert first.cards() == second.cards() == cards_in_python(lab)
    assert (len(first.cards()), other.cards()) == (4, [])


@pytest.mark.parametrize("ending", ["clear", "close"])
def test_a_table_that_is_gone_leaves_nothing_running(lab, ending):
    devtools = lab.page.context.new_cdp_session(lab.page)

    def key_listeners():
        window = devtools.send("Runtime.evaluate", {"expression": "window"})["result"]["objectId"]
        listeners = devtools.send("DOMDebugger.getEventListeners", {"objectId": window})
        return sum(listener["type"] == "keydown" for listener in listeners["listeners"])

    lab.command("notebook:clear-all-cell-outputs")
    widgets = "from ipywidgets.widgets.widget import _instances; print(len(_instances))"
    listeners, models = key_listeners(), lab.run(widgets)
    table = lab.show("table = BlackjackTable(speed=300, players=8); table")
    table.button("Deal").click()
    felt = table.felt.element_handle()
    assert key_listeners() > listeners

    if ending == "clear":
        lab.command("notebook:clear-all-cell-outputs")
    else:
        lab.run("table.close()")
        assert lab.run(widgets) == models
    expect(lab.page.locator(".bj-ui")).to_have_count(0)
    lab.page.wait_for_timeout(200)
    left = felt.inner_html()
    lab.run("table.stand()")
    lab.page.wait_for_timeout(1000)
    assert (felt.inner_html(), key_listeners()) == (left, listeners)


def test_several_moves_in_one_cell_animate_in_order(lab):
    table = lab.show(f'table = BlackjackTable(speed=100, stack="{SMALL_CARDS}"); table')
    table.root.evaluate("""ui => {
        window.counts = new Set();
        const count = () => counts.add(ui.querySelectorAll('.bj-card').length);
        new MutationObserver(count).observe(ui, {childList: true, subtree: true});
    }""")
    lab.run("table.deal(); table.hit(); table.hit(); table.hit()")
    expect(table.root.locator(".bj-card")).to_have_count(7)
    table.settle()
    assert [count for count in lab.page.evaluate("[...counts]") if count] == [1, 2, 3, 4, 5, 6, 7]
    assert table.texts(".bj-log-line") == lab.run("print(*table.game.log, sep='\\n')").splitlines()


@pytest.mark.parametrize("rounds", [10, 5000])
def test_a_long_backlog_skips_ahead(lab, rounds):
    table = lab.show("table = BlackjackTable(speed=9999, cash=1e6, seed=1); table")
    lab.run(LOOP.format(rounds))
    # Played out at this speed, even ten rounds would take ten minutes.
    expect(table.root.locator(".bj-corner")).to_have_text(f"Round {rounds}")
    cash = lab.run("print(f'${table.game.players[0].cash:,}')")
    expect(table.root.locator(".bj-standing")).to_have_text(cash)
    assert table.cards() == cards_in_python(lab)
    expect(table.button("Deal")).to_be_enabled()
    assert "rate exceeded" not in lab.server.log.read_text()


def test_many_tables_in_one_loop_all_reach_their_last_round(lab):
    lab.show("tables = [BlackjackTable(cash=1e6) for _ in range(8)]; display(*tables)")
    expect(lab.page.locator(".bj-table")).to_have_count(8)
    each = LOOP.format(1).replace("\n", "\n  ").replace("_ in range(1)", "table in tables")
    lab.run(f"for _ in range(30):{each}")
    expect(lab.page.locator(".bj-corner")).to_have_text(["Round 30"] * 8, timeout=30_000)
    assert "rate exceeded" not in lab.server.log.read_text()


def test_a_felt_without_its_controls_draws_its_own(lab):
    table = lab.show(f"import ipywidgets; ipywidgets.HBox([{ROUND}])")
    table.root.get_by_label("Your bet").fill("2000")
    table.click("Deal")
    expect(table.root.get_by_role("alert")).to_contain_text("too much")
    table.button("$25").click()
    expect(table.root.get_by_label("Your bet")).to_have_value("25")
    table.press("Enter")
    table.click("Hit", "Stand")
    assert table.texts(".bj-standing") == ["$1,025"]


def test_a_click_on_a_busy_kernel_waits_and_is_played_once(lab, tmp_path):
    table = lab.show(f'table = BlackjackTable(speed=0, stack="{SMALL_CARDS}"); table')
    table.click("Deal")
    started, released = tmp_path / "started", tmp_path / "released"
    # Holding the lock makes the click wait even where Jupyter hands it to another thread.
    lab.run(
        f"""import os, time
with table.game._host.lock:
    open({str(started)!r}, "w").close()
    while not os.path.exists({str(released)!r}): time.sleep(0.02)""",
        wait=False,
    )
    while not started.exists():
        lab.page.wait_for_timeout(20)
    try:
        for _ in range(3):
            table.button("Hit").click(force=True)
        table.page.keyboard.press("h")
        expect(table.root.locator(".bj-waiting")).to_contain_text("Waiting for Python")
    finally:
        released.touch()
    table.settle()
    assert len(cards_in_python(lab)) == 3
    expect(table.root.locator(".bj-waiting")).to_be_empty()


def test_the_browser_cannot_write_the_state_and_never_hears_of_the_hole_card(lab):
    lab.page.evaluate(f"""() => {{
        window.heard = [];
        {PANEL}.sessionContext.session.kernel.anyMessage.connect((_, {{msg}}) => {{
            const ourOwnCode = /^execute_(input|request)/.test(msg.header.msg_type);
            if (!ourOwnCode) heard.push(JSON.stringify(msg.content));
        }});
    }}""")
    table = lab.show('table = BlackjackTable(speed=0, stack="2s 6s 3s Qd 4s"); table')
    table.click("Deal", "Hit")
    what_it_holds = "print(table, table.cash, table._batch)"
    before = lab.run(what_it_holds)
    lab.page.evaluate(
        f"""id => {{
            const kernel = {PANEL}.sessionContext.session.kernel;
            const state = {{_batch: {{number: 99, changes: []}}, cash: 5}};
            return kernel._comms.get(id).send({{method: 'update', state, buffer_paths: []}}).done;
        }}""",
        lab.run("print(table.model_id)"),
    )
    assert lab.run(what_it_holds) == before
    assert lab.page.evaluate("heard.some(m => m.includes('4♠'))")
    assert not lab.page.evaluate("heard.some(m => m.includes('Q♦'))")
    table.click("Stand")
    assert lab.page.evaluate("heard.some(m => m.includes('Q♦'))")


def test_the_table_makes_no_network_request(lab):
    lab.show("BlackjackTable()")  # Jupyter fetches its own widget code for the first.
    requests = []
    lab.page.on("request", lambda request: requests.append(request.url))
    lab.show('BlackjackTable(speed=0, stack="K Q J K")').click("Deal", "Stand")
    jupyters = (f"{lab.server.url}/api/", f"{lab.server.url}/lab/api/", "blob:")
    assert [url for url in requests if not url.startswith(jupyters) and "favicon" not in url] == []


def play_a_round(table):
    table.click("$25", "Deal", "Hit", "Stand")
    assert table.texts(".bj-standing") == ["$1,025"]


ROUND = 'BlackjackTable(speed=10, stack="10 7 2 10 8")'


def test_a_round_in_notebook_7(notebook_7):
    play_a_round(notebook_7.show(ROUND))


def test_a_round_in_voila(browser, tmp_path):
    with servers.voila(tmp_path) as server, browser.new_page() as page:
        write_notebook(server.folder / "table.ipynb", [PRELUDE, ROUND])
        page.goto(f"{server.url}/voila/render/table.ipynb?token={server.token}")
        play_a_round(Table(page))
