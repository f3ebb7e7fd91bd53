"""Measurements of the drawn table. They catch accidents, and are no substitute for looking."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from .notebook import Table
from .scenes import SCENES, SETUP

FAULTS = Path(__file__).with_name("faults.js").read_text("utf-8")
TWO_FRAMES = "() => new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"


# Run All goes on scrolling to its last cell for as long as the cells' heights change.
STAYS_IN_THE_MIDDLE = """felt => {
    const top = felt.getBoundingClientRect().top;
    felt.scrollIntoView({block: 'center'});
    felt.timesStill = top === felt.getBoundingClientRect().top ? (felt.timesStill ?? 0) + 1 : 0;
    return felt.timesStill > 10;
}"""


@pytest.fixture(autouse=True)
def _scenes(lab):
    lab.run(SETUP)


@pytest.mark.parametrize("scene", SCENES)
def test_nothing_overlaps_clips_or_scrolls_sideways(lab, window, scene):
    window(2100, 1200)
    table = lab.show(SCENES[scene])
    table.click("Options")
    for width in (360, 430, 530, 700, 850, 1100, 1260, 1600):
        table.root.evaluate("(ui, width) => { ui.style.width = width + 'px' }", width)
        lab.page.evaluate(TWO_FRAMES)
        assert table.root.evaluate(FAULTS) == [], width


@pytest.mark.parametrize("scene", ["one seat", "eight seats", "eight seats with splits"])
def test_the_dealer_the_hand_in_play_and_its_buttons_are_in_view_together(lab, window, scene):
    table = lab.show(SCENES[scene])
    table.click("Hint")
    for size in [(360, 640), (400, 800), (768, 1024), (1024, 600), (1366, 650), (1920, 1080)]:
        window(*size)
        lab.page.wait_for_timeout(300)
        table.felt.evaluate("felt => felt.scrollIntoView()")
        for part in (".bj-dealer", ".bj-active", ".bj-moves"):
            expect(table.root.locator(part)).to_be_in_viewport(ratio=0.98)


def test_insure_and_decline_take_room_only_when_they_are_asked(lab):
    table = lab.show('BlackjackTable(speed=0, rules="vegas", stack="10 A 9 9")')

    for click, shown in [(None, ["Hit"]), ("Deal", ["Insure", "Decline"]), ("Decline", ["Hit"])]:
        if click:
            table.click(click)
        for name in ("Insure", "Decline", "Hit"):
            expect(table.button(name)).to_be_visible(visible=name in shown)


def test_a_full_tables_results_fit_the_log_and_its_insurance_stays_shown(lab, window):
    table = lab.show(
        'scene("insure " * 8 + "split " + "stand " * 9, players=8, rules="vegas", '
        'stack="8 " * 8 + "A " + "8 " * 8 + "9 10 10")'
    )
    for width in (1366, 700):
        window(width, 1400)
        lab.page.wait_for_timeout(300)
        lab.save()
        lab.reload()
        table = Table(lab.page)
        results = table.root.locator(".bj-headline")
        expect(results).to_have_count(9)
        results.last.scroll_into_view_if_needed()
        expect(results.first).to_be_in_viewport(ratio=0.9)
        expect(table.root.locator(".bj-side-bet:visible")).to_have_count(8)
        assert table.texts(".bj-log-line")[0].startswith("Round 1")


@pytest.mark.parametrize("players", [1, 4])
def test_the_table_fits_a_small_window_and_its_buttons_hold_still(lab, players):
    stack = "8 " * players + "6 " + "8 " * players + "10 8 8 2 3 10 10 9 A K"
    table = lab.show(
        "from bj_widget import BlackjackTable\n"
        f'BlackjackTable(speed=5, players={players}, rules="vegas", stack="{stack}")'
    )
    lab.page.wait_for_timeout(500)  # It scrolls into view.
    pane = lab.page.locator(".jp-WindowedPanel-outer").bounding_box()
    at_first = table.button("Stand").bounding_box()
    moves = ["Deal", *["Split"] * 3, "Hit", "Hit", *["Stand"] * (players + 2)]
    for move in moves:
        table.click(move)
        box = table.root.locator(".bj-tray").bounding_box()
        assert table.button("Stand").bounding_box() == at_first, move
        assert box["y"] + box["height"] <= pane["y"] + pane["height"], move


def test_the_dealer_and_the_buttons_stay_in_view_even_when_a_seat_must_grow(lab, window):
    window(900, 800)
    table = lab.show(
        'BlackjackTable(speed=0, players=4, rules=Rules(max_hands=8), stack="8 " * 24)', *["1"] * 9
    )
    lab.page.wait_for_function(STAYS_IN_THE_MIDDLE, arg=table.felt.element_handle(), polling=100)
    table.click("Deal")
    height = table.felt.bounding_box()["height"]
    table.click(*["Split"] * 7)
    assert table.felt.bounding_box()["height"] > height
    expect(table.root.locator(".bj-dealer")).to_be_in_viewport(ratio=0.98)
    expect(table.button("Split")).to_be_in_viewport(ratio=0.98)


def test_the_theme_is_followed_and_a_variable_restyles_the_table(lab):
    table = lab.show("BlackjackTable()")
    colour = "ui => getComputedStyle(ui).backgroundColor"
    light = table.root.evaluate(colour)
    lab.set_theme("dark")
    assert table.root.evaluate(colour) != light
    lab.set_theme("light")
    assert table.root.evaluate(colour) == light
    style = lab.page.add_style_tag(content=".bj-ui { --bj-felt: rgb(1, 2, 3) }")
    assert (
        table.root.locator(".bj-felt").evaluate(colour.replace("(ui)", "(ui, '::before')"))
        == "rgb(1, 2, 3)"
    )
    style.evaluate("style => style.remove()")


def test_every_css_rule_is_confined_to_the_widget(lab):
    lab.show("BlackjackTable()")
    selectors = lab.page.evaluate("""() => {
        const sheets = [...document.styleSheets];
        const ours = sheets.find(sheet => sheet.ownerNode.textContent.includes('.bj-felt{'));
        const flat = rules => [...rules].flatMap(rule => rule.selectorText ?? flat(rule.cssRules));
        return flat(ours.cssRules);
    }""")
    assert len(selectors) > 50
    assert [s for s in selectors if ".bj-" not in s] == []


def test_play_again_does_not_push_the_other_buttons_aside(lab):
    table = lab.show('BlackjackTable(speed=0, rules="heads-up", stack="2 3 4 5")')
    at_first = table.button("Hit").bounding_box()
    table.click("Deal")
    assert table.button("Play again").is_visible()
    assert table.button("Hit").bounding_box() == at_first
