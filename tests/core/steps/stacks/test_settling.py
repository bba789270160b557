"""A stacked column has the right values, however its files differ."""

import datetime

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.reading import refusal, sentences, values_of
from support.stacks import cells_of, dates_of, read_all, stack_of, stack_of_cells, with_cells
from support.surveys import write_spss
from support.tables import table_of

from core.base.tasks import finish
from core.readers.values.styled import parse_column
from core.steps.stacking import stack


def test_a_decimal_comma_stands_beside_a_decimal_point(tmp_path):
    table = stack_of_cells(tmp_path, ["1.250,5", "2,25", "1.500"], ["1.5", "1.250", '"2,500.5"'], separators=";,")

    column = table.named["x"]
    assert values_of(column) == [1250.5, 2.25, 1500, 1.5, 1.25, 2500.5]
    assert column.cells.to_pylist() == ["1.250,5", "2,25", "1.500", "1.5", "1.250", "2,500.5"]
    assert parse_column(column.take(np.array([4, 2, 3]))).tolist() == [1.25, 1500, 1.5]
    assert table.notices == ()


@pytest.mark.parametrize(
    ("other", "expected"), [(["2,5", "1.300,75"], [1250, 2375]), (["2.5", "1300.75"], [1.25, 2.375])]
)
def test_a_file_written_alike_settles_what_one_does_not_show(tmp_path, other, expected):
    table = stack_of_cells(tmp_path, ["1.250", "2.375"], other)

    assert values_of(table.named["x"])[:2] == expected
    assert table.notices == ()


@pytest.mark.parametrize(("other", "expected"), [([980, 1400.5], [1250, 2375]), ([0.98, 1.4], [1.25, 2.375])])
def test_beside_a_file_of_another_kind_the_sizes_settle_it(tmp_path, other, expected):
    rows = [["n", "x"], *enumerate(other, 10)]

    table = stack_of(tmp_path, a=with_cells(["1.250", "2.375"], "\t"), b=rows)

    assert values_of(table.named["x"]) == [*expected, *other]


def test_a_file_with_another_separator_does_not_pass_on_its_mark(tmp_path):
    table = stack_of_cells(tmp_path, ["1.250", "2.375"], ["1,5", "2,25"], separators=",;")

    assert values_of(table.named["x"]) == [1.25, 2.375, 1.5, 2.25]


def test_a_dash_is_zero_where_another_file_shows_that_it_is(tmp_path):
    table = stack_of_cells(tmp_path, [" 1,200.50 ", " -   ", " 30.00 ", " (4.00)"], ["5", "-", "7"])

    assert values_of(table.named["x"]) == [1200.5, 0, 30, -4, 5, 0, 7]


def test_a_doubt_that_no_file_settles_stays_a_warning(tmp_path):
    table = stack_of_cells(tmp_path, ["1.250", "17"], ["2.375", "3.125"])

    # Alone, the second would have decimals. Files that are written alike are at least guessed alike.
    assert values_of(table.named["x"]) == [1250, 17, 2375, 3125]
    assert all("does not show whether its decimal mark" in sentence for sentence in sentences(table))
    assert [notice.warning for notice in table.notices] == [True, True]


def test_grams_join_kilograms(tmp_path):
    table = stack_of_cells(tmp_path, ["500 g", "250 g"], ["2 kg", "3 kg", "4 kg"])

    assert values_of(table.named["x"]) == [0.5, 0.25, 2, 3, 4]
    assert table.named["x"].meaning.wording.unit == "kg"
    assert not any(notice.warning for notice in table.notices)


def test_files_in_different_currencies_are_reported(tmp_path):
    table = stack_of_cells(tmp_path, ["$5", "$6"], ["€7", "€8"])

    assert values_of(table.named["x"]) == [5, 6, 7, 8]
    assert sentences(table) == ["“x” has different units, which were not converted: $ in “a.csv”, € in “b.csv”."]


@pytest.mark.parametrize(
    ("cells", "bare", "is_doubtful"),
    [(["12%", "30%"], ["15", "40"], True), (["12%", "30%"], ["0,15", "0,4"], False), (["1h 30m", "45m"], ["90"], True)],
)
def test_bare_numbers_beside_percentages_or_durations_may_be_on_another_scale(tmp_path, cells, bare, is_doubtful):
    warnings = [str(notice) for notice in stack_of_cells(tmp_path, cells, bare).notices if notice.warning]

    sentence = (
        f"“x” has cells such as “{cells[0]}” in “a.csv”, but bare numbers in “b.csv”, which may be on another scale."
    )
    assert warnings == [sentence] * is_doubtful


DAY_FIRST = ["25/01/2024", "03/01/2024"]
MONTH_FIRST = ["03/25/2024", "03/01/2024"]
OPEN = ["01/02/2024", "12/02/2024"]


