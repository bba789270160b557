import subprocess
import sys
from dataclasses import replace
from datetime import date

import duckdb
import numpy as np
import pytest
import sqlglot
from support.stepping import cells, per, stepped, values
from support.tables import said, table_of, table_with

from core.base.notices import Notice
from core.base.tasks import Progress, finish
from core.base.text import Text
from core.steps.database import ROWS, Database
from core.steps.describing import reason_text, step_text
from core.steps.finishing import number_cells
from core.steps.formulas.mistakes import Mistake
from core.steps.steps import Compute, FormulaFilter, RangeFilter, Reading, StepError, ValueFilter
from core.table.dates import as_days
from core.table.meaning import Point

WAITING = Progress(Text("Waiting"), 0)


@pytest.fixture
def log():
    return table_with(Who=["a", "b", "a", "", "c", "b"], Sales=[10, -5, 30, 7, 2, 20])


def test_each_line_is_followed_through_all_the_steps(log):
    table = stepped(log, FormulaFilter("Sales > 0"), per("Who", Spend="sum(Sales)"), FormulaFilter("Spend > 5"))

    assert cells(table, "Who") == ["a", "b"]
    assert table.counts == ((6, 5, 0), (5, 3, 1), (3, 2, 0))
    assert table.row_of_line.tolist() == [0, -1, 0, -1, -1, 1]
    assert table.leaving_step.tolist() == [-1, 0, -1, 1, 2, -1]
    assert table.lines is log


def test_a_filter_leaves_the_cells_as_they_were_written():
    lines = table_of("Shop;Sales\n a ;1.200,50 €\nb;3,00 €\nc;7,25 €")

    table = stepped(lines, RangeFilter(column="Sales", low=5))

    assert cells(table, "Sales") == ["1.200,50 €", "7,25 €"]
    assert values(table, "Sales") == [1200.5, 7.25]
    assert table.made == set()


def test_dates_that_a_filter_leaves_are_read_as_they_were_among_the_others():
    lines = table_with(Day=["25/01/2024", "01/02/2024", "03/02/2024"], Sales=[1, 2, 3])

    table = stepped(lines, RangeFilter(column="Day", low=date(2024, 2, 1)))

    assert as_days(table.named["Day"]).tolist() == [19754, 19756]


def test_a_computed_column_has_the_decimal_mark_of_its_file():
    table = stepped(table_of("Profit;Sales\n1,5;6\n2;0\n1;3"), Compute("Margin", "[Profit] / [Sales]"))

    assert cells(table, "Margin") == ["0,25", "", "0,333333333333333"]
    assert values(table, "Margin") == [0.25, None, 1 / 3]


def test_a_computed_column_takes_the_place_of_its_namesake(log):
    table = stepped(log, Compute("who", 'Who & "!"'), Compute("One", "1"))

    assert list(table.named) == ["Who", "Sales", "One"]
    assert cells(table, "Who")[:2] == ["a!", "b!"]
    assert values(table, "One") == [1] * 6
    assert table.made == {"Who", "One"}


def test_formulas_keep_the_order_of_many_rows():
    numbers = np.random.default_rng(0).integers(1_000, size=300_000)

    table = stepped(table_with(X=numbers.tolist()), Compute("Y", "X * 2"), FormulaFilter("MOD(X, 3) = 0"))

    assert values(table, "Y") == (2 * numbers[numbers % 3 == 0]).tolist()


def test_formulas_see_missing_codes_as_blank_and_a_scale_s_words_as_points():
    lines = table_with(Age=[30, 999, 50], Q=["Low", "High", "Unsure"], Shop=["x", "Closed", "y"])
    readings = {
        "Age": Reading(missing_codes=(999.0,)),
        "Q": Reading(points=(Point("Low", 1), Point("High", 5))),
        "Shop": Reading(missing_codes=("closed",)),
    }
    steps = [Compute("A", "Age + 1"), Compute("B", "Q * 2"), Compute("C", 'Q = "High"'), Compute("D", "ISBLANK(Shop)")]

    table = stepped(lines, *steps, readings=readings)

    assert values(table, "A") == [31, None, 51]
    assert values(table, "B") == [2, 10, None]
    assert values(table, "C")[:2] == [0, 1]
    assert values(table, "D") == [0, 1, 0]


