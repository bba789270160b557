"""The exported SELECT, run in real databases."""

import sqlite3
from contextlib import closing
from dataclasses import replace

import duckdb
import numpy as np
import pytest
from scipy.stats import multivariate_normal
from support.models import applied_to, explanation_of, model_from, rows_of
from support.tables import blobs, numbers

from core import UserError
from core.engine.assigners.nearest_centre import NearestCentre
from core.export.sql import DIALECTS, as_sql

CONNECT = {"sqlite": sqlite3.connect, "standard": duckdb.connect}


@pytest.fixture(params=CONNECT, ids=["SQLite", "DuckDB"])
def dialect(request):
    return request.param


def quoted(name):
    return '"' + name.replace('"', '""') + '"'


def literal(cell):
    if cell is None:
        return "NULL"
    return "'" + cell.replace("'", "''") + "'" if isinstance(cell, str) else repr(cell)


def type_of(cells):
    if any(isinstance(cell, str) for cell in cells):
        return "TEXT"
    return "DOUBLE" if any(isinstance(cell, float) for cell in cells) else "INTEGER"


def query(model, table, dialect):
    """The header and the rows that a database returns, once it holds the table."""
    header, *rows = table
    types = map(type_of, zip(*rows, strict=True))
    columns = ", ".join(f"{quoted(name)} {kind}" for name, kind in zip(header, types, strict=True))
    values = ", ".join("(" + ", ".join(map(literal, row)) + ")" for row in rows)
    with closing(CONNECT[dialect](":memory:")) as database:
        database.execute(f'CREATE TABLE "my table" ({columns})')
        database.execute(f'INSERT INTO "my table" VALUES {values}')
        cursor = database.execute(as_sql(model, "my table", dialect))
        return [[column[0] for column in cursor.description], *map(list, cursor.fetchall())]


def labels_from(model, table, dialect):
    """Counted from 0, with -1 for a row that was left out."""
    _, *rows = query(model, table, dialect)
    return [-1 if number is None else number - 1 for *_, number, _ in rows]


def with_centres(model, centres, clusters):
    assigner = NearestCentre(np.array(centres, float), np.array(clusters))
    return replace(model, assigner=assigner, suggested=tuple(f"Group {n}" for n in range(assigner.k)))


def strict_model(explanation):
    """A model that tells whether a database prepares each row exactly as we do, and the labels that it must give.

    Each different prepared row is a cluster. Close round each lie centres of one more cluster, which catches any error.
    """
    result = explanation.result
    distinct, clusters = np.unique(result.points, axis=0, return_inverse=True)
    nudges = 1e-6 * np.vstack([np.eye(distinct.shape[1]), -np.eye(distinct.shape[1])])
    decoys = [point + nudge for point in distinct for nudge in nudges]
    owners = [*range(len(distinct)), *(len(distinct) for _ in decoys)]
    labels = np.full(result.table.rows, -1)
    labels[result.rows] = clusters
    return with_centres(explanation.model, [*distinct, *decoys], owners), labels.tolist()


LONG_TAIL = [0, 1, 2, 3] * 10 + [40, 90, 300]
BOTH_TAILS = [-1.0, 0.0, 1.5] * 70 + [-80.0, 80.0]
#: For each kind of feature: a column, the recipe, and what the fitted feature must have for the case to be that kind.
FEATURES = {
    "as it is": ([1.5, -2.25, 1e-3, 7.0], {}, "spread"),
    "integers": ([1, 2, 4, 9], {"scale": "minmax"}, "centre"),
    "filled": ([1, 2, None, 4, 9], {"scale": "zscore"}, "fill"),
    "left out": ([1, 2, None, 4, 9], {"blanks": "drop"}, "fill"),
    "missing code": ([1, 2, -99, 4, None, 9], {"choices": {"x": {"missing_code": -99.0}}}, "missing_code"),
    "code of zero": ([1, 2, 0, 4, 9], {"choices": {"x": {"missing_code": 0.0}}, "blanks": "drop"}, "fill"),
    "logarithm": ([*LONG_TAIL, None], {"scale": "auto"}, "log_unit"),
    "logarithm, left out": ([*LONG_TAIL, None], {"scale": "auto", "blanks": "drop"}, "log_unit"),
    "cap": (BOTH_TAILS, {"scale": "auto"}, "cap"),
    "weight and cap": (BOTH_TAILS, {"scale": "auto", "choices": {"x": {"weight": 3.0}}}, "cap"),
    "numbered categories": ([1, 2.5, 1, None], {"choices": {"x": {"as_category": True, "weight": 2.0}}}, "numeric"),
    "numbered, left out": ([1, 2, 1, None], {"choices": {"x": {"as_category": True}}, "blanks": "drop"}, "numeric"),
    "spellings": (["North", " NORTH ", "north", "South"], {}, "levels"),
    "single letters": (["A", "a", " a", "A"], {}, "levels"),
    "quotes": (["O'Neil", "a\\b", "北京", "o'neil"], {}, "levels"),
    "blank words": (["red", "N/A", None, " ", "?", "NA", "red"], {}, "levels"),
    "blank words, left out": (["red", "N/A", None, " ", "blue", "red"], {"blanks": "drop"}, "levels"),
}


