"""The catalogue, the translator and docs/formulas.md tell of the same language."""

import re
from pathlib import Path

import pytest
from support.formulas import day, measured, value

from core.steps.formulas.calls import ROW_FUNCTIONS
from core.steps.formulas.catalogue import FUNCTIONS, ROW_GROUPS

PAGE = (Path(__file__).parents[4] / "docs" / "formulas.md").read_text("utf-8")
LINE = {
    "Sales": 250,
    "Profit": 50,
    "Region": "West",
    "Order Date": day("2024-01-31"),
    "Ship Date": day("2024-02-05"),
    "Discount": None,
}


def examples(heading):
    table = PAGE.split(f"| {heading} | Gives |\n")[1].split("\n\n")[0]
    return [re.fullmatch(r"\| `(.+)` \| (.+) \|", line).groups() for line in table.splitlines()[1:]]


def shown(answer):
    if answer is None:
        return "blank"
    return f"{answer:g}" if isinstance(answer, float) else str(answer)


@pytest.mark.parametrize(("formula", "expected"), examples("Formula"))
def test_each_example_gives_what_the_page_says(formula, expected):
    assert shown(value(formula, **LINE)) == expected


@pytest.mark.parametrize(("formula", "expected"), examples("Measure"))
def test_each_measure_gives_what_the_page_says(formula, expected):
    assert shown(measured(formula, {"Sales": [250, 100, -50], "Order ID": ["A", "A", "B"]})) == expected


def test_the_page_lists_each_function_with_its_other_names():
    rows = re.findall(r"^\| `(\w+\(.*?\))` \| .+ \|(.*)\|$", PAGE.partition("## Functions")[2], re.MULTILINE)

    listed = [(written, tuple(re.findall(r"\w+", others))) for written, others in rows]

    assert listed == [(str(function.written), function.other_names) for function in FUNCTIONS]


def test_each_function_of_a_row_is_in_the_catalogue_and_can_be_built():
    names = {function.name for group in ROW_GROUPS for function in group.functions}

    assert names == {*ROW_FUNCTIONS, "days_since", "FILLDOWN"}
