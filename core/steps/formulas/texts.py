"""Text, and numbers and dates as text.

A text's key is made from its parts' keys, never by lowering the result: only the scope knows how to do that in a
database such as SQLite, whose LOWER stops at ASCII.
"""

from collections.abc import Callable
from dataclasses import replace

from sqlglot import exp

from core.base import sql_nodes as sql
from core.base.sql_nodes import Node
from core.base.text import Text
from core.steps.formulas.arithmetic import absolute, as_number, at_most, floor, is_zero
from core.steps.formulas.building import Builder
from core.steps.formulas.dates import calendar_of
from core.steps.formulas.operands import WHOLE_SIZE, Operand, condition, double, numeric, refuse_quoted_column
from core.steps.formulas.rounding import clamped

#: The decimals that a number keeps as text. With more, an amount in the billions would show a double's noise.
_DECIMALS = 6
#: A larger number does not fit a BIGINT, and is blank as text.
_LARGEST_WRITTEN = 9e18
#: Longer than any cell, and within every database's integers.
_LONGEST = 10**9


def lowered(text: str) -> str:
    """Letter by letter, as a database does it: Python would give İ two characters, and Σ two forms."""
    return "".join(letter.lower()[0] for letter in text)


def written(builder: Builder, text: str) -> Operand:
    return Operand(
        node=builder.given(builder.string(text)),
        kind="text",
        key=builder.given(builder.string(lowered(text))),
        is_ragged=text != text.strip(" ") or not text,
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


def _caseless(node: Node) -> Operand:
    return Operand(node=node, kind="text", key=node)


def _unless_empty(builder: Builder, node: Node) -> Node:
    return sql.call("NULLIF", node, builder.string(""))


def _or_empty(builder: Builder, text: Operand) -> Operand:
    if text.constant is not None:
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
            text = _caseless(_unless_empty(builder, builder.string("")))
        case "date":
            text = _date_as_text(builder, operand)
        case _:
            text = _worded(builder, as_number(operand))
    return replace(builder.shallow(text), span=operand.span)


def _digits(whole: Node) -> Node:
    return sql.cast(sql.cast(whole, "BIGINT"), "TEXT")


def _padded(whole: Node, width: int) -> Node:
    return sql.part_of(_digits(sql.shifted(whole, 10**width)), 2, width)


def _worded(builder: Builder, operand: Operand) -> Operand:
    """A code that stands for a word is that word."""
    if operand.field is None or not operand.field.words:
        return _caseless(_number_as_text(builder, operand))
    value = builder.once(operand.node)
    digits = builder.once(_number_as_text(builder, operand))
    word_of = {code: word for word, code in reversed(list(operand.field.words.items()))}

    def words_in(form: Callable[[str], str]) -> Node:
        words = [(sql.number(code), builder.string(form(word))) for code, word in sorted(word_of.items())]
        return sql.first_present(sql.lookup(value, words), digits)

    return Operand(node=words_in(str), kind="text", key=words_in(lowered), is_ragged=True)


def _number_as_text(builder: Builder, operand: Operand) -> Node:
    """From whole numbers alone: databases print the double 5 as 5, 5.0 or 5e0."""
    value = builder.once(operand.node)
    size = builder.once(sql.when(sql.below(absolute(value), sql.number(_LARGEST_WRITTEN)), absolute(value)))
    scale = sql.number(10**_DECIMALS)
    parts = builder.once(floor(sql.shifted(sql.times(sql.minus(size, floor(size)), scale), 0.5)))
    carried = floor(sql.divided(parts, double(scale)))
    whole = sql.plus(floor(size), carried)
    decimals = sql.minus(parts, sql.times(carried, scale))

    space = builder.string(" ")
    zero = builder.string("0")
    nothing = builder.string("")
    # Not every database can trim anything but spaces.
    spaced = sql.call("REPLACE", builder.once(_padded(decimals, _DECIMALS)), zero, space)
    fraction = sql.joined(builder.string("."), sql.call("REPLACE", sql.call("RTRIM", spaced), space, zero))
    is_negative = sql.all_of(sql.below(value, sql.whole(0)), sql.below(sql.whole(0), sql.plus(floor(size), parts)))
    return sql.joined(
        sql.when(is_negative, builder.string("-"), nothing),
        _digits(whole),
        sql.when(is_zero(decimals), nothing, fraction),
    )


def _date_as_text(builder: Builder, date: Operand) -> Operand:
    calendar = calendar_of(builder, date)
    dash = builder.string("-")
    day = builder.once(calendar.day)
    return _caseless(sql.joined(_padded(calendar.year, 4), dash, _padded(calendar.month, 2), dash, _padded(day, 2)))


def year_and_month(builder: Builder, date: Operand) -> Operand:
    calendar = calendar_of(builder, date)
    return _caseless(sql.joined(_padded(calendar.year, 4), builder.string("-"), _padded(calendar.month, 2)))


def year_and_quarter(builder: Builder, date: Operand) -> Operand:
    calendar = calendar_of(builder, date)

    def with_mark(mark: str) -> Node:
        return sql.joined(_padded(calendar.year, 4), builder.string(mark), _digits(calendar.quarter))

    return Operand(node=with_mark("-Q"), kind="text", key=with_mark("-q"))


def join(builder: Builder, *parts: Operand) -> Operand:
    """A blank adds nothing."""
    for part in parts:
        if part.kind == "condition":
            raise part.span.mistake(Text("Join conditions with AND, OR and NOT, and texts with &."))
    first, *others = in_one_manner([_never_blank(builder, as_text(builder, part)) for part in parts])
    whole = first
    for text in others:
        node = sql.joined(whole.node, text.node)
        key = node if whole.keeps_case else sql.joined(key_of(whole), key_of(text))
        longer = Operand(node=node, kind="text", key=key, keeps_case=whole.keeps_case, is_ragged=True)
        whole = builder.shallow(longer)
    return whole


def _never_blank(builder: Builder, text: Operand) -> Operand:
    # What was joined already needs no second look.
    return text if isinstance(text.node, exp.DPipe) and text.is_ragged else _or_empty(builder, text)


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
    return numeric(double(sql.first_present(_length(_subject(builder, text).node), sql.whole(0))), WHOLE_SIZE)


def _lower_case(text: Operand) -> Node:
    return exp.Lower(this=text.node) if text.keeps_case else key_of(text)


def upper(builder: Builder, text: Operand) -> Operand:
    text = _subject(builder, text)
    return Operand(node=exp.Upper(this=text.node), kind="text", key=_lower_case(text), is_ragged=text.is_ragged)


def lower(builder: Builder, text: Operand) -> Operand:
    text = _subject(builder, text)
    return replace(_caseless(_lower_case(text)), is_ragged=text.is_ragged)


def trim(builder: Builder, text: Operand) -> Operand:
    return tidy(builder, _subject(builder, text))


def _searched(builder: Builder, text: Operand, part: Operand) -> tuple[Node, Node]:
    """The keys of both. They are compared by their places, since LIKE would take % and _ for patterns."""
    if part.constant is not None:
        refuse_quoted_column(text)
    whole, sought = in_one_manner([as_text(builder, text), as_text(builder, part)])
    return key_of(whole), key_of(sought)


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
