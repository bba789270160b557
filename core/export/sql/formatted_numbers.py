"""Reads text such as $1,234.50, 12% or (3)."""

from sqlglot import exp

from core.base import sql_nodes as sql
from core.base import vocabulary
from core.base.sql_nodes import Node
from core.export.sql.dialects import Dialect
from core.export.sql.stages import Stages
from core.readers.values.numbers import CURRENCIES, CURRENCY_LETTERS, GROUP_MARKS, number_pattern, other_mark

#: Such as "kr.", whose point is no decimal mark.
_DOTTED_CURRENCIES = sorted(currency for currency in CURRENCIES if "." in currency)
#: Stands for any currency, so that the query need list them only once.
_ANY_CURRENCY = "€"
_SIGNS = "-+−–("
#: With the carriage return that an importer leaves in the last column of a file from Windows.
_AROUND_DIGITS = _SIGNS + ")' \u00a0\u202f\u2009\u3000\t\r"


def formatted_number(cell: Node, text: Node, *, decimal: str, stages: Stages) -> Node:
    """NULL if the cell's text is no number with this decimal mark."""
    if stages.dialect.has_regular_expressions:
        return _by_pattern(text, decimal, stages.dialect)
    return _by_trimming(cell, text, decimal=decimal, stages=stages)


def _by_pattern(text: Node, decimal: str, dialect: Dialect) -> Node:
    """With the reader's own regular expression."""
    currencies = vocabulary.any_of(CURRENCIES)
    pattern = number_pattern(decimal).replace(currencies, _ANY_CURRENCY)
    # A cast fails the query on an exponent that is out of range.
    pattern = pattern.replace("[eE][-+]?[0-9]{1,3}", "[eE][-+]?[012]?[0-9]{1,2}").removesuffix("$") + "\r?$"
    is_number = dialect.matches(dialect.substituted(text, currencies, _ANY_CURRENCY), pattern)

    before = f"^(?:{vocabulary.any_of(_DOTTED_CURRENCIES)}|[^0-9{decimal}])+"
    digits = dialect.substituted(text, f"{before}|[^0-9]+$|[{other_mark(decimal)}{GROUP_MARKS}]", "")
    if decimal == ",":
        digits = dialect.replaced(digits, {",": "."})
    is_negative = dialect.matches(text, "^(?:[^0-9]*[-−–(]|.*[0-9]-).*\r?$")
    return sql.when(is_number, _signed(sql.cast(digits, "DOUBLE"), is_negative, text=text, dialect=dialect))


def _by_trimming(cell: Node, text: Node, *, decimal: str, stages: Stages) -> Node:
    """Without regular expressions: what stands around the digits is checked apart from the digits themselves."""
    dialect = stages.dialect
    group = other_mark(decimal)
    undotted = dialect.replaced(text, dict.fromkeys(_DOTTED_CURRENCIES, _ANY_CURRENCY))
    trimmed = exp.Trim(this=undotted, expression=dialect.string(f"{_AROUND_DIGITS}%{CURRENCY_LETTERS}"))
    grouped = dialect.replaced(trimmed, dict.fromkeys(GROUP_MARKS, group))
    # Most cells are stored numbers or bare digits, which need none of this.
    is_formatted = sql.all_of(sql.negated(dialect.is_typed(cell)), dialect.is_like(text, f"*[^0-9{decimal}]*"))
    digits = stages.define("digits", sql.when(is_formatted, grouped))

    bare = dialect.replaced(digits, {group: ""} if decimal == "." else {group: "", decimal: "."})
    is_number = sql.all_of(
        sql.is_present(digits), _has_a_unit_at_most(text, dialect), _is_grouped_in_threes(digits, decimal, dialect)
    )
    is_negative = dialect.is_like(text, "*[-−–(]*")
    return sql.when(is_number, _signed(dialect.plain_number(bare), is_negative, text=text, dialect=dialect))


def _has_a_unit_at_most(text: Node, dialect: Dialect) -> Node:
    unit = exp.Trim(this=text, expression=dialect.string(f"{_AROUND_DIGITS}0123456789.,’"))
    units = "|".join(sorted({"", "%", *(currency.rstrip(".") for currency in CURRENCIES)}))
    bar = dialect.string("|")
    is_known = sql.below(
        sql.whole(0), exp.StrPosition(this=dialect.string(f"|{units}|"), substr=sql.joined(bar, unit, bar))
    )
    misplaced = (f"*[{_SIGNS}]*[{_SIGNS}]*", "*[0-9]*[+−–(]*", "*[0-9]*[^0-9]-*", "*[%]*[0-9]*")
    has_misplaced = sql.any_of(*(dialect.is_like(text, glob) for glob in misplaced))
    has_pair = sql.any_of(dialect.is_like(text, "*(*[0-9]*)*"), sql.negated(dialect.is_like(text, "*[()]*")))
    return sql.all_of(is_known, sql.negated(has_misplaced), has_pair)


def _is_grouped_in_threes(digits: Node, decimal: str, dialect: Dialect) -> Node:
    """Earlier groups may be of two where the decimal mark is the point, as in lakhs."""
    group = other_mark(decimal)
    ended = sql.joined(digits, dialect.string(decimal))
    wrong = [f"*{decimal}*{group}*", f"*[0-9][0-9][0-9][0-9]*{group}*", f"*{group}{group}*", f"*{group}?{group}*"]
    if decimal == ",":
        wrong.append(f"*{group}??{group}*")
    is_right = sql.all_of(
        dialect.is_like(ended, f"[1-9]*{group}[0-9][0-9][0-9]{decimal}*"),
        sql.negated(sql.any_of(*(dialect.is_like(digits, glob) for glob in wrong))),
    )
    return sql.any_of(sql.negated(dialect.is_like(digits, f"*{group}*")), is_right)


def _signed(size: Node, is_negative: Node, text: Node, dialect: Dialect) -> Node:
    sign = sql.when(is_negative, sql.whole(-1), sql.whole(1))
    has_percent = sql.unequal(text, dialect.replaced(text, {"%": ""}))
    return sql.divided(sql.times(size, sign), sql.when(has_percent, sql.whole(100), sql.whole(1)))
