"""How a column's amounts are written for reading."""

import pytest
from support.reading import table_of_cells
from support.tables import read
from support.workbooks import write_xlsx

from core.prepare.styles import duration_step, exact_duration, shown, style_of


@pytest.mark.parametrize(
    ("seconds", "text"),
    [
        *[(0, "0:00"), (378, "6:18"), (378.4, "6:18"), (3_723, "1:02:03"), (3_599.6, "1:00:00"), (600, "10:00")],
        *[(-93_784, "-26:03:04"), (9.58, "0:09.58"), (10, "0:10"), (59.99, "1:00"), (-1e-9, "0:00")],
        (float("nan"), "–"),
    ],
)
def test_a_duration_is_shown_as_a_clock_shows_it(seconds, text):
    assert shown(seconds, "duration") == text


def test_a_threshold_keeps_its_fraction():
    assert exact_duration(378.25) == "6:18.25"


@pytest.mark.parametrize(("least", "step"), [(0.03, 0.05), (1, 1), (20, 30), (50, 60), (700, 900), (90_000, 180_000)])
def test_an_axis_of_durations_ticks_at_round_times(least, step):
    assert duration_step(least) == pytest.approx(step)


@pytest.mark.parametrize(
    ("cells", "style"),
    [
        ("0:06:18|0:07:00", "duration"),
        ("||||||12%|5% p", "percent"),
        ("1999|2024", "year"),
        ("1999年|2024年", "year"),
        ("|".join(f"{1990 + place % 15}年建" for place in range(30)), "year"),
        ("|".join(f"{1990 + place % 15}人想看" for place in range(30)), "number"),
        ("1950 sq ft|2010 sq ft", "number"),
        ("$1999|$1850", "number"),
    ],
)
def test_a_column_s_style_follows_its_cells(cells, style):
    assert style_of(table_of_cells(cells).columns[1]) == style


@pytest.mark.parametrize(
    ("number_format", "style", "unit"),
    [
        ("0.0%", "percent", ""),
        (9, "percent", ""),
        ('0.0"%"', "number", ""),
        ("0.0\\%", "number", ""),
        ('"$"#,##0.00', "number", "$"),
        ("#,##0.00 [$€-407]", "number", "€"),
        ("[$-409]0.00", "number", ""),
    ],
)
def test_a_workbook_s_number_format_gives_the_style_and_the_currency(tmp_path, number_format, style, unit):
    cells = {(0, 0): ("x", "General"), (1, 0): (0.446, number_format), (2, 0): (0.5, number_format)}

    column = read(write_xlsx(tmp_path / "shares.xlsx", cells)).columns[0]

    assert (style_of(column), column.meaning.wording.unit) == (style, unit)