def test_times_of_day_are_text_to_a_formula():
    lines = table_with(Time=["09:15:00", "13:08:00", "18:40:00"], Sales=[1, 2, 3])
    lines = replace(lines, columns=(replace(lines.columns[0], kind="date", values=None), lines.columns[1]))

    assert values(stepped(lines, FormulaFilter("HOUR([Time]) >= 12")), "Sales") == [2, 3]


def test_names_and_values_that_look_like_sql_are_only_text():
    name = 'x"; DROP TABLE rime_rows; --'
    lines = table_with(**{name: ["it's", "b\\", "it's"], "column0": [1, 2, 4], "COLUMN0": [8, 16, 32]})

    table = stepped(lines, ValueFilter(column=name, values=("it's",)), per(name, S="sum([COLUMN0] + [column0])"))

    assert values(table, "S") == [45]


def test_notices_and_hidden_rows_follow_their_lines(log):
    lines = replace(log, notices=(Notice(Text("Odd"), rows=(1, 2, 5)),), hidden_rows=(1, 4))

    filtered = stepped(lines, FormulaFilter("Sales > 0"))
    rolled = stepped(lines, FormulaFilter("Sales > 0"), per("Who", Spend="sum(Sales)"))

    assert (filtered.notices[0].rows, filtered.hidden_rows) == ((1, 4), (3,))
    assert (rolled.notices[0].rows, rolled.hidden_rows) == ((0, 1), ())
    assert "1 line that the workbook hides or filters out is rolled up too" in said(rolled.notices)


def test_stray_text_is_spoken_of_only_where_it_counts_as_blank():
    def with_a_stray(stray):
        return [*range(536000, 536200), stray]

    lines = table_with(
        Who=["a", "b", "c"] * 67, Order=with_a_stray("C536379"), Sales=with_a_stray("oops"), Tax=with_a_stray("oops")
    )
    assert [notice.column for notice in lines.notices] == ["Order", "Sales", "Tax"]

    table = stepped(lines, per("Who", Orders="countd([Order])", Spend="sum([Sales])"))

    assert [notice.column for notice in table.notices] == ["Sales"]
    assert values(table, "Orders") == [67, 67, 67]


def test_an_error_names_its_step_and_keeps_its_cause(log):
    with pytest.raises(StepError, match=r"^Step 2 \(Twice = Sale \* 2\): ") as refusal:
        stepped(log, FormulaFilter("Sales > 0"), Compute("Twice", "Sale * 2"))

    assert refusal.value.place == 1
    assert isinstance(refusal.value.__cause__, Mistake)


def test_a_filter_that_keeps_nothing_is_refused(log):
    with pytest.raises(StepError, match="keeps no row"):
        stepped(log, FormulaFilter("Sales > 1000"))


@pytest.mark.parametrize(
    ("number", "cell"),
    [
        (0.1 + 0.2, "0.3"),
        (-1234.5, "-1234.5"),
        (0, "0"),
        (12_345_678_901.25, "12345678901.25"),
        (1.5e-9, "1.5e-09"),
        (2e20, "2e+20"),
        (np.nan, ""),
    ],
)
def test_a_made_number_is_written_as_a_spreadsheet_shows_it(number, cell):
    assert number_cells(np.array([1, number], float), ".").to_pylist() == ["1", cell]


