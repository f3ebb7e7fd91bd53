"""The compiled loop. It knows no rule and no strategy: see `tables.py` and `choices.py`.

Blackjack is all branches that a processor cannot predict. So many shoes ("lanes") are played
side by side, a stage at a time, and a lane that needs another card stays on a list. Keeping or
dropping it there is arithmetic, not a branch. Only splits are played the plain way.
"""

from collections.abc import Callable
from functools import cache
from typing import Any, TypeAlias, TypeVar, cast

import numba
import numpy as np
from numpy import uint64 as u64  # An unsigned index spares Numba a test for a negative one.
from numpy.typing import NDArray

from ..choices import LEVELS, LOWEST_LEVEL, SPLITTING
from ..tables import EVEN, FIRST_HAND, LAST_SPLIT_HAND, SPLIT_HAND
from ..tally import COUNT_OFFSET, TRUE_COUNTS

Array: TypeAlias = NDArray[Any]
Record: TypeAlias = Any
Function = TypeVar("Function", bound=Callable[..., object])


MOST_LANES, MOST_CARDS_A_ROUND = 64, 200
ZERO, ONE, HALF = u64(0), u64(1), u64(32)

# Numba's cache is renewed when this file changes, but not when a constant that it imports does.
# Records of fixed shape need one register each and no reference counting, unlike arrays.
# A card is its index in RANKS; 16 columns make a row's address a shift.
TABLES = np.dtype(
    [
        ("opening", np.uint16, (4, 16, 16, 16)),  # [kind of hand, up, first, second]
        ("player_next", np.uint16, (512, 16)),  # [state, card]
        ("waits", np.uint8, 64),  # [player's end]: the dealer must draw
        ("dealer_start", np.uint8, (16, 16)),  # [first card, second]
        ("dealer_next", np.uint8, (64, 16)),  # [state, card]
        ("dealer_hits", np.uint8, 64),
        ("kind_of_hand", np.uint8, 64),  # [dealer's start]: FIRST_HAND or ENDED_BY_PEEK
        ("net", np.uint8, (64, 64)),  # [player's end, dealer's end]
        ("by_count", np.uint16, (2048, LEVELS)),  # [state, level]
        ("insures", np.uint8, (16, LEVELS)),  # [up, level]
        ("insurance_net", np.int8, 64),  # [dealer's end]
        ("tags", np.int32, 16),
        ("scale", np.int32),
        ("reads_count", np.int32),
        ("endless", np.int32),
        ("hole_card", np.int32),
        ("size", np.int32),
        ("shuffle_at", np.int32),
        ("max_hands", np.int32),
        ("hole_card_first", np.int32),
    ]
)
LANE = np.dtype(
    [
        ("left", np.int32),
        ("count", np.int32),
        ("left_at_deal", np.int32),
        ("true_count", np.uint32),
        ("player", np.uint32),
        ("dealer", np.uint32),
        ("other_net", np.int32),  # Of split hands, and of insurance.
        ("hidden", np.int32),  # The hole card's part of the count, which the player has not seen.
        ("insured", np.uint8),
        ("first", np.uint8),
        ("up", np.uint8),
        ("split_ends", np.uint8, 8),
        ("shoe", np.uint8, 9 * 52),  # The first `left` are undealt. Dealt cards pile up behind.
    ],
    align=True,
)
RANDOM = np.dtype(
    [
        ("state", np.uint64, 4),
        ("used", np.uint64),  # How many of the numbers need renewing.
        ("numbers", np.uint32, MOST_LANES * MOST_CARDS_A_ROUND),
    ]
)


_OPTIONS: dict[str, Any] = {"nogil": True, "error_model": "numpy"}


def _compiled(function: Function) -> Function:
    # Unless it is told otherwise, a function is inlined whenever its caller is.
    return cast(Function, numba.njit(forceinline=False, **_OPTIONS)(function))


def _inlined(function: Function) -> Function:
    return cast(Function, numba.njit(forceinline=True, **_OPTIONS)(function))


