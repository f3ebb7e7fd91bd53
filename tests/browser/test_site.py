"""The site, as a class meets it. Building it is slow, so these run only with `pytest -m hosts`."""

import base64
import io
import json
import os
import re
import shutil
import zipfile
from importlib.util import find_spec
from itertools import takewhile
from pathlib import Path

import pytest
from playwright.sync_api import expect

from bj_widget import gradebook
from bj_widget.cli import teacher
from bj_widget.cli.course import course, words_of

from ..support import ROOT
from .notebook import PANEL, Table, write_notebook
from .page import PHONE, Reader
from .selenium_page import ENTER, OPEN_TABLE, webkit
from .site import Visit, hosted
from .test_page import check_what_to_do_is_in_view
from .test_sheets import QUIZ, hand_in, show

pytestmark = pytest.mark.hosts


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """CI names one that it has built from the wheel."""
    root = tmp_path_factory.mktemp("www")
    if built := os.environ.get("BJ_SITE"):
        shutil.copytree(built, root / "our/class")
    else:
        assert teacher.main(["site", str(root / "our/class")]) == 0
    with hosted(root) as (url, sent):
        yield root / "our/class", f"{url}/our/class/", sent


@pytest.fixture
def site_to_rebuild(site, tmp_path_factory):
    root = tmp_path_factory.mktemp("www")
    shutil.copytree(site[0], root / "class")
    with hosted(root) as (url, _):
        yield root / "class", f"{url}/class/"


@pytest.fixture(scope="module")
def visit(browser, site):
    """Shared by the next three tests, because a visit takes ten seconds to start."""
    visit = Visit(browser, site[1])
    yield visit
    visit.page.context.close()
    ours = site[1].removesuffix("our/class/"), "blob:", "data:"
    assert [url for url in visit.requests if not url.startswith(ours)] == []


def test_from_the_link_to_a_hand_with_a_hint(site, visit):
    expect(visit.page.get_by_text("Python is loading")).to_be_visible(timeout=60_000)
    table = visit.first_table()
    # Once it has read offline.json, the page fetches the rest of the site.
    first = takewhile(lambda path: path.name != "offline.json", site[2])
    needed = [path for path in first if path.name != "numpy.zip"]
    assert not any(path.name == "gymnasium.zip" for path in needed)
    assert sum(path.stat().st_size for path in needed) < 20e6
    expect(visit.page.get_by_text("Python is loading")).to_be_hidden()
    expect(visit.page.locator(".jp-FileBrowser")).to_be_hidden()
    expect(table.button("Deal")).to_be_in_viewport()
    while not table.button("Hint").is_enabled():
        table.click("Deal")
    table.click("Hint")
    expect(table.root.locator(".bj-odds")).to_contain_text("Average result")
    table.click("Stand")
    expect(table.root.locator(".bj-seats .bj-result")).not_to_be_empty()


def test_the_reference_figures_with_32_bit_integers(visit):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as files:
        for name in ("pytest", "_pytest", "pluggy", "iniconfig", "packaging", "py"):
            origin = Path(find_spec(name).origin)
            top = origin.parent if origin.name == "__init__.py" else origin
            for file in top.rglob("*.py") if top.is_dir() else [top]:
                files.write(file, file.relative_to(top.parent))
        for name in ("test_reference.py", "reference.json"):
            files.write(ROOT / "tests/analysis" / name, name)
    visit.first_table()
    printed = visit.run(f"""
import base64, io, sys, zipfile, numpy
zipfile.ZipFile(io.BytesIO(base64.b64decode({base64.b64encode(packed.getvalue())}))).extractall("/tmp/t")
sys.path.append("/tmp/t")
import pytest
print(numpy.arange(1).dtype)
flags = "-q -s --color=no -p no:cacheprovider -p no:faulthandler"
print("exit", int(pytest.main([*flags.split(), "/tmp/t/test_reference.py"])))
from bj_widget import *
rules = Rules.preset("vegas", reshuffle_below=1)
result = simulate(rules=rules, rounds=3_000_000, seed=1, progress=False)
print("agrees", abs(result.house_edge - house_edge(rules)) < 4 * result.stderr)
""")
    assert re.fullmatch(r"int32.*\s\d+ passed.*exit 0\s+agrees True", printed, re.DOTALL), printed


def test_a_quiz_is_saved_resumed_and_handed_in(visit):
    visit.as_a_notebook()
    visit.page.evaluate("() => { navigator.storage.persist = () => { window.asked = true } }")
    sheet = show(visit, QUIZ.format("site"))
    assert hand_in(visit.page, sheet).count('"quiz": "site"') == 2
    assert visit.page.evaluate("window.asked")
    expect(sheet).not_to_contain_text("gone after a reload")
    visit.reload()
    expect(show(visit, QUIZ.format("site"))).to_contain_text("Your score is 1 of 2")


