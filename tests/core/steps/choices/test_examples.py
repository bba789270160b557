import pytest

from core.steps.choices.examples import example_condition, example_formulas, example_measure
from core.steps.formulas.checking import check_condition, check_measure, check_value
from core.steps.plan import Field


@pytest.mark.parametrize(
    ("types", "first"),
    [
        ({"ID": "number", "Day": "date", "Orders": "number", "Spend]": "number"}, "[Spend]]] / [Orders]"),
        ({"Age": "number"}, "ROUND([Age], 1)"),
        ({"Day": "date", "Town": "text"}, "YEAR([Day])"),
        ({"Town": "text"}, "LEFT([Town], 2)"),
    ],
)
def test_the_examples_work_on_the_table_that_they_are_for(types, first):
    fields = {name: Field(name=name, type=kind) for name, kind in types.items()}

    examples = example_formulas(fields)

    assert examples[0] == first
    assert all(check_value(example, fields) for example in examples)
    check_condition(example_condition(fields), fields)
    assert check_measure(example_measure(fields), fields, is_spread=False) == "number"
