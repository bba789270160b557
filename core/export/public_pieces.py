"""The centres of a model-only file, where clusters are made of pieces and one of those would give its rows away."""

import math
from dataclasses import dataclass, replace

import numpy as np

from core.analysis.findings import Findings
from core.base.arrays import Labels
from core.base.tasks import Task, quietly
from core.base.text import Text, plural
from core.engine.assigners.assigner import Assigner
from core.engine.assigners.nearest_centre import NearestCentre
from core.engine.fit import Fit
from core.export.exposed_rows import CHECKING
from core.model.thin_pieces import without_thin_pieces
from core.run.result import Result

#: Joining pieces may put this share of the rows in another cluster. With more, they are no longer the same clusters.
MOST_MOVED_SHARE = 0.05


@dataclass(frozen=True, eq=False, kw_only=True)
class PublicCentres:
    assigner: Assigner
    #: What it gives the clustered rows.
    labels: Labels
    #: The result as if each centre were a cluster, so that each can follow its own rows.
    by_centre: Result
    #: How many rows it puts in another cluster than the run did. None if no piece had to change.
    moved_rows: int | None = None

    @property
    def moves_too_many(self) -> bool:
        return (self.moved_rows or 0) > MOST_MOVED_SHARE * len(self.labels)

    @property
    def sentences(self) -> list[Text]:
        """What was done, and what follows from it."""
        if self.moved_rows is None:
            return []
        if not self.moved_rows:
            return [Text("Pieces of clusters that rest on one or two values are joined to others. No row moves.")]
        sentence = plural(
            "Joining the pieces of clusters that rest on one or two values puts {n:,} row in another cluster.",
            "Joining the pieces of clusters that rest on one or two values puts {n:,} rows in other clusters.",
            self.moved_rows,
        )
        return [sentence]


def public_centres(findings: Findings) -> Task[PublicCentres]:
    """Each cluster as a whole must have enough values."""
    result = findings.result
    fit = result.fit
    if findings.members:
        # Centres that share rows cannot each follow their own. They move as all the rows do.
        as_one = _by_centre(result, NearestCentre(fit.assigner.centres[:1]), np.zeros_like(fit.labels))
        return PublicCentres(assigner=fit.assigner, labels=fit.labels, by_centre=as_one)
    if findings.pieces is None:
        centre_of_rows = np.argsort(fit.assigner.clusters).astype(np.int32)[fit.labels]
        by_centre = _by_centre(result, fit.assigner, centre_of_rows)
        return PublicCentres(assigner=fit.assigner, labels=fit.labels, by_centre=by_centre)

    pieces = yield from without_thin_pieces(findings, CHECKING)
    by_centre = _by_centre(result, pieces.assigner, pieces.of_rows)
    if np.array_equal(pieces.assigner.centres, fit.assigner.centres):
        return PublicCentres(assigner=fit.assigner, labels=fit.labels, by_centre=by_centre)
    labels = yield from quietly(pieces.assigner.label(result.points), CHECKING)
    moved_rows = int(np.count_nonzero(labels != fit.labels))
    return PublicCentres(assigner=pieces.assigner, labels=labels, by_centre=by_centre, moved_rows=moved_rows)


def _by_centre(result: Result, assigner: Assigner, centre_of_rows: Labels) -> Result:
    return replace(result, fit=Fit(centre_of_rows, NearestCentre(assigner.centres), sse=math.nan))