def test_each_file_keeps_its_own_order_of_day_and_month(tmp_path):
    column = stack_of_cells(tmp_path, DAY_FIRST, MONTH_FIRST, ["2024-05-06"]).named["x"]

    assert dates_of(column) == ["2024-01-25", "2024-01-03", "2024-03-25", "2024-03-01", "2024-05-06"]
    assert dates_of(column.take(np.array([3, 1]))) == ["2024-03-01", "2024-01-03"]


@pytest.mark.parametrize(
    ("other", "expected"), [(DAY_FIRST, ["2024-02-01", "2024-02-12"]), (MONTH_FIRST, ["2024-01-02", "2024-12-02"])]
)
def test_a_month_that_does_not_show_its_order_has_that_of_the_others(tmp_path, other, expected):
    table = stack_of_cells(tmp_path, OPEN, other)

    assert dates_of(table.named["x"].take(slice(2))) == expected
    assert table.notices == ()


def test_where_the_others_differ_it_follows_the_file_that_is_written_like_it(tmp_path):
    table = stack_of_cells(tmp_path, OPEN, MONTH_FIRST, DAY_FIRST, separators=";,;")

    assert dates_of(table.named["x"])[:2] == ["2024-02-01", "2024-02-12"]


@pytest.mark.parametrize(("cells", "word"), [(OPEN, "first"), (["02/01/2024", "02/12/2024"], "second")])
def test_beside_a_month_of_iso_dates_it_is_a_month_too_and_says_so(tmp_path, cells, word):
    table = stack_of_cells(tmp_path, cells, ["2024-01-02", "2024-01-30"])

    assert dates_of(table.named["x"])[:2] == ["2024-02-01", "2024-02-12"]
    [sentence] = sentences(table)
    assert f"“x” in “a.csv” does not show which number is the day. The {word} was taken" in sentence


@pytest.mark.parametrize("others", [[["2024-01-02", "2024-08-30"]], [DAY_FIRST, MONTH_FIRST]])
def test_an_order_that_nothing_shows_is_not_made_up(tmp_path, others):
    table = stack_of_cells(tmp_path, ["01/02/2024", "06/07/2024"], *others)

    assert "does not show which number is the day" in refusal(dates_of, table.named["x"])


def test_a_workbook_s_dates_and_numbers_join_those_of_a_text_file(tmp_path):
    rows = [["Day", "Sales"], [datetime.date(2024, 2, 3), 1.125]]

    table = stack_of(tmp_path, jan="Day;Sales\n25.01.2024;1.250,5\n02.01.2024;1.125\n", feb=rows)

    assert dates_of(table.named["Day"]) == ["2024-01-25", "2024-01-02", "2024-02-03"]
    assert values_of(table.named["Sales"]) == [1250.5, 1125, 1.125]


def test_a_few_compact_dates_are_dates_beside_many(tmp_path):
    table = stack_of_cells(tmp_path, ["20240201"], [f"2024010{day}" for day in range(1, 7)])

    assert dates_of(table.named["x"])[:2] == ["2024-02-01", "2024-01-01"]
    assert table.named["x"].values is None


def test_a_file_without_dates_among_dates_is_reported(tmp_path):
    table = stack_of_cells(tmp_path, ["17"], [f"2024-01-0{day}" for day in range(1, 7)])

    assert dates_of(table.named["x"])[:2] == [None, "2024-01-01"]
    assert sentences(table) == ["“x” holds dates, but not in “a.csv”: those cells count as blank."]


def test_a_spreadsheet_s_day_numbers_are_dates_beside_dates(tmp_path):
    # Excel shows 45323 as 1 February 2024.
    table = stack_of_cells(tmp_path, DAY_FIRST, ["45323", "", "45324,75"], OPEN)

    column = table.named["x"]
    assert dates_of(column) == [
        "2024-01-25",
        "2024-01-03",
        "2024-02-01",
        None,
        "2024-02-02",
        "2024-02-01",
        "2024-02-12",
    ]
    assert dates_of(column.take(np.array([4]))) == ["2024-02-02"]
    assert sentences(table) == [
        "“x” in “b.csv” has lost its date format, and was read as a spreadsheet counts days: “45323” is 2024-02-01."
    ]


def test_numbers_that_would_be_days_of_another_time_are_no_dates(tmp_path):
    table = stack_of_cells(tmp_path, DAY_FIRST, ["15323", "15324"])

    assert sentences(table)[0].startswith("“x” is read as text: it holds numbers in “b.csv”")


def test_dates_that_are_outnumbered_by_words_are_reported(tmp_path):
    table = stack_of_cells(tmp_path, DAY_FIRST, ["soon", "late"])

    assert sentences(table) == ["“x” is read as text: it holds dates in “a.csv”, but not in “b.csv”."]


