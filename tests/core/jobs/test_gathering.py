"""Several files or sheets, from reading them to the exports and the saved project."""

import datetime
import zipfile

import pytest
from support.exporting import first_sheet
from support.reading import refusal, rows_of, sentences, values_of
from support.stacks import cells_of, dates_of, files_in, read_all
from support.tables import read, read_csv
from support.workbooks import workbook, write_xlsx

from core.base.tasks import finish
from core.export.inspection_json import inspection_json
from core.export.labelled_files import write_labelled
from core.jobs.gathering import read_stack
from core.jobs.opening import resume_project
from core.jobs.running import find_clusters
from core.jobs.wanted import wanted_again
from core.model.apply import apply_model
from core.prepare.inspection import inspect_table
from core.project.project import Project
from core.project.saving import save_project
from core.readers.sheets import workbook as workbook_reader
from core.steps.running import take_steps
from core.steps.steps import Compute, Measure, RollUp, Stepping

NAMES = ["Customer", "Units", "Sales"]


def month(number, names=NAMES):
    return [names, *([f"C{row}", row, 100 * number + row] for row in range(1, 13))]


@pytest.fixture
def book(tmp_path):
    book = workbook(
        About=[["Sales by month"]],
        Jan=month(1),
        Feb=[[*row, "Tip" if row is NAMES else 1] for row in month(2)],
        Draft=month(9),
        Empty=[],
        Staff=month(4, ["Name", "Age", "Sales"]),
        Mar=month(3),
    )
    book["Draft"].sheet_state = "hidden"
    book.save(tmp_path / "sales.xlsx")
    return tmp_path / "sales.xlsx"


@pytest.fixture
def mixed(tmp_path):
    """Three files that each write their dates and numbers in another way."""
    return files_in(
        tmp_path,
        de="Day;Sales\n25/01/2024;1.250,50\n02/01/2024;1.125\n",
        us="Day,Sales\n02/25/2024,7.25\n02/01/2024,1.125\n",
        book=[["Day", "Sales"], [datetime.datetime(2024, 3, 4), 3.125]],
    )


def labelled(table):
    recipe = finish(inspect_table(table)).recipe.with_method("kmeans").with_settings(k=1)
    return finish(find_clusters(table, recipe)).labelled


@pytest.mark.parametrize("sheets", [(), ("Feb",)])
def test_one_file_is_read_as_it_always_is(book, sheets):
    table = read_all([book], sheets=sheets)

    alone = read(book, sheet=next(iter(sheets), None))
    assert table.reads_as(alone)
    assert table.notices == alone.notices
    assert table.source.parts == ()


def test_chosen_sheets_are_stacked_under_their_names_from_one_unpacking(book, monkeypatch):
    opened = []
    open_workbook = workbook_reader.Workbook
    monkeypatch.setattr(workbook_reader, "Workbook", lambda data: opened.append(data) or open_workbook(data))

    table = read_all([book], sheets=["Mar", "Jan"])

    assert cells_of(table, "Source") == ["Mar"] * 12 + ["Jan"] * 12
    assert values_of(table.named["Sales"])[11:13] == [312, 101]
    assert table.source.name == "sales.xlsx"
    assert len(opened) == 1


def test_all_sheets_are_the_visible_ones_that_are_alike(book):
    table = read_all([book], all_sheets=True)

    assert [part.name for part in table.source.parts] == ["Jan", "Feb", "Mar"]
    assert sentences(table) == [
        "Left out 4 sheets of “sales.xlsx” that are hidden, have no rows or have other columns: "
        "“About”, “Draft”, “Empty”, “Staff”.",
        "The column “Tip” is missing from “Jan”, “Mar”, and is blank for those rows.",
    ]


def test_all_the_tables_of_an_archive_are_stacked(tmp_path):
    with zipfile.ZipFile(tmp_path / "year.zip", "w") as archive:
        archive.writestr("jan.csv", "x,y\n1,2\n3,4\n")
        archive.writestr("feb.csv", "x,y\n5,6\n")

    table = read_all([tmp_path / "year.zip"], all_sheets=True)

    assert rows_of(table) == [["1", "2", "jan.csv"], ["3", "4", "jan.csv"], ["5", "6", "feb.csv"]]


@pytest.mark.parametrize("choice", [{"sheets": ["Jan", "Mar"]}, {"all_sheets": True}])
def test_a_text_file_beside_sheets_is_read_once(tmp_path, book, choice):
    [april] = files_in(tmp_path, apr="Customer,Units,Sales\nC1,1,401\n")

    names = [part.name for part in read_all([book, april], **choice).source.parts]

    assert names[0] == "sales.xlsx > Jan"
    assert names[-2:] == ["sales.xlsx > Mar", "apr.csv"]


def test_an_error_names_the_file_or_the_sheet_once(tmp_path, book):
    [empty] = files_in(tmp_path, empty="")

    assert refusal(read_all, [book, empty]) == "“empty.csv”: The file is empty."
    assert refusal(read_all, [book, tmp_path / "gone.csv"]).startswith("“gone.csv” was not found")
    assert refusal(read_all, [book], sheets=["Jan", "May"]).startswith("There is no sheet “May”")


