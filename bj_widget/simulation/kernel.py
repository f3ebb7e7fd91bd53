"""The compiled loop. It has the steps of a round, and looks every rule and choice up.

Blackjack is all branches that a processor cannot predict. So many shoes ("lanes") are played side
by side, and each step is a plain loop over all of them, which the compiler turns into vector code.
A lane that needs no card runs the same code, with the draw masked off. Splits and the few long
hands are finished one lane at a time.
"""

from collections.abc import Callable
from functools import cache
from typing import Any, TypeAlias, TypeVar, cast

import numba
import numpy as np
from numpy import int16, uint32, uint64  # Numba widens every sum, so results are narrowed again.
from numpy.typing import NDArray

from ..core.counting import HIGHEST_COUNT
from ..core.options import MOST_SEATS
from .choices import MOST_FORKS, MOST_UNSEEN
from .rule_tables import ASKING, LAST_SPLIT_HAND, SPLIT_HAND, SPLITTING
from .tally import TRUE_COUNTS

Array: TypeAlias = NDArray[Any]
Record: TypeAlias = Any
Function = TypeVar("Function", bound=Callable[..., object])

LANES, RANKS = 128, 13
# The places of the deal. Each seat's first card is at its number, and its second is further on.
SECOND, UP, HOLE = MOST_SEATS, 2 * MOST_SEATS, 2 * MOST_SEATS + 1
ALL = RANKS - 1  # The row of a shoe that holds how many cards it has left.
PASSES = 2  # Few hands take more cards than this, so those are finished a lane at a time.
NO_CARD = 2**15 - 1  # A pick past the end of any shoe.
# The ending of a seat that is empty, or whose split hands are kept apart. It nets nothing.
NO_HAND = SPLITTING

# Numba's cache is renewed when this file changes, but not when a constant that it imports does.
# Records of fixed shape need one register each and no reference counting, unlike arrays.
# Most fields are as in `RuleTables`, `WholeCount` and `Seats`. Rows of 16 are quick to index.
TABLES = np.dtype(
    [
        ("two_cards", np.uint8, (16, 16)),
        ("with_card", np.uint8, (64, 16)),  # With no card, a hand stays as it is.
        ("way_to_open", np.uint8, 64),
        ("first_to_stand", np.uint16),  # The dealer hits the hands that come before this one.
        ("waits", np.uint8, 256),
        ("adds", np.int16, (256, 64)),  # [ending, dealer's hand]: to the round's net
        ("insurance_net", np.int8, 64),
        ("tags", np.int32, 16),
        ("divisors", np.float64, MOST_UNSEEN + 1),
        ("leave_below", np.float64),
        ("seats_in_use", np.int16, TRUE_COUNTS),
        ("choices_of_seat", np.uint8, MOST_SEATS),
        ("dealing_order", np.uint8, HOLE + 1),
        *((name, np.int32) for name in ("others", "seats", "fewest_seats", "even", "imbalance")),
        *((name, np.int32) for name in ("decks", "endless", "cut_card", "hole_card", "max_hands")),
    ],
    align=True,
)
CHOICES = np.dtype(
    [
        ("opening", np.uint16, (4, 16, 16, 16)),
        ("after_card", np.uint16, (ASKING, 16)),
        ("insures", np.uint16, (16, 16, 16)),
        ("fork_count", np.float64, MOST_FORKS),
        ("fork_sides", np.uint16, (MOST_FORKS, 2)),
        *((name, np.int32) for name in ("reads_count", "ever_insures")),
    ],
    align=True,
)
SHOES_AND_HANDS = np.dtype(
    [
        ("random", np.uint32, (4, LANES)),
        # A shoe is stored as cumulative counts: the cards left of each rank or lower.
        ("up_to", np.int16, (RANKS, LANES)),
        ("pick", np.int16, LANES),
        ("wants_card", np.int16, LANES),
        ("card", np.uint16, LANES),
        ("player", np.uint16, LANES),  # The state of the hand in play.
        ("dealer", np.uint16, LANES),
        ("dealer_needed", np.int16, LANES),
        ("insured", np.int16, LANES),  # How many hands.
        ("net", np.int16, LANES),
        ("seats_in_use", np.int16, LANES),
        ("shuffle_due", np.int16, LANES),
        ("hidden_tag", np.int32, LANES),  # The hole card's, which the player has not seen.
        ("running", np.int32, LANES),
        ("count", np.float64, LANES),
        ("count_at_deal", np.uint32, LANES),
        ("at_deal", np.int16, (RANKS, LANES)),  # The shoe as the round began.
        ("listed", np.uint8, LANES),
        ("dealt", np.uint16, (HOLE + 1, LANES)),
        ("endings", np.uint16, (MOST_SEATS, LANES)),
        # Each of our player's split hands, in any lane: [hand, its lane or its ending].
        ("split_hands", np.uint16, (LANES * MOST_SEATS * 8, 2)),
        ("splits", np.uint64),  # How many of those there are.
    ],
    align=True,
)
Play: TypeAlias = Callable[[Array, Array, Array, int, int, Array], None]