@pytest.mark.parametrize("kind", FEATURES)
def test_a_database_prepares_a_column_exactly_as_we_do(dialect, kind):
    cells, recipe, attribute = FEATURES[kind]
    table = rows_of(x=cells, other=[row + 0.5 for row in range(len(cells))])
    model, expected = strict_model(explanation_of(table, use=["x"], k=1, **recipe))

    assert getattr(model.transform.named["x"], attribute)
    assert labels_from(model, table, dialect) == expected


def test_a_negative_value_under_a_logarithm_counts_as_zero(dialect):
    model, expected = strict_model(explanation_of(rows_of(x=LONG_TAIL), k=1, scale="auto"))

    assert labels_from(model, rows_of(x=[0, -1, -500]), dialect) == [expected[0]] * 3


def test_a_new_category_is_none_of_the_known_ones(dialect):
    model = with_centres(model_from(rows_of(x=["blue", "red"] * 3)), [[1, 0], [0, 1], [0, 0]], [0, 1, 2])

    assert labels_from(model, rows_of(x=["blue", "red", "green", None]), dialect) == [0, 1, 2, 2]


@pytest.mark.parametrize("clusters", [[0, 1, 2], [2, 1, 0], [1, 0, 1]])
def test_a_row_exactly_between_two_centres_goes_where_we_send_it(dialect, clusters):
    table = rows_of(x=[0, 1, 2, 3, 4])
    model = with_centres(model_from(table), [[0], [2], [4]], clusters)
    model = replace(model, sizes=np.ones(model.k, int))

    labels = labels_from(model, table, dialect)

    assert labels == [clusters[centre] for centre in (0, 0, 1, 1, 2)]
    assert labels == applied_to(model, table).assignment.labels.tolist()


@pytest.mark.parametrize("covariance", ["full", "diagonal"])
def test_a_mixture_s_shares_and_shapes_decide_the_rows_where_its_clusters_overlap(dialect, covariance):
    rng = np.random.default_rng(0)
    common = rng.multivariate_normal([0, 0], [[1, 0.2], [0.2, 1]], 900)
    rare = rng.multivariate_normal([3, -1.5], [[0.4, -0.2], [-0.2, 0.4]], 60)
    model = model_from(numbers(np.vstack([common, rare])), method="mixture", params={"covariance": covariance})
    new_points = rng.uniform([0, -3], [4, 1], (300, 2))

    labels = labels_from(model, numbers(new_points), dialect)

    mixture = model.assigner
    shapes = zip(mixture.centres, mixture.covariances, strict=True)
    densities = np.array([multivariate_normal(mean, shape).pdf(new_points) for mean, shape in shapes]).T
    likeliest = (densities * mixture.components.shares).argmax(axis=1)
    decided_by_shares = likeliest != densities.argmax(axis=1)
    assert decided_by_shares.sum() > 10
    assert labels == mixture.clusters[likeliest].tolist()


@pytest.mark.parametrize("columns", [41, 95])
def test_every_column_of_a_wide_table_counts(dialect, columns):
    # Each row differs from the origin in one column, which alone brings it nearer to the other centre.
    table = numbers(np.vstack([np.eye(columns) * columns, np.zeros(columns)]))
    model = with_centres(model_from(table, k=1), [np.zeros(columns), np.ones(columns)], [0, 1])

    assert labels_from(model, table, dialect) == [1] * columns + [0]


def test_a_mixture_of_more_than_forty_columns_gives_our_labels(dialect):
    points, _ = blobs([80, 60], columns=42, apart=3)
    explanation = explanation_of(numbers(points), method="mixture", params={"covariance": "diagonal"})

    assert labels_from(explanation.model, numbers(points), dialect) == explanation.result.labels.tolist()


