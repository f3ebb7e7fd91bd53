"""The compiled loop. It has the steps of a round, and looks every rule and choice up.

Blackjack is all branches that a processor cannot predict. So many shoes ("lanes") are played side
by side, and each step is a plain loop over all of them, which the compiler turns into vector code.
A lane that needs no card goes through the same motions, and takes none. Splits and the few long
hands are finished one lane at a time.
"""

from collections.abc import Callable
from functools import cache
from typing import Any, TypeAlias, TypeVar, cast

import numba
import numpy as np
from numpy import int16, uint32, uint64  # Numba widens every sum, so results are narrowed again.
from numpy.typing import NDArray

from ...core.counting import HIGHEST_COUNT
from ..choices import MOST_FORKS
from ..tables import ASKING, EVEN, LAST_SPLIT_HAND, SPLIT_HAND, SPLITTING

Array: TypeAlias = NDArray[Any]
Record: TypeAlias = Any
Function = TypeVar("Function", bound=Callable[..., object])

LANES, RANKS = 128, 13
FIRST, UP, SECOND, HOLE = range(4)  # The cards of the deal.
ALL = RANKS - 1  # The row of a shoe that holds how many cards it has left.
PASSES = 2  # Few hands take more cards than this, so those are finished a lane at a time.
NO_CARD = 2**15 - 1  # A pick past the end of any shoe.

# Numba's cache is renewed when this file changes, but not when a constant that it imports does.
# Records of fixed shape need one register each and no reference counting, unlike arrays.
# The first fields are as in `RuleTables` and `Choices`. 16 columns make a row's address a shift.
TABLES = np.dtype(
    [
        ("two_cards", np.uint8, (16, 16)),
        ("with_card", np.uint8, (64, 16)),  # With no card, a hand stays as it is.
        ("way_to_open", np.uint8, 64),
        ("first_to_stand", np.uint16),  # The dealer hits the hands that come before this one.
        ("waits", np.uint8, 256),
        ("net", np.uint8, (256, 64)),
        ("insurance_net", np.int8, 64),
        ("opening", np.uint16, (4, 16, 16, 16)),
        ("after_card", np.uint16, (ASKING, 16)),
        ("insures", np.uint16, (16, 16, 16)),
        ("fork_count", np.float64, MOST_FORKS),
        ("fork_sides", np.uint16, (MOST_FORKS, 2)),
        ("tags", np.int32, 16),
        ("dealing_order", np.uint8, 4),
        *((name, np.int32) for name in ("scale", "reads_count", "ever_insures", "max_hands")),
        *((name, np.int32) for name in ("decks", "endless", "cut_card", "hole_card")),
    ],
    align=True,
)
SHOES_AND_HANDS = np.dtype(
    [
        ("random", np.uint32, (4, LANES)),
        # A shoe is how many of its cards are of each rank or lower.
        ("up_to", np.int16, (RANKS, LANES)),
        ("pick", np.int16, LANES),
        ("wants_card", np.int16, LANES),
        ("card", np.uint16, LANES),
        ("dealt", np.uint16, (4, LANES)),
        ("player", np.uint16, LANES),
        ("dealer", np.uint16, LANES),
        ("insured", np.int16, LANES),
        ("other_net", np.int16, LANES),
        ("hidden_tag", np.int32, LANES),  # The hole card's, which the player has not seen.
        ("running", np.int32, LANES),
        ("count", np.float64, LANES),
        ("count_at_deal", np.uint32, LANES),
        ("at_deal", np.int16, (RANKS, LANES)),  # The shoe as the round began.
        ("listed", np.uint8, LANES),
        ("split_endings", np.uint16, 8),
    ],
    align=True,
)

_OPTIONS: dict[str, Any] = {"nogil": True, "error_model": "numpy"}
# Python never calls the helpers, and making that possible would slow the compiling.
_HELPER: dict[str, Any] = _OPTIONS | {"no_cpython_wrapper": True, "no_cfunc_wrapper": True}


def _compiled(function: Function) -> Function:
    return cast(Function, numba.njit(forceinline=False, **_HELPER)(function))


def _inlined(function: Function) -> Function:
    return cast(Function, numba.njit(forceinline=True, **_HELPER)(function))