_OPTIONS: dict[str, Any] = {"nogil": True, "error_model": "numpy"}
# Python never calls the helpers, and making that possible would slow the compiling.
_HELPER: dict[str, Any] = _OPTIONS | {"no_cpython_wrapper": True, "no_cfunc_wrapper": True}


def _compiled(function: Function) -> Function:
    return cast(Function, numba.njit(forceinline=False, **_HELPER)(function))


def _inlined(function: Function) -> Function:
    return cast(Function, numba.njit(forceinline=True, **_HELPER)(function))


@cache
def compiled_play() -> Play:
    """`play`, from Numba's cache if that works."""
    records = [numba.from_dtype(dtype)[::1] for dtype in (TABLES, CHOICES, SHOES_AND_HANDS)]
    signature = numba.void(*records, numba.int64, numba.int64, numba.int64[:, ::1])
    try:
        compiled = numba.njit(signature, cache=True, **_OPTIONS)(play)
    except Exception:  # A cache that is damaged or cannot be written fails in many ways.
        compiled = numba.njit(signature, **_OPTIONS)(play)
    return cast(Play, compiled)


def play(
    tables: Array, choices: Array, all_lanes: Array, width: int, rounds: int, tally: Array
) -> None:
    """Add rounds to `tally[true count, net]`. Every lane plays, but only `width` are counted.

    The first of the `choices` is our player's.
    """
    t, lanes = tables[0], all_lanes[0]
    while rounds > 0:
        _begin(t, lanes)
        _deal(t, lanes)
        if choices[0].ever_insures:
            _insure(t, choices[0], lanes)
        for seat in range(uint64(t.seats)):
            _play_hands(t, choices[t.choices_of_seat[seat]], lanes, seat)
        _play_dealer(t, lanes)
        _settle(t, choices[0], lanes)
        for i in range(uint64(min(rounds, width))):
            tally[lanes.count_at_deal[i], uint32(lanes.net[i])] += 1
        for i in range(LANES):
            lanes.shuffle_due[i] |= lanes.up_to[ALL, i] <= t.cut_card
        _shuffle_where_due(t, lanes)
        rounds -= width


@_inlined
def _begin(t: Record, lanes: Record) -> None:
    for i in range(LANES):
        lanes.dealer_needed[i], lanes.hidden_tag[i], lanes.net[i] = 0, 0, t.even
    lanes.splits = 0
    _count(t, lanes, np.int32(0))
    if t.leave_below > -np.inf:
        for i in range(LANES):
            lanes.shuffle_due[i] = lanes.count[i] < t.leave_below
        _shuffle_where_due(t, lanes)
        _count(t, lanes, np.int32(0))
    for i in range(LANES):
        whole: Any = np.int32(np.floor(lanes.count[i]))
        lanes.count_at_deal[i] = min(max(whole, -HIGHEST_COUNT), HIGHEST_COUNT) + HIGHEST_COUNT
    if t.fewest_seats < t.seats:
        for i in range(LANES):
            lanes.seats_in_use[i] = t.seats_in_use[lanes.count_at_deal[i]]


