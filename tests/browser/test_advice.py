import pytest
from playwright.sync_api import expect

from .test_keys import serious_faults
from .test_layout import FAULTS
from .test_play import FILM

PAIR = 'BlackjackTable.scenario("8 8", "6", draws="3 K", rules="vegas", coach=True, speed={})'


def test_advice_appears_only_after_the_cards_have_landed(lab):
    table = lab.show(PAIR.format(300))
    table.root.evaluate(FILM)
    table.click("Split")
    expect(table.root.locator(".bj-advice")).to_contain_text("right to split")
    flying = [shot for shot in lab.page.evaluate("film") if shot["flying"] and shot["cards"] == 4]
    assert "right to" not in flying[0]["text"]


@pytest.mark.parametrize("theme", ["dark", "light"])
@pytest.mark.parametrize(
    ("code", "keys"), [(PAIR.format(0), "?"), ("Drill(seed=1, speed=0)", "s Enter h Enter s")]
)
def test_hints_and_drills_are_accessible_and_fit(lab, theme, code, keys):
    table = lab.show(code)
    lab.set_theme(theme)
    table.felt.focus()
    table.press(*keys.split())
    expect(table.root.locator(".bj-advice [role=status]")).to_be_visible()
    assert serious_faults(lab.page, table.root) == []
    table.root.evaluate("ui => { ui.style.width = '360px' }")
    lab.page.wait_for_timeout(200)
    assert table.root.evaluate(FAULTS) == []


def test_the_count_drill_by_the_keys(lab):
    table = lab.show('Drill(focus="count", seed=1, speed=0)')
    table.felt.focus()
    table.press("Enter", "+", "3", "Enter")
    expect(table.root.locator(".bj-advice")).to_contain_text("✓ The count is +3.")


def test_a_replay_shows_each_step_with_its_sentence(lab):
    table = lab.show('t = BlackjackTable(stack="10 7 9 10"); t.deal(); t.stand(); t')
    table.click(*["Step back"] * 4)
    expect(table.root.locator(".bj-sentence")).to_have_text("You have 19 against the dealer's 7.")
    assert table.cards(".bj-dealer") == ["7♥", "??"]
    table.press(*["ArrowRight"] * 4)
    expect(table.root.locator(".bj-seats .bj-result")).to_have_text("Win +$10")
