"""Whether the clusters are groups that the table has, judged as the method that found them sees groups.

benchmarks/judgement.py measures how often the verdict is wrong. Run it after changing a threshold.
"""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from core.analysis.tightness import COMPARING, Tightness, tightness_of
from core.base.arrays import Indices, Mask
from core.base.tasks import Task
from core.base.weights import fair_sample
from core.base.workers import Workers
from core.engine.methods.catalogue import METHODS
from core.run.borders import CERTAIN, GAP_CROWDING, Borders, fair_borders
from core.run.coded import coded_columns, discrete_spans
from core.run.recommending import DEEP_DIP_CROWDING, SMALLEST_SEGMENT
from core.run.result import Result
from core.run.samples import SampleLimits, size_if_sampled

#: The rows that are held against structureless data. More would show fainter groups, but are clustered many times over.
SAMPLE = SampleLimits(values=500_000, fewest_rows=1_000, most_rows=3_000)
#: Borders are looked at only once, so they can have this many times as many rows.
BORDER_SAMPLE_FACTOR = 3

#: Groups are clear if this share of the rows is in clusters with a gap at every border, and their `Tightness.lead` is
#: above this. Lower limits would call more of the groups that touch clear.
CLEAR_SEPARATED_SHARE = 0.8
CLEAR_LEAD = 0.08
#: Gaps at every border are a sign of groups from this many standard errors, which a small table can reach.
LIKELY = CERTAIN / 2
#: A cluster with fewer rows, or with too small a share for a segment, may be only the far end of a long tail.
FEWEST_ROWS_IN_A_GROUP = 3
#: Roughly the processor cycles for each row, of measuring the valleys around the clusters.
CYCLES_TO_TEST_VALLEYS = 30_000

Level = Literal["clear", "weak", "none"]


@dataclass(frozen=True)
class Verdict:
    level: Level
    #: How much lower the SSE is than on the most easily divided structureless data, as a share of that. None if the
    #: SSE was not what decided.
    advantage: float | None
    #: The share of the rows that are in clusters with a gap at every border.
    separated: float
    #: How many rows were held against structureless data, if fewer than were clustered.
    sample: int | None


def verdict_of(result: Result) -> Task[Verdict]:
    k = result.fit.k
    taken = SAMPLE.rows_of(result.points, result.weights)
    # With about a row to each cluster, anything is divided perfectly.
    if k == 1 or len(taken) <= k + 1:
        return Verdict(level="none", advantage=0.0, separated=0.0, sample=size_if_sampled(len(taken), len(result.rows)))

    if not _may_have_any_shape(result):
        return (yield from _of_round_clusters(result, taken))
    by_valleys = yield from _by_valleys(result)
    if by_valleys.level == "clear":
        return by_valleys
    # Density shows little among few rows or many columns. A straight gap still speaks for any clusters that have one.
    as_round = yield from _of_round_clusters(result, taken)
    return by_valleys if as_round.level == "none" else as_round


def _may_have_any_shape(result: Result) -> bool:
    """Whether the method looks for other clusters than round ones, or saw that these follow the gaps."""
    follows_gaps = result.fit.choice is not None and result.fit.choice.reason == "same-groups"
    return follows_gaps or not METHODS[result.method].minimises_sse


def _by_valleys(result: Result) -> Task[Verdict]:
    """By the valleys in the rows' density, wherever they run."""
    from core.engine.shapes.survey import survey_of

    k = result.fit.k
    with Workers() as workers:
        survey = yield from survey_of(result.points, np.random.default_rng(result.recipe.search.seed), workers)
        if not survey:
            return Verdict(level="none", advantage=None, separated=0.0, sample=None)
        testing = workers.start(CYCLES_TO_TEST_VALLEYS * len(survey.rows), survey.are_set_apart, result.fit.labels, k)
        is_set_apart = yield from workers.collect(testing, COMPARING)
    was_chosen_for_valleys = result.fit.choice is not None and result.fit.choice.reason == "shapes"
    has_valleys = was_chosen_for_valleys or survey.valleys.count is not None
    return Verdict(
        level=level_by_valleys(is_set_apart, result.sizes, table_has_valleys=has_valleys),
        advantage=None,
        separated=float(result.sizes[is_set_apart].sum() / len(result.rows)),
        sample=size_if_sampled(len(survey.rows), len(result.rows)),
    )


def level_by_valleys(is_set_apart: Mask, sizes: Indices, table_has_valleys: bool) -> Level:
    """A method finds the deepest valleys that there are, so they count only if the table's are beyond chance."""
    if not table_has_valleys:
        return "none"
    is_mostly_apart = sizes[is_set_apart].sum() >= CLEAR_SEPARATED_SHARE * sizes.sum()
    return "clear" if is_mostly_apart and _has_two_groups(sizes) else "weak"


def _of_round_clusters(result: Result, taken: Indices) -> Task[Verdict]:
    """By how tight they are, and by the borders between their means."""
    k = result.fit.k
    coded = coded_columns(result.points, discrete_spans(result.transform))
    own_labels = result.fit.labels[taken] if result.is_shaped else None
    seed = result.recipe.search.seed
    tightness = yield from tightness_of(result.points[taken], k, discrete=coded.spans, seed=seed, labels=own_labels)
    at_borders = fair_sample(len(result.rows), BORDER_SAMPLE_FACTOR * len(taken), result.weights)
    borders = fair_borders(result.points[at_borders], result.fit.labels[at_borders], k, coded)
    return Verdict(
        level=level_of(tightness, borders),
        advantage=tightness.advantage,
        separated=borders.separated_share,
        sample=size_if_sampled(len(taken), len(result.rows)),
    )


def level_of(tightness: Tightness, borders: Borders) -> Level:
    # Long groups, and small ones beside a large one, barely lower the SSE. Gaps all round them are evidence enough.
    if borders.worst_crowding <= GAP_CROWDING and borders.least_certainty >= CERTAIN:
        return "clear"
    if not tightness.beats_every_reference:
        return "weak" if _has_a_valley(borders) else "none"
    is_set_apart = borders.separated_share >= CLEAR_SEPARATED_SHARE and _has_two_groups(borders.sizes)
    return "clear" if is_set_apart and tightness.lead > CLEAR_LEAD else "weak"


def _has_a_valley(borders: Borders) -> bool:
    """Whether the rows thin out right across the table. One thin border may only lie behind a third cluster."""
    is_gap = borders.crowding <= GAP_CROWDING
    if is_gap.all() and borders.least_certainty >= LIKELY:
        return True
    if borders.worst_crowding <= DEEP_DIP_CROWDING and borders.least_certainty >= CERTAIN:
        return True
    return borders.cut_in_two(is_gap & (borders.certainty >= CERTAIN))


def _has_two_groups(sizes: Indices) -> bool:
    """As opposed to one, and some stray rows."""
    outside_the_largest = np.sort(sizes)[:-1]
    has_share = outside_the_largest.sum() >= SMALLEST_SEGMENT * sizes.sum()
    return bool(has_share and outside_the_largest.max() >= FEWEST_ROWS_IN_A_GROUP)
