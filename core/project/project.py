"""What a project file holds."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from core.model.history import HistoryEntry
from core.model.model import Model
from core.prepare.recipe import Recipe
from core.table.table import Table

SUFFIX = ".rime"


@dataclass(frozen=True, eq=False)
class Project:
    """With no table, it is a model alone."""

    #: That of the run on screen.
    model: Model | None
    #: The document's, which steps may have made. A run may be on another.
    table: Table | None = None
    #: The settings in the panel, which may be newer than any run.
    recipe: Recipe | None = None
    #: Oldest first, and which of them is on screen.
    runs: Sequence[HistoryEntry] = ()
    current: int | None = None
    #: What the window was showing.
    view: Mapping[str, Any] = field(default_factory=dict)
