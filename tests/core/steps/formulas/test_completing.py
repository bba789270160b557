import pytest

from core.steps.formulas.catalogue import FUNCTIONS
from core.steps.formulas.completing import completions

NAMES = ["Net sales", "Sales tax", "Sales", "Order Date", "Brand"]


def completed(marked):
    """The formula after each completion. A | marks the cursor."""
    formula = marked.replace("|", "")
    return [
        f"{formula[: each.start]}{each.text[: each.cursor]}|{each.text[each.cursor :]}{formula[each.end :]}"
        for each in completions(formula, marked.index("|"), NAMES, FUNCTIONS)
    ]


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("[sales|", ["[Sales]|", "[Sales tax]|", "[Net sales]|"]),
        ("1 + [ord| + [Sales]", ["1 + [Order Date]| + [Sales]"]),
        ("[Or|der Dte] + 1", ["[Order Date]| + 1"]),
        ("YEAR(order d|)", ["YEAR([Order Date]|)"]),
        ("round|", ["ROUND(|)", "ROUNDUP(|)", "ROUNDDOWN(|)"]),
        ("sq|(4)", ["SQRT|(4)"]),
        ("coalesce|", ["IFBLANK(|)"]),
        ("x > 1 AND bra|", ["x > 1 AND [Brand]|"]),
    ],
)
def test_what_is_being_typed_is_completed(marked, expected):
    assert completed(marked) == expected


@pytest.mark.parametrize("marked", ["|", "[Sales]|", "Sales |", '"sal|', "12|", "[Sales] > 1 AND|", "[zzz|"])
def test_nothing_is_offered_where_no_name_is_being_typed(marked):
    assert completed(marked) == []
