"""Textbook statistics, on plain arrays."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from core.base.arrays import Vector


@dataclass(frozen=True)
class RankTest:
    #: Two-sided.
    p: float
    #: Whether a value of the first sample is more often above one of the second than below it.
    first_is_higher: bool


def rank_test(first: Vector, second: Vector) -> RankTest:
    """The Mann-Whitney test of whether one sample tends to have higher values than the other."""
    from scipy.stats import mannwhitneyu

    test = mannwhitneyu(first, second)
    pairs = len(first) * len(second)
    # If all the values are the same there may be no p, and there is no difference.
    p = float(np.nan_to_num(test.pvalue, nan=1))
    return RankTest(p=p, first_is_higher=bool(test.statistic > pairs / 2))


def holm_corrected(p_values: Sequence[float]) -> list[float]:
    """The p values in the same order, raised to allow for there being several tests (Holm, 1979)."""
    count = len(p_values)
    corrected = [1.0] * len(p_values)
    highest_so_far = 0.0
    for rank, test in enumerate(np.argsort(p_values, kind="stable")):
        highest_so_far = max(highest_so_far, p_values[test] * (count - rank))
        corrected[test] = min(1.0, highest_so_far)
    return corrected


def adjusted_rand(counts: np.ndarray) -> float:
    """Of a contingency table: 1 if its two partitions are the same, and about 0 by chance (Hubert and Arabie, 1985)."""
    together_in_both = _ordered_pairs(counts.ravel())
    together_in_first = _ordered_pairs(counts.sum(axis=1))
    together_in_second = _ordered_pairs(counts.sum(axis=0))
    total = float(counts.sum())
    by_chance = together_in_first * together_in_second / max(total * (total - 1), 1)
    at_most = (together_in_first + together_in_second) / 2
    if at_most == by_chance:
        return 1.0
    return (together_in_both - by_chance) / (at_most - by_chance)


def normalised_mutual_information(counts: np.ndarray) -> float:
    """Of a contingency table: what its two partitions tell of each other, as a share of their mean entropy."""
    entropies = _entropy(counts.sum(axis=1)) + _entropy(counts.sum(axis=0))
    if not entropies:
        return 1.0
    mutual_information = entropies - _entropy(counts.ravel())
    return max(0.0, 2 * mutual_information / entropies)


def _ordered_pairs(sizes: np.ndarray) -> float:
    """How many ways there are to pick one row and then another from the same group."""
    return float((sizes * (sizes - 1.0)).sum())


def _entropy(sizes: np.ndarray) -> float:
    shares = sizes[sizes > 0] / float(sizes.sum())
    return -float((shares * np.log(shares)).sum())
