"""Small files and columns for the tests of reading, and plain views of what was read."""

import random

import numpy as np
import pyarrow as pa
import pytest

from core import UserError
from core.table.table import Column
from support.tables import DATA, as_csv, read, table_of, table_with

IMPORT = DATA / "import"


def read_bytes(folder, content, **options):
    """Read a file of these bytes or this text. Its name says nothing about its format."""
    path = folder / "file"
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return read(path, **options)


def column_of(cells):
    """The column that is read from these values. It stands beside another, so that a blank is not an empty row."""
    return table_with(row=range(len(cells)), x=cells).named["x"]


def text_cells(*chunks):
    return pa.chunked_array(chunks, pa.string())


def number_column(values):
    """A number column that holds exactly these values, without going through a file."""
    return Column("x", "number", text_cells([str(value) for value in values]), np.array(values, float))


def category_column(cells):
    return Column("x", "category", text_cells(cells))


def rows_of(table):
    return [list(row) for row in zip(*(column.cells.to_pylist() for column in table.columns), strict=True)]


def values_of(column):
    """A number column's values, with None for the missing, since NaN equals nothing."""
    return [None if np.isnan(value) else value for value in column.values.tolist()]


def sentences(table):
    return [str(notice) for notice in table.notices]


def refusal(function, *arguments, **options):
    """The message with which a call is refused."""
    with pytest.raises(UserError) as raised:
        function(*arguments, **options)
    return str(raised.value)


def damage(content, seed):
    """These bytes with a few changed, taken out or put in, or cut short."""
    chance = random.Random(seed)
    damaged = bytearray(content)
    for _ in range(chance.randint(1, 3)):
        start = chance.randrange(len(damaged))
        length = chance.randint(1, 4)
        damaged[start : start + chance.choice([length, length, length, 0, 9])] = chance.randbytes(length)
    return bytes(damaged[: chance.randrange(1, len(damaged))] if chance.random() < 0.1 else damaged)


def assert_table_or_message(folder, content):
    try:
        table = read_bytes(folder, content)
    except UserError as error:
        assert str(error).endswith(".")
    else:
        assert table.rows > 0
        assert {len(column.cells) for column in table.columns} == {table.rows}


def table_of_cells(cells, name="x", separator=","):
    """A table with these cells in its second column. A text stands for the cells that its bars part."""
    cells = cells.split("|") if isinstance(cells, str) else cells
    rows = [["id", name], *([f"row {place}", cell] for place, cell in enumerate(cells))]
    return table_of(as_csv(rows, delimiter=separator))