@_inlined
def _deal(t: Record, lanes: Record) -> None:
    for turn in range(2 * t.seats + 1 + t.hole_card):
        place = t.dealing_order[turn]
        seat = int16(place % MOST_SEATS if place < UP else 0)  # The first seat is always in use.
        for i in range(LANES):
            lanes.wants_card[i] = seat < lanes.seats_in_use[i]
        _draw(t, lanes)
        for i in range(LANES):
            lanes.dealt[place, i] = lanes.card[i]
    for i in range(LANES):
        lanes.dealer[i] = t.two_cards[lanes.dealt[UP, i], lanes.dealt[HOLE, i]]


@_inlined
def _insure(t: Record, c: Record, lanes: Record) -> None:
    _count_in_play(t, lanes)
    for i in range(LANES):
        lanes.insured[i] = 0
    for seat in range(uint64(t.others), uint64(t.seats)):
        for i in range(LANES):
            first, second = lanes.dealt[seat, i], lanes.dealt[uint64(SECOND) + seat, i]
            answer = c.insures[lanes.dealt[UP, i], first, second]
            lanes.insured[i] += _past_forks(c, answer, lanes.count[i])


@_inlined
def _play_hands(t: Record, c: Record, lanes: Record, seat: Any) -> None:
    for i in range(LANES):
        first, second = lanes.dealt[seat, i], lanes.dealt[uint64(SECOND) + seat, i]
        way = t.way_to_open[lanes.dealer[i]]
        lanes.player[i] = c.opening[way, lanes.dealt[UP, i], first, second]
    if c.reads_count:
        _count_in_play(t, lanes)
        _decide(c, lanes)
    for _ in range(PASSES):
        for i in range(LANES):
            lanes.wants_card[i] = lanes.player[i] > SPLITTING
        _draw(t, lanes)
        for i in range(LANES):
            lanes.player[i] = c.after_card[lanes.player[i], lanes.card[i]]
        if c.reads_count:
            _count(t, lanes, t.hole_card)
            _decide(c, lanes)
    for i in range(LANES):
        is_in_use = int16(seat) < lanes.seats_in_use[i]
        lanes.wants_card[i] = is_in_use & (lanes.player[i] >= SPLITTING)
    for place in range(_list_unfinished(lanes)):
        _finish_hands(t, c, lanes, seat, lanes.listed[place])
    for i in range(LANES):
        lanes.dealer_needed[i] |= t.waits[lanes.player[i]]
    for i in range(LANES):
        lanes.endings[seat, i] = lanes.player[i]


@_inlined
def _play_dealer(t: Record, lanes: Record) -> None:
    if not t.hole_card:
        for i in range(LANES):
            lanes.wants_card[i] = 1
        _draw(t, lanes)
        for i in range(LANES):
            lanes.dealer[i] = t.two_cards[lanes.dealt[UP, i], lanes.card[i]]
    for i in range(LANES):
        lanes.wants_card[i] = lanes.dealer_needed[i]
    for _ in range(PASSES):
        for i in range(LANES):
            lanes.wants_card[i] &= lanes.dealer[i] < t.first_to_stand
        _draw(t, lanes)
        for i in range(LANES):
            lanes.dealer[i] = t.with_card[lanes.dealer[i], lanes.card[i]]
    for i in range(LANES):
        lanes.wants_card[i] &= lanes.dealer[i] < t.first_to_stand
    for place in range(_list_unfinished(lanes)):
        i = lanes.listed[place]
        while lanes.dealer[i] < t.first_to_stand:
            lanes.dealer[i] = t.with_card[lanes.dealer[i], _draw_one(t, lanes, i)]


