"""Whatever the steps and their order, a database gives Apply's table and labels for next month's log."""

import os
import random
from datetime import date, timedelta

import pytest
from support.querying_steps import check_result, expected_for, lines_of, model_with_steps

from core import UserError
from core.base.tasks import finish
from core.steps.inputs import fields_of
from core.steps.references import reference
from core.steps.running import take_steps
from core.steps.steps import Compute, FormulaFilter, Measure, RangeFilter, RollUp, Stepping, ValueFilter

SEEDS = range(int(os.environ.get("RIMECLUSTER_SEEDS", "5")))
#: In these, {n} and {m} stand for columns of numbers, {d} for one of dates and {t} for one of text.
VALUES = [
    "{n} * {m}",
    "{n} / {m}",
    "ROUND({n} * 1.19, 2)",
    "IF({n} > {m}, {n}, -{m})",
    "LOG(1 + ABS({n}))",
    "WEEKDAY({d})",
    "days_since({d})",
    "{d} - 45",
    "YEARMONTH({d})",
    'LEFT({t}, 2) & " - " & QUARTER({d})',
    'IF({n} > 10, {t}, "Über")',
    "LEN({t})",
]
CONDITIONS = ["{n} > 0", '{t} <> "TEA"', "days_since({d}) > 9", 'NOT(CONTAINS({t}, "é")) OR {n} < 5', '{t} > "b"']
MEASURES = [
    "sum({n})",
    "avg({n} * {m})",
    "median({n})",
    "max({n}) - min({m})",
    "count()",
    "countd({t})",
    "countd({d})",
    "days_since(max({d}))",
    "min({d})",
    "median({d})",
    "sum(IF(days_since({d}) < 30, {n}, 0)) / sum({n})",
]
SPREADS = ["{t}", "QUARTER({d})", "{n} > 5"]


def random_log(rng, start, form, mark):
    def sometimes_blank(cell):
        return "" if rng.random() < 0.08 else cell

    rows = [["Customer", "Town", "Day", "Kind", "Count", "Price"]]
    for _ in range(60):
        customer = rng.randrange(9)
        cells = [
            rng.choice([str, str.upper, " {} ".format])(f"Zoë {customer}"),
            ["Oslo", "Łódź", "北京"][customer % 3],
            (start + timedelta(rng.randrange(150))).strftime(form),
            rng.choice(["Tea", "tea", "Café", "Cafe", "Jam"]),
            rng.choice([1, 2, 3, 12, -1, 0]),
            f"{rng.uniform(0, 40):.2f}".replace(".", mark),
        ]
        rows.append(list(map(sometimes_blank, cells)))
    return rows


def random_step(rng, fields, name):
    """It may be one that cannot be taken, as where the table has no dates."""

    def column(kind):
        return rng.choice([field.name for field in fields.values() if field.type == kind] or ["none"])

    def formula(templates):
        kinds = {"n": "number", "m": "number", "d": "date", "t": "text"}
        return rng.choice(templates).format_map({letter: reference(column(kind)) for letter, kind in kinds.items()})

    def measure(place):
        if rng.random() < 0.3:
            return Measure(f"{name}{place}", formula([*MEASURES, "share({n})"]), formula(SPREADS))
        return Measure(f"{name}{place}", formula(MEASURES))

    keys = tuple(dict.fromkeys([column("text"), *rng.sample(list(fields), rng.choice([0, 0, 1]))]))
    return rng.choice(
        [
            FormulaFilter(formula(CONDITIONS)),
            ValueFilter(column=column("text"), values=("jam", "łódź", None), is_excluding=True),
            RangeFilter(column=column("number"), low=1),
            Compute(name, formula(VALUES)),
            Compute(rng.choice(list(fields)), formula(VALUES)),
            RollUp(keys=keys, measures=tuple(map(measure, range(3)))),
            RollUp(keys=keys, measures=tuple(map(measure, range(5)))),
        ]
    )


def random_steps(rng, lines, later):
    """Four steps that can be taken on both logs, and the columns that are worth clustering on in both."""
    steps = []
    tables = [lines, later]
    while len(steps) < 4:
        step = random_step(rng, fields_of(tables[0], {}), name=f"Made {len(steps)}")
        stepping = Stepping(steps=(*steps, step))
        try:
            tried = finish(take_steps(lines, stepping))
            replayed = finish(take_steps(later, stepping, tried.plan))
        except UserError:
            continue
        if tried.rows > 1:
            steps.append(step)
            tables = [tried, replayed]
    names = [column.name for column in tables[0].columns if column.kind != "text"]
    return steps, [name for name in names if all(len(table.named[name].categories.levels) > 1 for table in tables)]


@pytest.fixture(scope="module", params=SEEDS)
def expected(request):
    rng = random.Random(request.param)
    form = rng.choice(["%Y-%m-%d", "%d/%m/%Y %H:%M", "%m/%d/%Y", "%d %b %Y"])
    mark = rng.choice(".,")
    lines, later = (random_log(rng, date(2024, month, 1), form, mark) for month in (1, 2))
    first_table = lines_of(lines, ";")
    steps, use = random_steps(rng, first_table, lines_of(later, ";"))
    print(*steps, sep="\n")
    return expected_for(model_with_steps(first_table, *steps, use=use), later, ";")


def test_random_steps_give_the_same_table_and_labels(database, expected):
    check_result(database, expected)
