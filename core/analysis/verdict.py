"""Whether the clusters are real: tighter than those of structureless data, and with gaps between them.

benchmarks/judgement.py measures how often the verdict is wrong. Run it after changing a threshold.
"""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from core.analysis.tightness import Tightness, tightness_of
from core.base.arrays import Indices, Vector, spaced
from core.base.tasks import Task
from core.base.text import Text, tr
from core.run.result import Result
from core.run.samples import SampleLimits, size_if_sampled
from core.run.scores import GAP_CROWDING, border_crowding

#: The rows that are held against structureless data. More would show fainter groups, but are clustered many times over.
SAMPLE = SampleLimits(values=500_000, fewest_rows=1_000, most_rows=3_000)
#: Borders are looked at only once, so they can have this many times as many rows.
BORDER_SAMPLE_FACTOR = 3

#: Groups are clear if this share of the rows is in clusters with a gap at every border, and their `Tightness.lead` is
#: above this. Lower limits would call more of the groups that touch clear.
CLEAR_SEPARATED_SHARE = 0.8
CLEAR_LEAD = 0.08
#: Gaps are evidence by themselves if no border is more crowded than this, and no cluster has fewer rows than this.
#: Among fewer rows, such gaps come about by chance.
DEEP_GAP_CROWDING = GAP_CROWDING / 3
FEWEST_ROWS_BESIDE_A_GAP = 20

Level = Literal["clear", "weak", "none"]
HEADLINES: dict[Level, Text] = {
    "clear": Text("Clear groups"),
    "weak": Text("Weak separation"),
    "none": Text("No natural groups"),
}
_SENTENCES: dict[Level, Text] = {
    "clear": Text("These clusters are tighter than any found in structureless data, and few rows lie between them."),
    "weak": Text("These clusters are tighter than those found in structureless data, but they run into each other."),
    "none": Text(
        "Structureless data of the same spread splits just as well. "
        "The clusters can still serve as segments, but their borders are arbitrary."
    ),
}


@dataclass(frozen=True)
class Verdict:
    level: Level
    #: How much lower the SSE is than on the most easily divided structureless data, as a share of that.
    advantage: float
    #: The share of the rows that are in clusters with a gap at every border.
    separated: float
    #: How many rows were held against structureless data, if fewer than were clustered.
    sample: int | None

    def __str__(self) -> str:
        return tr("{headline}. {sentence}", headline=self.headline, sentence=self.sentence)

    @property
    def headline(self) -> Text:
        return HEADLINES[self.level]

    @property
    def sentence(self) -> Text:
        return _SENTENCES[self.level]


@dataclass(frozen=True, eq=False)
class Borders:
    #: For each cluster, that of its most crowded border, and how many of its rows were looked at.
    crowding: Vector
    sizes: Indices

    @property
    def separated_share(self) -> float:
        return float(self.sizes[self.crowding <= GAP_CROWDING].sum() / self.sizes.sum())

    @property
    def are_all_deep_gaps(self) -> bool:
        return bool(self.crowding.max() <= DEEP_GAP_CROWDING and self.sizes.min() >= FEWEST_ROWS_BESIDE_A_GAP)


def verdict_of(result: Result) -> Task[Verdict]:
    k = result.fit.k
    taken = SAMPLE.rows_of(result.points)
    sample = size_if_sampled(len(taken), len(result.rows))
    # With about a row to each cluster, anything is divided perfectly.
    if k == 1 or len(taken) <= k + 1:
        return Verdict(level="none", advantage=0.0, separated=0.0, sample=sample)

    transform = result.transform
    discrete = [transform.spans[feature.name] for feature in transform.features if feature.discrete]
    tightness = yield from tightness_of(result.points[taken], k, discrete=discrete, seed=result.recipe.search.seed)
    borders = _borders_of(result, most_rows=BORDER_SAMPLE_FACTOR * len(taken))
    return Verdict(
        level=level_of(tightness, borders, has_discrete_columns=bool(discrete)),
        advantage=tightness.advantage,
        separated=borders.separated_share,
        sample=sample,
    )


def level_of(tightness: Tightness, borders: Borders, has_discrete_columns: bool) -> Level:
    # Small groups beside a large one barely lower the SSE, but a gap all round them is evidence too. Flags and
    # categories leave gaps whatever they mean.
    if borders.are_all_deep_gaps and not has_discrete_columns:
        return "clear"
    if not tightness.beats_every_reference:
        return "none"
    if borders.separated_share >= CLEAR_SEPARATED_SHARE and tightness.lead > CLEAR_LEAD:
        return "clear"
    return "weak"


def _borders_of(result: Result, most_rows: int) -> Borders:
    taken = spaced(len(result.rows), most_rows)
    labels = result.fit.labels[taken]
    return Borders(
        crowding=border_crowding(result.points[taken], labels, result.fit.k),
        sizes=np.bincount(labels, minlength=result.fit.k),
    )
