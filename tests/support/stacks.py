"""Small files to stack, and plain views of the result."""

import numpy as np

from core.base.tasks import finish
from core.jobs.sources import read_tables
from core.table.dates import as_date, as_days
from core.table.table import ReadOptions
from support.workbooks import workbook


def files_in(folder, **contents):
    """A CSV file for each text, and a workbook for each list of rows."""
    paths = []
    for name, content in contents.items():
        if isinstance(content, str):
            paths.append(folder / f"{name}.csv")
            paths[-1].write_text(content, "utf-8")
        else:
            paths.append(folder / f"{name}.xlsx")
            workbook(Data=content).save(paths[-1])
    return paths


def read_all(paths, sheets=(), all_sheets=False, **options):
    return finish(read_tables(paths, ReadOptions(**options), sheets=sheets, all_sheets=all_sheets))


def stack_of(folder, **contents):
    return read_all(files_in(folder, **contents))


def with_cells(cells, separator=";", first=1):
    """A file's text, with these cells as its column "x" beside numbers that no other file has."""
    lines = [f"{number}{separator}{cell}" for number, cell in enumerate(cells, first)]
    return "\n".join([f"n{separator}x", *lines]) + "\n"


def stack_of_cells(folder, *cells_of_files, separators=";;;"):
    """The files are a.csv, b.csv and c.csv."""
    texts = [
        with_cells(cells, separator, first=1 + 10_000 * place)
        for place, (cells, separator) in enumerate(zip(cells_of_files, separators, strict=False))
    ]
    return stack_of(folder, **dict(zip("abc", texts, strict=False)))


def cells_of(table, name):
    return table.named[name].cells.to_pylist()


def dates_of(column):
    return [None if np.isnan(day) else as_date(day) for day in as_days(column)]