@cache
def compiled_play() -> Callable[[Array, Array, int, int, Array], None]:
    """`play`, from Numba's cache if that works."""
    records = [numba.from_dtype(dtype)[::1] for dtype in (TABLES, SHOES_AND_HANDS)]
    signature = numba.void(*records, numba.int64, numba.int64, numba.int64[:, ::1])
    try:
        compiled = numba.njit(signature, cache=True, **_OPTIONS)(play)
    except Exception:  # A cache that is damaged or cannot be written fails in many ways.
        compiled = numba.njit(signature, **_OPTIONS)(play)
    return cast(Callable[[Array, Array, int, int, Array], None], compiled)


def play(tables: Array, all_lanes: Array, width: int, rounds: int, tally: Array) -> None:
    """Add rounds to `tally[true count, net]`. Every lane plays, but only `width` are counted."""
    t, lanes = tables[0], all_lanes[0]
    while rounds > 0:
        _deal(t, lanes)
        _play_hands(t, lanes)
        _play_dealer(t, lanes)
        for i in range(uint64(min(rounds, width))):
            net = t.net[lanes.player[i], lanes.dealer[i]] + lanes.other_net[i]
            tally[lanes.count_at_deal[i], uint32(net)] += 1
        _shuffle_where_due(t, lanes)
        rounds -= width


@_inlined
def _deal(t: Record, lanes: Record) -> None:
    for i in range(LANES):
        lanes.wants_card[i], lanes.other_net[i], lanes.hidden_tag[i] = 1, 0, 0
    _count(t, lanes, np.int32(0))
    for i in range(LANES):
        whole: Any = np.int32(np.floor(lanes.count[i]))
        lanes.count_at_deal[i] = min(max(whole, -HIGHEST_COUNT), HIGHEST_COUNT) + HIGHEST_COUNT
    for turn in range(3 + t.hole_card):
        _draw(t, lanes)
        place = t.dealing_order[turn]
        for i in range(LANES):
            lanes.dealt[place, i] = lanes.card[i]
    for i in range(LANES):
        first, up, second = lanes.dealt[FIRST, i], lanes.dealt[UP, i], lanes.dealt[SECOND, i]
        lanes.dealer[i] = dealer = t.two_cards[up, lanes.dealt[HOLE, i]]
        lanes.player[i] = t.opening[t.way_to_open[dealer], up, first, second]


@_inlined
def _play_hands(t: Record, lanes: Record) -> None:
    if t.reads_count:
        for i in range(LANES):
            lanes.hidden_tag[i] = t.hole_card * t.tags[lanes.dealt[HOLE, i]]
        _decide(t, lanes)
    if t.ever_insures:
        for i in range(LANES):
            answer = t.insures[lanes.dealt[UP, i], lanes.dealt[FIRST, i], lanes.dealt[SECOND, i]]
            lanes.insured[i] = _past_forks(t, answer, lanes.count[i])
    for _ in range(PASSES):
        for i in range(LANES):
            lanes.wants_card[i] = lanes.player[i] > SPLITTING
        _draw(t, lanes)
        for i in range(LANES):
            lanes.player[i] = t.after_card[lanes.player[i], lanes.card[i]]
        if t.reads_count:
            _decide(t, lanes)
    for i in range(LANES):
        lanes.wants_card[i] = lanes.player[i] >= SPLITTING
    for place in range(_list_unfinished(lanes)):
        _finish_hands(t, lanes, lanes.listed[place])


@_inlined
def _play_dealer(t: Record, lanes: Record) -> None:
    if not t.hole_card:
        for i in range(LANES):
            lanes.wants_card[i] = lanes.player[i] != SPLITTING
        _draw(t, lanes)
        for i in range(LANES):
            if lanes.wants_card[i]:
                lanes.dealer[i] = t.two_cards[lanes.dealt[UP, i], lanes.card[i]]
    if t.ever_insures:
        for i in range(LANES):
            lanes.other_net[i] += lanes.insured[i] * t.insurance_net[lanes.dealer[i]]
    for i in range(LANES):
        lanes.wants_card[i] = t.waits[lanes.player[i]]
    for _ in range(PASSES):
        for i in range(LANES):
            lanes.wants_card[i] &= lanes.dealer[i] < t.first_to_stand
        _draw(t, lanes)
        for i in range(LANES):
            lanes.dealer[i] = t.with_card[lanes.dealer[i], lanes.card[i]]
    for i in range(LANES):
        lanes.wants_card[i] &= lanes.dealer[i] < t.first_to_stand
    for place in range(_list_unfinished(lanes)):
        _finish_dealer(t, lanes, lanes.listed[place])


