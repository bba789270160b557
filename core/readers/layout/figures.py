"""Tells figures from text where that takes the column too: 40 kg is a figure among its like, and a name elsewhere."""

import pyarrow as pa

from core.base.arrays import spaced
from core.readers.values.cell_kinds import kinds_of_rows
from core.table.cells import take

_SAMPLE_ROWS = 100


def figures_less_text(cells: pa.ChunkedArray) -> int:
    """By how many the numbers outnumber the text and the dates, in a sample of a column."""
    sample = take(cells, spaced(len(cells), _SAMPLE_ROWS)).to_pylist()
    kinds = [kind for (kind,) in kinds_of_rows([[cell] for cell in sample])]
    return kinds.count("number") - kinds.count("text") - kinds.count("date")


def is_figure(cell: str) -> bool:
    """For a cell of a column of numbers, where it is taken to have its like beside it."""
    return kinds_of_rows([[cell], [cell]])[0] == ["number"]
