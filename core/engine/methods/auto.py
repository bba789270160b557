"""RIME-Kmeans, unless there is strong evidence that the groups have other shapes."""

from dataclasses import replace

from numpy.random import Generator

from core.base.tasks import Progress, Task, portion, quietly
from core.base.workers import Workers
from core.engine.choice import Choice
from core.engine.fit import Fit
from core.engine.kernels.rows import Rows
from core.engine.methods.rime_kmeans import rime_kmeans
from core.engine.methods.settings import RimeParams
from core.engine.methods.shapes import divided, outlined
from core.engine.methods.steadiness import would_lose_stability
from core.engine.shapes.evidence import may_be_shapes, reason_for
from core.engine.shapes.survey import SURVEYING, Survey, survey_of

#: RIME's search takes about this share of the time, and a look at its clusters the rest.
SEARCH_SHARE = 0.95


def auto(rows: Rows, k: int, params: RimeParams, rng: Generator, workers: Workers) -> Task[Fit]:
    survey = (yield from survey_of(rows.points, rng, workers)) if k > 1 else None
    return (yield from auto_in(survey, rows, k, params, rng, workers))


def auto_in(
    survey: Survey | None, rows: Rows, k: int, params: RimeParams, rng: Generator, workers: Workers
) -> Task[Fit]:
    """Where it keeps RIME-Kmeans, the fit is the one that `rime` gives."""
    compact = yield from portion(rime_kmeans(rows, k, params, rng, workers), 0, SEARCH_SHARE)
    return (yield from quietly(_better_of(compact, survey, rows, workers), Progress(SURVEYING.phase, SEARCH_SHARE)))


def _better_of(compact: Fit, survey: Survey | None, rows: Rows, workers: Workers) -> Task[Fit]:
    no_shapes = replace(compact, choice=Choice("no-shapes"))
    if not survey or not survey.can_show_shapes or not may_be_shapes(survey, compact.labels[survey.rows], compact.k):
        return no_shapes
    labels = yield from divided(survey, compact.k, workers)
    if labels is None:
        return no_shapes
    round_labels = compact.labels[survey.rows]
    choice = Choice(reason_for(survey, labels, round_labels))
    if choice.method == "rime":
        return replace(compact, choice=choice)
    if (yield from would_lose_stability(survey, labels, round_labels, workers)):
        return no_shapes
    fit = yield from outlined(survey, labels, rows, workers)
    return replace(fit, choice=choice) if fit else no_shapes