@pytest.mark.parametrize(
    ("step", "text"),
    [
        (FormulaFilter("Sales >\n 0"), "Keep where Sales > 0"),
        (ValueFilter(column="Region", values=("West", None)), "Keep where Region is West, (blank)"),
        (ValueFilter(column="Sex", values=(1.0,), labels=("Men",), is_excluding=True), "Leave out where Sex is Men"),
        (RangeFilter(column="Sales", low=0.125, high=1e6), "Keep where Sales is from 0.125 to 1,000,000"),
        (RangeFilter(column="Day", high=date(2024, 1, 31)), "Keep where Day ≤ 2024-01-31"),
        (RangeFilter(column="Sales", low=0), "Keep where Sales ≥ 0"),
        (per("Customer ID", Spend="sum(Sales)"), "One row for each Customer ID"),
        (per("Place", by="[Indicator]", V="only(V)"), "One row for each Place, a column for each Indicator"),
    ],
)
def test_a_step_is_said_in_a_line(step, text):
    assert str(step_text(step)) == text


def test_a_reason_names_the_filter_or_the_key():
    assert str(reason_text(FormulaFilter("Sales > 0"))) == "Left out by the filter: Keep where Sales > 0"
    assert str(reason_text(per("Customer", N="count()"))) == "It has no Customer"


@pytest.fixture
def many_batches(monkeypatch):
    """DuckDB turns a long list of values into a join, and its threads then hand back their batches in any order."""
    monkeypatch.setattr("core.steps.database._BATCH_ROWS", 50)
    lines = np.arange(20_000)
    return table_with(Line=lines, Shop=[f"shop {line % 97}" for line in lines])


def test_a_filter_of_many_values_keeps_the_lines_that_have_them(many_batches):
    step = ValueFilter(column="Shop", values=tuple(f"shop {number}" for number in range(12)))

    for _ in range(5):
        assert values(stepped(many_batches, step), "Line") == [line for line in range(20_000) if line % 97 < 12]


def test_the_database_cannot_read_a_file(tmp_path):
    path = tmp_path / "secret.csv"
    path.write_text("a\n1\n")
    query = sqlglot.parse_one(f"SELECT * FROM read_csv('{path.as_posix()}')", read="duckdb")

    with Database() as database, pytest.raises(duckdb.PermissionException):
        finish(database.answer(query, {"x": np.zeros(1)}, WAITING))


def test_stopping_ends_a_query_that_would_take_hours():
    query = sqlglot.parse_one("SELECT max(a.range * b.range) FROM range(9999999) a, range(9999999) b", read="duckdb")

    def task():
        with Database() as database:
            yield from database.answer(query, {"x": np.zeros(1_000_000)}, WAITING)

    running = task()
    assert [next(running) for _ in range(3)] == [WAITING] * 3
    running.close()


def test_tasks_at_the_same_time_keep_their_own_rows_and_stop_alone():
    slow = sqlglot.parse_one(f"SELECT sum(x * range) AS answer FROM {ROWS}, range(100)", read="duckdb")
    quick = sqlglot.parse_one(f"SELECT sum(x) AS answer FROM {ROWS}", read="duckdb")

    with Database() as first:
        running = first.answer(slow, {"x": np.ones(1_000_000)}, WAITING)
        assert next(running) == WAITING
        with Database() as second:
            assert finish(second.answer(quick, {"x": np.array([2.0, 3.0])}, WAITING)).to_pylist() == [{"answer": 5}]

        assert finish(running).to_pylist() == [{"answer": 4_950_000_000}]


def test_a_table_without_steps_loads_no_database():
    script = """
import sys
from core.base.tasks import finish
from core.jobs.stepping import with_steps
from core.prepare.inspection import inspect_table
from core.readers.reading import read_pasted
from core.steps.steps import Stepping
inspection = finish(inspect_table(finish(read_pasted("a,b\\n1,2\\n3,5"))))
assert finish(with_steps(inspection, inspection.recipe, Stepping())).inspection.table is inspection.table
print(sorted({"duckdb", "sqlglot"} & set(sys.modules)))
"""
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "[]\n"