@cache
def compiled_play() -> Callable[[Array, Array, Array, int, Array], None]:
    """`play`, from Numba's cache if that works."""
    records = [numba.from_dtype(dtype)[::1] for dtype in (TABLES, LANE, RANDOM)]
    signature = numba.void(*records, numba.int64, numba.int64[:, ::1])
    try:
        compiled = numba.njit(signature, cache=True, **_OPTIONS)(play)
    except Exception:  # A cache that is damaged or cannot be written fails in many ways.
        compiled = numba.njit(signature, **_OPTIONS)(play)
    return cast(Callable[[Array, Array, Array, int, Array], None], compiled)


def play(tables: Array, lanes: Array, randoms: Array, rounds: int, tally: Array) -> None:
    """Play rounds, and add each to `tally[true count, net]`."""
    t, random = tables[0], randoms[0]
    drawing = np.empty(MOST_LANES + 1, np.uint32)
    used = random.used
    while rounds > 0:
        renew(random, used)  # The numbers that were not used are as good as new.
        playing = u64(min(rounds, len(lanes)))
        rounds -= len(lanes)

        used = waiting = ZERO
        for i in range(playing):
            lane = lanes[i]
            used = _deal(t, lane, random, used)
            drawing[waiting] = i
            waiting += u64(lane.player > SPLITTING)

        while waiting:
            still = ZERO
            for i in range(waiting):
                lane = lanes[drawing[i]]
                state = t.player_next[lane.player, _draw(t, lane, random, used + i)]
                lane.player = _decide(t, lane, state)
                drawing[still] = drawing[i]
                still += u64(lane.player > SPLITTING)
            used, waiting = used + waiting, still

        if not t.hole_card:
            for i in range(playing):
                if lanes[i].player != SPLITTING:
                    used = _second_card(t, lanes[i], random, used)
        for i in range(playing):
            drawing[waiting] = i
            waiting += u64(t.waits[lanes[i].player] & t.dealer_hits[lanes[i].dealer])
        while waiting:
            still = ZERO
            for i in range(waiting):
                lane = lanes[drawing[i]]
                lane.dealer = t.dealer_next[lane.dealer, _draw(t, lane, random, used + i)]
                drawing[still] = drawing[i]
                still += u64(t.dealer_hits[lane.dealer])
            used, waiting = used + waiting, still

        if t.reads_count:
            for i in range(playing):
                lanes[i].other_net += lanes[i].insured * t.insurance_net[lanes[i].dealer]
        for i in range(playing):
            lane = lanes[i]
            tally[lane.true_count, u64(t.net[lane.player, lane.dealer] + lane.other_net)] += 1
            keep = lane.left > t.shuffle_at
            lane.left = t.size + keep * (lane.left - t.size)
            lane.count *= keep
    random.used = used


@_inlined
def _deal(t: Record, lane: Record, random: Record, used: Any) -> Any:
    lane.true_count = _place(lane.count, t.scale * max(lane.left, 1), -COUNT_OFFSET, TRUE_COUNTS)
    lane.left_at_deal, lane.other_net = lane.left, 0
    lane.first = _draw(t, lane, random, used)
    dealt = _draw(t, lane, random, used + u64(1))
    second = _draw(t, lane, random, used + u64(2))
    if t.hole_card:
        last = _draw(t, lane, random, used + u64(3))
        lane.dealer, lane.up = t.dealer_start[dealt, last], last if t.hole_card_first else dealt
        state = t.opening[t.kind_of_hand[lane.dealer], lane.up, lane.first, second]
    else:
        last, lane.up = dealt, dealt
        state = t.opening[FIRST_HAND, lane.up, lane.first, second]
    if t.reads_count:
        lane.hidden = t.hole_card * t.tags[dealt if t.hole_card_first else last]
        level = _level(t, lane)
        lane.insured, state = t.insures[lane.up, level], t.by_count[state, level]
    lane.player = state
    used += u64(3 + t.hole_card)
    return _play_split(t, lane, random, used) if lane.player == SPLITTING else used