def test_a_stack_can_be_read_again_with_one_part_less(book):
    table = read_all([book], all_sheets=True)

    again = finish(read_stack(wanted_again(table.source)[1:]))

    assert [part.name for part in again.source.parts] == ["Feb", "Mar"]


def test_a_csv_export_has_every_file_s_cells_untouched(tmp_path, mixed):
    finish(write_labelled(labelled(read_all(mixed)), tmp_path / "out.csv"))

    assert [row[:3] for row in read_csv(tmp_path / "out.csv")[1:]] == [
        ["25/01/2024", "1.250,50", "de.csv"],
        ["02/01/2024", "1.125", "de.csv"],
        ["02/25/2024", "7.25", "us.csv"],
        ["02/01/2024", "1.125", "us.csv"],
        ["2024-03-04", "3.125", "book.xlsx"],
    ]


def test_a_workbook_export_has_each_file_s_numbers_as_that_file_shows_them(tmp_path, mixed):
    finish(write_labelled(labelled(read_all(mixed)), tmp_path / "out.xlsx"))

    sheet = first_sheet(tmp_path / "out.xlsx")
    assert [(cell.value, cell.number_format) for cell in sheet["B"][1:]] == [
        (1250.5, "#,##0.00"),
        (1125, "#,##0"),
        (7.25, "0.00"),
        (1.125, "0.000"),
        (3.125, "General"),
    ]
    assert sheet["A6"].value == datetime.datetime(2024, 3, 4)


def test_workbooks_that_count_days_from_different_years_keep_their_dates(tmp_path):
    def write(name, sales, from_1904):
        cells = {(0, 0): ("Day", "General"), (0, 1): ("Sales", "General")}
        cells |= {(1, 0): (45_000, "yyyy-mm-dd"), (1, 1): (sales, "General")}
        return write_xlsx(tmp_path / name, cells, from_1904=from_1904)

    table = read_all([write("mac.xlsx", 1, from_1904=True), write("pc.xlsx", 2, from_1904=False)])
    finish(write_labelled(labelled(table), tmp_path / "out.xlsx"))

    days = [cell.value for cell in first_sheet(tmp_path / "out.xlsx")["A"][1:]]
    assert days == [datetime.datetime(2027, 3, 16), datetime.datetime(2023, 3, 15)]


def test_no_file_of_a_stack_is_overwritten(mixed):
    rows = labelled(read_all(mixed))

    for path in mixed:
        assert "is the file that the table came from" in refusal(finish, write_labelled(rows, path))


def test_a_saved_stack_reopens_with_the_same_values_and_parts(tmp_path, mixed):
    day_numbers = files_in(tmp_path, serials="Day,Sales\n45400,9\n")
    inspection = finish(inspect_table(read_all([*mixed, *day_numbers])))
    finish(save_project(Project(model=None, table=inspection.table, recipe=inspection.recipe), tmp_path / "a.rime"))

    table = finish(resume_project(tmp_path / "a.rime")).inspection.table

    days = ["2024-01-25", "2024-01-02", "2024-02-25", "2024-02-01", "2024-03-04", "2024-04-18"]
    assert dates_of(table.named["Day"]) == days
    assert values_of(table.named["Sales"]) == [1250.5, 1125, 7.25, 1.125, 3.125, 9]
    assert table.source == inspection.table.source
    assert table.named["Source"].meaning.purpose == "source"


@pytest.mark.parametrize("order", [(0, 1, 2), (2, 1, 0)])
def test_a_roll_up_has_each_file_s_own_days_and_amounts(mixed, order):
    measures = (Measure("Spend", "sum([Sales])"),)
    steps = (Compute("Month", "MONTH([Day])"), RollUp(keys=("Month",), measures=measures))

    table = finish(take_steps(read_all([mixed[place] for place in order]), Stepping(steps=steps)))

    assert values_of(table.named["Month"]) == [1, 2, 3]
    assert values_of(table.named["Spend"]) == [2375.5, 8.375, 3.125]


def test_a_model_leaves_each_stacked_file_its_own_decimal_mark(tmp_path, mixed):
    [earlier] = files_in(tmp_path, earlier="Sales\n€1.50\n€5.25\n€1100.75\n€1300.50\n")
    inspection = finish(inspect_table(read(earlier)))
    model = finish(find_clusters(inspection.table, inspection.recipe.with_settings(k=2))).model

    applied = finish(apply_model(model, read_all(mixed)))

    assert values_of(applied.table.named["Sales"]) == [1250.5, 1125, 7.25, 1.125, 3.125]


def test_the_json_lists_the_parts(mixed):
    inspection = finish(inspect_table(read_all(mixed)))

    parts = inspection_json(inspection, inspection.recipe)["parts"]

    assert [(part["name"], part["rows"], part["read_as"]["decimal"]) for part in parts] == [
        ("de.csv", 2, ","),
        ("us.csv", 2, "."),
        ("book.xlsx", 1, "."),
    ]
