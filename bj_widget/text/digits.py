"""Showing a measured figure with no more digits than its error supports."""

import math

Z_95 = 1.959964


def decimals_for(error: float) -> int:
    """As far as the error's first digit."""
    if not error > 0:  # Also NaN.
        return 0
    return max(0, -math.floor(math.log10(float(f"{error:.0e}"))))


def figure(value: float, error: float, sign: str = "") -> str:
    text = f"{value:{sign},.{decimals_for(error)}f}"
    return text.replace("-", "−") if text.strip("+-0.") else text.lstrip("+-")


def percent(value: float, error: float) -> str:
    return figure(100 * value, 100 * error) + "%"


def with_error(value: float, error: float) -> str:
    return percent(value, error) + (f" ± {percent(error, error)}" if error > 0 else "")


def share_error(share: float, count: int) -> float:
    """The standard error of a share. It is never 0: what was not seen may still happen."""
    return math.sqrt(max(share * (1 - share), 1 / count) / count)
