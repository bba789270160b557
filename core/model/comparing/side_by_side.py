"""All that is shown or exported of two clusterings."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from core.base.arrays import Indices, Vector
from core.base.palette import Palette
from core.model.comparing.flows import Flow, Flows
from core.model.comparing.id_columns import IdColumns
from core.model.comparing.ordering import BandOrder
from core.model.comparing.pairing import Pairing
from core.model.comparing.profiles import SideProfiles
from core.model.comparing.settings import Difference
from core.prepare.titles import Titles
from core.table.table import Table


@dataclass(frozen=True, eq=False, kw_only=True)
class Side:
    #: Such as "Run 2" or "Last time".
    title: str
    #: The table whose rows are paired.
    table: Table
    #: What its columns and their values are called.
    titles: Titles
    names: Sequence[str]
    palette: Palette
    #: Of the clusters, among all the rows of that side. The shares are by its case weights, if it has any.
    sizes: Indices
    shares: Vector
    profiles: SideProfiles

    @property
    def k(self) -> int:
        return len(self.names)


@dataclass(frozen=True, eq=False, kw_only=True)
class SideBySide:
    before: Side
    after: Side
    #: Whether the second side was labelled by the first one's model, as it is after Apply.
    same_clusters: bool
    #: Where a row is another kind of thing on each side, the source's lines are followed.
    unit: Literal["rows", "lines"] = "rows"
    #: None if the rows were recognised without.
    ids: IdColumns | None
    #: The second table's name for those of the first one's columns that it calls something else.
    renamed: Mapping[str, str] = field(default_factory=dict)
    pairing: Pairing
    flows: Flows
    order: BandOrder
    #: The clusters whose profiles stand next to each other.
    matches: Sequence[Flow]
    differences: Sequence[Difference]
