"""Finds number columns that say nearly the same thing."""

from collections.abc import Mapping

import numpy as np

from core.base.arrays import Singles, Vector, spaced
from core.prepare.facts import ColumnFacts
from core.table.table import Table

#: Two columns are near-duplicates when their ranks correlate above this, or below minus this.
#: Ranks keep one shared outlier from deciding.
CLOSE_CORRELATION = 0.98
#: So high a correlation shows in a small sample, and in very few rows it comes by chance.
SAMPLE_ROWS = 2_000
FEWEST_ROWS = 10
#: Roughly the processor cycles that comparing two columns takes.
CYCLES_FOR_A_PAIR = 500


def near_duplicates(table: Table, facts: Mapping[str, ColumnFacts]) -> tuple[tuple[str, ...], ...]:
    """Groups of names, in the table's order. Every column of a group is close to its first."""
    rows = spaced(table.rows, SAMPLE_ROWS)
    samples = {
        column.name: column.values[rows]
        for column in table.columns
        if column.values is not None and (facts[column.name].distinct or 0) > 1
    }
    if len(rows) < FEWEST_ROWS or len(samples) < 2:
        return ()
    ranks = np.array([unit_ranks(values) for values in samples.values()])
    close = np.abs(ranks @ ranks.T) > CLOSE_CORRELATION

    names = list(samples)
    ungrouped = np.ones(len(names), bool)
    groups = []
    for place in range(len(names)):
        members = np.flatnonzero(close[place] & ungrouped)
        if ungrouped[place] and len(members) > 1:
            groups.append(tuple(names[member] for member in members))
            ungrouped[members] = False
    return tuple(groups)


def unit_ranks(values: Vector) -> Singles:
    """Ranks about their mean, scaled so that the product of two columns' is their correlation. A blank is 0."""
    ordered = np.sort(values)
    blank = np.isnan(values)
    # Tied values share the middle of their ranks.
    doubled = np.searchsorted(ordered, values, "left") + np.searchsorted(ordered, values, "right")
    centred = np.where(blank, 0, doubled - np.count_nonzero(~blank)).astype(np.float32)
    centred /= np.linalg.norm(centred) or 1
    return centred
