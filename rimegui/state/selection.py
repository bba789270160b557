"""The rows that are lit up in every view."""

from dataclasses import dataclass

from core.base.arrays import Mask


@dataclass(frozen=True, eq=False)
class Selection:
    #: By source row.
    rows: Mask
    #: The cluster whose card was chosen, if that is how it was made.
    cluster: int | None = None
    #: The view that made it.
    origin: object = None
