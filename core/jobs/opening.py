"""Opening a table or a project, ready to be shown."""

from collections.abc import Hashable
from dataclasses import dataclass
from pathlib import Path

from core.base.tasks import Task
from core.jobs.explaining import Explanation, explain_again
from core.prepare.inspection import Inspection, inspect_table
from core.project.fingerprint import fingerprint
from core.project.loading import open_project
from core.project.project import Project
from core.table.table import Table


@dataclass(frozen=True, eq=False)
class ResumedProject:
    project: Project
    #: Of the file that was read.
    fingerprint: Hashable | None
    #: None for a model alone.
    inspection: Inspection | None
    #: Of the run that was on screen, if one was.
    explanation: Explanation | None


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
