"""The kinds of background work. A lane has one job at a time, so a short job never waits behind a long one."""

from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path


class Lane(Enum):
    #: Reading the table or the project that will replace the document.
    OPEN = auto()
    #: Making the document's next table: taking other steps, or going back to a table that it had before.
    STEPS = auto()
    RUN = auto()
    #: Merging or splitting the clusters on screen.
    EDIT = auto()
    #: Explaining an earlier run again, to show it.
    REBUILD = auto()
    #: The slower findings about the result on screen.
    FINDINGS = auto()
    COMPARE = auto()
    SORT_ROWS = auto()
    COPY_ROWS = auto()
    APPLY = auto()
    #: Comparing two runs, and gathering the rows of the flows that are selected there.
    SIDE_BY_SIDE = auto()
    MOVED_ROWS = auto()
    #: Working out what a report or a model-only file would withhold.
    WITHHOLD = auto()
    SQL = auto()
    IMPORT_PREVIEW = auto()
    #: Counting the values of the columns that are being edited, and trying each edit.
    COLUMN_EDITOR = auto()
    #: Making the table that enters the step that is being edited, trying the step on it, and at last taking it.
    STEP_EDITOR = auto()
    #: Listing that table's values, or suggesting measures for it.
    STEP_CHOICES = auto()
    AUTOSAVE = auto()
    WARM_UP = auto()


@dataclass(frozen=True)
class FileLane:
    """Saving or exporting. Each file has its own lane, so writing one never cancels writing another."""

    path: Path


AnyLane = Lane | FileLane
