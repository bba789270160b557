"""How lines fall into groups. A line's code is the number of its group, from 0, or -1 if it is in none."""

import numpy as np

from core.base.arrays import Indices, Vector


def codes_of(values: Vector) -> Indices:
    """In the order of the values. NaN is in no group."""
    is_blank = np.isnan(values)
    codes = np.full(len(values), -1)
    codes[~is_blank] = np.unique(values[~is_blank], return_inverse=True)[1]
    return codes


def crossed(first: Indices, *others: Indices) -> Indices:
    """The groups of lines that agree in all of these. A line that any leaves out is in none."""
    codes = first
    for other in others:
        pairs = codes.astype(float) * (other.max(initial=0) + 1) + other
        codes = codes_of(np.where((codes < 0) | (other < 0), np.nan, pairs))
    return codes


def sizes(codes: Indices) -> Indices:
    """The lines of each group that has any."""
    counts = np.bincount(codes[codes >= 0])
    return counts[counts > 0]


def count(codes: Indices) -> int:
    return len(sizes(codes))


def mean_size(codes: Indices) -> float:
    return np.count_nonzero(codes >= 0) / max(count(codes), 1)


def variety(groups: Indices, values: Indices) -> Indices:
    """How many different values each group has."""
    pairs = crossed(groups, values)
    group_of_pair = np.empty(pairs.max(initial=-1) + 1, int)
    group_of_pair[pairs[pairs >= 0]] = groups[pairs >= 0]
    return np.bincount(group_of_pair, minlength=groups.max(initial=-1) + 1)


def sums(groups: Indices, values: Vector) -> Vector:
    """Of each group, without its blanks."""
    is_in_a_group = groups >= 0
    return np.bincount(groups[is_in_a_group], np.nan_to_num(values[is_in_a_group])).astype(float)


def means(groups: Indices, values: Vector) -> Vector:
    """For groups that leave out no line, and values without blanks."""
    return np.bincount(groups, values) / np.bincount(groups)


def extremes(groups: Indices, values: Vector) -> tuple[Vector, Vector]:
    """Each group's lowest and highest value, or NaN if it has none."""
    is_in_a_group = groups >= 0
    lowest = np.full(groups.max(initial=-1) + 1, np.nan)
    highest = lowest.copy()
    np.fmin.at(lowest, groups[is_in_a_group], values[is_in_a_group])
    np.fmax.at(highest, groups[is_in_a_group], values[is_in_a_group])
    return lowest, highest


def repeating(groups: Indices, values: Indices) -> int:
    """How many groups have a value in several lines."""
    return int(np.count_nonzero(sizes(np.where(values >= 0, groups, -1)) > 1))


def varying(groups: Indices, values: Indices) -> int:
    """How many groups have several different values."""
    return int(np.count_nonzero(variety(groups, values) > 1))


def varying_share(groups: Indices, values: Indices) -> float:
    """Of the groups with a value in several lines, the share in which it varies. 0 if there are none."""
    return varying(groups, values) / max(repeating(groups, values), 1)


def follows(values: Indices, groups: Indices) -> bool:
    """Whether no group has two values."""
    return bool(variety(groups, values).max(initial=0) <= 1)


def are_twins(first: Indices, second: Indices) -> bool:
    """Whether both make the same groups, as a code and its label do."""
    return count(first) == count(second) == count(crossed(first, second))
