"""What a query with steps says of itself, asks of the table, and costs."""

import re
from dataclasses import replace
from datetime import date

import pytest
import sqlglot
from support.databases import TABLE
from support.models import recipe_for, rows_of
from support.querying import result_in
from support.querying_steps import check_steps, columns_of, model_with_steps, per
from support.replaying import run_on, stepped
from support.tables import read, said, write_csv

from core import UserError
from core.base.tasks import finish
from core.export.public_model import make_public_model
from core.export.sql import DIALECTS, as_sql, write_query
from core.export.sql.dialects import dialect_of
from core.jobs.running import find_clusters
from core.prepare.inspection import inspect_table
from core.steps.stacking import stack
from core.steps.steps import Compute, FormulaFilter, Measure, RollUp, ValueFilter

LOG = rows_of(
    Who=["Ann", "Ann", "Bob", "Bob", "Cy", "Cy"],
    Town=["Oslo", "Oslo", "Rome", "Rome", "Bern", "Bern"],
    Day=[f"2024-03-0{day}" for day in range(1, 7)],
    Kind=["Tea", "Jam", "Tea", "Jam", "Tea", "Jam"],
    Sales=[1, 2, 4, 8, 16, 32],
)
MANY_CUSTOMERS = [LOG[0], *([f"{who} {copy}", *cells] for copy in range(20) for who, *cells in LOG[1:])]
SPEND = per("Who", Spend="sum([Sales])")
RECENCY = per("Who", Recency="days_since([Day])")
WIDENED = per("Who", spread_by="[Kind]", Value="only([Sales])")


def notes_of(model):
    return said(finish(write_query(model, "t")).notes)


@pytest.fixture(scope="module")
def model_with_everything():
    measures = (
        Measure("Spend", "share([Sales])", "[Kind]"),
        Measure("Middle", "median([Sales])"),
        Measure("Kinds", "countd([Kind])"),
        Measure("Last", "max([Day])"),
        Measure("Recency", "days_since([Day])"),
        Measure("Sort", "only([Town])"),
    )
    steps = [Compute("Sales", "[Sales] * 2"), FormulaFilter('[Kind] <> "é"'), RollUp(keys=("Who",), measures=measures)]
    return model_with_steps(LOG, *steps, FormulaFilter("[Middle] > 0"), as_of=date(2024, 4, 1))


@pytest.mark.parametrize("name", DIALECTS)
def test_sqlglot_reads_each_dialect_back(model_with_everything, name, caplog):
    (select,) = sqlglot.parse(as_sql(model_with_everything, "sales.t", name), read=dialect_of(DIALECTS[name]).printer)

    assert caplog.text == ""
    assert select.named_selects == [
        *("Who", "Town", "Spend: Jam", "Spend: Tea", "Middle", "Kinds", "Last", "Recency", "Sort"),
        *("Cluster", "Cluster name"),
    ]


def test_bigquery_is_not_asked_to_partition_by_a_double_nor_sql_server_to_order_a_range():
    model = model_with_steps(LOG, per("Sales", Middle="median([Sales])"))

    assert re.search(r"PARTITION BY CAST\(rime_value\d+ \+ 0 AS STRING\)", as_sql(model, "t", "bigquery"))
    assert "PARTITION BY rime_value" not in as_sql(model, "t", "bigquery")
    query = as_sql(model, "t", "sqlserver")
    assert query.count("FIRST_VALUE(") == query.count("ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW") > 0


def test_the_query_starts_by_saying_that_the_table_is_that_of_the_lines():
    query = as_sql(model_with_steps(LOG, SPEND), "t")

    assert query.startswith("-- The table must hold the source’s lines")
    assert "Days since" not in query
    assert "no cluster" not in query


def test_the_notes_say_what_days_are_counted_to():
    with_a_date = model_with_steps(LOG, RECENCY, as_of=date(2024, 3, 5))
    plan = replace(with_a_date.replay.plan, as_of_lapses_after=None)
    for_good = replace(with_a_date, replay=replace(with_a_date.replay, plan=plan))

    assert "counted to the latest date in its column, whenever" in notes_of(model_with_steps(LOG, RECENCY))
    assert "to 2024-03-05, or to the latest date in its column once that is after 2024-03-06." in notes_of(with_a_date)
    assert "counted to 2024-03-05." in notes_of(for_good)
    assert "rime_latest" not in as_sql(for_good, "t")


def test_the_notes_say_when_a_row_may_get_no_cluster():
    assert "no cluster where lines with different values" in notes_of(model_with_steps(LOG, WIDENED))


def test_the_notes_quote_nothing_of_the_user_s_and_the_query_names_no_customer(model_with_everything):
    query = finish(write_query(model_with_everything, "t"))

    assert not re.search("Who|Day\\b|Recency|Sales|Tea", said(query.notes))
    assert not re.search("ann|bob", query.text, re.IGNORECASE)


def test_the_command_writes_a_query_of_the_lines_from_a_saved_run(start, tmp_path, command):
    project = tmp_path / "customers.rime"
    source = write_csv(tmp_path / "log.csv", LOG)
    command("run", source, "--per", "Who", "--measure", "Spend = sum([Sales])", "-k", 2, "--save", project)
    database = start("sqlite")
    database.load(source)

    query = command("sql", project, "--table", TABLE, "--dialect", "sqlite")

    columns = columns_of(database.rows(query))
    assert query.startswith("-- The table must hold the source’s lines")
    assert columns["Spend"] == {"Ann": 3, "Bob": 12, "Cy": 48}
    assert columns["Cluster"] == {"Ann": 1, "Bob": 1, "Cy": 2}


