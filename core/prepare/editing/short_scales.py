"""Columns of numbers that are the steps of a short scale, where a code such as 97 is no amount."""

from collections.abc import Iterable, Sequence

from core.prepare.editing.kinds import chosen_kind
from core.prepare.editing.scales import MOST_POINTS, WIDEST_RATING
from core.prepare.inspection import Inspection
from core.prepare.recipe import Recipe
from core.table.codes import are_coded_levels, number_or_none
from core.table.meaning import Point
from core.table.table import number_as_level

#: A value up to this far beyond a scale's end may be a step of it, past one that nobody chose. 8 beside 1 to 5 is not.
_NEAR = 2


def known_levels(inspection: Inspection, recipe: Recipe, name: str) -> list[str]:
    """The numbers that a column of few holds, and those that have a label. Empty for any other column."""
    column = inspection.table.named[name]
    if column.values is None or (inspection.facts[name].distinct or 0) > MOST_POINTS:
        return []
    levels = dict.fromkeys([*column.categories.levels, *recipe.wording(name).value_labels])
    return [level for level in levels if number_or_none(level) is not None]


def own_points(inspection: Inspection, recipe: Recipe, name: str) -> tuple[Point, ...]:
    """Each step as itself, if a labelled or ordinal column, or a question, counts as a number and is a short scale."""
    column = inspection.table.named[name]
    choice = recipe.columns[name]
    if chosen_kind(column, choice) != "number":
        return ()
    levels = known_levels(inspection, recipe, name)
    is_coded = are_coded_levels(levels, choice.missing_codes)
    answers = _numbers(level for level, coded in zip(levels, is_coded, strict=True) if not coded)
    is_labelled = bool(answers & _numbers(recipe.wording(name).value_labels))
    is_scale = is_labelled or choice.is_question or column.meaning.measure == "ordinal"
    if not is_scale or not _are_steps(answers):
        return ()

    # A step that counts as blank for now is still a step.
    known = _numbers(levels)
    low = int(min(answers))
    high = int(max(answers))
    while low - 1 in known:
        low -= 1
    while high + 1 in known:
        high += 1
    return tuple(Point(number_as_level(step), float(step)) for step in range(low, high + 1))


def is_far_off(points: Sequence[Point], level: str) -> bool:
    """`points` are from the lowest, and the level is a number."""
    (value,) = _numbers([level])
    return not points[0].value - _NEAR <= value <= points[-1].value + _NEAR


def _numbers(levels: Iterable[str]) -> set[float]:
    return {number for number in map(number_or_none, levels) if number is not None}


def _are_steps(values: set[float]) -> bool:
    return len(values) > 1 and max(values) - min(values) <= WIDEST_RATING and all(map(float.is_integer, values))
