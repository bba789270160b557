"""What Quick, Standard and Thorough mean for a RIME search.

Every figure here trades time against the chance of missing the best answer. docs/benchmarks.md shows what each effort
reaches.
"""

import math
from dataclasses import dataclass

from core.engine.methods.settings import RimeParams
from core.engine.search.rime import Plan


@dataclass(frozen=True, kw_only=True)
class Effort:
    population: int
    #: The budget, in units of about what ten runs of plain K-means cost scikit-learn.
    budget: float
    #: These two are those of `Plan`.
    patience: int
    quorum: float
    #: The first sample of a large table has at least this many rows, and this many for each cluster.
    sample_rows: int
    sample_rows_per_cluster: int
    #: Tables of up to this many rows are never sampled.
    unsampled_rows: int
    #: The most solutions that are tried on all rows.
    finalists: int

    def least_sample(self, k: int) -> int:
        return max(self.sample_rows, self.sample_rows_per_cluster * k)

    def first_sample(self, count: int, k: int) -> int:
        """For a table of `count` rows. Past `unsampled_rows` it shrinks by degrees, so quality has no sudden drop."""
        return max(self.least_sample(k), self.unsampled_rows**3 // count**2)


EFFORTS = {
    "quick": Effort(
        population=3,
        budget=0.1,
        patience=1,
        quorum=1.0,
        sample_rows=2_000,
        sample_rows_per_cluster=150,
        unsampled_rows=8_000,
        finalists=2,
    ),
    "standard": Effort(
        population=8,
        budget=5,
        patience=7,
        quorum=0.75,
        sample_rows=4_000,
        sample_rows_per_cluster=300,
        unsampled_rows=60_000,
        finalists=8,
    ),
    "thorough": Effort(
        population=20,
        budget=50,
        patience=30,
        quorum=0.9,
        sample_rows=30_000,
        sample_rows_per_cluster=1_500,
        unsampled_rows=100_000,
        finalists=20,
    ),
}

#: The unit of the budget, in cycles: a fixed part, and a part for each row, centre and column. A distance costs as
#: much as so many columns more.
UNIT_FIXED_CYCLES = 3e7
UNIT_CYCLES_PER_VALUE = 60.0
UNIT_EXTRA_COLUMNS = 20
#: Past this, about a third of a second, the unit grows more slowly, so that K in the hundreds stays usable.
LARGE_UNIT_CYCLES = 1e9

#: Particles can agree by luck at first, so the budget divided by this is always spent.
LEAST_WORK_DIVISOR = 10


def kmeans_budget_unit(count: int, k: int, columns: int) -> float:
    """The work that one unit of `Effort.budget` buys a K-means search of `count` rows."""
    cycles = UNIT_FIXED_CYCLES + UNIT_CYCLES_PER_VALUE * count * k * (columns + UNIT_EXTRA_COLUMNS)
    return affordable(cycles)


def affordable(unit_cycles: float) -> float:
    return min(unit_cycles, math.sqrt(unit_cycles * LARGE_UNIT_CYCLES))


def plan_for(params: RimeParams, budget_unit: float) -> Plan:
    """The plan that the settings ask for. It counts work rather than time, so that results repeat anywhere."""
    if params.iterations is not None:
        return Plan(decay=params.decay, puncture=params.puncture, iterations=params.iterations)
    effort = EFFORTS[params.effort]
    work = effort.budget * budget_unit
    return Plan(
        decay=params.decay,
        puncture=params.puncture,
        work=work,
        least_work=work / LEAST_WORK_DIVISOR,
        patience=effort.patience,
        quorum=effort.quorum,
    )
