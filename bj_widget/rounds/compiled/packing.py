"""Putting the rules, the seats and their choices in the records that the kernel reads."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from ...core.dealer import as_dealt
from ...core.options import INFINITE
from ...core.shuffling import cut_card, real_decks
from ..choices import Choices
from ..counts import whole_count
from ..seats import Seats
from ..tables import ASKING, HANDS
from . import kernel
from .kernel import HOLE, RANKS, SECOND, UP, Array


class Packed(NamedTuple):
    tables: Array
    choices: Array


def packed(seats: Seats) -> Packed:
    different = list({id(each): each for each in (seats.mine, *seats.others)}.values())
    places = {id(each): place for place, each in enumerate(different)}
    of_seat = [places[id(each)] for each in seats.others] + [0] * seats.lineup.most_hands
    return Packed(_tables(seats, of_seat), np.concatenate(list(map(_choices, different))))


def new_lanes(tables: Array, seed: np.random.SeedSequence) -> Array:
    lanes = np.zeros(1, dtype=kernel.SHOES_AND_HANDS)
    lanes["random"] = seed.generate_state(4 * kernel.LANES).reshape(4, -1)
    fresh_shoe = 4 * tables["decks"] * np.arange(1, RANKS + 1)
    lanes["up_to"] = lanes["at_deal"] = fresh_shoe[:, None]
    lanes["seats_in_use"] = tables["seats"]
    return lanes


def _tables(seats: Seats, choices_of_seat: list[int]) -> Array:
    tables, rules, lineup = seats.mine.tables, seats.mine.tables.rules, seats.lineup
    first_to_stand = int(tables.dealer_hits.argmin())
    if tables.dealer_hits[first_to_stand:].any():
        raise NotImplementedError("The compiled loop needs a dealer who hits only the lower hands.")
    record = np.zeros(1, dtype=kernel.TABLES)
    record["with_card"][0, : len(HANDS), RANKS] = np.arange(len(HANDS))  # No card changes nothing.
    dealer_first, dealer_second = as_dealt(UP, HOLE, rules)
    firsts, seconds = range(lineup.seats), range(SECOND, SECOND + lineup.seats)
    in_use = len(seats.others) + seats.hands
    fields = tables._asdict() | whole_count(seats.mine)._asdict()
    fields |= {
        "first_to_stand": first_to_stand,
        "adds": seats.adds[tables.net],
        "even": seats.even,
        "leave_below": lineup.leave_below,
        "others": len(seats.others),
        "seats": lineup.seats,
        "fewest_seats": in_use.min(),
        "seats_in_use": in_use,
        "choices_of_seat": choices_of_seat,
        "dealing_order": [*firsts, dealer_first, *seconds, dealer_second],
        "max_hands": rules.max_hands,
        "decks": real_decks(rules.decks),
        "endless": rules.decks == INFINITE,
        "cut_card": cut_card(rules),
        "hole_card": rules.hole_card,
    }
    return _filled(record, fields)


def _choices(choices: Choices) -> Array:
    record = np.zeros(1, dtype=kernel.CHOICES)
    record["after_card"][0, :, RANKS] = np.arange(ASKING)  # No card changes nothing.
    record["opening"][0, :, :, RANKS, RANKS] = kernel.NO_HAND  # An empty seat is dealt none.
    fields = choices._asdict() | {
        "opening": choices.opening[1],  # The money never runs out.
        "reads_count": len(choices.fork_count) > 0,
        "ever_insures": choices.insures.any(),
    }
    return _filled(record, fields)


def _filled(record: Array, fields: Mapping[str, Any]) -> Array:
    for name in record.dtype.names or ():
        corner = [slice(length) for length in (1, *np.shape(fields[name]))]
        record[name][tuple(corner)] = fields[name]
    return record
