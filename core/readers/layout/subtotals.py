"""Finds the rows such as "Smith Total" that a spreadsheet puts below each group of rows, or above it."""

import re
from dataclasses import dataclass
from functools import cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from core.base import vocabulary
from core.base.arrays import Indices, Mask, Vector
from core.base.tasks import Task
from core.readers.layout.aggregates import CHECKED_COLUMNS, rough_numbers
from core.readers.raw import RawTable, reading
from core.table.cells import flags, is_blank, matches, rows_holding, take

_AVERAGE_WORDS = vocabulary.words("rows.average")
_WORDS = tuple(vocabulary.words("rows.total") | vocabulary.words("rows.subtotal") | _AVERAGE_WORDS)
_BARE_LABELS = [word + ending for word in _WORDS for ending in ("", ":", "：")]
#: What may stand between the word and the group's name.
_GAP = " :：–-"

#: A column is searched only if so many rows at either end of the table show a subtotal in it: the first group's or
#: the last one's is there. So many of the first columns are looked at.
_END_ROWS = 20
_LABEL_COLUMNS = 30
#: A subtotal may be rounded, by this share or to the cent.
_TOLERANCE = 0.01
_HALF_A_CENT = 0.005
#: A spreadsheet's outline has no more levels.
_MOST_LEVELS = 8


@dataclass(frozen=True, eq=False)
class Subtotals:
    rows: Indices
    #: Those that are called a group's total and look like one, but do not add up.
    doubtful_rows: Indices


@dataclass(frozen=True, eq=False, kw_only=True)
class _Labelled:
    """The rows that have such a label in one column."""

    place: int
    rows: Indices
    #: Their labels without the word, in lower case.
    names: pa.ChunkedArray
    is_average: Mask


@dataclass(frozen=True, eq=False, kw_only=True)
class _Groups:
    """For each labelled row, the rows that it would be the total of, as places among the rows of data."""

    starts: Indices
    stops: Indices

    @property
    def sizes(self) -> Indices:
        return self.stops - self.starts


def find_subtotals(raw: RawTable, keep: Mask, number_columns: list[int]) -> Task[Subtotals]:
    """Among the rows to `keep`."""
    is_found = np.zeros(len(keep), bool)
    is_doubtful = np.zeros(len(keep), bool)
    places = _columns_with_labels(raw) if number_columns else []
    if places:
        levels = [_labelled_rows(raw, place, keep) for place in places]
        is_data = keep.copy()
        for level in levels:
            is_data[level.rows] = False
            is_data[rows_holding(raw.columns[level.place].cells, _BARE_LABELS)] = False
        columns = []
        for place in [place for place in number_columns if place not in places][:CHECKED_COLUMNS]:
            columns.append(rough_numbers(raw.columns[place], raw.options.separator))
            yield reading(0.0)
        for level in levels if is_data.any() else []:
            found = _judged(raw, level, np.flatnonzero(is_data), columns=columns)
            is_found[found.rows] = True
            is_doubtful[found.doubtful_rows] = True
            yield reading(0.0)
    return Subtotals(np.flatnonzero(is_found), np.flatnonzero(is_doubtful & ~is_found))


def _columns_with_labels(raw: RawTable) -> list[int]:
    last_rows = slice(max(_END_ROWS, raw.rows - _END_ROWS), None)
    ends = [
        column.cells[:_END_ROWS].to_pylist() + column.cells[last_rows].to_pylist()
        for column in raw.columns[:_LABEL_COLUMNS]
    ]
    return [place for place in range(len(ends)) if _shows_a_label(ends, place)]


def _shows_a_label(columns: list[list[str]], place: int) -> bool:
    """Whether a cell has the word, and either another cell's text or a blank where a row beside it has none."""
    texts = [cell.strip(_GAP).lower() for cell in columns[place]]
    for row, text in enumerate(texts):
        if not (text.endswith(_WORDS) or text.startswith(_WORDS)) or text in _WORDS:
            continue
        name = re.sub(_pattern_of(_WORDS), "", text, count=1)
        around = slice(max(row - 1, 0), row + 2)
        if name != text and (name in texts or any(not cells[row] and any(cells[around]) for cells in columns)):
            return True
    return False


@cache
def _pattern_of(words: frozenset[str] | tuple[str, ...]) -> str:
    """It matches a label's word, and the gap between that and the name."""
    gap = f"[{_GAP}]"
    spaced = vocabulary.any_of(words)
    # Chinese, Japanese and Korean, which have no capitals, need no gap.
    joined = vocabulary.any_of([word for word in words if word.upper() == word])
    return f"(?i)(?:{gap}+{spaced}|{gap}*{joined}){gap}*$|^ *(?:{spaced}{gap}+|{joined}{gap}*)"