@_inlined
def _settle(t: Record, c: Record, lanes: Record) -> None:
    for seat in range(uint64(t.others), uint64(t.seats)):
        for i in range(LANES):
            lanes.net[i] += t.adds[lanes.endings[seat, i], lanes.dealer[i]]
    for hand in range(lanes.splits):
        i, ending = lanes.split_hands[hand, 0], lanes.split_hands[hand, 1]
        lanes.net[i] += t.adds[ending, lanes.dealer[i]]
    if c.ever_insures:
        for i in range(LANES):
            lanes.net[i] += lanes.insured[i] * t.insurance_net[lanes.dealer[i]]


@_compiled
def _list_unfinished(lanes: Record) -> Any:
    """Put the lanes with `wants_card` in `listed`, without branching. Returns how many."""
    length = uint64(0)
    for i in range(LANES):
        lanes.listed[length] = i
        length += uint64(lanes.wants_card[i])
    return length


@_compiled
def _finish_hands(t: Record, c: Record, lanes: Record, seat: Any, i: Any) -> None:
    """Play on in one lane, through any splits."""
    state, hands, done = lanes.player[i], 1, 0
    while True:
        while state > SPLITTING:
            if state >= ASKING:
                state = _past_forks(c, state, _count_one(t, lanes, i))
            else:
                state = c.after_card[state, _draw_one(t, lanes, i)]
        if state == SPLITTING:
            hands += 1
        elif hands == 1:
            lanes.player[i] = state
            return
        else:
            done += 1
            lanes.dealer_needed[i] |= t.waits[state]
            if seat >= t.others:
                lanes.split_hands[lanes.splits, 0], lanes.split_hands[lanes.splits, 1] = i, state
                lanes.splits += uint64(1)
        if done == hands:
            lanes.player[i] = NO_HAND
            return
        way = SPLIT_HAND if hands < t.max_hands else LAST_SPLIT_HAND
        state = c.opening[way, lanes.dealt[UP, i], lanes.dealt[seat, i], _draw_one(t, lanes, i)]


@_compiled
def _decide(c: Record, lanes: Record) -> None:
    """The lanes at a fork are listed first, since a branch on that is hard to predict."""
    for i in range(LANES):
        lanes.wants_card[i] = lanes.player[i] >= ASKING
    for place in range(_list_unfinished(lanes)):
        i = lanes.listed[place]
        lanes.player[i] = _past_forks(c, lanes.player[i], lanes.count[i])


@_inlined
def _past_forks(c: Record, state: Any, count: float) -> Any:
    while state >= ASKING:
        fork = uint64(state - ASKING)
        state = c.fork_sides[fork, uint64(count >= c.fork_count[fork])]
    return state


@_compiled
def _count_in_play(t: Record, lanes: Record) -> None:
    for i in range(LANES):
        lanes.hidden_tag[i] = t.hole_card * t.tags[lanes.dealt[HOLE, i]]
    _count(t, lanes, t.hole_card)


@_compiled
def _count(t: Record, lanes: Record, face_down: Any) -> None:
    """Each lane's level, as `core.counting` has it: from the tags of the unseen cards."""
    for i in range(LANES):
        lanes.running[i] = t.imbalance - lanes.hidden_tag[i]
    for row in range(RANKS):
        weight = _weight(t, row)
        if weight:
            for i in range(LANES):
                lanes.running[i] += weight * lanes.up_to[row, i]
    for i in range(LANES):
        lanes.count[i] = t.divisors[uint32(lanes.up_to[ALL, i] + face_down)]
    for i in range(LANES):
        lanes.count[i] = 52.0 * lanes.running[i] / lanes.count[i]


@_inlined
def _count_one(t: Record, lanes: Record, i: Any) -> Any:
    running = t.imbalance - lanes.hidden_tag[i]
    for row in range(RANKS):
        running += _weight(t, row) * lanes.up_to[row, i]
    return 52.0 * running / t.divisors[uint32(lanes.up_to[ALL, i] + t.hole_card)]


