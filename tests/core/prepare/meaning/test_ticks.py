"""A column that is ticked or blank."""

import pytest
from support.columns import inspected
from support.models import explanation_of, rows_of
from support.surveys import answers, readings

AMOUNTS = readings(1, 9)


@pytest.mark.parametrize("tick", ["Tea", "x", "✓", "Yes", "1", "Checked", "选中"])
def test_a_tick_is_one_and_a_blank_is_zero(tick):
    cells = [tick] * 6 + [""] * 54

    inspection = inspected(**{"Drinks: Tea": cells, "Amount": AMOUNTS})

    assert inspection.recipe.role("Drinks: Tea") == "use"
    assert inspection.facts["Drinks: Tea"].mean == pytest.approx(0.1)
    assert inspection.blanks(inspection.recipe) == {}


@pytest.mark.parametrize("options", [("Tea", "Coffee"), ("2", "3")])
def test_options_that_are_not_named_are_told_by_their_neighbours(options):
    first, second = options

    inspection = inspected(q5_1=answers([first, ""]), q5_2=answers([second, ""], seed=1), Amount=AMOUNTS)

    assert inspection.recipe.names("use") == ["q5_1", "q5_2", "Amount"]


def test_a_tick_with_a_full_stop_is_a_tick():
    inspection = inspected(Tea=["Tea", "Tea.", "", ""] * 15, Amount=AMOUNTS)

    assert inspection.facts["Tea"].mean == 0.5


def test_constants_with_gaps_are_no_tick_boxes():
    inspection = inspected(Currency=[""] * 9 + ["USD"] * 51, Country=[""] * 9 + ["US"] * 51, Amount=AMOUNTS)

    assert inspection.recipe.names("use") == ["Amount"]


def test_a_box_that_was_not_ticked_does_not_leave_its_row_out():
    rows = rows_of(Tea=["x", "x", None, None, None], Amount=[1.5, 1.6, 1.5, 1.6, 1.5])

    explanation = explanation_of(rows, blanks="drop")

    assert explanation.result.labels.tolist() == [1, 1, 0, 0, 0]
