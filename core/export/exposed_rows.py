"""The rows that a model's assigner would give away, whatever was done to the rest of the file."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from core.analysis.findings import Findings
from core.base.arrays import Indices
from core.base.tasks import Progress, Task
from core.base.text import Text
from core.engine.assigners.edited import Members
from core.model.small_groups import FEWEST, are_few, are_same, rows_near_a_centre, thin_centres
from core.model.thin_pieces import thin_pieces
from core.prepare.titles import Titles
from core.run.result import Result
from core.run.samples import rows_by_cluster

CHECKING = Progress(Text("Looking for small groups"), 0.0)


@dataclass(frozen=True)
class Exposure:
    cause: Text
    #: The source rows. Leaving them out is the remedy.
    rows: Sequence[int]


def exposures_of(findings: Findings) -> Task[list[Exposure]]:
    yield CHECKING
    result = findings.result
    exposures = [Exposure(thin.cause, thin.rows) for thin in thin_centres(result)]
    if exposures:
        return exposures
    if findings.members:
        exposures += _thin_centres_of_edits(findings, findings.members)
    # A piece that is on a row can be moved, which a cluster's only centre cannot.
    if not result.fit.assigner.has_pieces:
        exposures += _centres_on_a_row(findings)
    if any(np.count_nonzero(shape) > len(shape) for shape in result.fit.assigner.covariances):
        for members in _rows_of_each_covariance(findings):
            exposures += _odd_rows(result, int(result.fit.labels[members[0]]), members)
            yield CHECKING
    return exposures


def _thin_centres_of_edits(findings: Findings, members: Members) -> Iterator[Exposure]:
    result = findings.result
    for centre in np.flatnonzero(thin_pieces(findings)).tolist():
        rows = members.rows[members.centres == centre]
        cause = Text("A piece of cluster {n} rests on only one or two values.", n=int(result.fit.labels[rows[0]]) + 1)
        yield Exposure(cause, result.rows[rows].tolist())


def _rows_of_each_covariance(findings: Findings) -> list[Indices]:
    result = findings.result
    if not findings.members:
        return rows_by_cluster(result.fit.labels, result.sizes)
    rows, centres = findings.members
    return [rows[centres == centre] for centre in np.unique(centres[centres < len(result.fit.assigner.covariances)])]


def _centres_on_a_row(findings: Findings) -> Iterator[Exposure]:
    """A search starts from rows, and one that was cut short may not have moved on. A mean may be a row by chance."""
    result = findings.result
    near = rows_near_a_centre(findings.assignment.distance)
    for cluster in np.unique(result.fit.labels[near]).tolist():
        centre = result.fit.assigner.cluster_centres[cluster]
        candidates = near[result.fit.labels[near] == cluster]
        on_it = candidates[are_same(result.points[candidates], centre)]
        if 0 < len(on_it) < FEWEST and not are_same(result.mean_of(result.fit.labels == cluster), centre):
            cause = Text("The search ended with the centre of cluster {number} on one of its rows.", number=cluster + 1)
            yield Exposure(cause, result.rows[on_it].tolist())


def _odd_rows(result: Result, cluster: int, members: Indices) -> Iterator[Exposure]:
    """Where one row alone differs from its cluster in a column, that column's covariances spell out the whole row."""
    points = result.points[members]
    # If all but a few rows agree, so do most of the first rows.
    usual = np.median(points[: 2 * FEWEST - 1], axis=0)
    differs = points != usual
    counts = differs.sum(axis=0)
    is_telling = are_few(counts) & (len(members) - counts > 1)
    if not is_telling.any():
        return
    names = [name for name, span in result.transform.spans.items() if is_telling[span].any()]
    cause = Text(
        "Only one or two rows of cluster {number} differ from the rest in {names}, which its covariances show.",
        number=cluster + 1,
        names=Titles(result.recipe).quoted(names),
    )
    yield Exposure(cause, result.rows[members[differs[:, is_telling].any(axis=1)]].tolist())
