"""Finds the rows that stand for several of the others together: "Euro area" among countries, or "All items".

They may overlap and be averages, so no sum shows them. Their names do, in a column that says what each row is about.
"""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from core.base import vocabulary
from core.base.arrays import Indices, Mask, spaced
from core.table.cells import flags, take
from core.table.table import Column, Table

#: What the rows are about is said in one of the first columns of text.
_SEARCHED_COLUMNS = 8
#: A column is looked at in full only if one of so many cells names an aggregate.
_SAMPLE = 3_000
#: A column names countries, or states, if so many of its other names are known ones, and this share of them.
_FEWEST_PLACES = 4
_PLACE_SHARE = 0.4
#: Statistics give each place about as many rows, whereas a shop has most of its customers in a few. The commonest
#: place may have this many times the rows of the median one.
_MOST_UNEVEN = 4
#: Fewer items than this may be the choices of a question, of which one is "All items".
_FEWEST_ITEMS = 8

#: What is taken out of a cell, in this order, to leave its name.
_BESIDE_THE_NAME = (
    # Eurostat joins a row's codes, with the place last: A,PC,EU27_2020.
    r"^(?:[a-z0-9_-]+,)+\b",
    r"(?:[(（\[,:]|\s[-–—]\s).*",
)
_BETWEEN_WORDS = r"[^\pL0-9]+"


class Aggregates(NamedTuple):
    #: Their places among the table's rows, in ascending order. They are always fewer than the other rows.
    rows: tuple[int, ...] = ()
    #: What the rows are called, each name once.
    names: tuple[str, ...] = ()


def aggregates_of(table: Table) -> Aggregates:
    is_aggregate = np.zeros(table.rows, bool)
    finds = []
    label_columns = [column for column in table.columns if column.kind in ("category", "text")]
    for column in label_columns[:_SEARCHED_COLUMNS]:
        if _may_name_aggregates(column):
            is_found = _aggregates_in(column)
            is_aggregate |= is_found
            finds.append((column, is_found))
    rows = np.flatnonzero(is_aggregate)
    if not 0 < len(rows) < table.rows / 2:
        return Aggregates()
    return Aggregates(tuple(rows.tolist()), _names_of(finds))


def _names_of(finds: Sequence[tuple[Column, Mask]]) -> tuple[str, ...]:
    """Where a code and a name both give a row away, the name is the longer."""
    names: dict[int, str] = {}
    for column, is_found in finds:
        rows = np.flatnonzero(is_found)
        for row, cell in zip(rows.tolist(), take(column.cells, rows).to_pylist(), strict=True):
            names[row] = max(names.get(row, ""), cell.strip(), key=len)
    return tuple(dict.fromkeys(names[row] for row in sorted(names)))


def _may_name_aggregates(column: Column) -> bool:
    sample = pc.unique(take(column.cells, spaced(len(column.cells), _SAMPLE)))
    if len(sample) <= _FEWEST_PLACES:
        return False
    lists = ("aggregates.group", "aggregates.region", "aggregates.whole", "aggregates.united_states")
    return bool(_Names(sample).among(*lists).any())


def _aggregates_in(column: Column) -> Mask:
    encoded = pc.dictionary_encode(column.cells).combine_chunks()
    names = _Names(encoded.dictionary)
    name_of_row = encoded.indices.to_numpy()
    counts = np.bincount(name_of_row)
    is_aggregate = _among_countries(names, counts) | _among_states(names, counts) | _among_items(names, counts)
    return is_aggregate[name_of_row]


class _Names:
    """Different cells, in the forms in which they are looked up."""

    def __init__(self, cells: pa.Array) -> None:
        names = pc.replace_substring(pc.utf8_lower(cells), "&", " and ")
        for pattern in _BESIDE_THE_NAME:
            names = pc.replace_substring_regex(names, pattern, "")
        #: With one space between the words.
        self.whole = _without(names, _BETWEEN_WORDS)
        qualifier = vocabulary.any_of(vocabulary.words("aggregates.qualifier"))
        self.bare = _without(self.whole, rf"(?: ?(?:\b{qualifier}\b|[0-9]+))+ ?")
        self.is_filled = flags(pc.not_equal(self.whole, ""))

    def among(self, *lists: str) -> Mask:
        known = _known_names(lists)
        return flags(pc.or_(pc.is_in(self.whole, known), pc.is_in(self.bare, known)))


def _without(names: pa.Array, pattern: str) -> pa.Array:
    return pc.utf8_trim_whitespace(pc.replace_substring_regex(names, pattern, " "))


@cache
def _known_names(lists: Sequence[str]) -> pa.Array:
    return _without(pa.array([name for each in lists for name in vocabulary.words(each)], pa.string()), _BETWEEN_WORDS)


def _among_countries(names: _Names, counts: Indices) -> Mask:
    is_group = names.among("aggregates.group", "aggregates.whole")
    is_aggregate = is_group | names.among("aggregates.region")
    # Where countries repeat, "Europe" alone may be all that is known of where somebody lives.
    is_statistics = is_group.any() or counts[names.is_filled].max() == 1
    return is_aggregate & (is_statistics and _others_are("places.country", names, counts, is_aggregate=is_aggregate))


def _among_states(names: _Names, counts: Indices) -> Mask:
    is_aggregate = names.among("aggregates.united_states", "aggregates.whole")
    return is_aggregate & _others_are("places.state", names, counts, is_aggregate=is_aggregate)


def _others_are(places: str, names: _Names, counts: Indices, *, is_aggregate: Mask) -> bool:
    """Whether the other names are places of this list, with about as many rows each."""
    is_other = names.is_filled & ~is_aggregate
    if not is_aggregate.any() or is_other.sum() < _FEWEST_PLACES:
        return False
    known = np.count_nonzero(names.among(places) & is_other)
    is_even = counts[is_other].max() <= _MOST_UNEVEN * np.median(counts[is_other])
    return bool(is_even and known >= max(_FEWEST_PLACES, _PLACE_SHARE * is_other.sum()))


def _among_items(names: _Names, counts: Indices) -> Mask:
    """Any names can be items, so each must have exactly as many rows: one, or one for each year."""
    filled_counts = counts[names.is_filled]
    is_list = len(filled_counts) > _FEWEST_ITEMS and filled_counts.min() == filled_counts.max()
    return names.among("aggregates.whole") & is_list
