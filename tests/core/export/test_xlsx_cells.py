"""Every cell of a source that has types comes out of an export with its value, type and number format."""

import datetime
import decimal
import re
import zipfile

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import python_calamine as calamine
from hypothesis import given, settings
from hypothesis import strategies as st
from support.exporting import export, first_sheet, labelled_from
from support.tables import DATA, read, read_csv, write_csv
from support.workbooks import (
    FAULTS,
    cells_of_rows,
    every_kind,
    sheet_cells,
    with_part_changed,
    write_ods,
    write_xlsx,
)

from core.base.tasks import finish
from core.export.labelled_files import write_labelled

FORMATS = [
    *("General", "0.0%", "#,##0.00", '"$"#,##0.00;[Red]("$"#,##0.00)', "0.00E+00", "# ?/?", "00000", "@", '0" <kg>"'),
    *(
        "yyyy-mm-dd",
        "d mmm yy h:mm",
        "h:mm AM/PM",
        "[h]:mm:ss",
        "[mm]:ss.0",
        'yyyy"年"m"月"d"日"',
        4,
        10,
        14,
        21,
        22,
        46,
    ),
]
VALUES = st.one_of(
    st.floats(-1e6, 1e6, allow_subnormal=False),
    st.integers(0, 60_000),
    st.booleans(),
    st.none(),
    st.sampled_from([{"#N/A"}, {"#DIV/0!"}, {"#REF!"}, "#N/A", "007", "12", "1e5", "TRUE", "2024-01-31", "=A1", " a "]),
    st.text("ab<&'\"é中\n", max_size=5).map("x{}".format),
)


def source_with(folder, column, **options):
    """A workbook with these values and formats under "x", between columns that make a plain table of it."""
    rows = [["n", "x", "m"], *([row + 0.5, 0, row * row + 0.5] for row in range(len(column)))]
    cells = cells_of_rows(rows) | {(row, 1): cell for row, cell in enumerate(column, 1)}
    return write_xlsx(folder / "in.xlsx", cells, **options)


def exported(source, folder):
    export(source, folder / "out.xlsx")
    return folder / "out.xlsx"


def part_of(path, name):
    with zipfile.ZipFile(path) as archive:
        return archive.read(name).decode()


@pytest.mark.filterwarnings("ignore:Cell .* is marked as a date")
@settings(max_examples=40)
@given(st.lists(st.tuples(VALUES, st.sampled_from(FORMATS)), min_size=3, max_size=25), st.booleans())
def test_any_cell_of_a_workbook_comes_out_as_it_went_in(tmp_path, column, from_1904):
    source = source_with(tmp_path, column, from_1904=from_1904)

    assert sheet_cells(exported(source, tmp_path), columns=3) == sheet_cells(source)


def test_so_do_durations_percentages_and_the_results_of_formulas(tmp_path):
    source = FAULTS / "hidden.xlsx"

    assert sheet_cells(exported(source, tmp_path), columns=10) == sheet_cells(source)


def test_years_and_dates_that_name_columns_stay_numbers_unless_they_are_repeated(tmp_path):
    rows = [["shop", 2023, 2023, 0], ["a", 1.5, 2, 3], ["b", 2.5, 1, 7], ["c", 4.5, 9, 2]]
    source = write_xlsx(tmp_path / "in.xlsx", cells_of_rows(rows) | {(0, 3): (45322, "mmm yy")})

    (names,) = sheet_cells(exported(source, tmp_path), rows=1, columns=4)

    assert names[1:] == [
        (2023, "n", "General"),
        ("2023 (2)", "s", "General"),
        (datetime.datetime(2024, 1, 31), "d", "mmm yy"),
    ]


def test_rows_that_are_taken_keep_their_own_formats_dates_and_errors(tmp_path):
    source = source_with(tmp_path, [(0.5, "0%"), (45322, 14), ({"#N/A"}, "General"), ("#N/A", "@")])

    finish(write_labelled(labelled_from(source).take([3, 2, 1]), tmp_path / "out.xlsx"))

    cells = sheet_cells(source)
    assert sheet_cells(tmp_path / "out.xlsx", columns=3) == [cells[0], cells[4], cells[3], cells[2]]


