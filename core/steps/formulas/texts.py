"""Text. Like a column's, it never has two spaces in a row.

A text's key is made from its parts' keys, never by lowering the result: only the scope knows how to do that in a
database such as SQLite, whose LOWER stops at ASCII.
"""

import re
from collections.abc import Callable
from dataclasses import replace

import pyarrow as pa
import pyarrow.compute as pc
from sqlglot import exp

from core.base import sql_nodes as sql
from core.base.formatting import one_line
from core.base.sql_nodes import Node
from core.base.text import Text
from core.steps.formulas.arithmetic import as_number, at_most, floor, unless_zero
from core.steps.formulas.building import Builder
from core.steps.formulas.conversions import date_as_text, number_as_text
from core.steps.formulas.operands import (
    Operand,
    caseless,
    condition,
    counted,
    refuse_quoted_column,
)
from core.steps.formulas.rounding import clamped
from core.steps.texts import SPACES

#: Longer than any cell, and within every database's integers.
_LONGEST = 10**9
#: How often the runs of spaces that a substitution leaves are halved. That closes a run of 16.
_HALVINGS = 4


def lowered(text: str) -> str:
    """As a column's keys are. Python would give İ two characters, and Σ two forms."""
    return text.lower() if text.isascii() else pc.utf8_lower(pa.scalar(text)).as_py()


def written(builder: Builder, text: str) -> Operand:
    """`text` is not empty."""
    text = re.sub(f"[{SPACES}]+", " ", text)
    return Operand(
        node=builder.given(builder.string(text)),
        kind="text",
        key=builder.given(builder.string(lowered(text))),
        is_ragged=text != text.strip(" "),
        is_never_null=True,
        constant=text,
    )


def key_of(text: Operand) -> Node:
    assert text.key is not None
    return text.key


def in_exact_case(text: Operand) -> Operand:
    return replace(text, key=text.node, keeps_case=True)


def in_one_manner(texts: list[Operand]) -> list[Operand]:
    """If case tells the values of one of them apart, it does so for all."""
    return list(map(in_exact_case, texts)) if any(text.keeps_case for text in texts) else texts


def _each_form(text: Operand, change: Callable[[Node], Node], *, is_ragged: bool) -> Operand:
    node = change(text.node)
    key = node if text.key is text.node else change(key_of(text))
    return Operand(node=node, kind="text", key=key, keeps_case=text.keeps_case, is_ragged=is_ragged, span=text.span)


def _unless_empty(builder: Builder, node: Node) -> Node:
    return sql.call("NULLIF", node, builder.string(""))


def _or_empty(builder: Builder, text: Operand) -> Operand:
    if text.is_never_null:
        return text
    return _each_form(text, lambda node: sql.first_present(node, builder.string("")), is_ragged=True)


def tidy(builder: Builder, text: Operand) -> Operand:
    """Without outer spaces, and blank if nothing else is left."""
    if not text.is_ragged:
        return text
    if isinstance(text.constant, str) and text.constant.strip(" "):
        return replace(written(builder, text.constant.strip(" ")), span=text.span)
    return _each_form(text, lambda node: _unless_empty(builder, exp.Trim(this=node)), is_ragged=False)


def as_text(builder: Builder, operand: Operand) -> Operand:
    match operand.kind:
        case "text":
            return operand
        case "blank":
            text = caseless(_unless_empty(builder, builder.string("")))
        case "date":
            text = date_as_text(builder, operand)
        case _:
            text = _worded(builder, as_number(operand))
    return replace(builder.shallow(text), span=operand.span)


def _worded(builder: Builder, operand: Operand) -> Operand:
    """A code that stands for a word is that word."""
    if operand.field is None or not operand.field.words:
        return caseless(number_as_text(builder, operand))
    value = builder.once(operand.node)
    digits = builder.once(number_as_text(builder, operand))
    word_of = {code: word for word, code in reversed(list(operand.field.words.items()))}

    def words_in(form: Callable[[str], str]) -> Node:
        words = [(sql.number(code), builder.string(form(one_line(word)))) for code, word in sorted(word_of.items())]
        return sql.first_present(sql.lookup(value, words), digits)

    return Operand(node=words_in(str), kind="text", key=words_in(lowered), is_ragged=True)


def join(builder: Builder, *parts: Operand) -> Operand:
    """A blank adds nothing."""
    for part in parts:
        if part.kind == "condition":
            raise part.span.mistake(Text("Join conditions with AND, OR and NOT, and texts with &."))
    whole, *others = in_one_manner([as_text(builder, part) for part in parts])
    for text in others:
        whole = builder.shallow(_followed_by(builder, whole, text))
    return whole


def _followed_by(builder: Builder, first: Operand, second: Operand) -> Operand:
    may_double_a_space = _may_have_space(first, -1) and _may_have_space(second, 0)

    def joined(one: Node, other: Node) -> Node:
        both = sql.joined(one, other)
        return sql.call("REPLACE", both, builder.string("  "), builder.string(" ")) if may_double_a_space else both

    start = _or_empty(builder, first)
    end = _or_empty(builder, second)
    node = joined(start.node, end.node)
    key = node if first.keeps_case else joined(key_of(start), key_of(end))
    return Operand(node=node, kind="text", key=key, keeps_case=first.keeps_case, is_ragged=True, is_never_null=True)


def _may_have_space(text: Operand, place: int) -> bool:
    return text.constant[place] == " " if isinstance(text.constant, str) else text.is_ragged


