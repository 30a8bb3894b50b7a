"""Figures with their 95% intervals."""

from collections.abc import Sequence
from statistics import fmean

from golf.cli.intervals import mean_interval, rate_interval


def mean_with_range(values: Sequence[float], form: str = ".2f") -> str:
    interval = mean_interval(values)
    ends = f" ({interval[0]:{form}} to {interval[1]:{form}})" if interval else ""
    return f"{fmean(values):{form}}{ends}"


def rate_with_range(outcomes: Sequence[bool], form: str = ".1%") -> str:
    low, high = rate_interval(sum(outcomes), len(outcomes))
    return f"{fmean(outcomes):{form}} ({low:{form}} to {high:{form}})"