def test_the_first_two_lessons_by_touch(browser, site):
    reader = Reader(browser, site[1], PHONE)
    Table(reader.page).button("Deal").tap()
    reader.turn_to("Start the course", "1. ")
    for following in ("2. ", "3. "):
        reader.read_to_the_end(check_what_to_do_is_in_view)
        reader.finish_the_quiz()
        reader.turn_to("Next lesson", following)
    assert "path=03-chance" in reader.page.url
    reader.reload()
    expect(reader.root.locator("h1")).to_contain_text("3. ")
    reader.turn_to("Map", "Blackjack")
    expect(reader.root.locator(".bj-done")).to_have_count(2)
    reader.close()


def test_a_hand_a_quiz_and_its_download_in_webkit(site, tmp_path):
    with webkit(tmp_path) as window:
        window.driver.get(site[1])
        window.play("deal")
        window.wait_for_words(".bj-felt", "Round 1")
        if window.find(f"{OPEN_TABLE} .bj-stand").is_enabled():  # A blackjack needs no move.
            window.play("stand")
        window.wait_for("document.querySelector('.bj-seats .bj-result')?.textContent")

        onward = ".bj-onward[aria-disabled=false]"
        window.find(onward).click()
        window.wait_for_words(".bj-page h1", "1. ")
        while window.find(onward).text == "Continue":
            window.find(onward).click()

        quiz = ".bj-sheet:not([data-shut])"
        window.find(f"{quiz} input[name=name]").send_keys("Zoe", ENTER)
        window.wait_for_words(f"{quiz} footer", "Working as Zoe")
        while window.find(f"{quiz} .bj-main").text == "Check":
            window.find(f"{quiz} .bj-respond input").send_keys("20", ENTER)
            window.find(f"{quiz} [data-command=next]").click()
            window.find(f"{quiz} :is([data-command=answer], [data-command=practise])")
        window.find(f"{quiz} [data-command=download]").click()
        (download,) = window.wait_until(lambda: list(tmp_path.glob("Zoe-*.txt")))

    (handed_in := tmp_path / "handed in").mkdir()
    download.rename(handed_in / download.name)
    (row,) = gradebook(handed_in).rows()
    assert (row["student"], row["quiz"], row["answered"]) == ("Zoe", "lesson 1", row["questions"])


@pytest.fixture(scope="module")
def learner(browser, site):
    """One visit serves for every lesson, as it does for someone who takes the course."""
    reader = Reader(browser, site[1])
    yield reader
    reader.close()


@pytest.mark.parametrize("lesson", course()[3:], ids=lambda path: path.stem)
def test_every_later_lesson_runs_whole_with_no_error_or_warning(learner, lesson):
    reader, cells = learner, words_of(json.loads(lesson.read_bytes()))
    opening = "path => { jupyterapp.commands.execute('docmanager:open', {path}) }"
    reader.page.evaluate(opening, lesson.name)
    title = cells[0][1].partition("\n")[0].removeprefix("# ")
    expect(reader.root.locator("h1")).to_contain_text(title, timeout=60_000)
    reader.settle()
    reader.read_to_the_end(check_what_to_do_is_in_view if lesson.name < "12" else lambda step: None)
    expect(reader.root.locator("mjx-container")).to_have_count(0)  # Dollars are not maths.
    expect(reader.root.locator("[data-mime-type$=stderr]")).to_have_count(0)
    plots = len(re.findall(r"\bplot\w*\(", str(cells)))
    if plots:  # A table's graph is drawn once autoplay has finished a round.
        reader.root.locator(".jp-RenderedSVG, .jp-RenderedImage, .bj-graph svg").nth(
            plots - 1
        ).wait_for(state="attached")


def test_a_slow_step_shows_its_saved_output_until_it_is_changed(browser, site):
    reader = Reader(browser, f"{site[1]}lab/index.html?path=10-counting-and-the-long-run.ipynb")
    reader.press("What about doubling up after a loss?")
    while not reader.root.get_by_text("Went broke").nth(1).count():
        reader.go_on()
    assert Visit.run(reader, "print('doubling' in globals())") == "False"
    editor = reader.root.get_by_label("Code to change").last
    editor.fill("doubling = simulate_bankrolls(count=123, progress=False)\ndoubling")
    reader.press("Run")
    expect(reader.root).to_contain_text("123 evenings", timeout=60_000)
    for then in (reader.go_on, reader.reload):  # The saved plot is of the old `doubling`.
        reader.page.wait_for_function(f"() => !{PANEL}.model.dirty")
        then()
        picture = reader.steps.last.locator(".jp-RenderedSVG img")
        expect(picture).to_have_attribute("src", re.compile("123%20evenings"))
    reader.close()


