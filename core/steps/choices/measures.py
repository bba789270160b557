"""The measures, and the ways to spread one, that can be chosen without typing a formula."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import accumulate

from core.base.text import Text, tr
from core.steps.choices.patterns import Amount, Listed, Pattern, find_listed
from core.steps.formulas.tokens import tokens_of
from core.steps.plan import Field, ValueType
from core.steps.steps import Compute, FormulaFilter, Measure, RollUp, Step

_NUMBERS: tuple[ValueType, ...] = ("number",)
_DATES: tuple[ValueType, ...] = ("date",)
_AMOUNTS: tuple[ValueType, ...] = ("number", "date")
_ANY: tuple[ValueType, ...] = ("number", "date", "text")
_DAYS_SINCE = re.compile(r"\bdays_since\s*\(", re.IGNORECASE)

SUM = Pattern(formula="sum({})", types=_NUMBERS, name=lambda name: tr("Total {name}", name=name))
MEAN = Pattern(formula="avg({})", types=_NUMBERS, name=lambda name: tr("Mean {name}", name=name))
MEDIAN = Pattern(formula="median({})", types=_NUMBERS, name=lambda name: tr("Median {name}", name=name))
SMALLEST = Pattern(formula="min({})", types=_AMOUNTS, name=lambda name: tr("Smallest {name}", name=name))
LARGEST = Pattern(formula="max({})", types=_AMOUNTS, name=lambda name: tr("Largest {name}", name=name))
LINES = Pattern(formula="count()", types=(), name=lambda name: tr("Lines"))
DIFFERENT = Pattern(formula="countd({})", types=_ANY, name=lambda name: tr("Count of {name}", name=name))
SINCE_LAST = Pattern(
    formula="days_since(max({}))", types=_DATES, name=lambda name: tr("Days since last {name}", name=name)
)
SINCE_FIRST = Pattern(
    formula="days_since(min({}))", types=_DATES, name=lambda name: tr("Days since first {name}", name=name)
)
SHARE = Pattern(formula="share({})", types=_NUMBERS, name=lambda name: tr("Share of {name}", name=name))
THE_VALUE = Pattern(formula="only({})", types=_ANY, name=str)

#: Each with the words that stand before its column.
SUMMARIES = {
    SUM: Text("Sum of"),
    MEAN: Text("Mean of"),
    MEDIAN: Text("Median of"),
    SMALLEST: Text("Smallest of"),
    LARGEST: Text("Largest of"),
    LINES: Text("Count of lines"),
    DIFFERENT: Text("Count of different"),
    SINCE_LAST: Text("Days since the last"),
    SINCE_FIRST: Text("Days since the first"),
    SHARE: Text("Share of"),
    THE_VALUE: Text("The value of"),
}

EACH_VALUE = Pattern(formula="{}", types=_ANY, name=str)
PARTS_OF_DATES = (
    Pattern(formula="YEARMONTH({})", types=_DATES, name=lambda name: tr("Month of {name}", name=name)),
    Pattern(formula="MONTH({})", types=_DATES, name=lambda name: tr("Month of the year of {name}", name=name)),
    Pattern(formula="QUARTER({})", types=_DATES, name=lambda name: tr("Quarter of {name}", name=name)),
    Pattern(formula="YEAR({})", types=_DATES, name=lambda name: tr("Year of {name}", name=name)),
    Pattern(formula="WEEKDAY({})", types=_DATES, name=lambda name: tr("Weekday of {name}", name=name)),
)
SPREADS = (EACH_VALUE, *PARTS_OF_DATES)


def summaries_for(fields: Mapping[str, Field]) -> list[Pattern]:
    """Those for which the table has a column, or that need none."""
    types = {field.type for field in fields.values()}
    return [pattern for pattern in SUMMARIES if not pattern.types or types.intersection(pattern.types)]


def spreads_for(fields: Mapping[str, Field], categories: Collection[str]) -> list[Listed]:
    """The likeliest first: the columns that are `categories`, then the parts of dates, and then the other columns."""
    dates = [name for name, field in fields.items() if field.type == "date"]
    return [
        *(Listed(EACH_VALUE, name) for name in fields if name in categories),
        *(Listed(part, name) for name in dates for part in PARTS_OF_DATES),
        *(Listed(EACH_VALUE, name) for name in fields if name not in categories),
    ]


def amounts_in(measures: Sequence[Measure], fields: Mapping[str, Field]) -> Iterator[Amount]:
    """What each measure adds up, if it is one sum of more than a column."""
    for measure in measures:
        formula = measure.formula.strip()
        if _is_one_sum(formula) and not find_listed(formula, [SUM], fields):
            yield Amount(measure.name, formula[formula.index("(") + 1 : -1])


def as_share(measure: Measure) -> Measure | None:
    """Each of its columns as a part of them all, if it is a sum or a count of lines that is spread."""
    formula = measure.formula.strip()
    if not measure.spread_by or not (_is_one_sum(formula) or formula == LINES.formula):
        return None
    return Measure(SHARE.name(measure.name), "share" + formula[formula.index("(") :], measure.spread_by)


def fresh_measure(fields: Mapping[str, Field], present: Sequence[Measure]) -> Listed:
    """What a new line of the list starts as: something else about an amount that is measured already, if one is."""
    taken = [find_listed(measure.formula, SUMMARIES, fields) for measure in present]
    numbers = SUM.columns(fields)
    measured = [listed.subject for listed in taken if listed and listed.subject in numbers]
    candidates = (Listed(pattern, name) for name in measured or numbers for pattern in (SUM, MEAN, MEDIAN, LARGEST))
    return next((listed for listed in candidates if listed not in taken), Listed(LINES))


def counts_days(step: Step) -> bool:
    """Whether it needs a date to count to. Its formulas may be half typed."""
    if isinstance(step, RollUp):
        return any(_DAYS_SINCE.search(measure.formula) for measure in step.measures)
    return isinstance(step, Compute | FormulaFilter) and bool(_DAYS_SINCE.search(step.formula))


def _is_one_sum(formula: str) -> bool:
    """Whether its first bracket is closed only by its last sign, unlike that of sum([A]) / sum([B])."""
    if not (formula.startswith("sum(") and formula.endswith(")")):
        return False
    depths = list(accumulate(token.is_sign("(") - token.is_sign(")") for token in tokens_of(formula)[1:]))
    return all(depths[:-1]) and not depths[-1]
