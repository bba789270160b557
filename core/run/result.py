"""A finished run. Every view and export reads this, and none refits."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from core.base.arrays import Indices, Labels, Mask, Matrix, Vector, by_source_row
from core.base.tasks import Task
from core.base.text import Text
from core.base.weights import relative_weights, weights_at
from core.engine.assigners.edited import Edited
from core.engine.assigners.priced import PricedCentres
from core.engine.fit import Fit
from core.engine.iteration import Iteration
from core.engine.size_limits import SizeLimits
from core.prepare.recipe import Recipe
from core.prepare.transform import Prepared, Transform
from core.run.limits import limits_for
from core.run.sweep import Sweep
from core.table.table import Table


@dataclass(frozen=True, eq=False, kw_only=True)
class Result:
    """A `Fit`, with the table and the recipe that it came from."""

    table: Table
    recipe: Recipe
    prepared: Prepared
    fit: Fit
    #: The iterations, for replaying.
    trace: tuple[Iteration, ...] = ()
    sweep: Sweep | None = None
    stopped: bool = False
    #: Whether it was refined from another table's centres, in that table's preparation and numbering.
    refitted: bool = False

    @property
    def method(self) -> str:
        """The name of the method that found the clusters, which under `auto` is the one that it took."""
        if self.fit.choice:
            return self.fit.choice.method
        asked = self.recipe.search.method
        # A run that was stopped came to no choice.
        return "rime" if asked == "auto" else asked

    @property
    def follows_shapes(self) -> bool:
        """Whether the clusters may be of any shape, so that figures which suppose round ones say little of them."""
        return self.method == "shapes"

    @property
    def is_shaped(self) -> bool:
        """Whether the user's wishes have made these other clusters than the method alone would."""
        return isinstance(self.fit.assigner, PricedCentres | Edited)

    @property
    def edits(self) -> Edited | None:
        """The assigner, if the clusters were merged or split by hand."""
        return self.fit.assigner if isinstance(self.fit.assigner, Edited) else None

    @property
    def has_any_shape(self) -> bool:
        """Whether the search joined pieces, so that a cluster's mean may lie outside it."""
        return Edited.of(self.fit.assigner).found.has_pieces

    @property
    def reason_for_k(self) -> Text | None:
        """Why the sweep recommends its K, if there was one."""
        sweep = self.sweep
        if sweep is None:
            is_set_by_limits = self.recipe.search.k is None and self.recipe.search.has_limits
            return Text("K is the fewest clusters that can meet the size limits.") if is_set_by_limits else None
        if self.recipe.search.has_limits:
            return Text("{reason} Only Ks that can meet the size limits were tried.", reason=sweep.reason)
        if self.follows_shapes and not sweep.shapes:
            return Text("{reason} That is said of round clusters, not of these shapes.", reason=sweep.reason)
        return sweep.reason

    @property
    def transform(self) -> Transform:
        return self.prepared.transform

    @property
    def rows(self) -> Indices:
        """The source row of each of the fit's labels. They are shuffled, so any even spacing is a fair sample."""
        return self.prepared.rows

    @property
    def points(self) -> Matrix:
        return self.prepared.points

    @cached_property
    def weights(self) -> Vector | None:
        """The relative weight of each row of the matrix, for means and shares. None if all count alike."""
        return relative_weights(self.prepared.weights)

    @cached_property
    def sizes(self) -> Indices:
        """Each cluster's rows, whatever they weigh."""
        return self.fit.sizes

    @cached_property
    def cases(self) -> Vector | None:
        """The sum of each cluster's case weights, if the rows have any."""
        if self.prepared.weights is None:
            return None
        return np.asarray(np.bincount(self.fit.labels, weights=self.prepared.weights, minlength=self.fit.k), float)

    @cached_property
    def shares(self) -> Vector:
        """Each cluster's share of the cases."""
        sizes = self.sizes if self.cases is None else self.cases
        return np.asarray(sizes / sizes.sum())

    @cached_property
    def limits(self) -> SizeLimits | None:
        return limits_for(self.recipe, self.prepared)

    @cached_property
    def breaks_limits(self) -> bool:
        """Only merging and splitting can make it so."""
        return bool(self.edits and self.limits and not self.limits.allow(self.fit.labels, self.fit.k))

    @cached_property
    def size_totals(self) -> Vector | None:
        """Each cluster's size as the limits measure it, where that is by a column."""
        if self.limits is None or self.prepared.amounts is None:
            return None
        return self.limits.sizes(self.fit.labels, self.fit.k)

    @cached_property
    def labels(self) -> Labels:
        """Each source row's cluster, or -1 if it was left out."""
        return by_source_row(self.fit.labels, self.rows, self.table.rows, absent=-1)

    def mean_of(self, is_taken: Mask) -> Vector:
        """Of some rows of the matrix."""
        return np.asarray(np.average(self.points[is_taken], axis=0, weights=weights_at(self.weights, is_taken)))

    def without_matrix(self) -> "Result":
        return replace(self, prepared=self.prepared.without_matrix())

    def with_matrix(self) -> Task["Result"]:
        if self.prepared.has_matrix:
            return self
        points = yield from self.transform.apply(self.table, self.rows)
        return replace(self, prepared=replace(self.prepared, points=points))