@_inlined
def _decide(t: Record, lane: Record, state: Any) -> Any:
    return t.by_count[state, _level(t, lane)] if t.reads_count else state


@_inlined
def _level(t: Record, lane: Record) -> Any:
    unseen = max(lane.left + t.hole_card, 1)
    return _place(lane.count - lane.hidden, t.scale * unseen, LOWEST_LEVEL, LEVELS)


@_inlined
def _place(count: Any, cards: Any, lowest: int, places: int) -> Any:
    """Where the true count, rounded down, is among so many whole numbers from the lowest."""
    above = max(52 * count - lowest * cards, 0)
    return min(u64(np.uint32(above) // np.uint32(cards)), u64(places - 1))


@_inlined
def _second_card(t: Record, lane: Record, random: Record, used: Any) -> Any:
    lane.dealer = t.dealer_start[lane.up, _draw(t, lane, random, used)]
    return used + ONE


@_compiled
def _play_split(t: Record, lane: Record, random: Record, used: Any) -> Any:
    """Play every hand and the dealer's, which they all face."""
    hands, done, dealer_needed = 2, 0, 0
    while done < hands:
        kind = SPLIT_HAND if hands < t.max_hands else LAST_SPLIT_HAND
        card = _draw(t, lane, random, used)
        hand = _decide(t, lane, t.opening[kind, lane.up, lane.first, card])
        used += ONE
        while hand > SPLITTING:
            hand = _decide(t, lane, t.player_next[hand, _draw(t, lane, random, used)])
            used += ONE
        if hand == SPLITTING:
            hands += 1
        else:
            lane.split_ends[done] = hand
            dealer_needed |= t.waits[hand]
            done += 1
    if not t.hole_card:
        used = _second_card(t, lane, random, used)
    while dealer_needed and t.dealer_hits[lane.dealer]:
        lane.dealer = t.dealer_next[lane.dealer, _draw(t, lane, random, used)]
        used += ONE
    for i in range(hands):
        lane.other_net += t.net[lane.split_ends[i], lane.dealer] - EVEN
    return used


@_inlined
def _draw(t: Record, lane: Record, random: Record, used: Any) -> Any:
    """A card at random from those left, which is a shuffle done one card at a time."""
    if lane.left == 0:
        _refill(t, lane)
    pick, last = (u64(random.numbers[used]) * u64(lane.left)) >> HALF, u64(lane.left - 1)
    card = lane.shoe[pick]
    lane.shoe[pick], lane.shoe[last] = lane.shoe[last], card
    lane.left = last + u64(t.endless)
    lane.count += t.tags[card]
    return card


@_compiled
def _refill(t: Record, lane: Record) -> None:
    """Move this round's cards behind the discards. One player cannot hold a whole deck."""
    lane.left, lane.count = t.size - lane.left_at_deal, 0
    for i in range(lane.left_at_deal - 1, -1, -1):
        lane.count += t.tags[lane.shoe[i]]
        lane.shoe[i], lane.shoe[i + lane.left] = lane.shoe[i + lane.left], lane.shoe[i]


@_compiled
def renew(random: Record, count: Any) -> None:
    """Replace the first numbers, by xoshiro256++ (David Blackman and Sebastiano Vigna)."""
    a, b, c, d = random.state[0], random.state[1], random.state[2], random.state[3]
    for i in range((count + ONE) >> ONE):
        total = a + d
        word = ((total << u64(23)) | (total >> u64(41))) + a
        random.numbers[i + i], random.numbers[i + i + ONE] = word, word >> HALF
        shifted = b << u64(17)
        c ^= a
        d ^= b
        b ^= c
        a ^= d
        c ^= shifted
        d = (d << u64(45)) | (d >> u64(19))
    random.state[0], random.state[1], random.state[2], random.state[3] = a, b, c, d
