"""From one or several files to the table that is their source."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from core.base.tasks import Task
from core.jobs.wanted import Wanted
from core.readers.reading import read_table
from core.table.table import ReadOptions, Table

_AUTOMATIC = ReadOptions()


def read_tables(
    paths: Sequence[Path], options: ReadOptions = _AUTOMATIC, *, sheets: Sequence[str] = (), all_sheets: bool = False
) -> Task[Table]:
    """One file or sheet as it is, and several stacked.

    `sheets` are read from each file that has several. `all_sheets` stands for those that are like its main one.
    """
    if len(sheets) == 1:
        options = replace(options, sheet=sheets[0])
    several = tuple(sheets) if len(sheets) > 1 else ()
    return read_wanted([Wanted(path=path, options=options, sheets=several, all_sheets=all_sheets) for path in paths])


def read_wanted(files: Sequence[Wanted]) -> Task[Table]:
    """As `read_tables`, where each file has options of its own."""
    if len(files) == 1 and not files[0].has_several_sheets:
        return read_table(files[0].path, files[0].options)
    # A table that is no stack does not wait for this.
    from core.jobs.gathering import read_stack

    return read_stack(files)
