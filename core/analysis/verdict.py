"""Whether the clusters are real, judged against structureless data of the same spread and correlation."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.random import Generator

from core.base.arrays import Matrix, spaced
from core.base.tasks import Progress, Task, finish
from core.base.text import Text, tr
from core.base.workers import Workers
from core.engine.passes.loading import distinct_rows, load_rows
from core.prepare.transform import Transform
from core.run.references import box_like, cloud_like, principal_coordinates, quick_optimum
from core.run.scores import borders
from core.run.sweep import GAP

SAMPLE, DRAWS = 3_000, 8
_WAITING = Progress(Text("Comparing with structureless data"), 0.0)

Level = Literal["clear", "weak", "none"]
HEADLINES: dict[str, Text] = {
    "clear": Text("Clear groups"),
    "weak": Text("Weak separation"),
    "none": Text("No natural groups"),
}
_SENTENCES = {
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
    sample: int | None

    def __str__(self) -> str:
        return tr("{headline}. {sentence}", headline=self.headline, sentence=self.sentence)

    @property
    def headline(self) -> Text:
        return HEADLINES[self.level]

    @property
    def sentence(self) -> Text:
        return _SENTENCES[self.level]


def judge(points: Matrix, labels: np.ndarray, k: int, transform: Transform, seed: int) -> Task[Verdict]:
    """The table must beat a Gaussian cloud and an even spread. If it has flags or categories, whose rows lie in
    layers whatever they mean, it must also beat the same layers shuffled."""
    taken = spaced(len(points), max(1_000, min(SAMPLE, 500_000 // points.shape[1])))
    sample, sampled = points[taken], len(taken) if len(taken) < len(points) else None
    if k == 1 or len(sample) <= k + 1:
        return Verdict("none", 0.0, 0.0, sampled)
    layered = [transform.spans[x.name] for x in transform.features if x.discrete]
    rng = np.random.default_rng(seed)
    with Workers() as workers:
        cost = 100.0 * sample.size * k
        turned = yield from workers.collect(workers.start(cost, principal_coordinates, sample), _WAITING)

        def log_share(draw: Callable[[Generator], Matrix], stream: Generator) -> float:
            """The log of the share of the variance that K clusters leave."""
            values = draw(stream)
            rows = finish(load_rows(values, Workers(1)))._replace(halt=workers.halt)
            distinct = len(finish(distinct_rows(rows, k + 10)))
            found = quick_optimum(rows, min(k, distinct), distinct, None, 6, int(stream.integers(2**60)))
            return math.log(max(found.objective / (values.var(axis=0).sum() * len(values) or 1), 1e-12))

        kinds: list[Callable[[Generator], Matrix]] = [
            lambda stream: turned,
            lambda stream: cloud_like(turned, stream),
            lambda stream: box_like(turned, stream),
        ]
        if layered:
            kinds.append(lambda stream: principal_coordinates(_shuffled_layers(sample, layered, stream)))
        jobs = zip([kind for kind in kinds for _ in range(DRAWS)], rng.spawn(DRAWS * len(kinds)), strict=True)
        found = yield from workers.map(cost, lambda job: log_share(*job), jobs, _WAITING)
    own, *noise = np.reshape(found, (len(kinds), DRAWS))
    lead = min(draws.mean() for draws in noise) - own.mean()
    beats_all = all(draws.mean() - own.mean() > 3.5 * draws.std(ddof=1) + 0.01 for draws in noise)

    wider = spaced(len(points), 3 * len(taken))
    crowding = borders(points[wider], labels[wider], k)
    separated = float((crowding[labels[wider]] <= GAP).mean())
    # Small groups beside a large one barely lower the SSE, but a gap all round them is evidence too.
    gaps_alone = not layered and crowding.max() <= GAP / 3 and np.bincount(labels[wider], minlength=k).min() >= 20
    level: Level = "none"
    if beats_all or gaps_alone:
        level = "clear" if separated >= 0.8 and (lead > 0.08 or gaps_alone) else "weak"
    return Verdict(level, 1 - math.exp(-lead), separated, sampled)


def _shuffled_layers(sample: Matrix, layered: list[slice], rng: Generator) -> Matrix:
    """Each layered column shuffled on its own, beside a Gaussian cloud for the others."""
    smooth = np.ones(sample.shape[1], bool)
    parts = []
    for span in layered:
        smooth[span] = False
        parts.append(sample[rng.permutation(len(sample)), span])
    if smooth.any():
        parts.append(cloud_like(principal_coordinates(sample[:, smooth]), rng))
    return np.concatenate(parts, axis=1)