@pytest.mark.parametrize("blanks", [["", ""], ["n/a", ""]])
@pytest.mark.parametrize(("cells", "kind"), [(["1,5", "2"], "number"), (DAY_FIRST, "date"), (["u"] * 9, "category")])
def test_a_column_that_is_blank_in_one_file_has_the_kind_of_the_others(tmp_path, blanks, cells, kind):
    table = stack_of_cells(tmp_path, blanks, cells)

    assert table.named["x"].kind == kind
    assert table.notices == ()


def test_a_file_with_only_a_word_among_numbers_has_stray_text(tmp_path):
    table = stack_of_cells(tmp_path, range(100, 130), ["tbc", "tbc", "7"])

    assert values_of(table.named["x"])[-4:] == [129, None, None, 7]
    [notice] = table.notices
    assert str(notice).startswith("“b.csv”: “x” has 2 cells that are not numbers")
    assert notice.rows == (30, 31)


def test_ids_with_letters_in_one_small_file_are_not_lost_as_blanks(tmp_path):
    table = stack_of_cells(tmp_path, range(100, 200), ["C17", "C18"])

    assert table.named["x"].values is None
    assert table.named["x"].missing == 0
    assert sentences(table) == ["“x” is read as text: it holds numbers in “a.csv”, but cells such as “C17” in “b.csv”."]


def test_ids_with_leading_zeros_in_one_file_are_codes_in_all(tmp_path):
    table = stack_of_cells(tmp_path, ["12345", "23456"], ["00123", "12345"])

    assert table.named["x"].is_code
    assert table.named["x"].values is None
    assert cells_of(table, "x") == ["12345", "23456", "00123", "12345"]
    assert table.notices == ()


def test_ids_that_lost_their_zeros_in_one_file_are_reported(tmp_path):
    table = stack_of_cells(tmp_path, ["123", "456"], ["00123", "00789"])

    assert sentences(table) == [
        "“x” may have lost its leading zeros in “a.csv”: “123” and “00123” count as different values."
    ]


def test_padded_whole_numbers_beside_fractions_are_numbers(tmp_path):
    assert values_of(stack_of_cells(tmp_path, ["05", "12"], ["2,5", "3"]).named["x"]) == [5, 12, 2.5, 3]


def test_values_that_repeat_only_across_files_are_a_category(tmp_path):
    regions = ["North", "South", "East"]

    assert stack_of_cells(tmp_path, regions, regions, regions).named["x"].kind == "category"


@pytest.mark.parametrize(("label", "warnings"), [("Male", 0), ("Man", 1)])
def test_waves_of_a_survey_keep_their_codes_labels_and_missing_codes(tmp_path, label, warnings):
    def wave(name, codes, labels, missing):
        return write_spss(
            tmp_path / name,
            {"sex": codes},
            variable_value_labels={"sex": labels},
            variable_measure={"sex": "nominal"},
            missing_ranges={"sex": missing},
        )

    first = wave("a.sav", [1.0, 2.0, 9.0], {1: "Male", 2: "Female"}, [9])
    second = wave("b.sav", [3.0, 1.0, 8.0], {1: label, 3: "Other"}, [8])

    table = read_all([first, second])

    column = table.named["sex"]
    assert column.meaning.measure == "nominal"
    assert values_of(column) == [1, 2, 9, 3, 1, 8]
    assert column.meaning.wording.value_labels == {"1": "Male", "2": "Female", "3": "Other"}
    assert column.meaning.missing_codes == (9, 8)
    assert sentences(table) == ["In “sex”, 1 stands for “Male” in “a.sav” but for “Man” in “b.sav”."] * warnings


def written(cents, is_comma):
    text = f"{cents / 100:,.2f}"
    return text.translate(str.maketrans(".,", ",.")) if is_comma else text


LINE = st.tuples(st.integers(-(10**7), 10**7), st.dates(datetime.date(2000, 1, 1), datetime.date(2030, 1, 1)))
FILE = st.tuples(st.lists(LINE, max_size=6), st.booleans(), st.sampled_from(["%d/%m/%Y", "%m/%d/%Y", "%Y-%m-%d"]))


@settings(max_examples=30, deadline=None, derandomize=True)
@given(st.lists(FILE, min_size=2, max_size=4))
def test_any_files_that_show_how_they_are_written_stack_to_their_values(files):
    tables = []
    expected = []
    for number, (drawn, is_comma, date_format) in enumerate(files):
        lines = [(number, datetime.date(2024, 1, 25)), *drawn]
        expected += lines
        text = "".join(f"{written(cents, is_comma)}\t{day:{date_format}}\n" for cents, day in lines)
        tables.append(table_of("Sales\tDay\n" + text))

    table = finish(stack(tables))

    assert values_of(table.named["Sales"]) == [cents / 100 for cents, _ in expected]
    assert dates_of(table.named["Day"]) == [day.isoformat() for _, day in expected]
