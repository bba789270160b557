"""Names the columns in which statistics flag their figures: Eurostat has one after each year's, with "p" or "e"."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

import pyarrow.compute as pc

from core.readers.layout.figures import figures_less_text
from core.readers.layout.head import is_year
from core.readers.raw import RawColumn
from core.table.cells import matches

#: A few small letters or stars, as in "bep" and "(e)".
_FLAGS = r"^\(?(?:[a-z]{1,4}|\*{1,3})\)?$"


def name_flag_columns(columns: Sequence[RawColumn]) -> None:
    """Call each after its figures, and mark it as no data. `columns` include the empty ones, which show the pattern."""
    pairs = [(left, right) for left, right in pairwise(columns) if left.name.strip() and not right.name.strip()]
    pairs = [(left, right) for left, right in pairs if _holds_figures(left) and _holds_flags(right)]
    if not _are_regular(pairs, columns):
        pairs = [(figures, flags) for figures, flags in pairs if is_year(figures.name.strip())]
    for figures, flags in pairs:
        flags.name = f"{figures.name.strip()} flag"
        flags.meaning = replace(flags.meaning, purpose="flags")


def _are_regular(pairs: Sequence[tuple[RawColumn, RawColumn]], columns: Sequence[RawColumn]) -> bool:
    """Whether every column of figures has its flags. An odd unnamed one may hold anything, unless it follows a year."""
    return len(pairs) > 1 and len(pairs) == sum(_holds_figures(column) for column in columns if column.name.strip())


def _holds_figures(column: RawColumn) -> bool:
    """A year may have none yet."""
    return figures_less_text(column.cells) >= 0


def _holds_flags(column: RawColumn) -> bool:
    """Where every row has several letters, they are a unit or an answer."""
    texts = pc.unique(pc.utf8_trim_whitespace(column.cells))
    marks = texts.filter(pc.not_equal(texts, ""))
    if not matches(marks, _FLAGS).all():
        return False
    return len(marks) < len(texts) or all(len(mark) == 1 for mark in marks.to_pylist())
