"""AND, OR and NOT, and the functions that choose one of several values or sum them up within a row."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from core.base import sql_nodes as sql
from core.base.sql_nodes import Node
from core.base.text import Text
from core.steps.formulas import arithmetic, texts
from core.steps.formulas.arithmetic import as_number
from core.steps.formulas.building import Builder
from core.steps.formulas.comparing import equals, fails
from core.steps.formulas.dates import as_date
from core.steps.formulas.operands import (
    KINDS,
    WHOLE_SIZE,
    Operand,
    condition,
    counted,
    flag,
    number,
    numeric,
    refuse_quoted_column,
    widest,
    wrong_kind,
)

#: The values that one of SQLite's functions takes, in older releases.
_MOST_AT_ONCE = 100

Combining = Callable[[Builder, Operand, Operand], Operand]


def as_condition(operand: Operand) -> Node:
    """As in a spreadsheet, a number holds unless it is 0."""
    if operand.kind == "condition":
        return operand.node
    if operand.kind != "number":
        raise wrong_kind(operand, "condition")
    return sql.unequal(operand.node, sql.whole(0))


def _joined_condition(operand: Operand) -> Node:
    """[Year] = 2023 OR 2024 would hold for every row."""
    if operand.constant is not None and operand.kind != "condition":
        refuse_quoted_column(operand)
        text = Text('Each side of AND and OR needs its own comparison. For a list, write [Region] IN ("East", "West").')
        raise operand.span.mistake(text)
    return as_condition(operand)


def both(builder: Builder, left: Operand, right: Operand) -> Operand:
    return condition(sql.all_of(_joined_condition(left), _joined_condition(right)))


def one_or_other(builder: Builder, left: Operand, right: Operand) -> Operand:
    return condition(sql.any_of(_joined_condition(left), _joined_condition(right)))


def _in_turn(builder: Builder, combine: Combining, operands: Sequence[Operand]) -> Operand:
    result = operands[0]
    for operand in operands[1:]:
        result = builder.shallow(combine(builder, result, operand))
    return result


def all_hold(builder: Builder, *conditions: Operand) -> Operand:
    return condition(as_condition(_in_turn(builder, both, conditions)))


def any_holds(builder: Builder, *conditions: Operand) -> Operand:
    return condition(as_condition(_in_turn(builder, one_or_other, conditions)))


def opposite(builder: Builder, operand: Operand) -> Operand:
    return condition(fails(as_condition(operand)))


def _alike(builder: Builder, values: Sequence[Operand]) -> list[Operand]:
    """As values of one kind, which is the first that is not just written out."""
    filled = [value for value in values if value.kind != "blank"] or [replace(values[0], kind="number")]
    leader = next((value for value in filled if not isinstance(value.constant, str)), filled[0])
    kind = "number" if leader.kind == "condition" else leader.kind
    for value in filled:
        is_written_date = kind == "date" and isinstance(value.constant, str) and value.constant[:1].isdecimal()
        is_flag = kind == "number" and value.kind == "condition"
        if value.kind != kind and not is_written_date and not is_flag:
            refuse_quoted_column(value)
            text = Text(
                '{first} is {first_kind}, but {other} is {other_kind}. They must be of one kind, or "" for a blank.',
                first=leader.span.shown,
                first_kind=KINDS[leader.kind],
                other=value.span.shown,
                other_kind=KINDS[value.kind],
            )
            raise value.span.mistake(text)
    if kind == "text":
        return texts.in_one_manner([texts.as_text(builder, value) for value in values])
    return [as_date(value) if kind == "date" else as_number(value) for value in values]


def _one_of(values: Sequence[Operand], pick: Callable[[list[Node]], Node]) -> Operand:
    """Of values that are alike."""
    first = values[0]
    node = pick([value.node for value in values])
    key = None
    if first.kind == "text":
        key = node if first.keeps_case else pick([texts.key_of(value) for value in values])
    return Operand(
        node=node,
        kind=first.kind,
        size=widest(*(value.size for value in values)),
        key=key,
        keeps_case=first.keeps_case,
        is_ragged=any(value.is_ragged for value in values),
        dates_of=next((value.dates_of for value in values if value.dates_of), None),
    )


def first_that_holds(builder: Builder, *arguments: Operand) -> Operand:
    """Conditions and values in turn, and perhaps a last value for the other rows."""
    pairs = len(arguments) // 2
    conditions = [as_condition(test) for test in arguments[: 2 * pairs : 2]]
    values = [*arguments[1 : 2 * pairs : 2], *arguments[2 * pairs :]]

    def pick(nodes: list[Node]) -> Node:
        return sql.case(zip(conditions, nodes, strict=False), *nodes[pairs:])

    chosen = _one_of(_alike(builder, values), pick)
    if all(value.kind == "condition" for value in values) and len(values) > pairs:
        return condition(as_condition(chosen))
    return chosen


def by_value(builder: Builder, subject: Operand, *arguments: Operand) -> Operand:
    """Matches and results in turn, and perhaps a last result for the other rows."""
    subject = builder.repeatable(texts.tidy(builder, subject))
    branches = list(arguments)
    for place in range(0, len(branches) - 1, 2):
        branches[place] = equals(builder, subject, branches[place])
    return first_that_holds(builder, *branches)


def first_filled(builder: Builder, *values: Operand) -> Operand:
    refuse_quoted_column(values[0])
    *tried, last = _alike(builder, values)
    return _one_of([*(texts.tidy(builder, value) for value in tried), last], _first_present)


def _first_present(nodes: Sequence[Node]) -> Node:
    runs = [sql.first_present(*nodes[start : start + _MOST_AT_ONCE]) for start in range(0, len(nodes), _MOST_AT_ONCE)]
    return sql.first_present(*runs)


def smallest(builder: Builder, *values: Operand) -> Operand:
    return _extreme(builder, _ordered(builder, values), sql.below)


def largest(builder: Builder, *values: Operand) -> Operand:
    return _extreme(builder, _ordered(builder, values), lambda one, other: sql.below(other, one))


def _ordered(builder: Builder, values: Sequence[Operand]) -> list[Operand]:
    return list(map(as_date if any(value.kind == "date" for value in values) else as_number, values))


def _extreme(builder: Builder, values: Sequence[Operand], beats: Callable[[Node, Node], Node]) -> Operand:
    """In pairs, passing over blanks. Databases' LEAST and GREATEST differ on those."""
    if len(values) == 1:
        return values[0]
    half = len(values) // 2
    pair = [builder.repeatable(_extreme(builder, part, beats)) for part in (values[:half], values[half:])]

    def pick(nodes: list[Node]) -> Node:
        one, other = nodes
        return sql.when(sql.any_of(sql.is_null(one), beats(other, one)), other, one)

    return _one_of(pair, pick)


def row_sum(builder: Builder, *values: Operand) -> Operand:
    """Blanks are passed over."""
    return _in_turn(builder, arithmetic.add, [_or_zero(builder, as_number(value)) for value in values])


def _or_zero(builder: Builder, value: Operand) -> Operand:
    value = builder.repeatable(value)
    term = arithmetic.fit_to_add(builder, value)
    return numeric(sql.when(sql.is_null(value.node), number(0.0).node, term.node), term.size)


def row_average(builder: Builder, *values: Operand) -> Operand:
    numbers = [builder.repeatable(as_number(value)) for value in values]
    filled = [numeric(flag(sql.is_present(value.node)), WHOLE_SIZE) for value in numbers]
    count = counted(_in_turn(builder, arithmetic.add, filled).node)
    return arithmetic.divide(builder, row_sum(builder, *numbers), count)
