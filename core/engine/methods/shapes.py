"""Rings, chains and groups of unequal size or density. docs/methods.md says how they are found."""

from numpy.random import Generator

from core.base.arrays import Labels
from core.base.tasks import Task, portion, quietly
from core.base.workers import Workers
from core.engine.fit import Fit
from core.engine.kernels.rows import Rows
from core.engine.methods.rime_kmeans import rime_kmeans
from core.engine.methods.settings import RimeParams, ShapesParams
from core.engine.search.pieces import fit_by
from core.engine.shapes.dividing import divide
from core.engine.shapes.outline import OUTLINING, outline
from core.engine.shapes.survey import SURVEYING, Survey, survey_of
from core.engine.shapes.valleys import MOST_SHAPES

#: The survey takes about this share of the time.
SURVEY_SHARE = 0.6
#: Roughly the processor cycles of dividing, for each surveyed row.
CYCLES_TO_DIVIDE = 20_000


def shapes(rows: Rows, k: int, params: ShapesParams, rng: Generator, workers: Workers) -> Task[Fit]:
    survey = yield from survey_of(rows.points, rng, workers)
    return (yield from portion(shapes_in(survey, rows, k, params, rng, workers), SURVEY_SHARE, 1))


def shapes_in(
    survey: Survey | None, rows: Rows, k: int, params: ShapesParams, rng: Generator, workers: Workers
) -> Task[Fit]:
    """Where the rows are too few to show a density, or the clusters too many, they are round ones."""
    labels = yield from divided(survey, k, workers)
    if survey and labels is not None and (fit := (yield from outlined(survey, labels, rows, workers))):
        return fit
    return (yield from quietly(rime_kmeans(rows, k, RimeParams(), rng, workers), OUTLINING))


def divided(survey: Survey | None, k: int, workers: Workers) -> Task[Labels | None]:
    """The surveyed rows' shapes, if there can be so many."""
    if not survey or not 1 < k <= MOST_SHAPES:
        return None
    started = workers.start(CYCLES_TO_DIVIDE * len(survey.rows), divide, survey, k)
    return (yield from workers.collect(started, SURVEYING))


def outlined(survey: Survey, labels: Labels, rows: Rows, workers: Workers) -> Task[Fit | None]:
    """All the rows in the surveyed rows' shapes. None if a shape is so scattered that its pieces get no row."""
    pieces = yield from quietly(outline(survey.points, labels, workers), OUTLINING)
    fit = yield from fit_by(pieces, rows, workers, OUTLINING)
    return fit if fit.sizes.all() else None
