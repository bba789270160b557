"""The one place that decides whether closing or replacing the document would lose work.

Nothing that the user chose or typed goes without an Undo or a question. While a table is open, every edit can be
undone. Its undo stack goes with it, so whatever would take it away asks `would_lose_work` first.
"""

from collections.abc import Hashable
from dataclasses import dataclass
from pathlib import Path

from core.project.fingerprint import fingerprint
from rimegui.state.document import Document


@dataclass(frozen=True)
class ProjectFile:
    """A project, as it was on disk when this window opened or saved it."""

    path: Path
    fingerprint: Hashable | None
    #: Otherwise it was only opened, and holds nothing that was done in this window.
    was_saved_here: bool = False

    def has_changed(self) -> bool:
        """Whether something else has since changed, replaced or removed it."""
        return fingerprint(self.path) != self.fingerprint


@dataclass(frozen=True)
class Baseline:
    """What could be had again by opening a file."""

    #: As it was opened or last saved. None for recovered work, which is in no file of the user's.
    document: Document | None
    project: ProjectFile | None = None
    #: Whether the user chose how the table was read, and no project has those options yet.
    has_import_options: bool = False


def is_unsaved(document: Document, baseline: Baseline) -> bool:
    """Whether the document has anything that opening its file would not give. Untouched defaults are not work."""
    return baseline.has_import_options or _differs(document, baseline.document)


def would_lose_work(
    document: Document, baseline: Baseline, *, being_saved: Document | None, is_working: bool, is_reading_again: bool
) -> bool:
    """`is_working` says that a run or a change of the steps is under way.

    `is_reading_again` says that the same source is coming back, under import options that the user has revised.
    """
    if is_working or _differs(document, baseline.document):
        return True
    if baseline.has_import_options and not is_reading_again:
        return True
    if being_saved and _differs(document, being_saved):
        # The project is about to hold something else.
        return True
    project = baseline.project
    return project is not None and project.was_saved_here and project.has_changed()


def _differs(document: Document, kept: Document | None) -> bool:
    if kept is None:
        return True
    # A model that was opened without rows has a file of its own.
    return document.with_lone_model(None) != kept.with_lone_model(None)
