"""Two runs, or two months, side by side: the figures, the words and the files."""

import openpyxl
import pytest
from support.models import applied_to, explanation_of, named, recipe_for, rows_of, runs_with_moves
from support.stepping import per, stepped
from support.tables import read, read_csv, table_with, write_csv
from support.two_months import ADDED, FEBRUARY, HEADER, JANUARY

from core.base.errors import UserError
from core.base.tasks import finish
from core.export.comparing import words
from core.export.comparing.grids import flows_grid, paired_profiles_grid
from core.export.comparing.moved_rows import write_moved_rows
from core.jobs.comparing_runs import NoIdFound, compare_runs, compare_with_last_time
from core.jobs.running import find_clusters
from core.model.apply import apply_model
from core.prepare.inspection import inspect_table
from core.steps.steps import Compute, RangeFilter

#: In all, Ann, Bob and Cy spend 3, 4 and 5, and Di and Ed 300 and 400.
LINES = table_with(Who=["Ann", "Bob", "ann ", "Cy", "Di", "Ed", "DI", "Ed"], Sales=[1, 4, 2, 5, 100, 150, 200, 250])
PER_PERSON = per("Who", Sales="sum([Sales])")


def compared_runs(before, after):
    return finish(compare_runs(before.history_entry, after.history_entry, ("Run 1", "Run 2")))


def run_on(table, column="Sales"):
    return named(finish(find_clusters(table, recipe_for(finish(inspect_table(table)), use=[column]))), "A", "B")


def flows(compared):
    return sorted(
        (origin, destination, size, change) for origin, destination, size, _, change in flows_grid(compared).texts()[1:]
    )


@pytest.fixture(scope="module")
def january():
    run = explanation_of(JANUARY, use=["Spend"], choices={"Town": {"role": "describe"}})
    return named(run, "Small", "Large").history_entry


def since(run, rows, mapping=None):
    return finish(compare_with_last_time(run, applied_to(run.model, rows, mapping)))


def test_rows_that_either_run_left_out_have_a_band_and_are_not_in_the_agreement():
    before, after = runs_with_moves()

    compared = compared_runs(named(before, "B and C", "A"), named(after, *"ABC"))

    assert flows(compared) == [
        ("1 · B and C", "2 · B", "3", "Stayed"),
        ("1 · B and C", "3 · C", "2", "Moved"),
        ("1 · B and C", "Left out", "1", "Left out of one"),
        ("2 · A", "1 · A", "4", "Stayed"),
        ("Left out", "1 · A", "1", "Left out of one"),
        ("Left out", "2 · B", "1", "Left out of one"),
        ("Left out", "Left out", "1", "Left out of both"),
    ]
    assert str(words.headline(compared)) == (
        "Run 2 mostly divides the clusters of Run 1 further. Of the 9 rows in both, 78% stayed together."
    )


def test_people_are_followed_through_other_steps():
    before = run_on(stepped(LINES, PER_PERSON, RangeFilter(column="Sales", high=300)))
    odd = Compute("Odd", "IF([Sales] = 4, 0, 1)")
    after = run_on(stepped(LINES, PER_PERSON, RangeFilter(column="Sales", low=4), odd), "Odd")

    # Ann is filtered out, Bob goes off alone, Cy joins Di, and Ed is new.
    assert flows(compared_runs(before, after)) == [
        ("1 · A", "1 · A", "1", "Moved"),
        ("1 · A", "2 · B", "1", "Stayed"),
        ("1 · A", "Not in this table", "1", "Only in Run 1"),
        ("2 · B", "1 · A", "1", "Stayed"),
        ("Not in this table", "1 · A", "1", "Only in Run 2"),
    ]


def test_between_people_and_lines_the_lines_are_followed():
    compared = compared_runs(
        run_on(stepped(LINES, PER_PERSON)), run_on(stepped(LINES, RangeFilter(column="Sales", low=2, high=200)))
    )

    assert flows_grid(compared).header[2] == "Lines"
    assert compared.flows.amounts[:2].sum(axis=1).tolist() == [4, 4]
    assert (compared.flows.total("stayed"), compared.flows.total("gone")) == (6, 2)


