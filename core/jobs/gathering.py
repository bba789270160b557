"""Reads the files and sheets that are to be stacked."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from core.base import limits
from core.base.errors import UserError
from core.base.formatting import quoted_listing
from core.base.names import are_alike
from core.base.notices import Notice
from core.base.tasks import Task, portion
from core.base.text import Text, plural
from core.jobs.wanted import Wanted, by_file
from core.readers.raw import ChoiceNotice, NoRows
from core.readers.reading import TableFile, read_table
from core.steps.stacking import stack
from core.table.table import ReadOptions, Source, Table

#: The share of the progress that has passed once the files are read.
_READ = 0.9

#: A `Source` alone stands for a file or sheet that has no rows.
_Read = Table | Source


def read_stack(wanted: Sequence[Wanted]) -> Task[Table]:
    """If it all comes to one file or sheet, that is given as it is."""
    _check_size({each.path for each in wanted})
    files = by_file(wanted)
    tables: list[_Read] = []
    notices: list[Notice] = []
    for place, file in enumerate(files):
        reading = _read_file(file, notices)
        with _naming(file.path.name if len(files) > 1 else None):
            tables += yield from portion(reading, _READ * place / len(files), _READ * (place + 1) / len(files))
        # The limit is met before the rest of the files fill the memory.
        limits.check_shape(sum(table.rows for table in tables if isinstance(table, Table)), 0)
    if len(tables) == 1 and isinstance(tables[0], Table):
        table = tables[0]
    else:
        table = yield from portion(stack(tables), _READ, 1.0)
    return replace(table, notices=(*notices, *table.notices))


def _check_size(paths: set[Path]) -> None:
    size = 0
    for path in paths:
        # Reading says what is wrong with a file.
        with suppress(OSError):
            size += path.stat().st_size
    if size > limits.MOST_BYTES:
        raise UserError(
            Text(
                "The files are {size} together, and the limit is {most}.",
                size=limits.gigabytes(size),
                most=limits.gigabytes(limits.MOST_BYTES),
            )
        )


@contextmanager
def _naming(name: str | None) -> Iterator[None]:
    """Have an error say which of several it is about."""
    try:
        yield
    except UserError as error:
        if name is None or error.text.values.get("name") == name:
            raise
        refusal = UserError(Text("“{name}”: {cause}", name=name, cause=error.text))
        refusal.sheets = error.sheets
        raise refusal from error


def _read_file(wanted: Wanted, notices: list[Notice]) -> Task[list[_Read]]:
    if not wanted.has_several_sheets:
        return [(yield from _or_source(read_table(wanted.path, wanted.options), wanted.path, wanted.options))]
    file = TableFile(wanted.path)
    if not wanted.sheets:
        return (yield from _read_alike(file, wanted, notices))
    tables = []
    for place, sheet in enumerate(wanted.sheets):
        options = replace(wanted.options, sheet=sheet)
        with _naming(sheet):
            reading = _or_source(file.read(options), wanted.path, options)
            table = yield from portion(reading, place / len(wanted.sheets), (place + 1) / len(wanted.sheets))
        tables.append(table)
        # A CSV file among workbooks has no sheets, and is read once.
        if not (table if isinstance(table, Source) else table.source).sheets:
            break
    return tables


def _or_source(reading: Task[Table], path: Path, options: ReadOptions) -> Task[_Read]:
    try:
        return (yield from reading)
    except NoRows as error:
        return Source(path.name, path, options, sheets=error.sheets, given=options)


def _read_alike(file: TableFile, wanted: Wanted, notices: list[Notice]) -> Task[list[_Read]]:
    """The main sheet, and the visible ones that are like it, in the order of the file."""
    main = yield from portion(_or_source(file.read(wanted.options), wanted.path, wanted.options), 0.0, 0.0)
    if isinstance(main, Source) or len(main.source.sheets) < 2:
        return [main]
    sheets = main.source.sheets
    tables: list[_Read] = []
    left_out = []
    for place, sheet in enumerate(sheets):
        table = None
        if sheet == main.source.options.sheet:
            table = replace(main, notices=tuple(each for each in main.notices if not isinstance(each, ChoiceNotice)))
        elif sheet not in file.hidden_sheets:
            reading = _if_alike(file.read(replace(wanted.options, sheet=sheet)), main)
            with _naming(sheet):
                table = yield from portion(reading, place / len(sheets), (place + 1) / len(sheets))
        if table:
            tables.append(table)
        else:
            left_out.append(sheet)
    if left_out:
        text = plural(
            "Left out {n:,} sheet of “{file}” that is hidden, has no rows or has other columns: {names}.",
            "Left out {n:,} sheets of “{file}” that are hidden, have no rows or have other columns: {names}.",
            len(left_out),
            file=wanted.path.name,
            names=quoted_listing(left_out),
        )
        notices.append(Notice(text, preview=True))
    return tables


def _if_alike(reading: Task[Table], main: Table) -> Task[Table | None]:
    try:
        table = yield from reading
    except NoRows:
        return None
    return table if are_alike(table.named, main.named) else None
