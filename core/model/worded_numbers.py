"""Reads the words that another table has in place of a model's numbers: their labels, or yes and no for 1 and 0."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from core.prepare.features import Amount, Category, Feature
from core.readers.values.cell_kinds import is_missing
from core.readers.values.styled import parse_column
from core.table.cells import take
from core.table.codes import number_or_none
from core.table.levels import synonyms
from core.table.table import Column, level_key


def numbers_of_words(feature: Feature) -> dict[str, float]:
    """By `level_key`. The label of a missing value such as ".a" gives NaN."""
    numbers = {}
    for word, level in synonyms(_levels_of(feature), feature.value_labels).items():
        if number_or_none(word) is None:
            number = number_or_none(level)
            numbers[word] = np.nan if number is None else number
    return numbers


def _levels_of(feature: Feature) -> tuple[str, ...]:
    if isinstance(feature, Category):
        return feature.levels
    return ("0", "1") if feature.may_be_flag else ()


def with_words_as_numbers(column: Column, feature: Amount) -> Column | None:
    """None unless the column has such words. One that was not read as numbers must have no other words."""
    if column.values is not None and not (column.missing and feature.value_labels):
        return None
    return with_these_words(column, numbers_of_words(feature))


def with_these_words(column: Column, number_of_word: Mapping[str, float]) -> Column | None:
    """As `with_words_as_numbers`, for these words by `level_key`."""
    if not number_of_word:
        return None
    as_words = replace(column, kind="category", values=None).categories
    keys = [level_key(level) for level in as_words.levels]
    # A blank's code is -1, which picks these last entries.
    is_word = np.array([*(key in number_of_word for key in keys), False])[as_words.codes]
    if not is_word.any():
        return None
    worded = np.array([*(number_of_word.get(key, np.nan) for key in keys), np.nan])[as_words.codes]
    numbers = parse_column(column) if column.values is None else column.values
    unread = np.flatnonzero(np.isnan(numbers) & ~is_word)
    if column.values is None and not is_missing(take(column.cells, unread)).all():
        return None
    return replace(column, kind="number", values=np.where(is_word, worded, numbers))
