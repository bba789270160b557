"""Holds what a database makes of a log, by a model's steps, against what Apply makes of it."""

import math
from typing import NamedTuple

import numpy as np
import pytest

from core.base.tasks import finish
from core.jobs.running import find_clusters
from core.model.apply import Applied, apply_model
from core.prepare.inspection import inspect_table
from core.readers.reading import read_pasted
from core.steps.running import take_steps
from core.steps.steps import Measure, RollUp, Stepping
from core.table.codes import number_or_none
from core.table.dates import as_date, as_days
from core.table.levels import truth_of
from core.table.table import ReadOptions
from support.models import recipe_for
from support.querying import labels_of, result_in, strict
from support.tables import as_csv

#: Each case is worked out here once, for all the databases.
_EXPECTED = {}


def per(*keys, spread_by=None, **formulas):
    """A roll-up with a measure for each formula."""
    return RollUp(keys=keys, measures=tuple(Measure(name, formula, spread_by) for name, formula in formulas.items()))


def lines_of(rows, separator=","):
    return finish(read_pasted(as_csv(rows, delimiter=separator), ReadOptions(separator=separator, header_row=1)))


def model_with_steps(lines, *steps, use=None, k=1, separator=",", **stepping):
    """`lines` are a table or its rows. Unless told otherwise, it uses all the numbers and dates that formulas made."""
    if isinstance(lines, list):
        lines = lines_of(lines, separator)
    table = finish(take_steps(lines, Stepping(steps=steps, **stepping)))
    inspection = finish(inspect_table(table))
    use = use or [name for name in table.made if table.named[name].kind in ("number", "date")]
    return finish(find_clusters(table, recipe_for(inspection, use=use, k=k))).model


class Expected(NamedTuple):
    """What Apply makes of a log."""

    rows: list
    separator: str
    #: With a strict model, which notices any prepared value that differs.
    applied: Applied


def expected_for(model, rows, separator=","):
    lines = lines_of(rows, separator)
    table = finish(apply_model(model, lines)).table
    return Expected(rows, separator, finish(apply_model(strict(model, table), lines)))


def check_steps(database, rows, *steps, later=None, types=None, separator=",", **options):
    """Fit a model to a log. The database must give Apply's table for it, or for the `later` one: see `check_result`."""
    case = repr((rows, steps, later, separator, options))
    if case not in _EXPECTED:
        model = model_with_steps(rows, *steps, separator=separator, **options)
        _EXPECTED[case] = expected_for(model, later or rows, separator)
    return check_result(database, _EXPECTED[case], types)


def check_result(database, expected, types=None):
    """Returns the database's table, as `columns_of` gives it."""
    applied = expected.applied
    labels = np.full(applied.table.rows, -1)
    labels[applied.rows] = applied.assignment.labels

    result = result_in(database, applied.model, expected.rows, types, expected.separator)

    header, *labelled = result
    assert header == [*applied.table.named, "Cluster", "Cluster name"], header
    readers = [_reader_of(column) for column in applied.table.columns]
    our_cells = zip(*(column.cells.to_pylist() for column in applied.table.columns), strict=True)
    ours = _in_order(our_cells, labels.tolist(), readers)
    theirs = _in_order((row[:-2] for row in labelled), labels_of(result), readers)
    assert len(theirs) == len(ours), f"{theirs} in the database\n{ours} here"
    for their_row, our_row in zip(theirs, ours, strict=True):
        near = [pytest.approx(value, rel=1e-11, abs=1e-11) if isinstance(value, float) else value for value in our_row]
        assert their_row == near, f"{header}\n{their_row} in the database\n{our_row} here"
    return columns_of(result)


def columns_of(result):
    """Each column by name, as a dictionary from the first column's cells. Numbers are floats, and a blank is None."""

    def value(cell):
        number = number_or_none(cell)
        return (cell or None) if number is None else number

    header, *rows = result
    return {name: {value(row[0]): value(row[place]) for row in rows} for place, name in enumerate(header)}


def _reader_of(column):
    """Gives what a cell stands for, whether it is written as in the file or as a database prints its own type."""
    cells = column.cells.to_pylist()
    if column.kind == "date" and any(cells):
        known = {
            cell: "" if math.isnan(day) else as_date(day) for cell, day in zip(cells, as_days(column), strict=True)
        }
        return lambda cell: known.get(cell, cell[: len("2024-01-31")])
    if column.values is not None:
        known = {cell: cell if math.isnan(value) else value for cell, value in zip(cells, column.values, strict=True)}
        return lambda cell: known[cell] if cell in known else float(cell or "nan")
    by_meaning = {_meaning_of(cell): cell for cell in cells if _meaning_of(cell) is not None}
    return lambda cell: cell if cell in cells else by_meaning.get(_meaning_of(cell), cell)


def _meaning_of(cell):
    truth = truth_of({"t": "true", "f": "false"}.get(cell, cell))
    return number_or_none(cell) if truth is None else float(truth)


def _in_order(rows, labels, readers):
    def rough(row):
        return [f"{value + 0.0:.6g}" if isinstance(value, float) else str(value) for value in row]

    values = ([read(cell) for read, cell in zip(readers, row, strict=True)] for row in rows)
    return sorted(([*row, label] for row, label in zip(values, labels, strict=True)), key=rough)
