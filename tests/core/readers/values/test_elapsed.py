"""Durations are numbers of seconds, and times of day are not durations."""

import datetime

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.reading import sentences, table_of_cells, text_cells, values_of
from support.tables import DATA, read
from support.workbooks import write_xlsx

from core.readers.values.elapsed import parse_durations
from core.table.durations import duration_text

HOUR = 3_600
DAY = 86_400


@pytest.mark.parametrize(
    ("text", "seconds"),
    [
        *[("6:18", 378), ("00:07:46", 466), ("-0:05:00", -300), ("−1:30", -90), ("+0:12", 12), ("0", 0)],
        *[("126:03:04.5", 126 * HOUR + 184.5), ("1:23,45", 83.45), ("75:00", 4_500), (" 6:18 ", 378)],
        *[("1h 30m", 5_400), ("1h30", 5_400), ("45m", 2_700), ("1.5 hours", 5_400), ("2 hrs, 5 mins", 7_500)],
        *[("1d 2h 3m 4s", DAY + 7_384), ("-1h 30m", -5_400), ("1 Std. 30 Min.", 5_400), ("1s 250ms", 1.25)],
        *[("2 days 03:04:05", 2 * DAY + 11_045), ("1 day, 2:03:04", DAY + 7_384), ("-1 days +23:00:00", -HOUR)],
        *[("-1 days -02:00:00", -26 * HOUR), ("PT1H30M", 5_400), ("P1DT2H", 26 * HOUR), ("-PT0.5S", -0.5)],
        *[("1:30 h", 5_400), ("6:18 min", 378), ("6:18 /km", 378), ("1:02:03 Std.", 3_723)],
        *[("1小时30分", 5_400), ("1分30秒", 90), ("2天3小时", 51 * HOUR), ("1時間5分", 3_900)],
    ],
)
def test_a_duration_s_seconds(text, seconds):
    assert parse_durations(text_cells([text]))[0] == pytest.approx(seconds)


@pytest.mark.parametrize(
    "text",
    ["", "45", "12:75", "1:2:3:4", "6:", "30m 1h", "1h-2h", "10-15 min", "9:30 pm", "P1M", "1y 6m", "DNF", "1:30 s"],
)
def test_what_is_no_duration_has_no_seconds(text):
    assert str(parse_durations(text_cells([text]))[0]) == "nan"


@given(st.timedeltas(datetime.timedelta(-999), datetime.timedelta(999)))
def test_any_duration_is_read_back_as_we_and_as_python_write_it(duration):
    seconds = parse_durations(text_cells([duration_text(duration), str(duration)]))

    assert seconds.tolist() == pytest.approx([duration.total_seconds()] * 2, abs=1e-6)


@pytest.mark.parametrize(
    ("name", "cells", "first"),
    [
        ("Call duration", "12:18|15:23", 738),
        ("AvgHandleTime", "09:30|10:15", 570),
        ("Arrival delay", "09:30|10:15", 570),
        ("通话时长", "12:18|15:23", 738),
        ("Sleep hours", "7:30|8:15", 7.5 * HOUR),
        ("Flight (min)", "7:30|8:15", 450),
        ("Hours watched", "7:30|1:08:15", 450),
        ("Time", "3:45|4:10|2:58", 225),
        ("Time", "2:10:05|2:31:44|5:02:10", 7_805),
        ("Time", "12:18|47:05", 738),
        ("Time", "12:18|-10:05", 738),
        ("Time", "12:18.5|13:05.1", 738.5),
        ("Start", "1h 30m|45m", 5_400),
        ("Fahrzeit", "11:30 h|9:15 h", 11.5 * HOUR),
        ("x", "PT45S|PT2M", 45),
        ("Duration", "12:18|DNF|15:23|14:02|13:13|-", 738),
    ],
)
def test_a_column_of_durations(name, cells, first):
    column = table_of_cells(cells, name).columns[1]

    assert (column.kind, column.values[0]) == ("number", first)
    assert column.cells.to_pylist() == cells.split("|")


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("Start time", "05:30|06:00|04:45"),
        ("departure_time", "23:10:00|25:10:00"),
        ("开始时间", "05:30|06:00"),
        ("Time", "13:08|10:29|20:33"),
        ("Time", "08:30:00|17:45:10"),
        ("Duration", "9:30 pm|8:00 am"),
        ("Time", [f"00:{minute:02}:07" for minute in range(30)]),
        ("Time", "00:00:00|00:00:00"),
        ("Heure", "9h30|14h00"),
        ("Time", "14:30 h|09:15 h"),
        ("Score", "3:1|2:0|1:1"),
        ("Mix", "60:40|50:50|70:30"),
        ("Taille", "1m55|1m58|1m49"),
        ("Layout", "3D2H|4D1H"),
    ],
)
def test_times_of_day_and_other_lookalikes_are_no_durations(name, cells):
    table = table_of_cells(cells, name)

    assert table.columns[1].kind != "number"
    assert sentences(table) == []


def test_the_shared_file_says_how_its_durations_were_read():
    table = read(DATA / "wild" / "duration.csv")

    assert [table.named[name].values[0] for name in ("Time on page", "Pace")] == [466, 378]
    assert sentences(table) == [
        "Durations are used as numbers of seconds: “Time on page”, “Pace”.",
        "“6:18” in “Pace” was read as minutes and seconds.",
    ]


def test_hours_and_minutes_are_named_as_such():
    assert sentences(table_of_cells("7:30|8:15", "Sleep"))[1] == "“7:30” in “Sleep” was read as hours and minutes."


@pytest.mark.parametrize(
    ("name", "number_format", "is_duration"),
    [("x", "[h]:mm", True), ("Start", 46, True), ("x", "mm:ss", True), ("x", "h:mm", False), ("Wait", "h:mm", True)],
)
def test_a_workbook_s_format_may_say_that_it_holds_durations(tmp_path, name, number_format, is_duration):
    cells = {(0, 0): (name, "General"), (1, 0): (0.5, number_format), (2, 0): (0.75, number_format)}

    column = read(write_xlsx(tmp_path / "times.xlsx", cells)).columns[0]

    assert column.kind == ("number" if is_duration else "date")
    assert not is_duration or values_of(column) == [12 * HOUR, 18 * HOUR]


def test_parquet_s_durations_are_numbers_and_its_times_go_by_their_names(tmp_path):
    times = pa.array([12 * HOUR, None, 13 * HOUR], pa.time32("s"))
    lasted = pa.array([12 * HOUR, None, -90], pa.duration("s"))
    pq.write_table(pa.table({"start": lasted, "at": times, "wait": times, "n": [1, 2, 3]}), tmp_path / "t.parquet")

    table = read(tmp_path / "t.parquet")

    assert values_of(table.named["start"]) == [12 * HOUR, None, -90]
    assert values_of(table.named["wait"]) == [12 * HOUR, None, 13 * HOUR]
    assert table.named["at"].kind == "date"
