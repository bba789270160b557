"""Opening a table or a project, ready to be shown."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from core.base.tasks import Task
from core.jobs.explaining import Explanation, explain_again
from core.jobs.wanted import Wanted
from core.prepare.inspection import Inspection, inspect_table
from core.project.fingerprint import fingerprint
from core.project.loading import open_project
from core.project.project import Project
from core.readers.reading import read_table
from core.table.table import ReadOptions, Table

_AUTOMATIC = ReadOptions()


@dataclass(frozen=True, eq=False)
class ResumedProject:
    project: Project
    #: Of the file that was read.
    fingerprint: Hashable | None
    #: None for a model alone.
    inspection: Inspection | None
    #: Of the run that was on screen, if one was.
    explanation: Explanation | None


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


def open_table(reading: Task[Table]) -> Task[Inspection]:
    """`reading` gives the table: from a file, the clipboard or a sample."""
    table = yield from reading
    return (yield from inspect_table(table))


def resume_project(path: Path) -> Task[ResumedProject]:
    # Taken first, so that a change during the reading counts as a change.
    as_opened = fingerprint(path)
    project = yield from open_project(path)
    inspection = None
    explanation = None
    if project.table:
        inspection = yield from inspect_table(project.table)
    if project.current is not None:
        explanation = yield from explain_again(project.runs[project.current])
    return ResumedProject(project=project, fingerprint=as_opened, inspection=inspection, explanation=explanation)
