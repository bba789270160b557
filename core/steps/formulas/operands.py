"""A translated part of a formula, with what is known about its values."""

import math
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from sqlglot import exp

from core.base import sql_nodes as sql
from core.base.sql_nodes import Node
from core.base.text import Text
from core.steps.formulas.mistakes import Mistake, Span
from core.steps.plan import Field, ValueType
from core.steps.references import reference

#: A "blank" is one that was written as such, and so goes with any type.
Kind = ValueType | Literal["condition", "blank"]


class Size(NamedTuple):
    """The powers of ten between which a number lies, without its sign, unless it is 0."""

    least: float
    most: float


ANY_SIZE = Size(-324, 309)
#: That of a count, a length or a day.
WHOLE_SIZE = Size(0, 15)


@dataclass(frozen=True, eq=False, kw_only=True)
class Operand:
    #: A number or a date is a double. A condition is true where it holds, and elsewhere false or NULL.
    node: Node
    kind: Kind
    span: Span = Span()  # noqa: RUF009
    size: Size = ANY_SIZE
    #: Whether a number is known to have no fraction.
    is_whole: bool = False
    #: For text: the form in which it is compared.
    key: Node | None = None
    keeps_case: bool = False
    #: Whether a text may be empty or have outer spaces, as it may on its way into a longer one.
    is_ragged: bool = False
    is_never_null: bool = False
    #: What it is, if it was written out. A date is its day, and TRUE is 1.
    constant: float | str | None = None
    #: A number's digits as they were typed. They may have leading zeros, and be more than a double holds.
    digits: str | None = None
    #: The column whose values these are.
    field: Field | None = None
    #: The column of dates that a date was made from.
    dates_of: str | None = None
    #: The column that has this text as its name, and so may have been meant.
    namesake: str | None = None


def number(value: float) -> Operand:
    power = math.log10(abs(value)) if value else 0
    literal = numeric(double(sql.number(value)), Size(power, power), is_whole=value.is_integer())
    return replace(literal, constant=value)


def numeric(node: Node, size: Size = ANY_SIZE, *, is_whole: bool = False) -> Operand:
    return Operand(node=node, kind="number", size=size, is_whole=is_whole)


def counted(node: Node) -> Operand:
    """A count, a length or a number of days, which the database may have as an integer."""
    return numeric(double(node), WHOLE_SIZE, is_whole=True)


def caseless(text: Node) -> Operand:
    """A text without capitals."""
    return Operand(node=text, kind="text", key=text)


def condition(node: Node) -> Operand:
    return Operand(node=node, kind="condition")


def truth(holds: bool) -> Operand:
    return Operand(node=sql.equal(sql.whole(1), sql.whole(int(holds))), kind="condition", constant=float(holds))


def blank() -> Operand:
    return Operand(node=double(exp.Null()), kind="blank", size=Size(0, 0))


def double(node: Node) -> Node:
    """PostgreSQL would work out 1e0 / 3e0 in decimals, and most databases 1 / 3 in integers."""
    return sql.cast(node, "DOUBLE")


def flag(holds: Node) -> Node:
    return sql.when(holds, sql.whole(1), sql.whole(0))


def widest(*sizes: Size) -> Size:
    return Size(min(size.least for size in sizes), max(size.most for size in sizes))


def refuse_quoted_column(*operands: Operand) -> None:
    """For places in which a text that is always the same makes no sense."""
    for operand in operands:
        if operand.namesake is not None:
            text = Text(
                "{part} in quotes is a text. For the column, write {column}.",
                part=operand.span.shown,
                column=reference(operand.namesake),
            )
            raise operand.span.mistake(text)


def wrong_kind(operand: Operand, needed: Kind) -> Mistake:
    refuse_quoted_column(operand)
    part = operand.span.shown
    needs = {
        "number": Text("A number is needed here, but {part} is {kind}.", part=part, kind=KINDS[operand.kind]),
        "date": Text("A date is needed here, but {part} is {kind}.", part=part, kind=KINDS[operand.kind]),
        "condition": Text(
            "A condition is needed here, but {part} is {kind}: compare it with something, using =, <>, < or >.",
            part=part,
            kind=KINDS[operand.kind],
        ),
    }
    return operand.span.mistake(needs[needed])


KINDS: dict[Kind, Text] = {
    "number": Text("a number"),
    "date": Text("a date"),
    "text": Text("a text"),
    "condition": Text("a condition"),
    "blank": Text("a blank"),
}
