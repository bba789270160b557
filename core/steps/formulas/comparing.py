"""Comparisons. Each holds or does not: a blank equals only a blank, and is neither above nor below anything."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from sqlglot import exp

from core.base import sql_nodes as sql
from core.base import vocabulary
from core.base.formatting import quoted_listing
from core.base.names import find_name
from core.base.sql_nodes import Node
from core.base.text import Text
from core.steps.formulas import texts
from core.steps.formulas.arithmetic import as_number, is_zero, number_in
from core.steps.formulas.building import Builder
from core.steps.formulas.conversions import number_from
from core.steps.formulas.dates import as_date
from core.steps.formulas.mistakes import Mistake
from core.steps.formulas.operands import KINDS, Operand, condition, flag, number, refuse_quoted_column, truth
from core.table.levels import truth_of

#: A code is looked for with leading zeros up to this length, that of the longest article numbers.
_LONGEST_CODE = 14


def fails(holds: Node) -> Node:
    """SQL's NOT would leave a comparison with a blank unknown."""
    return is_zero(flag(holds))


def either(conditions: Sequence[Node]) -> Node:
    """In halves, since databases limit how deep a chain may go."""
    if len(conditions) <= 2:
        return sql.any_of(*conditions)
    half = len(conditions) // 2
    return sql.any_of(either(conditions[:half]), exp.Paren(this=either(conditions[half:])))


def _is_written_blank(operand: Operand) -> bool:
    return operand.kind == "blank" or (isinstance(operand.constant, str) and not operand.constant.strip())


def is_blank(builder: Builder, operand: Operand) -> Operand:
    refuse_quoted_column(operand)
    value = texts.tidy(builder, operand) if operand.kind != "condition" else as_number(operand)
    return condition(sql.is_null(_bracketed(value.node)))


def is_number(builder: Builder, operand: Operand) -> Operand:
    """A column of text may hold numbers too, which a spreadsheet would have stored as such."""
    refuse_quoted_column(operand)
    if operand.kind == "condition" or isinstance(operand.constant, str):
        return truth(holds=False)
    value = number_from(builder, operand) if operand.kind == "text" else operand
    return condition(sql.is_present(_bracketed(value.node)))


def _bracketed(node: Node) -> Node:
    return exp.Paren(this=node) if isinstance(node, exp.Binary) else node


def equals(builder: Builder, left: Operand, right: Operand) -> Operand:
    if left.constant is not None and right.constant is None:
        return is_among(builder, right, [left])
    return is_among(builder, left, [right])


def differs(builder: Builder, left: Operand, right: Operand) -> Operand:
    return condition(fails(equals(builder, left, right).node))


def is_among(builder: Builder, subject: Operand, choices: Sequence[Operand]) -> Operand:
    if _is_written_blank(subject):
        return condition(either([is_blank(builder, choice).node for choice in choices]))
    if subject.constant is not None and all(choice.constant is not None for choice in choices):
        refuse_quoted_column(subject, *choices)
    spellings = [spelling for choice in choices for spelling in _spelt(builder, subject, choice)]
    filled = [choice for choice in spellings if not _stands_for_blank(choice, subject)]
    fixed = [choice for choice in filled if choice.constant is not None]
    subject = texts.tidy(builder, subject)
    if len(fixed) < len(spellings):
        subject = builder.repeatable(subject)

    tests = [_is_one_of(builder, subject, fixed)] if fixed else []
    tests += [_is_same(builder, subject, choice) for choice in filled if choice.constant is None]
    if len(filled) < len(spellings):
        tests.append(is_blank(builder, replace(subject, namesake=None)).node)
    return condition(either(tests))


def _stands_for_blank(choice: Operand, subject: Operand) -> bool:
    """A cell such as "n/a" was read as blank, and is found by what the user sees in it."""
    blanks = () if subject.field is None else subject.field.blanks
    if isinstance(choice.constant, str) and texts.lowered(choice.constant.strip()) in blanks:
        return True
    return _is_written_blank(choice)


def _is_one_of(builder: Builder, subject: Operand, constants: Sequence[Operand]) -> Node:
    pairs = [list(map(_compared, _comparable(builder, subject, choice))) for choice in constants]
    # A subject that is written out is read anew beside each choice: "5" may be a text or a number.
    if subject.constant is not None:
        return either([sql.equal(one, other) for one, other in pairs])
    return sql.is_among(pairs[0][0], [other for _, other in pairs])


