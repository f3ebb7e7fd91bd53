"""A way to count cards."""

import re
from collections.abc import Iterable, Mapping
from fractions import Fraction
from itertools import islice

import numpy as np

from ...core.cards import VALUES
from ...core.counting import HI_LO, Tags
from ...core.rules import Rules
from ...text.answers import tidy
from ...text.inputs import check_ordered, choice, read_text
from ...text.money import exact_number
from ...text.quoting import quoted
from ...text.slips import checks_keywords
from ..exact.hands import CARDS, COPIES_IN_A_DECK
from .removal import ACE_FIRST, effects_of_removal

LARGEST_TAG = 20
_RANKS = [CARDS[value].rank for value in ACE_FIRST]
_NAMED = {
    "hi-lo": tuple(HI_LO[rank] for rank in _RANKS),
    "hi-opt-1": (0, 0, 1, 1, 1, 1, 0, 0, 0, -1),
    "hi-opt-2": (0, 1, 1, 2, 2, 1, 1, 0, 0, -2),
    "omega-2": (0, 1, 1, 2, 2, 2, 1, 0, -1, -2),
    "zen": (-1, 1, 1, 2, 2, 2, 1, 0, 0, -2),
    "halves": (-1, 0.5, 1, 1, 1.5, 1, 0.5, 0, -0.5, -1),
}


class Count:
    """What each card adds to a running count: `Count("zen")`, or ten tags for A, 2 to 10.

    The names are "hi-lo", "hi-opt-1", "hi-opt-2", "omega-2", "zen" and "halves". Wherever a count
    is taken, its name will do.
    """

    @checks_keywords
    def __init__(self, tags: "str | Count | Iterable[object]" = "hi-lo") -> None:
        exact = tags._exact if isinstance(tags, Count) else _read_tags(tags)
        self._exact: tuple[Fraction, ...] = exact
        plain = (int(tag) if tag.denominator == 1 else tag for tag in exact)
        by_value = dict(zip(ACE_FIRST, plain, strict=True))
        self._by_rank = {rank: by_value[value - 2] for rank, value in VALUES.items()}
        if not any(exact):
            raise ValueError("A count needs some tag that is not 0.")
        if balance := sum(self._by_rank.values()):
            raise ValueError(
                f"This count is unbalanced: a whole deck adds up to {float(4 * balance):+g}, "
                "not 0. It would drift as the cards are dealt, so it has no true count."
            )

    @property
    def tags(self) -> tuple[float, ...]:
        """For A, 2, 3 and so on to 10."""
        return tuple(int(tag) if tag.denominator == 1 else float(tag) for tag in self._exact)

    @checks_keywords
    def betting_correlation(self, rules: Rules | str = "classic") -> float:
        """How closely the tags follow the effects of removal, over a deck: 1 would be perfect."""
        effects, copies = (
            list(effects_of_removal(rules).values()),
            COPIES_IN_A_DECK[list(ACE_FIRST)],
        )
        return float(np.corrcoef(np.repeat([self.tags, effects], copies, axis=1))[0, 1])

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Count) and self._exact == other._exact

    def __hash__(self) -> int:
        return hash(self._exact)

    def __str__(self) -> str:
        names = (name for name, tags in _NAMED.items() if tags == self.tags)
        return next(names, " ".join(map(str, self.tags)))

    def __repr__(self) -> str:
        return f"Count({str(self)!r})"


def tags_of(count: Count) -> Tags:
    return count._by_rank


def _read_tags(given: object) -> tuple[Fraction, ...]:
    if isinstance(given, str):
        text = tidy(re.sub(r"(?<!\.)½(?!\d)", ".5", read_text(given, "A count", 200)))
        if re.match("[a-z]", text):
            name = re.sub(r"\bii$", "2", re.sub(r"\bi$", "1", text))
            given = _NAMED[choice(name, "count", _NAMED)]
        else:
            given = re.split(r"[,; ]+", text)
    if isinstance(given, Mapping):
        by_rank = {str(rank).upper(): tag for rank, tag in islice(given.items(), 11)}
        if by_rank.keys() != set(_RANKS):
            raise ValueError(f"A count's tags are for A and 2 to 10, not {quoted(list(by_rank))}.")
        given = [by_rank[rank] for rank in _RANKS]
    if not isinstance(given, Iterable):
        raise TypeError(f'A count is a name, such as "hi-lo", or ten tags, not {quoted(given)}.')
    check_ordered(given, "the tags")
    tags = tuple(exact_number(tag, "A tag") for tag in islice(given, 11))
    if len(tags) != len(_RANKS):
        raise ValueError(f"A count has ten tags, for A, 2, 3 and so on to 10, not {quoted(given)}.")
    if any(abs(tag) > LARGEST_TAG or (100 * tag).denominator != 1 for tag in tags):
        raise ValueError(f"A tag is from −{LARGEST_TAG} to {LARGEST_TAG}, in hundredths at finest.")
    return tags