def test_a_column_that_one_run_ignored_is_profiled_in_both():
    rows = rows_of(x=[1, 2, 3, 50, 52], y=[10, 10, 40, 41, 42])
    by_x, by_y = (named(explanation_of(rows, use=[name]), "P", "Q") for name in "xy")

    assert paired_profiles_grid(compared_runs(by_x, by_y)).texts() == [
        ["Cluster", "Which run", "Rows", "Share", "In both", "x", "y"],
        ["1 · P", "Run 1", "3", "60%", "2", "2", "20"],
        ["2 · Q", "Run 2", "2", "40%", "2", "1.5", "10"],
        ["2 · Q", "Run 1", "2", "40%", "2", "51", "41.5"],
        ["1 · P", "Run 2", "3", "60%", "2", "35", "41"],
    ]


def test_runs_on_other_files_are_never_matched_by_their_order():
    with pytest.raises(NoIdFound):
        compared_runs(explanation_of(rows_of(x=[1, 2, 8, 9])), explanation_of(rows_of(x=[9, 8, 2, 1])))


def test_new_and_gone_customers_have_their_own_bands(january):
    compared = since(january, FEBRUARY)

    assert flows(compared) == [
        ("1 · Small", "1 · Small", "3", "Stayed"),
        ("1 · Small", "2 · Large", "1", "Moved"),
        ("1 · Small", "Gone", "1", "Gone"),
        ("2 · Large", "1 · Small", "1", "Moved"),
        ("2 · Large", "2 · Large", "2", "Stayed"),
        ("New", "2 · Large", "1", "New"),
    ]
    assert paired_profiles_grid(compared).texts()[1:] == [
        ["1 · Small", "Last time", "5", "62%", "3", "12", "Ely 60%"],
        ["1 · Small", "Now", "4", "50%", "3", "13", "Ely 75%"],
        ["2 · Large", "Last time", "3", "38%", "2", "110", "Rye 67%"],
        ["2 · Large", "Now", "4", "50%", "2", "108", "Rye 75%"],
    ]


@pytest.mark.filterwarnings("error")
def test_a_cluster_that_has_emptied_has_no_means(january):
    rows = [["Customer ID", "Town", "Amount"], [1, "Ely", 100], [6, "Ely", 104]]

    _, _, small, _, large = paired_profiles_grid(since(january, rows, {"Spend": "Amount"})).texts()

    assert small == ["1 · Small", "Now", "0", "0%", "0", "–", "–"]
    assert large == ["2 · Large", "Now", "2", "100%", "1", "102", "Ely 100%"]


def test_a_file_of_changes_has_the_new_cells_and_then_those_of_the_gone(january, tmp_path):
    compared = since(january, [[*row, note] for row, note in zip(FEBRUARY, ["Change", *"abcdefgh"], strict=True)])

    finish(write_moved_rows(compared, compared.flows.changed, tmp_path / "changes.csv"))

    assert read_csv(tmp_path / "changes.csv") == [
        [*HEADER, "Change", *ADDED[:-1], "Change (2)"],
        ["9", "Rye", "130", "a", "", "New", "2", "Large", "New"],
        ["8", "Ely", "20", "b", "2", "Large", "1", "Small", "Moved"],
        ["4", "'=Ely", "90", "e", "1", "Small", "2", "Large", "Moved"],
        ["005", "Ely", "14", "", "1", "Small", "", "Gone", "Gone"],
    ]


def test_a_workbook_of_changes_keeps_numbers_as_numbers_and_text_as_text(january, tmp_path):
    compared = since(january, FEBRUARY)

    finish(write_moved_rows(compared, compared.flows.changed, tmp_path / "changes.xlsx"))

    sheet = openpyxl.load_workbook(tmp_path / "changes.xlsx").active
    *_, moved, gone = sheet.values
    assert moved == (4, "=Ely", 90, 1, "Small", 2, "Large", "Moved")
    assert gone == ("005", "Ely", 14, 1, "Small", None, "Gone", "Gone")
    assert sheet["B4"].data_type == "s"


def test_the_gone_are_not_written_over_the_new_file(january, tmp_path):
    path = write_csv(tmp_path / "february.csv", FEBRUARY)
    compared = finish(compare_with_last_time(january, finish(apply_model(january.model, read(path)))))
    gone = [flow for flow, change in compared.flows.changes.items() if change == "gone"]

    with pytest.raises(UserError):
        finish(write_moved_rows(compared, gone, path))
    assert len(read_csv(path)) == len(FEBRUARY)
