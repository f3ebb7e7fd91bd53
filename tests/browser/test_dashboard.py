"""The table among other widgets, playing by itself, and on a projector."""

import re

import pytest
from playwright.sync_api import expect

from .notebook import Table
from .test_keys import serious_faults

LINKED = """
import ipywidgets, traitlets
table = BlackjackTable(speed=300, stack="10 6 9 5 2 K")
label, copy, decks = ipywidgets.Label(), ipywidgets.FloatText(), ipywidgets.IntText(6)
traitlets.dlink((table, "cash"), (label, "value"), str)
ipywidgets.jsdlink((table, "cash"), (copy, "value"))
ipywidgets.jslink((decks, "value"), (table, "decks"))
label.add_class("cash"), copy.add_class("copy"), decks.add_class("decks")
ipywidgets.VBox([label, copy, decks, table.ui])
"""
# When the label and the felt each first show the win.
WATCH = """() => {
    window.seen = {};
    const note = (name, shows) => { if (shows && !seen[name]) seen[name] = performance.now() };
    new MutationObserver(() => {
        note('label', document.querySelector('.cash').innerText == '1010');
        note('felt', document.querySelector('.bj-seats .bj-result').innerText);
    }).observe(document.body, {childList: true, characterData: true, subtree: true});
}"""
SMALLEST_TEXT = """root => {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT), sizes = [];
    while (walker.nextNode()) {
        const parent = walker.currentNode.parentElement, words = walker.currentNode.data.trim();
        if (!words || !parent.checkVisibility({visibilityProperty: true})) continue;
        if (parent.closest('.bj-folded .bj-card')) continue; // A thumbnail, which a tap enlarges.
        const matrix = parent.getScreenCTM?.(), scale = matrix ? Math.hypot(matrix.a, matrix.b) : 1;
        sizes.push([parseFloat(getComputedStyle(parent).fontSize) * scale, words]);
    }
    return sizes.sort((a, b) => a[0] - b[0])[0];
}"""


def test_a_linked_label_changes_as_the_last_card_lands(lab):
    table = lab.show(LINKED)
    table.click("Deal")
    expect(lab.page.locator(".cash")).to_have_text("990")
    lab.page.evaluate(WATCH)
    table.click("Stand")
    expect(lab.page.locator(".copy input")).to_have_value("1010")
    seen = lab.page.wait_for_function("() => seen.label && seen").json_value()
    assert seen["felt"] <= seen["label"]

    lab.page.locator(".decks input").fill("2")
    lab.page.keyboard.press("Tab")
    expect(table.root).to_contain_text("104 of 104")
    lab.page.locator(".decks input").fill("20")
    lab.page.keyboard.press("Tab")
    expect(table.root.get_by_role("alert")).to_contain_text("from 1 to 9")
    expect(lab.page.locator(".decks input")).to_have_value("2")


def test_a_view_that_goes_in_mid_deal_leaves_no_trait_behind(lab):
    table = lab.show('table = BlackjackTable(speed=300, stack="10 6 9 5"); table')
    table.button("Deal").click()
    expect(table.root.locator(".bj-card").first).to_be_visible()
    lab.command("notebook:clear-all-cell-outputs")
    for _ in range(100):
        if lab.run("print(table.phase)") == "playing":
            return
        lab.page.wait_for_timeout(200)
    pytest.fail("The trait never followed the game.")


def test_watching_a_strategy_pausing_it_and_replaying_from_the_graph(lab):
    table = lab.show("table = BlackjackTable(speed=20, seed=1); table")
    table.click("Graph", "Options", "Watch basic strategy play")
    sixth_or_later = re.compile(r"Round ([6-9]|\d\d)")  # One round can pass between two looks.
    expect(table.root.locator(".bj-corner")).to_have_text(sixth_or_later, timeout=60_000)
    assert lab.run("print(6 * 7)") == "42"
    table.click("Pause")
    expect(table.button("Pause")).to_be_hidden()
    assert serious_faults(lab.page, table.root) == []
    graph = table.root.locator(".bj-graph svg")
    graph.click(position={"x": 20, "y": 100})
    expect(table.root.locator(".bj-step")).to_contain_text("Replay of round 1:")
    expect(table.root.locator(".bj-dealer")).to_be_in_viewport()


def test_on_a_projector_the_cards_and_the_words_grow(lab, window):
    window(1920, 1080)
    table = lab.show('BlackjackTable(speed=0, stack="10 6 9 5")')
    table.click("Deal", "Full screen")
    expect(table.button("Leave full screen")).to_be_visible()
    lab.page.wait_for_function(
        "document.querySelector('.bj-seats .bj-card').getBoundingClientRect().width > 130"
    )
    assert table.root.locator(".bj-log-line").last.bounding_box()["height"] > 26
    expect(table.button("Options")).to_be_in_viewport(ratio=1)
    table.click("Leave full screen")


@pytest.mark.parametrize("players", [1, 8])
def test_on_a_phone_no_text_is_small_and_review_fits(lab, window, players):
    window(400, 800)
    options = f"speed=0, seed=2, players={players}, rules='vegas', coach=True, show_count=True"
    table = lab.show(f"table = BlackjackTable({options}); table")
    play = "while table.turn: table.play(table.turn.legal_actions[0])"
    lab.run(f"for _ in range(3):\n table.deal()\n {play}")
    table.click("Review", "Graph")
    table.root.locator(".bj-graph svg:not([width='720'])").wait_for()
    size, words = table.root.evaluate(SMALLEST_TEXT)
    assert size >= 10.95, words
    review = table.root.locator(".bj-review .widget-html-content")
    assert review.evaluate("box => box.scrollWidth <= box.clientWidth")
    review.locator("[data-round]").first.click()
    expect(Table(lab.page).root.locator(".bj-step")).to_contain_text("Replay of round")
