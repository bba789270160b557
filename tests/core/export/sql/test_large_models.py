"""Wide models and those of many clusters fit each database's limits or are refused, and their work grows linearly."""

import re
from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from support.databases import TABLE
from support.models import model_from, rows_of
from support.querying import labels_in, our_labels, with_assigner, with_centres
from support.tables import numbers, table_of

from core import UserError
from core.base.tasks import finish
from core.engine.assigners.nearest_centre import NearestCentre
from core.engine.assigners.soft import soft_assigner
from core.engine.kernels.components import Components
from core.export.sql import DIALECTS, as_sql, write_query

KINDS = ["nearest", "fuzzy", "diagonal"]


def assigner_of(kind, k, columns):
    rng = np.random.default_rng(0)
    centres = rng.normal(size=(k, columns))
    shares = np.full(k, 1 / k)
    if kind == "nearest":
        return NearestCentre(centres)
    if kind == "fuzzy":
        return soft_assigner(Components(centres, np.zeros((k, columns, 0)), shares, 2.0))
    if kind == "diagonal":
        return soft_assigner(Components(centres, rng.uniform(0.9, 1.1, (k, columns, 1)), shares, 0.0))
    spreads = rng.normal(size=(k, columns, 2 * columns))
    return soft_assigner(Components(centres, spreads @ spreads.mT / (2 * columns), shares, 0.0))


@cache
def made_up(kind, k, columns, count=12, **recipe):
    """A model, and rows that it spreads over its clusters."""
    rows = numbers(np.random.default_rng(1).normal(size=(count, columns)).round(2))
    return with_assigner(model_from(rows, k=1, **recipe), assigner_of(kind, k, columns)), rows


def check_labels(database, model, rows, types=None):
    ours = our_labels(model, table_of(rows))

    assert len(set(ours)) > 1
    assert labels_in(database, model, rows, types) == ours


@pytest.fixture(scope="module")
def wide():
    return made_up("nearest", k=3, columns=1_100)


@pytest.fixture
def narrow_limit(monkeypatch):
    """Gives a dialect room for only so many columns, so that small models take the paths of huge ones."""

    def set_limit(dialect, **limits):
        monkeypatch.setitem(DIALECTS, dialect, replace(DIALECTS[dialect], **limits))

    return set_limit


def test_a_model_of_1100_columns_gives_our_labels(database, wide):
    # MariaDB cannot hold so many columns of the type TEXT in a temporary table.
    check_labels(database, *wide, types=["VARCHAR(9)"] * 1_100)


@pytest.mark.parametrize("kind", KINDS)
def test_a_model_of_hundreds_of_clusters_gives_our_labels(database, kind):
    check_labels(database, *made_up(kind, k=301, columns=2, count=60))


def test_a_mixture_of_full_covariances_in_many_columns_gives_our_labels(database):
    check_labels(database, *made_up("full", k=2, columns=30, count=30))


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("limit", [75, 160])
def test_columns_go_through_in_runs_where_there_is_no_room_for_them_all(start, narrow_limit, kind, limit):
    narrow_limit("sqlite", most_columns=limit)

    check_labels(start("sqlite"), *made_up(kind, k=5, columns=53, blanks="fill"))


def test_every_level_counts_where_categories_straddle_the_runs(start, narrow_limit):
    narrow_limit("sqlite", most_columns=30)
    rows = rows_of(a=[f"a{row % 25}" for row in range(50)], b=[f"b{row // 2}" for row in range(50)])
    model = model_from(rows, k=1, blanks="fill")

    check_labels(start("sqlite"), with_centres(model, np.diag(np.linspace(1, 1.5, 50))[::3]), rows)


def test_a_table_too_wide_for_a_database_is_refused_with_the_limit():
    model, _ = made_up("nearest", k=2, columns=1_663, count=3, blanks="fill")

    with pytest.raises(UserError, match=r"needs 1,6\d\d columns at once.* the limit is 1,664 in PostgreSQL"):
        as_sql(model, "t", "postgres")


def test_a_query_too_long_for_a_database_is_refused_with_the_limit(wide):
    with pytest.raises(UserError, match="bytes long, and the limit is 1,024,000 for BigQuery"):
        as_sql(wide[0], "t", "bigquery")


def test_a_query_of_too_many_stages_is_refused_with_the_limit(narrow_limit):
    narrow_limit("mariadb", most_columns=66, most_stages=10)

    with pytest.raises(UserError, match=r"needs 1\d stages .* the limit is 10 in MariaDB"):
        as_sql(made_up("nearest", k=2, columns=53, blanks="fill")[0], "t", "mariadb")


def test_a_model_that_is_far_too_large_is_refused_before_any_work(wide):
    writing = write_query(with_centres(wide[0], np.ones((1_000, 1_100))), "t", "mariadb")

    with pytest.raises(UserError, match="the limit is 16,777,216 for MariaDB"):
        next(writing)


def test_writing_pauses_for_each_column_and_each_cluster():
    pauses = []

    finish(write_query(made_up("nearest", k=30, columns=20)[0], "t"), pauses.append)

    assert len(pauses) >= 30 + 20
    assert [pause.fraction for pause in pauses] == sorted(pause.fraction for pause in pauses)


#: What shows all the work that a database will do for a row, once it has merged whichever stages it may.
EXPLAIN = {"sqlite": "EXPLAIN", "postgres": "EXPLAIN (VERBOSE, COSTS OFF)", "duckdb-standard": "EXPLAIN (FORMAT JSON)"}


def work_in(database, explain, *, kind, k, columns):
    model, rows = made_up(kind, k, columns)
    labels_in(database, model, rows)
    plan = database.execute(f"{explain} {as_sql(model, TABLE, database.dialect)};")
    return len(re.findall(r"\w+", plan))


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("name", EXPLAIN)
def test_the_plan_grows_no_faster_than_the_clusters_or_the_columns(start, name, kind):
    def work(k, columns):
        return work_in(start(name), EXPLAIN[name], kind=kind, k=k, columns=columns)

    smallest = work(k=20, columns=3)

    assert smallest < work(k=80, columns=3) < 4.2 * smallest
    assert smallest < work(k=20, columns=12) < 4.2 * smallest


def test_mariadb_merges_none_of_the_stages(start):
    database = start("mariadb")
    model, rows = made_up("nearest", k=5, columns=3)
    labels_in(database, model, rows)
    query = as_sql(model, TABLE, "mariadb")

    plan = database.rows(f"EXPLAIN {query}")

    assert [line[1] for line in plan].count("DERIVED") == len(re.findall(r"rime_stage\d+ AS", query)) == 10


def test_postgresql_does_not_stop_to_compile_the_query_for_a_large_table(start):
    database = start("postgres")
    model, rows = made_up("nearest", k=30, columns=30)
    labels_in(database, model, rows)
    database.execute(f"INSERT INTO {TABLE} SELECT {TABLE}.* FROM {TABLE}, generate_series(1, 3000); ANALYZE {TABLE};")

    assert "JIT" not in database.execute(f"EXPLAIN {as_sql(model, TABLE)};")
