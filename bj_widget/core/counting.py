"""The Hi-Lo count, of the cards that anyone at the table has seen."""

from collections.abc import Mapping

from .cards import VALUES

HI_LO = {rank: 1 if value <= 6 else -1 if value >= 10 else 0 for rank, value in VALUES.items()}


def running_count(unseen: Mapping[str, int]) -> int:
    # A whole deck counts 0, so the seen cards count the opposite of the unseen ones.
    return -sum(HI_LO[rank] * count for rank, count in unseen.items())


def true_count(unseen: Mapping[str, int]) -> float:
    """The running count for each 52 unseen cards."""
    cards = sum(unseen.values())
    return running_count(unseen) * 52 / cards if cards else 0.0
