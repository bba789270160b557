"""Writes the labelled table in the format that a file's name asks for."""

from pathlib import Path

from core.base.errors import UserError
from core.base.files import check_not_source, replacing
from core.base.notices import Notice
from core.base.tasks import Task
from core.base.text import Text
from core.export.delimited import write_delimited
from core.export.labelled import Labelled
from core.export.xlsx import Book, check_fits
from core.table.table import Table

SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx")


def check_target(path: Path, table: Table) -> None:
    """Refuse at once what `write_labelled` would refuse later."""
    check_not_source(path, table.source.paths)
    suffix = path.suffix.lower()
    if suffix not in SUFFIXES:
        raise UserError(Text("Labelled rows are written as CSV or XLSX: end the name with .csv or .xlsx."))
    if suffix == ".xlsx":
        check_fits(table.rows)


def write_labelled(labelled: Labelled, path: Path) -> Task[list[Notice]]:
    """Returns notices about any cells that had to be changed."""
    check_target(path, labelled.table)
    suffix = path.suffix.lower()
    with replacing(path) as file:
        if suffix == ".xlsx":
            with Book(file) as book:
                yield from book.add_labelled(labelled)
                yield from book.save()
            return []
        return (yield from write_delimited(labelled, file, tabs=suffix == ".tsv"))
