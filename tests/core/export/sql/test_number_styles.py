"""A database reads flags, magnitudes, units, dashes and durations as we do."""

import pytest
import sqlglot
from hypothesis import given, settings
from hypothesis import strategies as st
from support.models import model_from, rows_of
from support.querying import check_column

from core.export.sql import as_sql
from core.export.sql.databases import DIALECTS
from core.export.sql.dialects import dialect_of

FIGURES = [str(40.5 + place) for place in range(30)]
COLUMNS = {
    "flags": [*FIGURES, "71.2 p", "73 be", ":", ": c", "12.3*", "45 (e)", "12[1]", "9.5¹", "<5", "1,250.5+", "7 xy"],
    "magnitudes": ["$900 K", "$1.2 M", "$3bn", "$500", "($2.5M)", "-$4k", "$1,200.5 million", "$-", "$7M*", "tbc", ""],
    "decimal commas": ["2,5 Mio. €", "900 Tsd. €", "1.200,5 Mrd. EUR", "750 €", "- €", "3 TEUR", "k.A."],
    "chinese": ["3.2万元", "1.5亿元", "8500元", "约2万元", "3万"],
    "units": [*(f"{figure} kg" for figure in FIGURES), "900 g", "41.5KG", "3 lbs.", "50", "3 L", "5 Mg", "kg"],
    "margins": ["±1,200.5", "+/-950", "±31", "+/-7", "±8", "±9", "±10", "***"],
    "heights": [*["5'11\"", "6' 1''", "6'", "5’4”", "5 ft 9.5 in", "6ft. 2in."] * 3, "5'13\"", "5'2 cm", "71", ""],
    "rates": ["$12/hr", "$15.50/hr", "$9 / hr"],
    "sides": ["1,204.10 Dr", "88.15 CR", "$7.25Cr", "310.00", "1,25,000.00 Dr.", "4.00 H", "tbc", ""],
    "overdrafts": ["1.900,00", "45,10 DR", "12,00"],
    "crores": ["₹45 Lakh", "₹1.2 Cr", "₹3 crore"],
    "scores": ["7 / 10", "10 / 10", "3.5/10", "0 / 10", "8 / 10", ""],
    "shared text": [
        *(f"{figure} guest's replies" for figure in FIGURES),
        "1 guest's reply",
        "2K+ guest's replies",
        "4 x",
    ],
    "discounts": [f"{figure}% off" for figure in FIGURES],
    "shared chinese": [*(f"{figure}人想看" for figure in FIGURES), "1.2万人想看"],
    "dashes": [" -   ", " 781.99 ", " (5.00)", " 1,055.60 ", ""],
    "bounds": ["2,500-", "45,300", "250,000+", "(X)", "2,500-", "61,250.5"],
    "durations": [
        *("6:18", "0:07:46", "-0:05:00", "−1:30", "126:03:04.5", "0", "1h 30m", "1h30", "45m", "1.5 hours", "-1h 30m"),
        *("1d 2h 3m 4s", "2 days 03:04:05", "1 day, 2:03:04", "-1 days +23:00:00", "-1 days -02:00:00", "PT1H30M"),
        *("P1DT2H", "1小时30分", "1 Std. 30 Min.", "1:23,45", "1:30 h", "6:18 /km", "1:02:03 Std.", "", "-"),
    ],
}
NO_DURATIONS = ["45", "12:75", "1:2:3:4", "6:", "30m 1h", "10-15 min", "9:30 pm", "P1M", "P1MT2S", "1y 6m", "1:30 s"]


@pytest.mark.parametrize("name", COLUMNS)
def test_each_style_is_read(database, name):
    model = check_column(database, COLUMNS[name], kind="TEXT", separator=";")

    assert model.transform.features[0].fill


@pytest.mark.parametrize(
    ("first", "later"),
    [
        pytest.param(["40 kg", "50 kg", "65 kg"], ["900 g", "2 t"], id="another unit"),
        pytest.param([" -   ", " 7.5 ", " 9 "], ["-", "-"], id="only dashes"),
        pytest.param(["9.00 Dr", "4.50 Cr"], ["7.00 Cr", "2.25 Cr"], id="only credits"),
        pytest.param(["$2M", "$3.5M"], ["$2M", "$4M", "$5 CR"], id="a credit among magnitudes"),
        pytest.param(["$5", "$7.50"], ["$-", "$3"], id="a first zero"),
        pytest.param(["0:06:18", "0:07:02"], ["6:18", "7:40"], id="a shorter clock"),
        pytest.param(["0:06:18", "0:07:02"], ["0:06:00", "1:00:00"], id="whole minutes"),
        pytest.param(["6:18", "5:02"], ["6:18", "12:00"], id="short clocks that the importer takes for times"),
        pytest.param(["1h 30m", "2h 5m"], ["1:45", "3:00"], id="hours and minutes"),
        pytest.param(COLUMNS["durations"], COLUMNS["durations"] + NO_DURATIONS, id="what is no duration"),
    ],
)
def test_the_next_table_is_read_in_the_style_of_the_first(database, first, later):
    check_column(database, first, later=later)


def test_postgresql_s_intervals_are_read(start):
    check_column(start("postgres"), ["26:03:04", "-0:05:00", "2 days 03:04:05", "1 day", None], kind="INTERVAL")


@pytest.mark.parametrize("dialect", ["snowflake", "sqlserver", "bigquery", "spark"])
def test_the_dialects_that_are_not_run_here_can_be_parsed(dialect):
    model = model_from(
        rows_of(worth=["$9 K", "$1.2 M", "$-"], took=["6:18", "5:02", "4:40"], tall=["5'1", "5'2", "6'0"])
    )

    assert sqlglot.parse_one(as_sql(model, "t", dialect), read=dialect_of(DIALECTS[dialect]).printer)


def test_a_column_of_plain_numbers_gets_none_of_this():
    plain = as_sql(model_from(rows_of(x=[1.5, 2, 9])), "t")
    with_units = as_sql(model_from(rows_of(x=["1.5 kg", "2 kg", "9 kg"], y=[1, 2, 3])), "t")

    assert "rime_ending" in with_units
    assert "rime_ending" not in plain
    assert "rime_unit" not in plain


def cells_of(*pieces):
    return st.lists(st.tuples(*map(st.sampled_from, pieces)).map("".join), min_size=20, max_size=30)


DIGITS = ["7", "12.5", "1,200", "0.25", "1,2", ""]
ENDINGS = ["", "k", " M", "bn", " kg", "g", " Lbs.", " p", "(e)", "*", "+", "[1]", "%", ")", " x", " m2", "/hr"]
WORDS = ["", ":", "h", " h ", "m", " min", "s", " days ", " day, ", "小时", "x", "-"]
ANY_CELLS = {
    "flags": cells_of(["", "<", "-", "$", "(", "~ "], DIGITS, ENDINGS),
    "magnitudes": cells_of(["", "$", "-$", "($", ">$"], DIGITS, ENDINGS),
    "units": cells_of(["", "-", "≤"], DIGITS, ENDINGS, ["", "*"]),
    "durations": cells_of(["", "-", "PT"], ["1", "26", "0.5"], WORDS, ["", "05", "75"], WORDS, ["", "30"], WORDS[:7]),
}


@pytest.mark.parametrize("name", ANY_CELLS)
@settings(max_examples=max(1, settings().max_examples // 50))
@given(data=st.data())
def test_any_cell_is_read_as_we_read_it(database, name, data):
    later = COLUMNS[name] * 3 + data.draw(ANY_CELLS[name])

    check_column(database, COLUMNS[name], later=later, kind="TEXT", separator=";")
