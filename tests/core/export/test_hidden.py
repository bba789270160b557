"""What a workbook hides stays hidden in XLSX, and stays out of a CSV unless it was used."""

import numpy as np
import pytest
from support.exporting import export, first_sheet, labelled_from
from support.tables import read, read_csv
from support.workbooks import FAULTS, cells_of_rows, every_kind, hidden_in, sheet_cells, write_xlsx

from core.base.tasks import finish
from core.export.labelled_files import write_labelled
from core.jobs.explaining import explain_again
from core.jobs.running import find_clusters
from core.prepare.inspection import inspect_table
from core.project.loading import open_project

ROWS = [["x", "pay", "y", "team"], *([row + 0.5, 1000.5 * row, row * row + 0.5, "ab"[row % 2]] for row in range(8))]
OURS = ["Cluster", "Cluster name", "Confidence"]
RUN = ("-k", 2, "--method", "kmeans", "--json")


@pytest.fixture
def source(tmp_path):
    return write_xlsx(tmp_path / "in.xlsx", cells_of_rows(ROWS), hidden_rows=[2, 5], hidden_columns=[1, 3])


def about_hidden(output):
    return [notice for notice in map(str, output["notices"]) if "XLSX keeps" in notice]


@pytest.mark.parametrize("suffix", ["xlsx", "xlsb", "xls", "ods"])
def test_hidden_rows_and_columns_stay_hidden_where_they_now_are(tmp_path, suffix):
    notices = export(every_kind(suffix, tmp_path), tmp_path / "out.xlsx")

    sheet = first_sheet(tmp_path / "out.xlsx")
    assert hidden_in(tmp_path / "out.xlsx") == ([3], [2])
    assert (sheet["A4"].value, sheet["C1"].value) == ("c", "secret")
    assert notices == []


def test_a_workbook_that_hides_nothing_has_nothing_hidden_or_said(tmp_path):
    source = write_xlsx(tmp_path / "in.xlsx", cells_of_rows(ROWS))

    export(source, tmp_path / "out.xlsx")

    assert hidden_in(tmp_path / "out.xlsx") == ([], [])
    assert export(source, tmp_path / "out.csv") == []


def test_rows_that_are_taken_stay_hidden(source, tmp_path):
    finish(write_labelled(labelled_from(source).take(np.array([4, 0, 1])), tmp_path / "out.xlsx"))

    assert hidden_in(tmp_path / "out.xlsx") == ([1, 3], [1, 3])


@pytest.mark.parametrize(("name", "separator"), [("out.csv", ","), ("out.tsv", "\t")])
def test_a_text_file_leaves_hidden_columns_out_and_says_so(source, tmp_path, name, separator):
    notices = export(source, tmp_path / name)

    header, *rows = read_csv(tmp_path / name, delimiter=separator)
    assert header == ["x", "y", *OURS]
    assert [row[:2] for row in rows] == [[str(row[0]), str(row[2])] for row in ROWS[1:]]
    assert list(map(str, notices)) == [
        "Left out 2 columns that are hidden in the workbook: “pay”, “team”. XLSX keeps them, hidden.",
        "2 rows that are hidden in the workbook show in this file. XLSX keeps them hidden.",
    ]


@pytest.mark.parametrize(
    ("choice", "header"),
    [
        (("--columns", "x,pay"), ["x", "pay", "y"]),
        (("--truth", "team"), ["x", "y", "team"]),
    ],
)
def test_a_hidden_column_that_was_used_is_in_the_csv_and_stays_hidden_in_xlsx(command, source, choice, header):
    output = command("run", source, *RUN, *choice, "--out", source.with_name("out.csv"))
    command("run", source, *RUN, *choice, "--out", source.with_name("out.xlsx"))

    assert read_csv(source.with_name("out.csv"))[0] == [*header, *OURS]
    assert "1 hidden column was used, so it shows in this file" in about_hidden(output)[1]
    assert hidden_in(source.with_name("out.xlsx")) == ([2, 5], [1, 3])


def test_so_is_one_that_describes_the_clusters(source, tmp_path):
    inspection = finish(inspect_table(read(source)))
    recipe = inspection.recipe.with_columns(["pay"], role="describe").with_method("kmeans").with_settings(k=2)

    finish(write_labelled(finish(find_clusters(inspection.table, recipe)).labelled, tmp_path / "out.csv"))

    assert read_csv(tmp_path / "out.csv")[0] == ["x", "pay", "y", *OURS]


def test_applying_a_model_keeps_the_hidden_columns_that_it_needs(command, source, tmp_path):
    command("run", source, *RUN, "--columns", "x,pay", "--save", tmp_path / "a.rime")
    renamed = [["x", "wage", "y", "team"], *ROWS[1:]]
    other = write_xlsx(tmp_path / "other.xlsx", cells_of_rows(renamed), hidden_rows=[1], hidden_columns=[1, 2])

    for name in ("out.csv", "out.xlsx"):
        command("apply", tmp_path / "a.rime", other, "--map", "pay=wage", "--out", tmp_path / name)

    assert read_csv(tmp_path / "out.csv")[0] == ["x", "wage", "team", *OURS]
    assert hidden_in(tmp_path / "out.xlsx") == ([1], [1, 2])


def test_hidden_rows_that_are_left_out_say_why(command, source, tmp_path):
    command("run", source, *RUN, "--hidden-rows", "drop", "--out", tmp_path / "out.xlsx")

    header, *rows = first_sheet(tmp_path / "out.xlsx").values
    assert header[-1] == "Not clustered because"
    assert {place: row[-1] for place, row in enumerate(rows, 1) if row[4] is None} == dict.fromkeys(
        [2, 5], "It is hidden in the workbook"
    )
    assert hidden_in(tmp_path / "out.xlsx")[0] == [2, 5]


@pytest.mark.parametrize("from_1904", [False, True])
def test_a_saved_project_exports_the_same_cells_and_hides_the_same(command, tmp_path, from_1904):
    special = {(1, 3): (45322.123456789, 22), (2, 3): ({"#N/A"}, "General"), (3, 3): (-0.25, "[h]:mm")}
    special[0, 3] = (45322, "mmm yy")
    source = write_xlsx(
        tmp_path / "in.xlsx", cells_of_rows(ROWS) | special, hidden_rows=[8], hidden_columns=[1], from_1904=from_1904
    )
    command("run", source, *RUN, "--save", tmp_path / "a.rime")

    project = finish(open_project(tmp_path / "a.rime"))
    labelled = finish(explain_again(project.runs[0])).labelled
    for name in ("out.xlsx", "out.csv"):
        finish(write_labelled(labelled, tmp_path / name))

    assert sheet_cells(tmp_path / "out.xlsx", columns=4) == sheet_cells(source)
    assert hidden_in(tmp_path / "out.xlsx") == ([8], [1])
    assert "pay" not in read_csv(tmp_path / "out.csv")[0]


def test_applying_a_model_keeps_every_cell(command, tmp_path):
    source = FAULTS / "hidden.xlsx"
    command("run", source, *RUN, "--save", tmp_path / "a.rime")

    command("apply", tmp_path / "a.rime", source, "--out", tmp_path / "out.xlsx")

    assert sheet_cells(tmp_path / "out.xlsx", columns=10) == sheet_cells(source)
    assert hidden_in(tmp_path / "out.xlsx") == hidden_in(source)
