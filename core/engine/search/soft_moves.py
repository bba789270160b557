"""RIME's moves for fuzzy c-means and Gaussian mixtures."""

import math
import random
from typing import NamedTuple

import numpy as np

from core.base.arrays import Matrix
from core.base.limits import check_memory
from core.engine.assigners.soft import SoftAssigner, soft_assigner
from core.engine.kernels.components import Components
from core.engine.kernels.maximisation import maximise, moments_from_labels
from core.engine.kernels.rime import match_region, new_particle
from core.engine.kernels.rows import Rows
from core.engine.kernels.soft_descent import descend_soft
from core.engine.passes.expectation import factorising_cost, soft_row_cost
from core.engine.search.rime import Seeding
from core.engine.search.soft_rounds import variance_floor

#: About how many sets of covariances a search holds at once, counting particles, candidates and working space.
MODELS_IN_MEMORY = 60
BYTES_PER_VALUE = 8

#: A move takes about this many rounds. It decides only whether a move gets a thread.
ROUNDS_PER_MOVE = 15
#: The work of a move outside its rounds. It keeps the search of a tiny table within its time.
SETUP_WORK = 100_000

#: While β is 1, soft rime moves up to this share of the clusters. More explore further, and fail more often.
MOVED_SHARE = 0.25
#: Small clusters are moved more often. Each counts as larger by this share of an average cluster, so that a tiny one
#: is not the only one that is ever tried.
SIZE_CUSHION = 0.5

#: A cluster needs this many times the fewest rows that could give it a shape. Where the table has too few rows for
#: that, this share of an average cluster will do. Higher figures refuse more false clusters, and more small true ones.
SHAPE_ROWS_FACTOR = 2
LEAST_SHARE_OF_AVERAGE = 0.25

#: A candidate has settled when a round gains less than this: a share of the objective for fuzzy c-means, and
#: log-likelihood for each row for a mixture. Lower figures rank candidates better, and leave time for fewer.
FUZZY_SETTLED_GAIN = 1e-5
MIXTURE_SETTLED_GAIN = 2e-4
#: Objectives within this, in the same units, are one solution. They must be wider than what settling leaves.
FUZZY_SAME_SOLUTION = 1e-4
MIXTURE_SAME_SOLUTION = 1e-3


class SoftParticle(NamedTuple):
    model: Components
    objective: float
    work: int
    #: Whether a cluster has no spread in some direction.
    collapsed: bool
    #: How many clusters have too few rows to have a shape.
    undersized: int

    @property
    def centres(self) -> Matrix:
        return self.model.centres


