"""Whatever a press opens or refuses comes into view, and nothing on the felt is out of reach."""

import pytest
from playwright.sync_api import expect

from .notebook import Notebook
from .page import PHONE


@pytest.fixture(scope="module")
def phone(browser, server):
    notebook = Notebook(browser, server, **PHONE)
    yield notebook
    notebook.close()


@pytest.mark.parametrize("device", ["lab", "phone"])
@pytest.mark.parametrize("shown", ["{}", "import ipywidgets; ipywidgets.HBox([{}])"])
def test_options_open_and_refuse_in_view(request, device, shown):
    lab = request.getfixturevalue(device)
    table = lab.show(shown.format('BlackjackTable(rules="vegas")'), "1")
    table.root.get_by_label("Your bet").fill("35")
    table.click("Options")
    expect(table.button("Every rule")).to_be_in_viewport(ratio=0.99)
    table.click("Every rule")
    expect(table.root.locator(".bj-edge")).to_be_in_viewport(ratio=0.99)
    expect(table.root.get_by_label("Betting")).to_be_in_viewport(ratio=0.99)
    hole_card = table.root.get_by_label("Hole card", exact=True)
    hole_card.click()
    expect(table.root.get_by_role("alert")).to_contain_text("needs “Dealer peeks” off")
    expect(table.root.get_by_role("alert")).to_be_in_viewport(ratio=0.99)
    expect(hole_card).to_be_checked()
    table.root.get_by_label("Rules").first.select_option("classic")
    expect(table.root.locator(".bj-edge")).to_contain_text("0.61%")
    expect(table.root.get_by_label("Your bet")).to_have_value("35")
    table.click("Deal")
    expect(table.felt).to_be_in_viewport(ratio=0.99)


def test_a_folded_seats_cards_are_one_tap_away(phone):
    table = phone.show(
        'BlackjackTable(players=3, speed=0, stack="As 10h 10c 6d Ah 9d 8c Kh 7s 9s 2d")'
    )
    table.click("Deal", "Split", "Stand", "Stand")
    seat = table.root.locator(".bj-seat").first
    sizes = "totals => totals.map(each => parseFloat(getComputedStyle(each).fontSize))"
    assert min(table.root.locator(".bj-total").evaluate_all(sizes)) >= 11
    seat.tap()
    expect(seat.locator(".bj-card:visible")).to_have_count(4)
    expect(seat.locator(".bj-stake:visible")).to_have_count(2)


def test_the_review_has_a_button(lab):
    table = lab.show('BlackjackTable(coach=True, speed=0, stack="10 6 9 10 2")', "1")
    table.click("Deal", "Hit", "Review")
    expect(table.root.locator(".bj-review td").last).to_be_in_viewport()
    expect(table.root.locator(".bj-review")).to_contain_text("Mistakes, costliest first")