def test_a_model_only_file_is_enough(start):
    explanation = run_on(stepped(MANY_CUSTOMERS, SPEND))
    model = finish(make_public_model(explanation.findings, explanation.model)).model

    columns = columns_of(result_in(start("sqlite"), model, LOG))

    assert columns["Spend"] == {"Ann": 3, "Bob": 12, "Cy": 48}
    assert columns["Cluster"] == {"Ann": 1, "Bob": 1, "Cy": 2}


@pytest.fixture
def stacked(tmp_path):
    halves = {"early.csv": LOG[:4], "late.csv": [LOG[0], *LOG[4:]]}
    return finish(stack([read(write_csv(tmp_path / name, rows)) for name, rows in halves.items()]))


@pytest.mark.parametrize("step", [per("Day", Spend="sum([Sales])"), Compute("Spend", "[Sales] * 2")])
def test_the_column_that_a_stack_added_is_not_asked_for_if_no_step_names_it(start, stacked, step):
    model = model_with_steps(stacked, step)

    columns = columns_of(result_in(start("sqlite"), model, LOG))

    assert "Source" in model.replay.columns
    assert "Source" not in columns
    assert "stacking" not in notes_of(model)


def test_the_column_that_a_stack_added_is_asked_for_if_a_step_names_it(start, stacked):
    early = stacked.source.parts[0].name
    model = model_with_steps(stacked, ValueFilter(column="Source", values=(early,)), SPEND)
    rows = [list(stacked.named), *zip(*(column.cells.to_pylist() for column in stacked.columns), strict=True)]

    assert columns_of(result_in(start("sqlite"), model, rows))["Spend"] == {"Ann": 3, "Bob": 4}
    assert "must also have the column that stacking added" in notes_of(model)


@pytest.mark.parametrize("use", [["Sales"], ["Sales", "Source"]])
def test_a_stack_without_steps_asks_for_its_column_only_if_that_was_clustered_on(stacked, use):
    model = finish(find_clusters(stacked, recipe_for(finish(inspect_table(stacked)), use=use))).model

    query = as_sql(model, "t")

    assert ('"Source"' in query) == ("stacking" in query) == ("Source" in use)


def test_too_many_steps_for_a_database_are_refused_with_the_limit():
    model = model_with_steps(LOG, *[Compute("Sales", "[Sales] + 1")] * 60)

    with pytest.raises(UserError, match=r"needs 6\d stages for these steps .* the limit is 60 in MariaDB"):
        as_sql(model, "t", "mariadb")


def long_table(indicators):
    lines = [(who, place) for who in range(3) for place in range(indicators)]
    return [["Who", "Kind", "Sales"], *([f"w{who}", f"k{place}", (who + 1) * place % 7] for who, place in lines)]


def test_a_spread_too_wide_for_a_database_is_refused_with_the_limit(monkeypatch):
    monkeypatch.setitem(DIALECTS, "sqlite", replace(DIALECTS["sqlite"], most_columns=20))

    with pytest.raises(UserError, match="the limit is 20 in SQLite"):
        as_sql(model_with_steps(long_table(20), WIDENED), "t", "sqlite")


def test_a_spread_of_more_aggregates_than_a_database_takes_is_refused_with_the_limit(monkeypatch):
    monkeypatch.setitem(DIALECTS, "sqlite", replace(DIALECTS["sqlite"], most_columns=45))

    def query_for(formula):
        spread = per("Who", spread_by="[Kind]", Value=formula)
        return as_sql(model_with_steps(long_table(25), spread, use=["Value: k1"]), "t", "sqlite")

    assert query_for("sum([Sales])")
    with pytest.raises(UserError, match=r"needs 50 columns at once.* the limit is 45 in SQLite"):
        query_for("countd([Sales])")


def test_writing_pauses_for_each_column_of_a_spread():
    pauses = []

    finish(write_query(model_with_steps(long_table(20), WIDENED, use=["k1"]), "t"), pauses.append)

    assert len(pauses) >= 20
    assert [pause.fraction for pause in pauses] == sorted(pause.fraction for pause in pauses)


def test_the_columns_of_a_spread_share_what_is_worked_out_for_each_line():
    spread = per("Who", spread_by="[Kind]", Middle="median([Sales] / 3)", Share="share([Sales] / 3)")

    few, many = (as_sql(model_with_steps(long_table(count), spread), "t") for count in (2, 9))

    for part in ("ROW_NUMBER()", "AS rime_coarse", "AS rime_spread"):
        assert few.count(part) == many.count(part) == 1


@pytest.mark.parametrize("name", ["sqlite", "postgres"])
def test_the_plan_grows_no_faster_than_the_steps(start, name):
    database = start(name)

    def work(count):
        steps = [Compute("Sales", "IF([Sales] > 1, [Sales] - 1, [Sales] + 2)")] * count
        check_steps(database, LOG, *steps, SPEND)
        explain = "EXPLAIN" if name == "sqlite" else "EXPLAIN (VERBOSE, COSTS OFF)"
        return len(database.execute(f"{explain} {as_sql(model_with_steps(LOG, *steps, SPEND), TABLE, name)};").split())

    assert work(2) < work(8) < 4 * work(2)
