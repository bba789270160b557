import numpy as np
import pytest
from support.tables import table_with

from core.base.errors import UserError
from core.base.tasks import finish
from core.steps.choices import ticks
from core.steps.choices.ticks import ticked_filter
from core.steps.choices.values import list_values
from core.steps.describing import step_text
from core.steps.inputs import AS_READ, field_of
from core.steps.operands import SourceOperand
from core.steps.steps import Reading, ValueFilter

SHOPS = ["North", "south", "north ", "", "South", "South", "East"]


def values_of(cells, *, labels=None, named=(), reading=AS_READ):
    column = table_with(Row=range(len(cells)), Cell=cells).named["Cell"]
    operand = SourceOperand(field=field_of(column, reading), column=column, reading=reading)
    return finish(list_values(operand, labels or {}, named))


def listed(values):
    return [(values.title(place), values.counts[place]) for place in range(len(values))]


def found(values, text):
    return [values.title(place) for place in values.matching(text).tolist()]


def ticking(values, *places):
    return np.isin(np.arange(len(values)), places)


def test_spellings_that_a_filter_takes_for_one_value_are_counted_as_one():
    assert listed(values_of(SHOPS)) == [("(blank)", 1), ("East", 1), ("North", 2), ("South", 3)]


def test_numbers_go_by_size_and_a_missing_code_is_blank():
    assert listed(values_of([10, 9, 99, 9, 2.5])) == [("2.5", 1), ("9", 2), ("10", 1), ("99", 1)]
    coded = values_of([10, 9, 99, 9], reading=Reading(missing_codes=(99.0,)))
    assert listed(coded) == [("(blank)", 1), ("9", 2), ("10", 1)]


def test_the_times_of_one_day_are_one_value():
    values = values_of(["2024-02-01 09:00", "2024-01-31 10:00", "2024-02-01 17:30"])

    assert listed(values) == [("2024-01-31", 1), ("2024-02-01", 2)]
    assert found(values, "-02-") == ["2024-02-01"]
    step = ticked_filter(values, ticking(values, 1), is_excluding=False)
    assert step.values == (19_754,)
    assert str(step_text(step)) == "Keep where Cell is 2024-02-01"


def test_a_code_is_shown_and_found_by_its_label_and_filtered_by_its_number():
    values = values_of([1, 2, 2, 3, ""], labels={1.0: "Male", 2.0: "Female", 7.0: "Unused"})

    assert listed(values) == [("(blank)", 1), ("Male (1)", 1), ("Female (2)", 2), ("3", 1)]
    assert found(values, "FEM") == found(values, "2") == ["Female (2)"]
    step = ticked_filter(values, ticking(values, 0, 2), is_excluding=True)
    assert step == ValueFilter(column="Cell", values=(None, 2), is_excluding=True)
    assert str(step_text(step)) == "Leave out where Cell is (blank), Female"


def test_a_search_is_for_the_text_itself_in_any_case():
    assert found(values_of(SHOPS), " TH") == ["North", "South"]
    assert found(values_of(["a.c", "abc", "a.c"]), "a.c") == ["a.c"]
    assert found(values_of([13800138000, 13900139000]), "1380013") == ["13800138000"]


def test_a_saved_value_that_the_table_lacks_is_still_listed():
    values = values_of(["North", "South", "South"], named=["SOUTH", "West", None])

    assert listed(values) == [("(blank)", 0), ("North", 1), ("South", 2), ("West", 0)]
    assert values.is_named.tolist() == [True, False, True, True]


def test_ticking_nearly_all_of_many_values_names_the_few_others(monkeypatch):
    values = values_of(SHOPS)
    nearly_all = ticking(values, 0, 2, 3)
    assert ticked_filter(values, nearly_all, is_excluding=False).values == (None, "North", "South")

    monkeypatch.setattr(ticks, "MOST_TICKS_AS_GIVEN", 2)

    step = ticked_filter(values, nearly_all, is_excluding=False)
    assert step == ValueFilter(column="Cell", values=("East",), is_excluding=True)
    with pytest.raises(UserError, match="Every value is ticked"):
        ticked_filter(values, ticking(values, 0, 1, 2, 3), is_excluding=False)


def test_too_long_a_list_is_refused(monkeypatch):
    values = values_of(SHOPS)
    monkeypatch.setattr(ticks, "MOST_VALUES", 1)

    assert ticked_filter(values, ticking(values, 1), is_excluding=False).values == ("East",)
    with pytest.raises(UserError, match="use a range or a formula"):
        ticked_filter(values, ticking(values, 1, 2), is_excluding=False)
