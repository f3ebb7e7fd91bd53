"""A visit to a casino, as a player describes it."""

from dataclasses import dataclass

from ..analysis.counting.count import Count
from ..core.rules import Rules, changed
from ..core.stakes import least_bet, most_bet
from ..game.seating import check_can_start, read_cash
from ..text.inputs import whole_number
from ..text.money import dollars, exact_number, to_cents, to_dollars
from ..text.quoting import quoted
from .cut_card import with_cards_for_a_round

# Rounds an hour with 0 to 6 other players, from Kilby, Fox and Lucas, Casino Operations Management.
USUAL_PACE = (209, 139, 105, 84, 70, 60, 52)
PACE_SOURCE = "Casino Operations Management, by Kilby and others"
MOST_HOURS, MOST_SPREAD = 10_000, 100


@dataclass(frozen=True)
class Visit:
    rules: Rules  # Their smallest bet is the betting unit.
    penetration: float  # As it was given. The rules have less, if the shoe would run out.
    cash: int  # In cents.
    hours: float
    others: int
    chosen_pace: int | None  # In rounds an hour.
    spread: int  # The largest bet, in units. It is 1 for a player who does not count.
    count: Count

    @property
    def unit(self) -> int:
        return least_bet(self.rules)

    @property
    def pace(self) -> int:
        return self.chosen_pace or USUAL_PACE[self.others]

    @property
    def rounds(self) -> int:
        return max(round(self.hours * self.pace), 1)


def read_visit(
    rules: Rules,
    *,
    cash: object,
    min_bet: object,
    hours: object,
    rounds_per_hour: object,
    spread: object,
    count: Count | str,
    others: object,
) -> Visit:
    if (unit := to_cents(min_bet, "The minimum bet")) <= 0:
        raise ValueError(f"The minimum bet must be more than $0, not {quoted(min_bet)}.")
    spread = 1 if spread is None else whole_number(spread, "The spread", 1, MOST_SPREAD)
    if (limit := most_bet(rules)) and spread * unit > limit:
        raise ValueError(
            f"Your largest bet would be {dollars(spread * unit)}, and this table's limit is "
            f"{dollars(limit)}. Choose a smaller minimum or spread."
        )
    rules = changed(rules, min_bet=to_dollars(unit), betting=True)
    check_can_start(cents := read_cash(cash), rules)
    if not 0 < (length := exact_number(hours, "The number of hours")) <= MOST_HOURS:
        raise ValueError(
            f"Give more than 0 hours, and {MOST_HOURS:,} at most, not {quoted(hours)}."
        )
    most_others = min(rules.max_players, len(USUAL_PACE)) - 1
    others = whole_number(others, "The number of other players", 0, most_others)
    pace = None
    if rounds_per_hour is not None:
        pace = whole_number(rounds_per_hour, "The number of rounds an hour", 1, 1000)
    dealt = with_cards_for_a_round(rules, others)
    return Visit(dealt, rules.penetration, cents, float(length), others, pace, spread, Count(count))