def _labelled_rows(raw: RawTable, place: int, keep: Mask) -> _Labelled:
    cells = raw.columns[place].cells
    is_labelled = matches(cells, _pattern_of(_WORDS)) & keep
    is_labelled[rows_holding(cells, _BARE_LABELS)] = False
    rows = np.flatnonzero(is_labelled)
    labels = take(cells, rows)
    return _Labelled(
        place=place,
        rows=rows,
        names=_tidied(pc.replace_substring_regex(labels, _pattern_of(_WORDS), "", max_replacements=1)),
        is_average=matches(labels, _pattern_of(_AVERAGE_WORDS)),
    )


def _tidied(cells: pa.ChunkedArray) -> pa.ChunkedArray:
    return pc.utf8_lower(pc.utf8_trim_whitespace(cells))


def _judged(raw: RawTable, level: _Labelled, data_rows: Indices, *, columns: list[Vector]) -> Subtotals:
    """They stand all below their groups or all above, whichever explains more of them."""
    below, above = (_judged_on_one_side(raw, level, data_rows, columns=columns, is_below=way) for way in (True, False))
    return max(below, above, key=lambda found: (len(found.rows), len(found.doubtful_rows)))


def _judged_on_one_side(
    raw: RawTable, level: _Labelled, data_rows: Indices, *, columns: list[Vector], is_below: bool
) -> Subtotals:
    groups = _groups_of(level.rows, data_rows, is_below)
    ends = [data_rows[np.clip(end, 0, len(data_rows) - 1)] for end in (groups.starts, groups.stops - 1)]
    is_named = _names_one_of(raw, level, ends)
    is_sparse = _lacks_a_cell_of(raw, level.rows, ends[1] if is_below else ends[0])
    # What a long table calls "People, total" may add up too, but is a row like all the others.
    stands_out = is_named | is_sparse
    is_found = np.zeros(len(level.rows), bool)
    # Each round finds the next level, should several share the column.
    for _ in range(_MOST_LEVELS):
        left = np.flatnonzero(~is_found)
        groups = _groups_of(level.rows[left], data_rows, is_below)
        adds_up = _add_up(level.rows[left], groups, data_rows, columns=columns, is_average=level.is_average[left])
        adds_up &= stands_out[left]
        # A row may equal the one before it by chance.
        is_convincing = is_found.any() or (adds_up & (groups.sizes > 1)).any()
        if not is_convincing or not adds_up.any():
            break
        is_found[left[adds_up]] = True
    if np.count_nonzero(is_found) < len(is_found) / 2:
        is_found[:] = False
    return Subtotals(level.rows[is_found], level.rows[is_named & is_sparse & ~is_found])


def _groups_of(rows: Indices, data_rows: Indices, is_below: bool) -> _Groups:
    cuts = np.concatenate([[0], np.searchsorted(data_rows, rows), [len(data_rows)]])
    if is_below:
        return _Groups(starts=cuts[:-2], stops=cuts[1:-1])
    return _Groups(starts=cuts[1:-1], stops=cuts[2:])


def _names_one_of(raw: RawTable, level: _Labelled, ends: list[Indices]) -> Mask:
    """A pivot table has the name only in its group's first row."""
    cells = raw.columns[level.place].cells
    return np.any([flags(pc.equal(level.names, _tidied(take(cells, rows)))) for rows in ends], axis=0)


def _lacks_a_cell_of(raw: RawTable, rows: Indices, neighbours: Indices) -> Mask:
    lacks = np.zeros(len(rows), bool)
    for column in raw.columns[:_LABEL_COLUMNS]:
        lacks |= is_blank(take(column.cells, rows)) & ~is_blank(take(column.cells, neighbours))
    return lacks


def _add_up(rows: Indices, groups: _Groups, data_rows: Indices, *, columns: list[Vector], is_average: Mask) -> Mask:
    """In the column in which most of them do. The others may hold counts, ratios or nothing."""
    best = np.zeros(len(rows), bool)
    for values in columns:
        data = values[data_rows]
        with np.errstate(over="ignore", invalid="ignore", divide="ignore"):
            sums = _sums_of(np.nan_to_num(data), groups)
            expected = np.where(is_average, sums / _sums_of(~np.isnan(data), groups), sums)
            agrees = np.isclose(values[rows], expected, rtol=_TOLERANCE, atol=_HALF_A_CENT) & (groups.sizes > 0)
        if values[rows[agrees]].any() and np.count_nonzero(agrees) > np.count_nonzero(best):
            best = agrees
    return best


def _sums_of(values: Vector | Mask, groups: _Groups) -> Vector:
    running_sums = np.concatenate([[0], np.cumsum(values)])
    return running_sums[groups.stops] - running_sums[groups.starts]