@pytest.mark.parametrize("number_format", ["General", "yyyy-mm-dd hh:mm", "[h]:mm"])
@pytest.mark.parametrize("digits", ["0.30000000000000004", "45322.123456789006", "60", "-1.5"])
def test_a_number_keeps_its_last_digit(tmp_path, digits, number_format):
    source = source_with(tmp_path, [(777, number_format)] * 3)
    with_part_changed(source, lambda xml: xml.replace("<v>777<", f"<v>{digits}<"))

    assert part_of(exported(source, tmp_path), "xl/worksheets/sheet1.xml").count(f"<v>{digits}<") == 3


def test_built_in_formats_stay_built_in_so_that_they_follow_the_computer_s_language(tmp_path):
    source = source_with(tmp_path, [(45322, 14), (45322, 31), (45322, 57), (0.5, 32)])

    styles = part_of(exported(source, tmp_path), "xl/styles.xml")

    assert {"14", "31", "57", "32"} < set(re.findall(r'<xf numFmtId="(\d+)"', styles))
    assert read(source).named["x"].cells.to_pylist() == ["2024-01-31"] * 3 + ["12:00:00"]


def test_a_column_is_wide_enough_for_what_its_format_shows(tmp_path):
    source = source_with(tmp_path, [(45322, "dddd, mmmm d, yyyy")] * 3)

    width = first_sheet(exported(source, tmp_path)).column_dimensions["B"].width

    assert width > len("Wednesday, September 25, 2024")


@pytest.mark.parametrize("suffix", ["xlsb", "xls", "ods"])
def test_other_workbooks_keep_their_values_and_types(tmp_path, suffix):
    _, *rows = first_sheet(exported(every_kind(suffix, tmp_path), tmp_path)).iter_rows(max_col=8)

    hours = datetime.timedelta(hours=1)
    assert [[cell.value for cell in row] for row in rows[:3]] == [
        ["a", 0.158, 10, datetime.datetime(2024, 1, 31), datetime.time(12), 36 * hours, 501, "007"],
        ["b", 0.25, 20, datetime.datetime(2024, 2, 1), datetime.time(6), -6 * hours, 12345, "12"],
        ["c", -0.5, 35, datetime.datetime(2024, 2, 2, 12), datetime.time(0), 3 * hours, 7, "1e5"],
    ]
    assert rows[0][1].number_format.endswith("%")
    assert rows[0][6].number_format == "00000"


def test_ods_keeps_its_truth_values_and_errors(tmp_path):
    cells = [
        'office:value-type="boolean" office:boolean-value="true"><text:p>TRUE</text:p>',
        'office:value-type="string" office:string-value="" calcext:value-type="error"><text:p>#DIV/0!</text:p>',
        'office:value-type="string"><text:p>#DIV/0!</text:p>',
    ]
    rows = [
        f'<table:table-row><table:table-cell office:value-type="float" office:value="{row}.5"/>'
        f"<table:table-cell {cell}</table:table-cell></table:table-row>"
        for row, cell in enumerate(cells)
    ]

    _, *back = sheet_cells(exported(write_ods(tmp_path / "in.ods", A="".join(rows)), tmp_path))

    assert [row[1][:2] for row in back] == [(True, "b"), ("#DIV/0!", "e"), ("#DIV/0!", "s")]


def test_a_csv_gives_a_workbook_s_values_whatever_their_format(tmp_path):
    column = [(0.158, "0%"), (-0.25, "[h]:mm"), (1.5 + 0.4 / 86_400, "[h]:mm"), (43860, 14), (7, "000"), (True, 4)]

    notices = export(source_with(tmp_path, column, from_1904=True), tmp_path / "out.csv")

    texts = [row[1] for row in read_csv(tmp_path / "out.csv")[1:]]
    assert texts == ["0.158", "-6:00:00", "36:00:00.4", "2024-01-31", "007", "TRUE"]
    assert notices == []


