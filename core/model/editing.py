"""Merging and splitting clusters by hand. The other clusters keep their rows, names and colours."""

from dataclasses import dataclass, replace

import numpy as np

from core.base.arrays import Labels
from core.base.errors import UserError
from core.base.names import unused_name
from core.base.palette import Palette
from core.base.tasks import Task, quietly
from core.base.text import Text
from core.base.weights import weights_at
from core.engine.assigners.edited import Edited, numbers_after_merging, numbers_of_parts
from core.engine.fit import Fit
from core.model.model import Model
from core.prepare.recipe import MOST_CLUSTERS, Search
from core.prepare.transform import Prepared
from core.run.result import Result


@dataclass(frozen=True)
class Merge:
    clusters: tuple[int, ...]

    def edited(self, result: Result) -> Task[Result]:
        fit = result.fit
        labels = numbers_after_merging(fit.k, self.clusters)[fit.labels]
        return _with_clusters(result, Edited.of(fit.assigner).merged(self.clusters), labels)

    def carried(self, before: Model, after: Model) -> Model:
        """The merged cluster has the first one's colour, and whatever names were typed for any of them."""
        kept = [cluster for cluster in range(before.k) if cluster == min(self.clusters) or cluster not in self.clusters]
        untouched = {number: cluster for number, cluster in enumerate(kept) if cluster not in self.clusters}
        model = _with_names_of(untouched, before, after)
        typed = [before.typed[cluster] for cluster in sorted(self.clusters) if cluster in before.typed]
        model = model.renamed(min(self.clusters), " + ".join(typed))
        return replace(model, palette=Palette(tuple(before.palette[cluster] for cluster in kept)))


@dataclass(frozen=True)
class Split:
    cluster: int
    parts: int

    def edited(self, result: Result) -> Task[Result]:
        """RIME-Kmeans divides the cluster's rows as they were prepared. The largest part keeps its number."""
        fit = result.fit
        if fit.k + self.parts - 1 > MOST_CLUSTERS:
            raise UserError(Text("There can be at most {most:,} clusters.", most=MOST_CLUSTERS))
        members = np.flatnonzero(fit.labels == self.cluster)
        weights = weights_at(result.prepared.weights, members)
        own_rows = Prepared(result.transform, result.rows[members], result.points[members], weights)
        parts = yield from self._parts_of(own_rows, result.recipe.search.seed)
        labels = fit.labels.copy()
        labels[members] = numbers_of_parts(fit.k, self.cluster, self.parts)[parts.labels]
        return (yield from _with_clusters(result, Edited.of(fit.assigner).split(self.cluster, parts.assigner), labels))

    def carried(self, before: Model, after: Model) -> Model:
        """The parts of a cluster that was named by hand are numbered after it."""
        untouched = {cluster: cluster for cluster in range(before.k) if cluster != self.cluster}
        model = _with_names_of(untouched, before, after)
        if name := before.typed.get(self.cluster):
            for place, part in enumerate(numbers_of_parts(before.k, self.cluster, self.parts).tolist(), 1):
                model = model.renamed(part, f"{name} {place}")
        return replace(model, palette=before.palette.with_more(before.k, self.parts - 1))

    def _parts_of(self, rows: Prepared, seed: int) -> Task[Fit]:
        from core.engine.methods.edits import EDITING
        from core.run.searching import find_fit

        finding = find_fit(rows, Search(k=self.parts, method="rime", seed=seed), sweep=None, tree=None)
        try:
            fit = yield from quietly(finding, EDITING)
        except UserError:
            raise UserError(
                Text(
                    "Cluster {number} has too few different rows to be split into {parts}.",
                    number=self.cluster + 1,
                    parts=self.parts,
                )
            ) from None
        return fit.largest_first(rows.weights)


Edit = Merge | Split


def _with_clusters(result: Result, assigner: Edited, labels: Labels) -> Task[Result]:
    """The search's iterations and its tree end in other clusters than these, and so do not come along."""
    from core.engine.methods.edits import edited_fit

    fit = yield from edited_fit(assigner, labels, result.points, result.prepared.weights)
    if result.fit.parted:
        by_the_model = yield from assigner.label(result.points)
        fit = replace(fit, parted=int(np.count_nonzero(by_the_model != labels)))
    return replace(result, fit=replace(fit, choice=result.fit.choice), trace=())


def _with_names_of(untouched: dict[int, int], before: Model, after: Model) -> Model:
    """`untouched` gives the former number of each cluster that is still the same. No new name is one of theirs."""
    names = before.names
    taken = {names[former] for former in untouched.values()}
    suggested = []
    for cluster, suggestion in enumerate(after.suggested):
        if cluster not in untouched:
            suggested.append(unused_name(suggestion, taken))
        elif untouched[cluster] in before.typed:
            suggested.append(before.suggested[untouched[cluster]])
        else:
            suggested.append(names[untouched[cluster]])
    typed = {cluster: before.typed[former] for cluster, former in untouched.items() if former in before.typed}
    return replace(after, suggested=tuple(suggested), typed=typed)