def _is_same(builder: Builder, subject: Operand, choice: Operand) -> Node:
    if _stands_for_blank(subject, choice):
        return is_blank(builder, choice).node
    one, other = (builder.once(_compared(side)) for side in _comparable(builder, subject, choice))
    return sql.any_of(sql.equal(one, other), sql.all_of(sql.is_null(one), sql.is_null(other)))


def _spelt(builder: Builder, subject: Operand, choice: Operand) -> list[Operand]:
    """The texts that a number or TRUE stands for, where it is compared with text: 7 finds 007, and TRUE finds Yes."""
    if subject.kind != "text" or subject.constant is not None or choice.constant is None:
        return [choice]
    if choice.kind == "condition":
        words = vocabulary.words("answers.yes" if choice.constant else "answers.no")
        spellings = [f"{choice.constant:.0f}", *sorted(words)]
    elif choice.kind == "number":
        digits = choice.digits or f"{choice.constant:.15g}"
        is_padded = digits != "0" and digits.startswith("0")
        widest = _LONGEST_CODE if digits.isdecimal() and not is_padded else 0
        spellings = [digits, *(digits.zfill(width + 1) for width in range(len(digits), widest))]
    else:
        return [choice]
    return [texts.written(builder, spelling) for spelling in spellings]


def in_order(builder: Builder, kind: type[exp.Binary], left: Operand, right: Operand) -> Operand:
    """`kind` is that of <, <=, > or >=."""
    if left.constant is not None and right.constant is not None:
        refuse_quoted_column(left, right)
    one, other = _comparable(builder, left, right)
    return condition(kind(this=_compared(one), expression=_compared(other)))


def is_between(builder: Builder, subject: Operand, low: Operand, high: Operand) -> Operand:
    subject = builder.repeatable(texts.tidy(builder, subject))
    from_low = in_order(builder, exp.GTE, subject, low)
    return condition(sql.all_of(from_low.node, in_order(builder, exp.LTE, subject, high).node))


def _compared(operand: Operand) -> Node:
    if operand.kind == "text":
        return texts.key_of(operand)
    # Beside a double, a literal needs no cast.
    return sql.number(operand.constant) if isinstance(operand.constant, float) else operand.node


def _comparable(builder: Builder, left: Operand, right: Operand) -> list[Operand]:
    """Both as the same kind."""
    kinds = {left.kind, right.kind} - {"blank"}
    if kinds == {"text"}:
        return texts.in_one_manner([texts.tidy(builder, texts.as_text(builder, side)) for side in (left, right)])
    has_free_text = any(side.kind == "text" and side.constant is None for side in (left, right))
    if has_free_text or ("date" in kinds and not kinds <= {"date", "text"}):
        raise _unlike(left, right)
    if "date" in kinds:
        return [as_date(left), as_date(right)]
    return [_as_code(left, right), _as_code(right, left)]


def _as_code(operand: Operand, beside: Operand) -> Operand:
    """As a number, which for a word is the code that stands for it in the other side's column."""
    if operand.constant is None or beside.field is None:
        return as_number(operand)
    words = beside.field.words
    word = _word_for(operand, words)
    if word is not None:
        return number(float(words[word]))
    if words and isinstance(operand.constant, str) and number_in(operand.constant) is None:
        refuse_quoted_column(operand)
        text = Text(
            "“{column}” has no value {part}. It has {values}.",
            column=beside.field.name,
            part=operand.span.shown,
            values=quoted_listing(words),
        )
        raise operand.span.mistake(text)
    return as_number(operand)


def _word_for(operand: Operand, words: Collection[str]) -> str | None:
    if operand.kind == "condition":
        return next((word for word in words if truth_of(word) is bool(operand.constant)), None)
    return find_name(operand.constant, words) if isinstance(operand.constant, str) else None


def _unlike(left: Operand, right: Operand) -> Mistake:
    refuse_quoted_column(left, right)
    span = left.span.through(right.span)
    if {left.kind, right.kind} == {"date", "number"}:
        return span.mistake(
            Text('A date cannot be compared with a number. Write a date as "2024-01-31", or take its YEAR or MONTH.')
        )
    text = Text(
        "{left} is {left_kind} and {right} is {right_kind}, so they cannot be compared.",
        left=left.span.shown,
        left_kind=KINDS[left.kind],
        right=right.span.shown,
        right_kind=KINDS[right.kind],
    )
    return span.mistake(text)
