"""The functions that a formula can have, as the editor, the mistakes and the reference name them."""

from collections.abc import Collection
from dataclasses import dataclass

from core.base.text import Text

#: A spreadsheet's limit for a function's values.
_MOST_VALUES = 255
_ONE_OR_MORE = range(1, _MOST_VALUES + 1)
_TWO_OR_MORE = range(2, _MOST_VALUES + 1)


@dataclass(frozen=True)
class Function:
    #: How it is called, such as ROUND(number, digits).
    written: Text
    sentence: Text
    #: How many values it takes.
    counts: Collection[int] = (1,)
    #: In capitals.
    other_names: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return self.written.template.partition("(")[0]


@dataclass(frozen=True)
class Group:
    title: Text
    functions: tuple[Function, ...]


#: Only a measure can have these.
AGGREGATES = Group(
    Text("Over the lines"),
    (
        Function(Text("sum(number)"), Text("The total of the lines.")),
        Function(Text("avg(number)"), Text("The average of the lines."), other_names=("AVERAGE", "MEAN")),
        Function(Text("median(number)"), Text("The middle value of the lines.")),
        Function(Text("min(value)"), Text("The smallest number or the earliest date of the lines.")),
        Function(Text("max(value)"), Text("The largest number or the latest date of the lines.")),
        Function(
            Text("count(value)"),
            Text("How many lines have a value or meet a condition. count() counts them all."),
            counts=(0, 1),
            other_names=("COUNTA",),
        ),
        Function(
            Text("countd(value)"),
            Text("How many different values the lines have."),
            other_names=("DISTINCTCOUNT", "COUNTUNIQUE", "NUNIQUE"),
        ),
        Function(
            Text("share(number)"),
            Text("Each spread column’s part of the total. share() is its part of the lines."),
            counts=(0, 1),
        ),
        Function(Text("only(value)"), Text("The one value that the lines have, as in a long table.")),
    ),
)

_CONDITIONS = (
    Function(
        Text("IF(condition, then, otherwise)"),
        Text("One value where a condition holds, and another elsewhere."),
        counts=(2, 3),
        other_names=("IIF",),
    ),
    Function(
        Text("IFS(condition, value, …)"),
        Text("The value after the first condition that holds."),
        counts=_TWO_OR_MORE,
    ),
    Function(
        Text("SWITCH(value, match, result, …)"),
        Text("The result after the first match that equals a value."),
        counts=range(3, _MOST_VALUES + 1),
    ),
    Function(Text("AND(condition, …)"), Text("Whether all the conditions hold."), counts=_ONE_OR_MORE),
    Function(Text("OR(condition, …)"), Text("Whether any of the conditions holds."), counts=_ONE_OR_MORE),
    Function(Text("NOT(condition)"), Text("Whether a condition does not hold.")),
    Function(Text("ISBLANK(value)"), Text("Whether a value is blank."), other_names=("ISNULL", "ISERROR", "ISNA")),
    Function(Text("ISNUMBER(value)"), Text("Whether a value is a number or a date, or SEARCH has found its text.")),
    Function(
        Text("IFBLANK(value, otherwise)"),
        Text("A value, or another where it is blank or cannot be worked out."),
        counts=_TWO_OR_MORE,
        other_names=("COALESCE", "IFERROR", "IFNULL", "IFNA"),
    ),
    Function(
        Text("FILLDOWN(column, guide)"),
        Text("A column's value in the last row so far that has one, or in which a second column has one."),
        counts=(1, 2),
    ),
)

_NUMBERS = (
    Function(Text("ROUND(number, digits)"), Text("Rounds to so many decimals. A half goes away from 0."), (1, 2)),
    Function(Text("ROUNDUP(number, digits)"), Text("Rounds away from 0."), (1, 2)),
    Function(Text("ROUNDDOWN(number, digits)"), Text("Rounds towards 0."), (1, 2), ("TRUNC",)),
    Function(Text("INT(number)"), Text("Rounds down to a whole number.")),
    Function(Text("FLOOR(number, step)"), Text("Rounds down to a multiple of the step, or of 1."), (1, 2)),
    Function(Text("CEILING(number, step)"), Text("Rounds up to a multiple of the step, or of 1."), (1, 2), ("CEIL",)),
    Function(Text("ABS(number)"), Text("A number without its sign.")),
    Function(Text("SIGN(number)"), Text("1 for a positive number, -1 for a negative one, and 0 for 0.")),
    Function(Text("MOD(number, divisor)"), Text("What remains after dividing."), (2,)),
    Function(Text("SQRT(number)"), Text("The square root.")),
    Function(Text("POWER(number, exponent)"), Text("A number raised to a power."), (2,), ("POW",)),
    Function(Text("EXP(number)"), Text("e raised to a power.")),
    Function(Text("LN(number)"), Text("The natural logarithm.")),
    Function(Text("LOG(number, base)"), Text("The logarithm to a base, or to base 10."), (1, 2)),
    Function(Text("LOG10(number)"), Text("The logarithm to base 10.")),
    Function(Text("SUM(number, number, …)"), Text("The total of several values in a row."), _TWO_OR_MORE),
    Function(
        Text("AVERAGE(number, number, …)"),
        Text("The average of several values in a row, without the blanks."),
        counts=_TWO_OR_MORE,
        other_names=("AVG", "MEAN"),
    ),
    Function(Text("MIN(value, value, …)"), Text("The smallest of several values in a row."), _TWO_OR_MORE, ("LEAST",)),
    Function(
        Text("MAX(value, value, …)"), Text("The largest of several values in a row."), _TWO_OR_MORE, ("GREATEST",)
    ),
)