def _subject(builder: Builder, operand: Operand) -> Operand:
    refuse_quoted_column(operand)
    return as_text(builder, operand)


def _place(builder: Builder, operand: Operand, least: int) -> Node:
    """A count of characters, or a place among them. Blank below `least`, where a spreadsheet has an error."""
    operand = as_number(operand)
    if isinstance(operand.constant, float) and operand.constant >= least:
        return sql.whole(int(min(operand.constant, _LONGEST)))
    value = builder.once(operand.node)
    bounded = floor(clamped(value, sql.whole(least), sql.whole(_LONGEST)))
    return builder.once(sql.cast(sql.when(at_most(sql.whole(least), value), bounded), "INT"))


def _piece(text: Operand, start: Node, length: Node) -> Operand:
    return _each_form(text, lambda node: exp.Substring(this=node, start=start, length=length), is_ragged=True)


def _length(node: Node) -> Node:
    return exp.Length(this=node)


def left(builder: Builder, text: Operand, count: Operand | None = None) -> Operand:
    length = sql.whole(1) if count is None else _place(builder, count, 0)
    return _piece(_subject(builder, text), sql.whole(1), length)


def right(builder: Builder, text: Operand, count: Operand | None = None) -> Operand:
    length = sql.whole(1) if count is None else _place(builder, count, 0)
    text = builder.repeatable(_subject(builder, text))
    return _piece(text, _start_of_last(text.node, length), length)


def _start_of_last(text: Node, count: Node) -> Node:
    before = sql.minus(_length(text), count)
    return sql.when(sql.below(sql.whole(0), before), sql.plus(before, sql.whole(1)), sql.whole(1))


def middle(builder: Builder, text: Operand, start: Operand, count: Operand) -> Operand:
    return _piece(_subject(builder, text), _place(builder, start, 1), _place(builder, count, 0))


def length(builder: Builder, text: Operand) -> Operand:
    return counted(sql.first_present(_length(_subject(builder, text).node), sql.whole(0)))


def _lower_case(text: Operand) -> Node:
    return exp.Lower(this=text.node) if text.keeps_case else key_of(text)


def upper(builder: Builder, text: Operand) -> Operand:
    text = _subject(builder, text)
    return Operand(node=exp.Upper(this=text.node), kind="text", key=_lower_case(text), is_ragged=text.is_ragged)


def lower(builder: Builder, text: Operand) -> Operand:
    text = _subject(builder, text)
    return replace(caseless(_lower_case(text)), is_ragged=text.is_ragged)


def trim(builder: Builder, text: Operand) -> Operand:
    return tidy(builder, _subject(builder, text))


def substitute(builder: Builder, text: Operand, old: Operand, new: Operand) -> Operand:
    """Texts that are equal must stay so, and so `old` is found in any case.

    No database can do that and keep the case of the rest. Where `old` occurs in another case, the result has none.
    """
    parts = in_one_manner([_subject(builder, text), as_text(builder, old), as_text(builder, new)])
    text = builder.repeatable(parts[0])
    old, new = (builder.repeatable(_or_empty(builder, part)) for part in parts[1:])

    def replaced(whole: Node, sought: Node, by: Node) -> Node:
        result = builder.once(sql.call("REPLACE", whole, sought, by))
        for _ in range(_HALVINGS):
            result = sql.call("REPLACE", result, builder.string("  "), builder.string(" "))
        return builder.once(result)

    def length_without(whole: Node, sought: Node) -> Node:
        return _length(sql.call("REPLACE", whole, sought, builder.string("")))

    key = replaced(key_of(text), key_of(old), key_of(new))
    if text.keeps_case:
        return Operand(node=key, kind="text", key=key, keeps_case=True, is_ragged=True)
    is_in_its_case = sql.equal(length_without(text.node, old.node), length_without(key_of(text), key_of(old)))
    node = sql.when(is_in_its_case, replaced(text.node, old.node, new.node), key)
    return Operand(node=node, kind="text", key=key, is_ragged=True)


def _searched(builder: Builder, text: Operand, part: Operand) -> tuple[Node, Node]:
    """The keys of both. They are compared by their places, since LIKE would take % and _ for patterns."""
    if part.constant is not None:
        refuse_quoted_column(text)
    whole, sought = in_one_manner([as_text(builder, text), as_text(builder, part)])
    # Databases differ on where an empty text is found.
    may_be_empty = sought.is_ragged and sought.constant is None
    return key_of(whole), _unless_empty(builder, key_of(sought)) if may_be_empty else key_of(sought)


def search(builder: Builder, part: Operand, text: Operand) -> Operand:
    """Blank where it is not found."""
    whole, sought = _searched(builder, text, part)
    return counted(unless_zero(exp.StrPosition(this=whole, substr=sought)))


def contains(builder: Builder, text: Operand, part: Operand) -> Operand:
    whole, sought = _searched(builder, text, part)
    return condition(sql.below(sql.whole(0), exp.StrPosition(this=whole, substr=sought)))


def starts_with(builder: Builder, text: Operand, part: Operand) -> Operand:
    whole, sought = _searched(builder, text, part)
    return condition(sql.equal(exp.StrPosition(this=whole, substr=sought), sql.whole(1)))


def ends_with(builder: Builder, text: Operand, part: Operand) -> Operand:
    whole, sought = map(builder.once, _searched(builder, text, part))
    end = exp.Substring(this=whole, start=_start_of_last(whole, _length(sought)), length=_length(sought))
    return condition(sql.equal(end, sought))
