"""The keyboard and assistive technology."""

import pytest
from playwright.sync_api import expect

from ..support import ROOT
from .conftest import require
from .scenes import SCENES, SETUP

AXE = ROOT / "js/node_modules/axe-core/axe.min.js"


@pytest.fixture(params=["lab", "notebook_7"])
def either(request):
    return request.getfixturevalue(request.param)


def test_a_round_by_the_keys(either):
    stack = "8 6 8 10 3 K 2 5 9  10 10 6 9"
    table = either.show(f'table = BlackjackTable(speed=10, rules="vegas", stack="{stack}"); table')
    table.felt.focus()
    table.press("Enter", "p", "d", "H", "s", "Enter", "r")
    moves = either.run('print([row["moves"] for row in table.game.history()])')
    assert moves == "['split double', 'split hit stand', 'surrender']"
    assert "H" in table.button("Hit").evaluate("b => getComputedStyle(b, '::after').content")


@pytest.mark.parametrize("focus", ["Deal", "Options", "$25"])
def test_no_key_reaches_the_notebook(either, focus):
    table = either.show('BlackjackTable(speed=0, stack="10 6 9 10")', "1")
    table.click(focus) if focus == "Deal" else table.button(focus).focus()
    table.press(*"xmabddddsr", "Control+Enter")
    assert [cell["cell_type"] for cell in either.cells()] == ["code", "code"]
    assert table.root.evaluate("ui => ui.contains(document.activeElement)")


def test_typing_stays_typing_and_escape_gives_the_focus_back(either):
    table = either.show("BlackjackTable(speed=0)")
    table.click("Options")
    for label in ("Name", "Your bet"):
        field = table.root.get_by_label(label)
        field.fill("")
        field.press_sequentially("hsddpr")
        expect(field).to_have_value("hsddpr")
    expect(table.root.get_by_role("alert")).to_have_count(0)
    table.press("Escape", "b")
    either.page.wait_for_function("jupyterapp.shell.currentWidget.model.cells.length === 2")


def test_cards_and_hands_have_names_and_events_are_announced(lab):
    table = lab.show('BlackjackTable(speed=10, stack="As Kh 4d 9c")')
    table.click("Deal")
    hand = table.root.get_by_role("group", name="You: cards, 5/15, to play")
    expect(hand.get_by_role("img", name="Ace of Spades")).to_be_visible()
    expect(table.root.get_by_role("img", name="Face-down card")).to_be_visible()
    expect(table.root.locator("[aria-live=polite]")).to_contain_text("You get 4♦, making 5/15.")


@pytest.mark.parametrize("motion", ["reduce", "no-preference"])
def test_reduced_motion_is_honoured(lab, motion):
    lab.page.emulate_media(reduced_motion=motion)
    table = lab.show('BlackjackTable(speed=50, rules="heads-up", stack="A 5 K 5")')
    lab.page.evaluate("""() => {
        window.animate ??= Element.prototype.animate;
        window.animations = 0;
        Element.prototype.animate = function (...a) { animations++; return animate.apply(this, a) };
    }""")
    table.click("Deal")
    assert (lab.page.evaluate("animations") == 0) == (motion == "reduce")


def serious_faults(page, root):
    require(AXE.exists(), "axe-core is missing: run `npm install` in js/.")
    page.evaluate(AXE.read_text("utf-8"))
    faults = root.evaluate("async ui => (await axe.run(ui)).violations")
    grave = [fault for fault in faults if fault["impact"] in ("serious", "critical")]
    return [(fault["id"], node["html"]) for fault in grave for node in fault["nodes"]]


@pytest.mark.parametrize("theme", ["dark", "light"])
@pytest.mark.parametrize("scene", ["one seat", "longest names and $1 billion"])
def test_axe_finds_no_serious_fault(lab, theme, scene):
    lab.run(SETUP)
    table = lab.show(SCENES[scene])
    lab.set_theme(theme)
    table.click("Options")
    table.press("p")
    expect(table.root.get_by_role("alert")).to_be_visible()
    assert serious_faults(lab.page, table.root) == []