@_compiled
def _list_unfinished(lanes: Record) -> Any:
    """Returns how many there are. Keeping a lane on the list is arithmetic, and not a branch."""
    length = uint64(0)
    for i in range(LANES):
        lanes.listed[length] = i
        length += uint64(lanes.wants_card[i])
    return length


@_compiled
def _finish_hands(t: Record, lanes: Record, i: int) -> None:
    """Play on in one lane. After a split, play the dealer's hand too, which every part faces."""
    state, hands, done, dealer_needed = lanes.player[i], 1, 0, 0
    while True:
        while state > SPLITTING:
            if state >= ASKING:
                _count(t, lanes, t.hole_card)
                state = _past_forks(t, state, lanes.count[i])
            else:
                state = t.after_card[state, _draw_one(t, lanes, i)]
        if state == SPLITTING:
            hands += 1
        else:
            lanes.split_endings[done] = state
            dealer_needed |= t.waits[state]
            done += 1
        if done == hands:
            break
        way = SPLIT_HAND if hands < t.max_hands else LAST_SPLIT_HAND
        state = t.opening[way, lanes.dealt[UP, i], lanes.dealt[FIRST, i], _draw_one(t, lanes, i)]
    if hands == 1:
        lanes.player[i] = state
        return
    if not t.hole_card:
        lanes.dealer[i] = t.two_cards[lanes.dealt[UP, i], _draw_one(t, lanes, i)]
    if dealer_needed:
        _finish_dealer(t, lanes, i)
    for hand in range(hands):
        lanes.other_net[i] += t.net[lanes.split_endings[hand], lanes.dealer[i]] - EVEN


@_inlined
def _finish_dealer(t: Record, lanes: Record, i: int) -> None:
    while lanes.dealer[i] < t.first_to_stand:
        lanes.dealer[i] = t.with_card[lanes.dealer[i], _draw_one(t, lanes, i)]


@_compiled
def _decide(t: Record, lanes: Record) -> None:
    _count(t, lanes, t.hole_card)
    for i in range(LANES):
        lanes.player[i] = _past_forks(t, lanes.player[i], lanes.count[i])


@_inlined
def _past_forks(t: Record, state: Any, count: float) -> Any:
    while state >= ASKING:
        fork = uint64(state - ASKING)
        state = t.fork_sides[fork, uint64(count >= t.fork_count[fork])]
    return state


@_compiled
def _count(t: Record, lanes: Record, face_down: Any) -> None:
    """Each lane's true count, as `core.counting` has it: the opposite of the unseen cards' tags."""
    for i in range(LANES):
        lanes.running[i] = -lanes.hidden_tag[i]
    for row in range(RANKS):
        # A row holds the lower ranks too, so it is weighed by the step to the next tag.
        weight = np.int32(t.tags[row + 1] - t.tags[row])
        if weight:
            for i in range(LANES):
                lanes.running[i] += weight * lanes.up_to[row, i]
    scale = np.float64(t.scale)
    for i in range(LANES):
        unseen = max(np.int32(lanes.up_to[ALL, i] + face_down), np.int32(1))
        lanes.count[i] = 52.0 * lanes.running[i] / (scale * unseen)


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
    """The rank of the card at this place, were the shoe in order. So nothing is ever shuffled."""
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
    """Take the discards: all but the cards that the round began with, which are on the table."""
    for row in range(RANKS):
        lanes.up_to[row, i] = 4 * t.decks * (row + 1) - lanes.at_deal[row, i]


@_compiled
def _shuffle_where_due(t: Record, lanes: Record) -> None:
    cut_card, of_a_rank = int16(t.cut_card), int16(4 * t.decks)
    for i in range(LANES):
        # No row holds more than it does in a fresh shoe.
        refill = of_a_rank if lanes.up_to[ALL, i] <= cut_card else int16(0)
        for row in range(RANKS):
            up_to = max(lanes.up_to[row, i], int16(refill * (row + 1)))
            lanes.up_to[row, i] = lanes.at_deal[row, i] = up_to
