"""What a column means, beyond what its cells say."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

Kind = Literal["number", "category", "date", "text"]


class CodeRange(NamedTuple):
    """Every number from one to the other, as SPSS can declare them missing."""

    low: float
    high: float


#: What stands for "missing" in a column: a number, a range of numbers, or a level.
MissingCode = float | CodeRange | str


class Point(NamedTuple):
    """An answer on an ordered scale, and the number that it counts as."""

    #: "" stands for a blank, where that is an answer, as it is for a box that was not ticked.
    level: str
    value: float


#: SPSS's levels of measurement: categories, an ordered scale, and amounts.
Measure = Literal["nominal", "ordinal", "scale"]
#: What a file says that a column is for: the true labels, a remark, nothing, each row's weight, or notes on figures.
#: "source" is for the column that stacking adds, which names each row's file or sheet.
Purpose = Literal["class", "meta", "ignore", "weight", "flags", "source"]


@dataclass(frozen=True, kw_only=True)
class Wording:
    """How a column and its values are spoken of. It changes no row's cluster."""

    #: Shown in place of the column's name, unless it is empty.
    label: str = ""
    #: Shown in place of these levels. A number is written as `number_as_level` writes it.
    value_labels: Mapping[str, str] = field(default_factory=dict)
    #: A category's levels from the first to the last, if they have an order. Any others follow them.
    order: tuple[str, ...] = ()
    #: Such as "kg" or "€".
    unit: str = ""


@dataclass(frozen=True, kw_only=True)
class Meaning:
    """What the file says of a column. The default recipe starts from this, and the user may change that."""

    wording: Wording = field(default_factory=Wording)
    #: The column's `values` still hold these.
    missing_codes: tuple[MissingCode, ...] = ()
    measure: Measure | None = None
    purpose: Purpose | None = None
    #: Whether its numbers are shown as percentages, though its cells are plain: 0.31 is 31%.
    is_share: bool = False
