"""Rows, moves and names between runs whose tables came from other steps."""

from dataclasses import replace

import pytest
from support.models import named, recipe_for, rows_of
from support.tables import table_of

from core.base.tasks import finish
from core.jobs.running import find_clusters
from core.model.common_rows import counterparts, have_like_rows
from core.model.history import MOST_RUNS, carried_names, runs_to_keep
from core.prepare.inspection import inspect_table
from core.steps.running import take_steps
from core.steps.steps import Compute, Measure, RangeFilter, RollUp, Stepping

#: In all, Ann, Bob and Cy spend 3, 4 and 5, and Di and Ed 300 and 400.
LINES = table_of(
    rows_of(
        Who=["Ann", "Bob", "ann ", "Cy", "Di", "Ed", "DI", "Ed"],
        Shop=["a", "a", "b", "b", "a", "a", "b", "b"],
        Sales=[1, 4, 2, 5, 100, 150, 200, 250],
    )
)
PER_PERSON = RollUp(keys=("Who",), measures=(Measure("Sales", "sum([Sales])"),))
PER_SHOP = replace(PER_PERSON, keys=("Shop",))


def stepped(*steps, lines=LINES):
    return finish(take_steps(lines, Stepping(steps=steps)))


def sales_from(low=None, high=None):
    return RangeFilter(column="Sales", low=low, high=high)


def run_on(table, column="Sales"):
    return finish(find_clusters(table, recipe_for(finish(inspect_table(table)), use=[column])))


def people(table):
    return [cell.strip().title() for cell in table.named["Who"].cells.to_pylist()]


def test_filtered_lines_are_found_by_their_place_in_the_source():
    large = stepped(sales_from(4))
    small = stepped(sales_from(high=100))

    assert counterparts(large, within=small).tolist() == [1, 3, 4, -1, -1, -1]
    assert counterparts(large, within=LINES).tolist() == [1, 3, 4, 5, 6, 7]
    assert counterparts(LINES, within=large).tolist() == [-1, 0, -1, 1, 2, 3, 4, 5]


def test_rolled_up_rows_are_found_by_their_keys_however_those_are_spelt_and_in_other_files():
    everyone = stepped(PER_PERSON)
    next_month = stepped(PER_PERSON, lines=table_of(rows_of(Who=["Flo", " ED", "aNN"], Sales=[1, 2, 3])))

    found = counterparts(next_month, within=everyone)

    names = [people(everyone)[row] if row >= 0 else None for row in found]
    assert dict(zip(people(next_month), names, strict=True)) == {"Ann": "Ann", "Ed": "Ed", "Flo": None}


def test_a_number_is_the_same_key_with_or_without_decimals():
    one = stepped(PER_PERSON, lines=table_of(rows_of(Who=["17850.0", "12.0"], Sales=[1, 2])))
    other = stepped(PER_PERSON, lines=table_of(rows_of(Who=["17850", "13"], Sales=[1, 2])))

    assert counterparts(one, within=other).tolist() == [-1, 1]


@pytest.mark.parametrize("steps", [(), (PER_SHOP,)])
def test_lines_and_shops_are_not_people(steps):
    assert not have_like_rows(stepped(PER_PERSON), stepped(*steps))
    assert set(counterparts(stepped(PER_PERSON), within=stepped(*steps))) == {-1}


def test_the_lines_of_another_source_are_other_lines():
    assert not have_like_rows(LINES, table_of(rows_of(Who=["Ann"], Shop=["a"], Sales=[1])))


def test_names_follow_people_where_the_model_s_column_now_counts_something_else():
    earlier = named(run_on(stepped(PER_PERSON)), "Small", "Large")
    now = run_on(stepped(PER_PERSON, Compute("Sales", "[Sales] / 1000")))

    assert finish(carried_names(now.result, [earlier.history_entry])) == {0: "Small", 1: "Large"}


def test_the_model_carries_names_to_other_people():
    earlier = named(run_on(stepped(PER_PERSON)), "Small", "Large")
    now = run_on(stepped(PER_PERSON, lines=table_of(rows_of(Who=["Flo", "Gus", "Hal"], Sales=[2, 350, 360]))))

    assert finish(carried_names(now.result, [earlier.history_entry])) == {0: "Large", 1: "Small"}


def test_the_names_of_groups_of_lines_do_not_go_to_people():
    earlier = named(run_on(LINES), "One", "Other")

    assert finish(carried_names(run_on(stepped(PER_PERSON)).result, [earlier.history_entry])) == {}


@pytest.mark.parametrize(("steps", "is_kept"), [((PER_PERSON, sales_from(4)), False), ((), True)])
def test_an_old_run_stays_unless_its_names_are_on_the_same_rows_of_another_table(steps, is_kept):
    old = run_on(stepped(PER_PERSON))
    old = old.with_names_of(old.model.renamed(1, "Large")).history_entry
    later = run_on(stepped(*steps))
    largest = int(later.result.labels[later.result.table.named["Sales"].values.argmax()])
    later = later.with_names_of(later.model.renamed(largest, "Large")).history_entry

    assert (old in runs_to_keep([old, *[later] * MOST_RUNS])) == is_kept
