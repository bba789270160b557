"""With a file loaded by the database's own importer, every row gets our label."""

from datetime import date, timedelta
from functools import cache

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.databases import TABLE
from support.models import explanation_of
from support.querying import labels_in, labels_of, our_labels, strict
from support.tables import DATA, as_csv, read, write_csv

from core.base.tasks import finish
from core.export.sql import as_sql
from core.jobs.running import find_clusters
from core.prepare.inspection import inspect_table
from core.project.loading import open_model, open_model_with_notations

#: The types that somebody would give each file's columns.
FAULTS = {
    "yes_no.csv": ["BOOLEAN", "VARCHAR(9)", "BOOLEAN", "INTEGER", "DECIMAL(6, 2)"],
    "blanks.csv": ["REAL", "DOUBLE PRECISION", "DECIMAL(6, 2)"],
    "spellings.csv": ["VARCHAR(30)", "VARCHAR(30)", "DOUBLE PRECISION"],
}


@cache
def in_four_clusters(path):
    inspection = finish(inspect_table(read(path)))
    return finish(find_clusters(inspection.table, inspection.recipe.with_settings(k=4)))


@pytest.mark.parametrize("typed", [False, True], ids=["as imported", "typed"])
@pytest.mark.parametrize("name", FAULTS)
def test_a_file_that_once_got_other_labels_gets_ours(database, name, typed, tmp_path, command):
    path = DATA / "faults" / name
    types = FAULTS[name] if typed else None
    if typed and database.dialect in ("mariadb", "spark"):
        # These cannot read Yes as a boolean.
        types = [kind.replace("BOOLEAN", "CHAR(3)") for kind in types]
    model = tmp_path / "model.rime"
    command("run", path, "-k", 4, "--save", model, "--model-only")

    database.load(path, types)
    labels = labels_of(database.rows(command("sql", model, "--table", TABLE, "--dialect", database.dialect)))

    assert labels == in_four_clusters(path).result.labels.tolist()


@pytest.mark.parametrize("name", ["categories", "fuzzy", "mixture", "model-only", "model-only-mixture"])
def test_a_released_project_labels_a_table_as_apply_does(database, name):
    model = finish(open_model_with_notations(DATA / "format-1" / f"{name}.rime"))
    path = DATA / "format-1" / "second.csv"

    database.load(path)

    assert labels_of(database.rows(as_sql(model, TABLE, database.dialect))) == our_labels(model, read(path))


@pytest.mark.parametrize("name", FAULTS)
def test_duckdb_s_own_dialect_gives_our_labels_too(start, name):
    path = DATA / "faults" / name
    explanation = in_four_clusters(path)
    database = start("duckdb")

    database.load(path)

    assert labels_of(database.rows(as_sql(explanation.model, TABLE, "duckdb"))) == explanation.result.labels.tolist()


ROWS = 60


def _numbers(rng, style):
    return [style.format(value) for value in rng.normal(3_000, 2_500, ROWS)]


#: Each gives a column's cells.
COLUMNS = {
    "plain": lambda rng: _numbers(rng, "{:.3f}"),
    "whole": lambda rng: _numbers(rng, "{:.0f}"),
    "money": lambda rng: _numbers(rng, "${:,.2f}"),
    "percent": lambda rng: _numbers(rng, "{:.1f}%"),
    "long tail": lambda rng: rng.lognormal(0, 2, ROWS).round(2).astype(str),
    "flag": lambda rng: rng.choice(["0", "1"], ROWS),
    "yes": lambda rng: rng.choice(["Yes", "No", "yes"], ROWS),
    "true": lambda rng: rng.choice(["TRUE", "FALSE"], ROWS),
    "city": lambda rng: rng.choice(["Zürich", "ZÜRICH ", "Zurich", "O'Neil", "a\\b", "北京", "Ｚurich"], ROWS),
    "grade": lambda rng: rng.choice(["A", "a", "B", "b "], ROWS),
    "code": lambda rng: rng.choice(["01", "02", "10", "007"], ROWS),
    "day": lambda rng: [str(date(2020, 1, 1) + timedelta(int(days))) for days in rng.integers(0, 999, ROWS)],
    "us day": lambda rng: [
        f"{date(2020, 1, 1) + timedelta(int(days)):%m/%d/%Y}" for days in rng.integers(0, 999, ROWS)
    ],
}


@settings(max_examples=max(1, settings().max_examples // 6))
@given(
    names=st.lists(st.sampled_from(list(COLUMNS)), min_size=2, max_size=6, unique=True),
    blank=st.sampled_from(["", "n/a", "NULL", " "]),
    method=st.sampled_from(["rime", "fuzzy", "mixture"]),
    scale=st.sampled_from(["auto", "zscore", "robust"]),
    blanks=st.sampled_from(["fill", "drop"]),
    seed=st.integers(0, 999),
)
def test_any_messy_table_gets_our_labels(database, names, blank, method, scale, blanks, seed):
    rng = np.random.default_rng(seed)
    columns = [np.where(rng.random(ROWS) < 0.05, blank, COLUMNS[name](rng)).tolist() for name in names]
    rows = [["id", *names], *([f"row {place}", *cells] for place, cells in enumerate(zip(*columns, strict=True)))]
    explanation = explanation_of(as_csv(rows), use=names, k=3, method=method, scale=scale, blanks=blanks)

    assert labels_in(database, explanation.model, rows) == explanation.result.labels.tolist()


def test_a_model_whose_rare_levels_have_lost_their_names_labels_a_table_as_apply_does(database, tmp_path, command):
    teams = ["Sales", "SALES", "Plant", "Plant", "Sales"] * 8 + ["Board", "sales "]
    rows = [["Team", "Pay"], *([team, 30.5 + place % 7 + 20 * (place % 2)] for place, team in enumerate(teams))]
    path = write_csv(tmp_path / "staff.csv", rows)
    command("run", path, "-k", 2, "--columns", "Team,Pay", "--save", tmp_path / "model.rime", "--model-only")
    model = strict(open_model(tmp_path / "model.rime"), read(path))

    assert len(model.transform.named["Team"].levels) == 3
    assert "board" not in as_sql(model, TABLE, database.dialect).lower()
    assert labels_in(database, model, rows) == our_labels(model, read(path))
