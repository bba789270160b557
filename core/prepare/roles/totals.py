"""Scores that are worked out from a survey's answers. Clustering on both would count the answers twice."""

from collections.abc import Sequence

import numpy as np

from core.base.arrays import Matrix, Vector, spaced
from core.prepare.roles.evidence import Evidence
from core.prepare.roles.questions import TOP_OF_SCALE, find_questions

#: The time that a fit takes grows with the cube of the questions, so a longer survey is not searched.
_MOST_QUESTIONS = 300
#: A fit is exact by chance unless it has this many rows more than questions, and more than the most add nothing.
_FEWEST_SPARE_ROWS = 10
_MOST_SPARE_ROWS = 200
#: A mean that was rounded to one decimal is off by up to 0.05, and the fit to it by a little more.
_ROUNDING = 0.08
#: That moves each question's coefficient by less than this share of the largest.
_UNEVENNESS = 0.2
#: Keeps the fit possible where two questions have the same answers, and is too small to move it.
_RIDGE = 1e-6


def find_totals(candidates: Sequence[Evidence], *, has_fieldwork: bool) -> list[Evidence]:
    """`candidates` are the columns that could be clustered on."""
    questions = find_questions(candidates)
    if not questions:
        return []
    numbers = [column for column in candidates if column.is_number]
    items = [column for column in questions if column.is_number and not _is_named_as_a_sum(column)]
    asked = set(items)
    others = [column for column in numbers if column not in asked]
    found = set(_sums_of(items, [column for column in others if column.facts.high <= TOP_OF_SCALE * len(items)]))
    if has_fieldwork:
        # A survey tool's own score gives the answers points that its export does not show.
        found.update(column for column in others if column.is_named("surveys.total"))
    return [column for column in others if column in found]


def _is_named_as_a_sum(column: Evidence) -> bool:
    return any(name.mentions("surveys.summed") for name in column.short_names)


def _sums_of(items: Sequence[Evidence], scores: Sequence[Evidence]) -> list[Evidence]:
    """The scores that are the sum or the mean of some of the items, of which any may be reversed."""
    if not scores or not 1 < len(items) <= _MOST_QUESTIONS:
        return []
    answers = np.column_stack([item.sample for item in items])
    values = np.column_stack([score.sample for score in scores])
    rows = np.flatnonzero(~np.isnan(answers).any(axis=1))
    if len(rows) < len(items) + _FEWEST_SPARE_ROWS:
        # Few answered everything, so only a sum to which a blank adds nothing can be found.
        answers = np.nan_to_num(answers)
        rows = np.arange(len(answers))
    if len(rows) < len(items) + _FEWEST_SPARE_ROWS:
        return []
    rows = rows[spaced(len(rows), len(items) + _MOST_SPARE_ROWS)]
    answers = _centred(answers[rows])
    values = _centred(np.nan_to_num(values[rows]))
    # The normal equations are exact enough for small whole numbers, and many times quicker than `lstsq`.
    coefficients = np.linalg.solve(answers.T @ answers + _RIDGE * np.eye(len(items)), answers.T @ values)
    errors = np.abs(answers @ coefficients - values).max(axis=0)
    return [
        score
        for score, error, own in zip(scores, errors, coefficients.T, strict=True)
        if error <= _ROUNDING and _count_alike(own)
    ]


def _centred(matrix: Matrix) -> Matrix:
    """So that it does not matter whether a scale's points were counted from 0 or from 1."""
    return matrix - matrix.mean(axis=0)


def _count_alike(coefficients: Vector) -> bool:
    """Whether several items count, each as much as the others, and together for a whole point at least."""
    sizes = np.abs(coefficients)
    counted = sizes > (1 - _UNEVENNESS) * sizes.max()
    is_even = np.all(sizes[~counted] < _UNEVENNESS * sizes.max())
    return bool(is_even and counted.sum() > 1 and sizes[counted].sum() > 1 - _UNEVENNESS)