def test_the_words_come_first_and_after_one_visit_no_network_is_needed(browser, site):
    with hosted(site[0]) as (url, _):
        context = browser.new_context(**PHONE, color_scheme="dark")
        context.route("**/config-utils.js*", lambda route: route.abort())  # So Jupyter never comes.
        (page := context.new_page()).goto(url)
        poster = page.locator("#bj-poster")
        expect(poster.locator("h1")).to_have_text("Blackjack")
        expect(poster.get_by_role("img")).to_be_in_viewport()
        expect(poster).to_have_css("color-scheme", "dark")
        context.close()

        reader = Reader(browser, url, PHONE)
        table = Table(reader.page)
        expect(table.button("Deal")).to_be_in_viewport(ratio=1)
        assert reader.page.evaluate("document.querySelector('.bj-pane').scrollWidth") <= 390
        table.click("Deal")
        cards = table.cards()
        devtools = reader.page.context.new_cdp_session(reader.page)
        assert json.loads(devtools.send("Page.getAppManifest")["data"])["name"] == "Blackjack"
        reader.page.wait_for_selector("[data-bj-offline]", state="attached")
    devtools.send("Network.clearBrowserCache")
    reader.page.goto(url)
    reader.settle()
    assert Table(reader.page).cards() == cards
    reader.root.get_by_role("link", name="Practise").tap()
    expect(reader.root.locator("h1")).to_contain_text("Five minutes", timeout=60_000)
    Table(reader.page).click("Stand")
    expect(reader.root.locator(".bj-score")).to_contain_text("of 1 right")
    reader.page.go_back()
    expect(reader.root.locator("h1")).to_contain_text("Blackjack", timeout=60_000)
    reader.settle()
    for code, said in [("nosuch", "does not know that word"), ("(", "cannot read this")]:
        reader.root.get_by_label("Code to change").fill(code)
        reader.press("Run")
        expect(reader.root).to_contain_text(said)
    reader.close()


def test_a_python_that_cannot_start_says_so(browser, site):
    (folder,) = site[0].glob("python-*")
    for missing in (folder, folder / "pyodide.asm.wasm.bin"):
        moved = missing.rename(site[0] / "moved")
        try:
            page = Visit(browser, site[1]).page
            expect(page.get_by_text("Python could not start")).to_be_visible(timeout=60_000)
            page.context.close()
        finally:
            moved.rename(missing)


def test_a_browser_that_keeps_nothing_says_so_on_the_quiz(browser, site):
    visit = Visit(browser, site[1], "delete Navigator.prototype.serviceWorker")
    visit.as_a_notebook()
    expect(show(visit, 'Quiz("totals")')).to_contain_text("gone after a reload")
    visit.page.context.close()


def test_a_newer_site_reaches_a_learner_who_comes_back_and_keeps_edits(
    browser, site_to_rebuild, tmp_path
):
    site, visit = site_to_rebuild, Visit(browser, site_to_rebuild[1])
    edited, looked_at, taken_away, undone = (lesson.name for lesson in course()[:4])
    reader = Reader(browser, site[1])
    visit.as_a_notebook()
    visit.page.evaluate(f"() => {PANEL}.model.cells.get(0).sharedModel.setSource('My own notes')")
    visit.page.wait_for_function(f"() => !{PANEL}.model.dirty")
    visit.open_without_python(looked_at)
    visit.save()
    visit.open_without_python(undone)
    visit.page.evaluate(f"() => {PANEL}.model.cells.get(0).setMetadata('bj_widget_undone', ['1'])")
    visit.save()
    for name in (edited, looked_at, undone, "homework.ipynb"):
        write_notebook(tmp_path / name, ["'new'"])
    write_notebook(tmp_path / "0-news.ipynb", ["print('It ran', 'unasked')"], heading="News")
    (site[0] / "CNAME").write_text("the teacher's")
    python = list(site[0].glob("python-*"))
    assert teacher.main(["site", str(site[0]), str(tmp_path)]) == 0
    assert (site[0] / "CNAME").read_text() == "the teacher's"
    assert list(site[0].glob("python-*")) == python

    reader.page.goto(site[1])
    expect(reader.root.locator("h1")).to_contain_text("News", timeout=60_000)
    reader.settle()
    reader.read_to_the_end()
    expect(reader.root).to_contain_text("It ran unasked")
    reader.page.goto(f"{site[1]}lab/index.html?path={taken_away}")
    expect(reader.page.get_by_text(f"This site has no {taken_away}")).to_be_visible(timeout=60_000)
    expect(reader.root.locator("h1")).to_contain_text("News", timeout=60_000)
    reader.close()

    visit.page.goto(f"{site[1]}lab/index.html?path={edited}")
    expect(visit.page.get_by_text(f"You edited {edited}")).to_be_visible(timeout=60_000)
    visit.page.wait_for_function(f"name => {PANEL}?.context?.path === name", arg=edited)
    assert visit.cells()[0]["source"] == "My own notes"
    offer = visit.page.locator(".bj-offer", has_text=edited)
    offer.get_by_text("Open the new one").dispatch_event("click")  # Another offer may cover it.
    for name in ("00-play (new).ipynb", looked_at, "homework.ipynb"):
        visit.open_without_python(name)
        visit.page.wait_for_function(f"() => {PANEL}.model.toJSON().cells[0].source === `'new'`")
    visit.open_without_python(undone)
    expect(visit.page.get_by_text(f"You edited {undone}")).to_be_visible()
    visit.page.context.close()