MOMENT = datetime.datetime(2024, 1, 31, 8, 30, 15, 250_000)


@pytest.mark.parametrize(
    ("values", "expected", "code"),
    [
        (pa.array([True]), True, "General"),
        (pa.array(["12"]), "12", "General"),
        (pa.array([0.1 + 0.2]), 0.1 + 0.2, "General"),
        (pa.array([float("inf")]), "inf", "General"),
        (pa.array([123456789012]), 123456789012, "0"),
        (pa.array([2**60]), str(2**60), "General"),
        (pa.array([decimal.Decimal("12.50")], pa.decimal128(38, 18)), 12.5, "General"),
        (pa.array([decimal.Decimal("12345678901234.5678")]), "12345678901234.5678", "General"),
        (pa.array([MOMENT.date()]), datetime.datetime(2024, 1, 31), "yyyy-mm-dd"),
        (pa.array([datetime.date(1900, 3, 1)]), datetime.datetime(1900, 3, 1), "yyyy-mm-dd"),
        (pa.array([datetime.date(1900, 2, 28)]), "1900-02-28", "General"),
        (pa.array([MOMENT], pa.timestamp("ns")), MOMENT, "yyyy-mm-dd hh:mm:ss.000"),
        (pa.array([MOMENT], pa.timestamp("ms", "UTC")), "2024-01-31 08:30:15.250Z", "General"),
        (pa.array([datetime.time(8, 30)]), datetime.time(8, 30), "hh:mm:ss"),
        (pa.array([93_784], pa.duration("s")), datetime.timedelta(seconds=93_784), "[h]:mm:ss"),
        (pa.array([-1_500_000_000], pa.duration("ns")), datetime.timedelta(seconds=-1.5), "[h]:mm:ss.000"),
        (pa.array([43_200], pa.duration("s")), datetime.timedelta(hours=12), "[h]:mm:ss"),
    ],
    ids=lambda value: str(value.type) if isinstance(value, pa.Array) else "",
)
def test_parquet_s_values_keep_their_type_where_a_sheet_can_hold_it(tmp_path, values, expected, code):
    pq.write_table(pa.table({"n": [1.5, 2.5, 4.5], "x": values.take([0, 0, None])}), tmp_path / "in.parquet")

    sheet = first_sheet(exported(tmp_path / "in.parquet", tmp_path))

    assert (sheet["B2"].value, sheet["B2"].number_format) == (expected, code)
    assert type(sheet["B2"].value) is type(expected)
    assert sheet["B4"].value is None


def test_spss_keeps_its_dates_times_durations_and_text(tmp_path):
    _, first, second, _ = first_sheet(exported(DATA / "faults" / "times.sav", tmp_path)).values

    assert first[1:5] == (datetime.datetime(2024, 1, 31), datetime.time(8, 30), datetime.timedelta(hours=26), "007")
    assert second[3] == datetime.timedelta(minutes=-90)


@pytest.mark.parametrize("text", ["_x000D_", "a_x0041_x0042_b", "_x005F_x000D_", " _x0020_ ", "<r>_x000A_</r>"])
def test_text_that_looks_like_an_escape_stays_as_it_is(tmp_path, text):
    path = exported(write_csv(tmp_path / "in.csv", [["n", "x"], [1.5, text], [2.5, "b"], [4.5, "c"]]), tmp_path)

    assert openpyxl.load_workbook(path).worksheets[0]["B2"].value == text
    assert read(path).named["x"].cells[0].as_py() == text


@pytest.mark.parametrize("text", ["a\x01b\x1f", "a\r\nb", "\ttab ", "\uffff", "😀", "\x0b_x000B_"])
def test_control_characters_come_back(tmp_path, text):
    path = exported(write_csv(tmp_path / "in.csv", [["n", "x"], [1.5, text], [2.5, "b"], [4.5, "c"]]), tmp_path)

    assert calamine.load_workbook(path).get_sheet_by_index(0, load_merged_cells=False).to_python()[1][1] == text