AWKWARD_NAMES = ['a "b"', "it's; DROP TABLE t; --", "rime_x1", "收入`{0}", "CLUSTER", "rime_d1"]


def awkward_table():
    rng = np.random.default_rng(0)
    words = ["O'Neil", " o'neil", "北京", "a\\b", "A", "a", "N/A", None]
    rows = [
        [
            None if row % 17 == 0 else rng.normal(row % 3 * 4),
            rng.lognormal(0, 2),
            int(rng.choice([-999, *range(40)])),
            rng.choice(words),
            rng.standard_t(1),
            int(rng.integers(1, 4)),
        ]
        for row in range(300)
    ]
    return [AWKWARD_NAMES, *rows]


@pytest.mark.parametrize("blanks", ["fill", "drop"])
@pytest.mark.parametrize("method", ["rime", "fuzzy", "mixture"])
def test_an_awkward_table_comes_back_with_our_numbers_and_names(dialect, method, blanks):
    table = awkward_table()
    choices = {"rime_x1": {"missing_code": -999.0}, "rime_d1": {"as_category": True, "weight": 2.0}}
    explanation = explanation_of(table, choices=choices, k=4, scale="auto", method=method, blanks=blanks)
    model = explanation.model.renamed(0, "x'); DROP TABLE t; -- {name}")

    header, *rows = query(model, table, dialect)

    ours = [[None, None] if label < 0 else [label + 1, model.names[label]] for label in explanation.result.labels]
    assert header == [*AWKWARD_NAMES, "Cluster (2)", "Cluster name"]
    assert [row[6:] for row in rows] == ours
    assert [row[:6] for row in rows] == [pytest.approx(row) for row in table[1:]]


def test_sqlite_refuses_a_table_that_lacks_a_column():
    model = model_from(rows_of(x=[0, 1, 9]))

    with pytest.raises(sqlite3.OperationalError, match="no such column"):
        query(model, rows_of(y=[0, 1, 9]), "sqlite")


def test_dots_part_a_schema_from_its_table():
    assert 'FROM "sales"."new orders"\n' in as_sql(model_from(rows_of(x=[0, 1, 9])), "sales.new orders")


def test_a_date_may_describe_but_not_be_used():
    table = rows_of(x=[0, 1, 9], Joined=["2024-01-01", "2024-01-02", "2024-09-30"])

    assert as_sql(model_from(table, use=["x"]), "t").startswith('SELECT "x", "Joined", "Cluster"')
    with pytest.raises(UserError, match="Databases do not agree on dates: set “Joined” to Describe"):
        as_sql(model_from(table), "t")


@pytest.mark.parametrize(
    ("name", "column", "string"),
    [
        ("standard", '"a""`]b"', r"'a\''b'"),
        ("sqlite", '`a"``]b`', r"'a\''b'"),
        ("snowflake", '"a""`]b"', r"'a\\''b'"),
        ("mysql", '`a"``]b`', r"'a\\''b'"),
        ("sqlserver", '[a"`]]b]', r"N'a\''b'"),
        ("spark", '`a"``]b`', r"'a\\\'b'"),
        ("bigquery", r'`a"\`]b`', r"'a\\\'b'"),
    ],
)
def test_each_dialect_quotes_its_own_way(name, column, string):
    assert DIALECTS[name].name('a"`]b') == column
    assert DIALECTS[name].string("a\\'b") == string


def test_bigquery_s_names_and_strings_stay_on_one_line():
    assert DIALECTS["bigquery"].name("a\r\nb") == r"`a\r\nb`"
    assert DIALECTS["bigquery"].string("a\r\nb") == r"'a\r\nb'"


@pytest.mark.parametrize(
    ("name", "logarithm", "text_type"),
    [
        ("snowflake", "LN", "VARCHAR"),
        ("mysql", "LN", "CHAR"),
        ("sqlserver", "LOG", "NVARCHAR(4000)"),
        ("spark", "LN", "STRING"),
        ("bigquery", "LN", "STRING"),
    ],
)
def test_each_dialect_has_its_own_logarithm_and_type_for_text(name, logarithm, text_type):
    colours = ["red" if value % 2 else "blue" for value in LONG_TAIL]

    sql = as_sql(model_from(rows_of(x=LONG_TAIL, colour=colours), scale="auto"), "t", name)

    assert f"({logarithm}(1 + " in sql
    assert f" AS {text_type}))" in sql
