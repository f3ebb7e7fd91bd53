"""Finding the slips in a list of plays that can each be read."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import combinations

from ...core.moves import DECLINE, HIT, INSURE, PLAYS, STAND, SURRENDER, Action
from ...core.options import INFINITE
from ...core.rules import Rules
from ...text.words import signed
from ..charts.cells import Moves, offer_of, offers
from ..exact.reasons import DOING
from .count import Count, system_of
from .notation import Written
from .play import Play, first_decision, move_at
from .trend import gain_per_count

# A move whose worth changes by less than this, for each point of a count like Hi-Lo, has no way.
_FLAT = 0.001


def problems_in(
    written: Mapping[int, Written], chart: Moves, rules: Rules, count: Count
) -> Iterator[tuple[int, str]]:
    """Each with its line's number."""
    line_of = {each.play: number for number, each in reversed(list(written.items()))}
    for one, other in combinations(sorted(line_of, key=line_of.__getitem__), 2):
        if one.cell == other.cell and _clash(one, other):
            yield line_of[other], f'"{one}" clashes with "{other}". Keep one of them.'
    level = system_of(count).level_name
    for number, (play, otherwise, counts_named) in written.items():
        for named in counts_named - {level}:
            yield number, f'"{play}" is given for a {named}, but an index of {count} is a {level}.'
        if play.row not in offers(rules):
            continue
        alone = sum(play.cell == other.cell for other in line_of) == 1
        charted = PLAYS[chart[play.row, play.up, offers(rules)[play.row][0]]]
        is_plain = play.move in (HIT, STAND)
        if is_plain and charted is play.move and alone and not play.implies_the_other:
            advice = "Write the move that differs from the chart, and when to make it."
            yield number, f'"{play}" is what the chart does already. {advice}'
        if otherwise and otherwise is not (other_move := _other_move(play, chart, rules)):
            yield (
                number,
                (
                    f'"{play}" goes back to the chart on the other side of its index, which is to '
                    f"{other_move} and not to {otherwise}. Change the chart, or add a play."
                ),
            )


def _clash(one: Play, other: Play) -> bool:
    opposed = {one.move, other.move} == {HIT, STAND}
    counts = (*one.counts_either_side, *other.counts_either_side)
    overlap = any(one.applies(count) and other.applies(count) for count in counts)
    return one.move is other.move or (opposed and overlap)


def _other_move(play: Play, chart: Moves, rules: Rules) -> Action:
    """What is done on the other side of the play's index, where there is no surrender."""
    row, up, offer = first_decision(play, rules)
    cell = row, up, offer & ~offer_of([SURRENDER])
    return move_at(chart, [play], cell, play.counts_either_side[1])


def warning_about(play: Play, chart: Moves, rules: Rules, count: Count) -> str:
    """If the play's move is made on the side of its index where the move gets worse."""
    if rules.decks == INFINITE or (play.move is not INSURE and play.row not in offers(rules)):
        return ""
    other = DECLINE if play.move is INSURE else _other_move(play, chart, rules)
    gain = gain_per_count(play, other, rules, count)
    if abs(gain) < _FLAT or (gain < 0) == play.below:
        return ""
    way = f"gets {'worse' if gain < 0 else 'better'} as this count rises"
    if play.move is INSURE:
        return f'"{play.line}" points the wrong way: insurance {way}. Check the signs of the tags.'
    if play.below:
        meant, turned = f"{signed(play.index)} or more", replace(play, below=False)
    else:
        meant = f"{signed(play.index)} or lower"
        turned = replace(play, index=play.index + 1, below=True)
    taken = "anything less than" if play.below else "a count that is at least"
    return (
        f'"{play.line}" points the wrong way. It is taken to mean {taken} {signed(play.index)}, '
        f'but {DOING[play.move]} {way}. If you mean {meant}, write "{turned.line}".'
    )