class SoftMoves:
    """The `Moves` whose particles are local optima of a soft method.

    A mixture can raise its likelihood without limit by collapsing onto a few rows, or onto one repeated value.
    A good search finds those, so a move is refused if it leaves more clusters undersized or brings the first collapse.
    Only where plain EM collapses too, as it does on flags and codes, is the variance floor left to hold it.
    """

    sampled = False

    def __init__(self, rows: Rows, k: int, *, depth: int, fuzziness: float) -> None:
        """`depth` and `fuzziness` say which method it is, as they do in `Components`."""
        count, columns = rows.points.shape
        check_memory(BYTES_PER_VALUE * MODELS_IN_MEMORY * k * columns * depth)
        self._rows = rows
        self._k = k
        self._depth = depth
        self._fuzziness = fuzziness
        self._floor = variance_floor(rows)
        self._fewest_rows = 0.0
        if depth:
            self._fewest_rows = min(SHAPE_ROWS_FACTOR * (depth + 1), LEAST_SHARE_OF_AVERAGE * (count / k))
        self.round_cost = count * soft_row_cost(k, columns, depth) + factorising_cost(k, columns, depth)
        self.cost = ROUNDS_PER_MOVE * self.round_cost
        self.seedings: list[Seeding] = []

    def assigner(self, particle: SoftParticle) -> SoftAssigner:
        return soft_assigner(particle.model)

    def start(self, given: Matrix | None, seed: int) -> SoftParticle:
        """From a K-means optimum."""
        k = self._k
        columns = len(self._rows.origin)
        if given is None:
            given = np.empty((0, columns))
        kmeans = new_particle(self._rows, given, k=k, seed=seed)
        model = Components(
            centres=kmeans.centres.copy(),
            covariances=np.zeros((k, columns, self._depth)),
            shares=np.empty(k),
            fuzziness=self._fuzziness,
        )
        moments = np.empty((k, columns + 1, self._depth + 1))
        moments_from_labels(self._rows, model.centres, labels=kmeans.labels, moments=moments)
        maximise(model, moments, self._floor)
        # K-means gives no SSE if the run was stopped.
        rough_objective = 0.0 if math.isinf(kmeans.objective) else kmeans.objective
        return self._descend(model, rough_objective, to_beat=math.inf)

    def soft(self, particle: SoftParticle, beta: float, seed: int) -> SoftParticle:
        """Move a few clusters, small ones more often, to split others."""
        if self._k == 1:
            return particle._replace(work=0)
        draws = random.Random(seed)
        model = particle.model.copy()
        most_moved = max(1, round(beta * self._k * MOVED_SHARE))
        for _ in range(draws.randint(1, most_moved)):
            self._move_a_cluster(model, draws)
        return self._child_of(particle, model)

    def hard(self, particle: SoftParticle, donor: SoftParticle, seed: int) -> SoftParticle:
        """Take over the donor's clusters in one region."""
        replacements = match_region(particle.centres, donor.centres, seed)
        is_replaced = replacements >= 0
        donated = replacements[is_replaced]
        model = particle.model.copy()
        model.centres[is_replaced] = donor.model.centres[donated]
        model.covariances[is_replaced] = donor.model.covariances[donated]
        model.shares[is_replaced] = donor.model.shares[donated]
        return self._child_of(particle, model)

    def alike(self, a: float, b: float) -> bool:
        if self._fuzziness:
            return abs(a - b) <= FUZZY_SAME_SOLUTION * min(a, b)
        return abs(a - b) <= MIXTURE_SAME_SOLUTION * len(self._rows.points)

    def as_good(self, a: float, b: float) -> bool:
        return self.alike(a, b)

    def _move_a_cluster(self, model: Components, draws: random.Random) -> None:
        """Take one cluster away, and use it to split another in two."""
        k = self._k
        smallness = 1 / (model.shares + SIZE_CUSHION / k)
        (moved,) = draws.choices(range(k), weights=smallness.tolist())
        others = [cluster for cluster in range(k) if cluster != moved]
        (split,) = draws.choices(others, weights=model.shares[others].tolist())

        # Of k random rows, the nearest is likely to be the cluster's own. It gives the direction of the split.
        points = self._rows.points
        offsets = points[[draws.randrange(len(points)) for _ in range(k)]] - model.centres[split]
        squared_distances = np.einsum("ij,ij->i", offsets, offsets)
        offset = offsets[squared_distances.argmin()]
        model.centres[moved] = model.centres[split] + offset / 2
        model.centres[split] -= offset / 2
        model.covariances[moved] = model.covariances[split]
        model.shares[[moved, split]] = model.shares[split] / 2

    def _child_of(self, parent: SoftParticle, model: Components) -> SoftParticle:
        """Refine a changed model. One that is refused gets an infinite objective."""
        child = self._descend(model, rough_objective=parent.objective, to_beat=parent.objective)
        newly_collapsed = child.collapsed and not parent.collapsed
        if newly_collapsed or child.undersized > parent.undersized or not math.isfinite(child.objective):
            return child._replace(objective=math.inf)
        return child

    def _descend(self, model: Components, rough_objective: float, to_beat: float) -> SoftParticle:
        count = len(self._rows.points)
        model.shares[:] /= model.shares.sum()
        least_gain = FUZZY_SETTLED_GAIN * rough_objective if self._fuzziness else MIXTURE_SETTLED_GAIN * count
        objective, rounds, collapsed = descend_soft(
            self._rows, model, variance_floor=self._floor, least_gain=least_gain, to_beat=to_beat
        )
        return SoftParticle(
            model=model,
            objective=objective,
            work=int(rounds * self.round_cost) + SETUP_WORK,
            collapsed=collapsed,
            undersized=int((model.shares * count < self._fewest_rows).sum()),
        )
