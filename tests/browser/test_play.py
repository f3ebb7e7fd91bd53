"""Whole games with the mouse, in real JupyterLab."""

from itertools import pairwise

import pytest
from playwright.sync_api import expect

# Notes the time and the whole visible state at every frame that the browser paints.
FILM = """ui => {
    window.film = [];
    const shown = part => part.checkVisibility({visibilityProperty: true});
    const shoot = () => {
        const texts = [...ui.querySelectorAll('.bj-standing, .bj-tags, .bj-log, .bj-masked')];
        const moves = [...ui.querySelectorAll('.bj-moves button')].filter(b => b.offsetWidth);
        film.push({
            time: performance.now(),
            cards: ui.querySelectorAll('.bj-card:not([data-card="??"])').length,
            flying: [...ui.querySelectorAll('.bj-sides')].some(c => c.getAnimations().length),
            text: texts.filter(shown).map(part => part.innerText).join(' '),
            looks: new Set(moves.map(b => getComputedStyle(b).backgroundColor)).size,
            height: ui.offsetHeight,
        });
        if (ui.isConnected) requestAnimationFrame(shoot);
    };
    shoot();
}"""


def test_bet_split_and_double(lab):
    table = lab.show('BlackjackTable(speed=20, stack="8s 6h 8d 10c 3s Kh 10d 9c")')
    table.root.get_by_label("Your bet").fill("$50")
    table.click("Deal")
    assert (table.cards(), table.cards(".bj-dealer")) == (["8♠", "8♦"], ["6♥", "??"])
    table.click("Split", "Double", "Stand")
    assert table.cards() == ["8♠", "3♠", "K♥", "8♦", "10♦"]
    assert table.texts(".bj-result") == ["Bust", "Win +$100", "Win +$50"]
    assert table.texts(".bj-standing") == ["$1,150"]
    assert "Dealer has 16 and must hit." in table.texts(".bj-log-line")


def test_go_bankrupt_and_start_again(lab):
    table = lab.show('BlackjackTable(speed=20, cash=100, stack="10 10 9 10")')
    table.click("$100", "Deal", "Stand")
    assert table.texts(".bj-standing") == ["Out · $0"]
    table.click("New game")
    assert table.texts(".bj-standing") == ["$100"]


def test_heads_up(lab):
    table = lab.show('BlackjackTable(speed=20, rules="Heads-Up", stack="A 6 4 5 6 10 K 9 K")')
    table.click("Deal")
    assert (table.cards(".bj-dealer")[0], table.texts(".bj-total")) == ("??", ["5", "5/15"])
    table.click("Hit", "Play again", "Stand")
    assert table.texts(".bj-standing") == ["won 1, lost 1, drawn 0"]


def test_a_bad_bet_is_explained(lab):
    table = lab.show("BlackjackTable(speed=0)")
    table.root.get_by_label("Your bet").fill("12,50")
    table.click("Deal")
    expect(table.root.get_by_role("alert")).to_contain_text("ambiguous")


def test_a_name_shows_as_typed(lab):
    name = r"<b>Zoë</b> $a$ \(x\)"
    table = lab.show("BlackjackTable(speed=0)")
    table.click("Options")
    table.root.get_by_label("Name").fill(name)
    table.press("Enter")
    expect(table.root.locator(".bj-name")).to_have_text(["You", name])
    expect(table.root.locator(".bj-bets label")).to_have_text(["Your bet", f"{name}'s bet"])


def test_cards_come_one_at_a_time_and_never_faster_than_the_speed(lab):
    table = lab.show('table = BlackjackTable(speed=300, players=2, stack="2 3 4 5 6 7"); table')
    table.root.evaluate(FILM)
    lab.run("table.deal()")
    expect(table.root.locator(".bj-active")).to_be_visible()
    film = lab.page.evaluate("film")
    arrivals = [(a, b) for a, b in pairwise(film) if a["cards"] != b["cards"]]
    assert [after["cards"] for _, after in arrivals] == [1, 2, 3, 4, 5]
    assert arrivals[-1][1]["time"] - arrivals[0][0]["time"] >= 4 * 300 - 10


@pytest.mark.parametrize("start", ["click", "python"])
def test_nothing_gives_the_result_away_before_its_card_lands(lab, start):
    table = lab.show('table = BlackjackTable(speed=400, cash=10, stack="10 6 9 8 2 5"); table')
    table.click("Deal")
    table.root.evaluate(FILM)
    table.click("Stand") if start == "click" else lab.run("table.stand()")
    expect(table.root.locator(".bj-out")).to_be_visible(timeout=30_000)
    film = lab.page.evaluate("film")
    early = [shot for shot in film if shot["cards"] < 6]
    assert early[-1]["cards"] == 5
    for shot in early:
        assert not any(word in shot["text"] for word in ("21", "ose", "Out", "New game"))
        assert shot["height"] == film[0]["height"]
        assert shot["looks"] == 1 or shot["cards"] == 3
    in_the_air = [shot for shot in film if shot["cards"] == 6 and shot["flying"]]
    assert "21" not in in_the_air[0]["text"]


def test_a_slow_deal_can_be_sped_up(lab):
    table = lab.show('BlackjackTable(speed=9999, stack="10 7 9 10")')
    table.click("Options")
    table.button("Deal").click()
    expect(table.root.locator(".bj-card")).to_have_count(1)
    table.root.get_by_label("Speed").fill("0")
    table.press("Enter")
    expect(table.root.locator(".bj-card")).to_have_count(4)