_DATES = (
    Function(Text("YEAR(date)"), Text("The year of a date.")),
    Function(Text("QUARTER(date)"), Text("The quarter of a date, from 1 to 4.")),
    Function(Text("MONTH(date)"), Text("The month of a date, from 1 to 12.")),
    Function(Text("DAY(date)"), Text("The day of the month, from 1 to 31.")),
    Function(Text("WEEKDAY(date)"), Text("From 1 for Sunday to 7. WEEKDAY(date, 2) starts with Monday."), (1, 2)),
    Function(Text("WEEKNUM(date)"), Text("The week of the year. 1 January is in week 1."), (1, 2)),
    Function(Text("ISOWEEKNUM(date)"), Text("The week of the year, as European calendars count it.")),
    Function(Text("YEARWEEK(date)"), Text("The year and the week as a text, such as 2024-W05.")),
    Function(Text("YEARMONTH(date)"), Text("The year and the month as a text, such as 2024-01.")),
    Function(Text("YEARQUARTER(date)"), Text("The year and the quarter as a text, such as 2024-Q1.")),
    Function(Text("HOUR(time)"), Text("The hour, from 0 to 23, of a text such as 13:08 or 1:08 PM.")),
    Function(Text("DATE(year, month, day)"), Text("The date with these numbers."), (1, 3)),
    Function(Text("EDATE(date, months)"), Text("The same day, so many months later."), (2,)),
    Function(Text("EOMONTH(date, months)"), Text("The last day of the month, so many months later."), (1, 2)),
    Function(Text("DAYS(end, start)"), Text("The days from one date to another."), (2,)),
    Function(
        Text("DATEDIF(start, end, unit)"),
        Text('The whole days ("d"), months ("m") or years ("y") from one date to another.'),
        counts=(2, 3),
        other_names=("DATEDIFF", "DATE_DIFF"),
    ),
    Function(
        Text("days_since(date)"),
        Text("The days from a date to the latest in its column, or to a date you chose."),
    ),
)

_TEXTS = (
    Function(Text("LEFT(text, count)"), Text("The first characters of a text."), (1, 2)),
    Function(Text("RIGHT(text, count)"), Text("The last characters of a text."), (1, 2)),
    Function(Text("MID(text, start, count)"), Text("So many characters, from a place that counts from 1."), (3,)),
    Function(Text("LEN(text)"), Text("How many characters a text has."), other_names=("LENGTH",)),
    Function(Text("UPPER(text)"), Text("A text in capitals.")),
    Function(Text("LOWER(text)"), Text("A text in small letters.")),
    Function(Text("TRIM(text)"), Text("A text without spaces at its ends.")),
    Function(
        Text("SUBSTITUTE(text, old, new)"), Text("A text with one part replaced by another, wherever it occurs."), (3,)
    ),
    Function(Text("CONCAT(text, …)"), Text("Joins texts, as & does."), _ONE_OR_MORE, ("CONCATENATE",)),
    Function(Text("VALUE(text)"), Text("The number that a text such as 007 or -1.5 spells.")),
    Function(Text("SEARCH(part, text)"), Text("The place at which a text has another in it."), (2,), ("FIND",)),
    Function(Text("CONTAINS(text, part)"), Text("Whether a text has another in it."), (2,)),
    Function(Text("STARTSWITH(text, part)"), Text("Whether a text starts with another."), (2,), ("STARTS_WITH",)),
    Function(Text("ENDSWITH(text, part)"), Text("Whether a text ends with another."), (2,), ("ENDS_WITH",)),
)

#: Any formula can have these.
ROW_GROUPS = (
    Group(Text("Conditions"), _CONDITIONS),
    Group(Text("Numbers"), _NUMBERS),
    Group(Text("Dates"), _DATES),
    Group(Text("Texts"), _TEXTS),
)
GROUPS = (AGGREGATES, *ROW_GROUPS)
FUNCTIONS = tuple(function for group in GROUPS for function in group.functions)


def functions_named(name: str) -> list[Function]:
    """In any case. There are two where one value makes it an aggregate, and several do not."""
    wanted = name.upper()
    return [function for function in FUNCTIONS if wanted in (function.name.upper(), *function.other_names)]
