"""Whether a further measure would tell a log's keys apart, or only add noise or repeat another."""

import numpy as np

from core.base.arrays import Indices, Vector
from core.prepare.copies.likeness import unit_ranks
from core.prepare.offers import groups
from core.prepare.offers.logs import Log

#: Keys differ if the variance between them is this many times what chance gives. At 2, half of a mean's is real.
_TELLING_RATIO = 2
#: Below the limit of the warning about near-duplicates, so that another sample would not raise that.
_CLOSE_CORRELATION = 0.95


def do_keys_differ(log: Log, values: Vector) -> bool:
    """By a one-way analysis of variance, of a value for each of the sample's lines.

    The lines of one order share their luck, so each order counts once.
    """
    keys = np.where(np.isnan(values), -1, log.key_codes)
    occasion = log.order or log.date
    lines = np.arange(len(keys))
    occasions = groups.crossed(keys, log.sample.day_codes(occasion) + 1 if occasion else lines)
    is_known = occasions >= 0
    means = groups.means(occasions[is_known], values[is_known])
    key_of_occasion = np.empty(len(means))
    key_of_occasion[occasions[is_known]] = keys[is_known]
    return _variance_ratio(means, groups.codes_of(key_of_occasion)) > _TELLING_RATIO


def are_near_copies(first: Vector, second: Vector) -> bool:
    """Whether two measures put the keys in nearly the same order, or neither tells any from another."""
    if np.array_equal(first, second, equal_nan=True):
        return True
    return bool(unit_ranks(first) @ unit_ranks(second) > _CLOSE_CORRELATION)


def _variance_ratio(values: Vector, codes: Indices) -> float:
    keys = groups.count(codes)
    if not 1 < keys < len(values) or not np.ptp(values):
        return 0.0
    fitted = groups.means(codes, values)[codes]
    between = ((fitted - values.mean()) ** 2).sum() / (keys - 1)
    within = ((values - fitted) ** 2).sum() / (len(values) - keys)
    return float(between / within) if within else np.inf
