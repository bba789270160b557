"""Recognises the columns of "tick all that apply", in which a blank is the answer no."""

from collections.abc import Mapping

import numpy as np

from core.base.arrays import Mask, spaced
from core.prepare.facts import ColumnFacts
from core.prepare.meaning.answers import as_answer, words_of
from core.table.levels import truth_of
from core.table.meaning import Point
from core.table.table import Column, Table, level_key

_MOST_SPELLINGS = 2
#: The rows in which a column is compared with its neighbour.
_SAMPLE_ROWS = 2_000
#: More than this share of them tick one of two neighbouring options and not the other.
_DIFFERING_SHARE = 0.1


def tick_boxes(table: Table, facts: Mapping[str, ColumnFacts]) -> dict[str, tuple[Point, ...]]:
    """The points of each column that is ticked or blank. A constant with gaps, such as a currency, is none."""
    one_valued = [_has_one_value(column, facts[column.name]) for column in table.columns]
    boxes: dict[str, tuple[Point, ...]] = {}
    for place, column in enumerate(table.columns):
        if not one_valued[place] or not column.missing:
            continue
        spellings = column.categories.levels
        places = [near for near in (place - 1, place + 1) if 0 <= near < len(one_valued) and one_valued[near]]
        if _is_a_tick(spellings[0], column) or any(_are_options(column, table.columns[near]) for near in places):
            boxes[column.name] = (Point("", 0.0), *(Point(level, 1.0) for level in spellings))
    return boxes


def _has_one_value(column: Column, facts: ColumnFacts) -> bool:
    """It may be written with a full stop and without."""
    if column.hidden or not facts.distinct:
        return False
    may_be_spellings = column.kind == "category" and facts.distinct <= _MOST_SPELLINGS
    if not may_be_spellings:
        return facts.distinct == 1
    return len({level_key(level).rstrip(".。") for level in column.categories.levels}) == 1


def _is_a_tick(level: str, column: Column) -> bool:
    """Whether it says yes, or repeats the option that the column is named after."""
    is_the_option = column.values is None and level_key(level) in level_key(column.name)
    return is_the_option or bool(truth_of(level)) or as_answer(level) in words_of("answers.tick")


def _are_options(column: Column, neighbour: Column) -> bool:
    """Two options are ticked by different people. Two constants are blank in the same rows, or hardly any."""
    is_blank = _blank_sample(column)
    is_neighbour_blank = _blank_sample(neighbour)
    differing = np.count_nonzero(is_blank != is_neighbour_blank)
    return bool(is_neighbour_blank.any() and differing > _DIFFERING_SHARE * len(is_blank))


def _blank_sample(column: Column) -> Mask:
    return column.categories.codes[spaced(len(column.cells), _SAMPLE_ROWS)] < 0