@_inlined
def _weight(t: Record, row: int) -> Any:
    """A shoe's rows are cumulative, so a row's weight is the next rank's tag minus its own."""
    return np.int32(t.tags[row + 1] - t.tags[row])


@_compiled
def _draw(t: Record, lanes: Record) -> None:
    """Put a card in `card` for each lane that wants one. The others get RANKS, which is none."""
    some_shoe_is_empty = int16(0)
    for i in range(LANES):
        some_shoe_is_empty = int16(some_shoe_is_empty | (lanes.up_to[ALL, i] == 0))
    if some_shoe_is_empty:
        for i in range(LANES):
            if lanes.wants_card[i] and lanes.up_to[ALL, i] == 0:
                _refill(t, lanes, i)
    for i in range(LANES):
        lanes.pick[i] = _pick(lanes, i, lanes.wants_card[i])
    leaves = int16(1 - t.endless)
    for i in range(LANES):
        lanes.card[i] = _take(lanes, i, lanes.pick[i], leaves)


@_compiled
def _draw_one(t: Record, lanes: Record, i: Any) -> Any:
    if lanes.up_to[ALL, i] == 0:
        _refill(t, lanes, i)
    return _take(lanes, i, _pick(lanes, i, int16(1)), int16(1 - t.endless))


@_inlined
def _take(lanes: Record, i: Any, pick: Any, leaves: Any) -> Any:
    """Remove the card at index `pick` of the shoe sorted by rank, and return its rank."""
    rank = np.uint16(0)
    for row in range(RANKS):
        up_to = lanes.up_to[row, i]
        rank = np.uint16(rank + (up_to <= pick))
        lanes.up_to[row, i] = up_to - leaves if up_to > pick else up_to
    return rank


@_inlined
def _pick(lanes: Record, i: Any, wanted: Any) -> Any:
    """A place in the shoe, by xoshiro128+ (David Blackman and Sebastiano Vigna)."""
    a, b, c, d = lanes.random[0, i], lanes.random[1, i], lanes.random[2, i], lanes.random[3, i]
    number = uint32(a + d) >> uint32(9)  # Its 23 best bits, which leaves room to multiply.
    # A lane's generator moves on only if it takes a card. A mask is far quicker than an `if`.
    mask = uint32(-wanted)
    lanes.random[0, i] = a ^ (mask & (b ^ d))
    lanes.random[1, i] = b ^ (mask & (a ^ c))
    lanes.random[2, i] = c ^ (mask & (a ^ uint32(b << 9)))
    lanes.random[3, i] = d ^ (mask & (d ^ _rotated(uint32(b ^ d), 11)))
    place = uint32(number * uint32(lanes.up_to[ALL, i])) >> uint32(23)
    return int16(place) if wanted else int16(NO_CARD)


@_inlined
def _rotated(bits: Any, by: int) -> Any:
    return uint32(uint32(bits << by) | uint32(bits >> (32 - by)))


@_compiled
def _refill(t: Record, lanes: Record, i: Any) -> None:
    """Take the discards, which are the cards that had gone as the round began, or a new deck."""
    has_discards = lanes.at_deal[ALL, i] < 4 * t.decks * RANKS
    lanes.shuffle_due[i] = not has_discards
    for row in range(RANKS):
        whole_shoe = 4 * t.decks * (row + 1)
        lanes.up_to[row, i] = whole_shoe - lanes.at_deal[row, i] if has_discards else 4 * (row + 1)
        lanes.at_deal[row, i] = whole_shoe  # So these discards cannot be taken again.


@_compiled
def _shuffle_where_due(t: Record, lanes: Record) -> None:
    of_a_rank = int16(4 * t.decks)
    for i in range(LANES):
        # No row holds more than it does in a fresh shoe.
        refill = of_a_rank if lanes.shuffle_due[i] else int16(0)
        lanes.shuffle_due[i] = 0
        for row in range(RANKS):
            up_to = max(lanes.up_to[row, i], int16(refill * (row + 1)))
            lanes.up_to[row, i] = lanes.at_deal[row, i] = up_to
