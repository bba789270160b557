"""The one place that decides whether closing or replacing the document would lose work."""

from dataclasses import dataclass
from pathlib import Path

from rimegui.state.document import Document


@dataclass(frozen=True)
class Baseline:
    """What could be had again by opening a file."""

    #: As it was opened or last saved. None for recovered work, which is in no file of the user's.
    document: Document | None
    #: The project file, if there is one.
    path: Path | None = None


def is_unsaved(document: Document, baseline: Baseline) -> bool:
    """Whether closing would lose work. Settings alone are not work, until there is a run or a project."""
    if not document.runs and not baseline.path:
        return False
    if baseline.document is None:
        return True
    # A model that was opened without rows has a file of its own.
    return document.with_lone_model(None) != baseline.document.with_lone_model(None)


def replacing_loses_work(document: Document, baseline: Baseline) -> bool:
    """Whether opening another table would. Only what running again would not bring back counts."""
    has_typed_names = any(run.model.typed for run in document.runs)
    return is_unsaved(document, baseline) and (has_typed_names or baseline.path is not None)
