"""95% confidence intervals."""

from collections.abc import Sequence
from math import sqrt
from statistics import NormalDist, fmean, stdev

Z = NormalDist().inv_cdf(0.975)


def mean_interval(values: Sequence[float]) -> tuple[float, float] | None:
    """The normal approximation. One value has no spread to go by."""
    if len(values) < 2:
        return None
    mean, margin = fmean(values), Z * stdev(values) / sqrt(len(values))
    return mean - margin, mean + margin


def rate_interval(successes: int, trials: int) -> tuple[float, float]:
    """Wilson's interval, which stays honest for rates near 0 and 1."""
    centre = (successes + Z**2 / 2) / (trials + Z**2)
    margin = Z * sqrt(successes * (trials - successes) / trials + Z**2 / 4) / (trials + Z**2)
    return max(0.0, centre - margin), min(1.0, centre + margin)
