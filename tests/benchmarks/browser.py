"""How the table responds in JupyterLab, beside a bare ipywidgets button in the same run."""

import statistics
import sys
import tempfile
from itertools import pairwise
from pathlib import Path

from ..browser.notebook import Notebook
from ..browser.servers import chromium, jupyterlab
from ..support import ROOT

CLICKS = 100
BARE = """
import ipywidgets
label, button = ipywidgets.Label("0"), ipywidgets.Button(description="Go")
button.on_click(lambda _: setattr(label, "value", str(int(label.value) + 1)))
ipywidgets.VBox([label.add_class("count"), button])
"""
# From the click until the frame that holds Python's answer has been painted.
TIME_NEXT_CLICK = """watched => {
    window.timing = new Promise(done => addEventListener('click', () => {
        const start = performance.now();
        const observer = new MutationObserver(() => {
            observer.disconnect();
            requestAnimationFrame(() => setTimeout(() => done(performance.now() - start)));
        });
        observer.observe(watched, {childList: true, characterData: true, subtree: true});
    }, {capture: true, once: true}));
}"""
RECORD_FRAMES = """() => {
    window.frameTimes = [];
    const note = time => { frameTimes.push(time); requestAnimationFrame(note) };
    requestAnimationFrame(note);
}"""


def click_to_paint(page, button, watched):
    button.hover()
    page.wait_for_timeout(150)
    watched.evaluate(TIME_NEXT_CLICK)
    page.mouse.down()
    page.mouse.up()
    return page.evaluate("Promise.race([timing, new Promise((_, no) => setTimeout(no, 5000))])")


def clicks(lab):
    table = lab.show("table = BlackjackTable(players=8, seed=1, speed=20); table", BARE)
    lab.page.wait_for_timeout(2000)  # A new table scrolls into view.
    drawn = table.root.locator(".bj-host")
    times = {"bare": [], "Stand": [], "Deal": []}
    go, count = lab.page.get_by_role("button", name="Go"), lab.page.locator(".count")
    # In runs of ten, so that few clicks also pay for moving to another cell.
    for _ in range(CLICKS // 10):
        times["bare"] += [click_to_paint(lab.page, go, count) for _ in range(10)]
        for _ in range(10):
            move = "Deal" if table.button("Deal").is_enabled() else "Stand"
            times[move].append(click_to_paint(lab.page, table.button(move), drawn))
            table.settle()
    bare = statistics.median(times.pop("bare"))
    print(f"click to paint, a bare button: {bare:.1f} ms")
    for name, each in {"any click": times["Stand"] + times["Deal"], **times}.items():
        ours = statistics.median(each)
        print(f"click to paint, 8 seats, {name}: {ours:.1f} ms, ratio {ours / bare:.2f}")


def dropped_frames(lab):
    table = lab.show("table = BlackjackTable(players=8, seed=1); table")
    lab.page.evaluate(RECORD_FRAMES)
    gaps = []
    for _ in range(3):
        table.button("Deal").click()
        lab.page.wait_for_selector(".bj-card")
        lab.page.evaluate("frameTimes.length = 0")
        lab.page.wait_for_timeout(18 * 200)
        gaps += [after - before for before, after in pairwise(lab.page.evaluate("frameTimes"))]
        lab.run("while table.game.turn: table.stand()\ntable.new_game()\ntable.speed = 0")
        table.settle()
        lab.run("table.speed = 200")
        lab.page.wait_for_timeout(500)
    dropped = sum(round(gap / statistics.median(gaps)) - 1 for gap in gaps)
    print(f"dealing to 8 seats: {dropped} frames dropped of {len(gaps) + dropped}")


def long_loop(lab):
    table = lab.show("table = BlackjackTable(seed=1, cash=1e6); table")
    loop = "for _ in range(5000):\n    table.deal()\n    while table.game.turn: table.stand()"
    ended = float(lab.run(f"import time\n{loop}\nprint(time.time())"))
    shown = lab.page.wait_for_function(
        """ui => !ui.matches('.bj-busy') && ui.querySelector('.bj-corner').innerText == 'Round 5000'
            && ui.querySelector('.bj-seats .bj-result').innerText && Date.now() / 1000""",
        arg=table.root.element_handle(),
    ).json_value()
    print(f"the end of a 5,000-round loop shows {shown - ended:.2f} s after the cell ends")


if __name__ == "__main__":
    size = sum(file.stat().st_size for file in ROOT.glob("bj_widget/static/table.*"))
    print(f"JS and CSS: {size / 1000:.1f} KB")
    with (
        tempfile.TemporaryDirectory() as home,
        jupyterlab(Path(home)) as server,
        chromium() as browser,
    ):
        lab = Notebook(browser, server, viewport={"width": 1366, "height": 1300})
        for measure in (clicks, dropped_frames, long_loop):
            if measure.__name__ in sys.argv[1:] or not sys.argv[1:]:
                measure(lab)
