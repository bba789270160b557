"""Finds the function that a formula calls, and what builds its tree."""

from collections.abc import Callable
from difflib import get_close_matches

from core.base.text import Text
from core.steps.formulas import arithmetic, choosing, comparing, conversions, dates, intervals, rounding, texts, times
from core.steps.formulas.catalogue import AGGREGATES, FUNCTIONS, Function, functions_named
from core.steps.formulas.mistakes import Span
from core.steps.formulas.operands import Operand
from core.steps.formulas.punctuation import comma_in_number

#: By their names in the catalogue. Each takes a `Builder` and the call's values.
ROW_FUNCTIONS: dict[str, Callable[..., Operand]] = {
    "IF": choosing.first_that_holds,
    "IFS": choosing.first_that_holds,
    "SWITCH": choosing.by_value,
    "AND": choosing.all_hold,
    "OR": choosing.any_holds,
    "NOT": choosing.opposite,
    "ISBLANK": comparing.is_blank,
    "ISNUMBER": comparing.is_number,
    "IFBLANK": choosing.first_filled,
    "ROUND": rounding.round_nearest,
    "ROUNDUP": rounding.round_up,
    "ROUNDDOWN": rounding.round_down,
    "INT": rounding.whole_part,
    "FLOOR": rounding.multiple_below,
    "CEILING": rounding.multiple_above,
    "MOD": rounding.remainder,
    "ABS": arithmetic.size_of,
    "SIGN": arithmetic.sign,
    "SQRT": arithmetic.square_root,
    "POWER": arithmetic.power,
    "EXP": arithmetic.exponential,
    "LN": arithmetic.natural_logarithm,
    "LOG": arithmetic.logarithm,
    "LOG10": arithmetic.logarithm,
    "SUM": choosing.row_sum,
    "AVERAGE": choosing.row_average,
    "MIN": choosing.smallest,
    "MAX": choosing.largest,
    "YEAR": dates.year,
    "QUARTER": dates.quarter,
    "MONTH": dates.month,
    "DAY": dates.day,
    "WEEKDAY": dates.weekday,
    "WEEKNUM": dates.week_number,
    "ISOWEEKNUM": dates.iso_week_number,
    "YEARWEEK": conversions.year_and_week,
    "YEARMONTH": conversions.year_and_month,
    "YEARQUARTER": conversions.year_and_quarter,
    "HOUR": times.hour,
    "DATE": dates.date_from,
    "EDATE": dates.months_after,
    "EOMONTH": dates.end_of_month,
    "DAYS": intervals.days_between,
    "DATEDIF": intervals.difference,
    "LEFT": texts.left,
    "RIGHT": texts.right,
    "MID": texts.middle,
    "LEN": texts.length,
    "UPPER": texts.upper,
    "LOWER": texts.lower,
    "TRIM": texts.trim,
    "SUBSTITUTE": texts.substitute,
    "CONCAT": texts.join,
    "VALUE": conversions.number_from,
    "SEARCH": texts.search,
    "CONTAINS": texts.contains,
    "STARTSWITH": texts.starts_with,
    "ENDSWITH": texts.ends_with,
}

#: How alike a function's name must be to be suggested. Names are short, so less would suggest one for anything.
_LEAST_LIKENESS = 0.75


def is_aggregate(function: Function) -> bool:
    return function in AGGREGATES.functions


def function_called(name: str, count: int, *, at_name: Span, call: Span) -> Function:
    """The one of this name that takes so many values."""
    named = functions_named(name)
    if not named:
        raise at_name.mistake(_no_such_function(name, at_name.shown))
    for function in named:
        if count in function.counts:
            return function
    meant = named[0]
    if count > max(meant.counts):
        too_many = Text("{name} has too many values. Write it as {written}.", name=meant.name, written=meant.written)
        raise comma_in_number(call) or call.mistake(too_many)
    raise call.mistake(Text("{name} lacks a value. Write it as {written}.", name=meant.name, written=meant.written))


def _no_such_function(name: str, shown: str) -> Text:
    if name in ("TODAY", "NOW", "GETDATE", "CURRENT_DATE"):
        return Text(
            '{name} would give other clusters each day. Use days_since, or write a date such as "2024-01-31".',
            name=name,
        )
    if name in ("RAND", "RANDOM", "RANDBETWEEN"):
        return Text("{name} would give other clusters each time. For a sample, try MOD of an ID.", name=name)
    if name.removesuffix("S") in ("SUMIF", "COUNTIF", "AVERAGEIF", "MINIF", "MAXIF"):
        return Text(
            "There is no {name}. In a measure, write sum(IF([Sales] > 0, [Sales])) or count([Sales] > 0).", name=name
        )
    if name in ("TEXT", "FORMAT", "STRFTIME"):
        return Text("There is no {name}. Use YEARMONTH or YEARQUARTER for a date, or join values with &.", name=name)
    known = {function.name.upper(): function.name for function in FUNCTIONS}
    near = get_close_matches(name, known, n=1, cutoff=_LEAST_LIKENESS)
    if near:
        return Text("There is no function “{name}”. Did you mean {function}?", name=shown, function=known[near[0]])
    return Text("There is no function “{name}”.", name=shown)
