import dataclasses
from xml.etree import ElementTree

import pytest

from bj_widget import Card, Hand, Rules
from bj_widget.core.cards import DECK

SVG = "{http://www.w3.org/2000/svg}"


@pytest.mark.parametrize("card", DECK, ids=str)
def test_each_card_has_a_picture_with_its_true_pips(card):
    picture = ElementTree.fromstring(card._repr_svg_())
    assert picture.find(f".//{SVG}text").text == card.rank
    middle = picture.find(f".//{SVG}g[@class='bj-picture']")
    pips = {"A": 1, "J": 0, "Q": 0, "K": 0}.get(card.rank, card.value)
    assert len(middle.findall(f"{SVG}path")) == pips


def test_a_hand_is_pictured_with_its_total():
    assert "<title>A♠ 4♥ 5/15</title>" in Hand("A 4")._repr_svg_()
    assert "<title>K♦</title>" in Card("Kd")._repr_svg_()


OTHER = {"decks": 2, "blackjack_pays": 2, "double_on": "any", "split_on": "value", "max_hands": 3}
OTHER |= {"reshuffle_below": 0, "min_bet": 5, "max_bet": 50, "max_players": 3}


@pytest.mark.parametrize("option", [field.name for field in dataclasses.fields(Rules)])
def test_every_option_shows_in_the_house_rules(option):
    rules = Rules(peek=option == "twenty_one_wins")
    changed = dataclasses.replace(rules, **{option: OTHER.get(option, not getattr(rules, option))})
    assert str(changed) != str(rules)
