"""The exported query in real databases: whether every label is ours, and how its time grows.

uv run --group benchmarks benchmarks/sql.py [million] [growth] [wide] [DATABASE ...]

Each database loads a CSV file with its own importer. The time is that of writing the query's result to a new table.
"""

import csv
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from common import generated, heading, line, timed

from core.base.errors import UserError
from core.base.tasks import finish
from core.engine.methods.catalogue import params_for
from core.export.sql import as_sql
from core.jobs.opening import open_table
from core.jobs.running import find_clusters
from core.model.apply import apply_model
from core.readers.reading import read_table
from core.table.table import ReadOptions

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from support import databases

DATABASES = ("duckdb", "duckdb-standard", "sqlite", "postgres", "mariadb", "spark")
#: The clusters are found in so many rows, and the database labels them all.
FITTED_ROWS = 5_000
BLANK_SHARE = 0.02


class Shape(NamedTuple):
    rows: int
    columns: int
    k: int
    method: str = "kmeans"
    #: Whether it also has a Yes/No, a category in several spellings, a price with its currency and a date.
    is_messy: bool = False


PARTS = {
    "million": [Shape(1_000_000, 8, 8, is_messy=True)],
    "growth": [
        Shape(20_000, 10, 10),
        Shape(80_000, 10, 10),
        Shape(20_000, 40, 10),
        Shape(20_000, 10, 40),
        Shape(20_000, 10, 160),
        Shape(20_000, 10, 10, "fuzzy"),
        Shape(20_000, 10, 40, "fuzzy"),
        Shape(20_000, 10, 10, "mixture"),
        Shape(20_000, 10, 40, "mixture"),
    ],
    "wide": [Shape(1_000, 1_100, 5), Shape(2_000, 10, 500)],
}


def cells_of(shape: Shape) -> Iterator[tuple[str, Sequence[Any]]]:
    """Each column's name and cells."""
    rng = np.random.default_rng(0)
    points = generated("overlapping", shape.rows, shape.columns, shape.k)
    yield "id", range(shape.rows)
    for place, values in enumerate(points.T):
        yield f"value {place}", np.where(rng.random(shape.rows) < BLANK_SHARE, "", values.round(3).astype(str))
    if shape.is_messy:
        yield "member", rng.choice(["Yes", "No"], shape.rows)
        yield "city", rng.choice(["Zürich", "ZÜRICH", "New York", "new  york ", "Paris", "n/a"], shape.rows)
        yield "price", [f"${value:,.2f}" for value in rng.lognormal(6, 1, shape.rows)]
        yield "joined", (np.datetime64("2020-01-01") + rng.integers(0, 2_000, shape.rows)).astype(str)


def write_table(shape: Shape, path: Path) -> None:
    columns = dict(cells_of(shape))
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(columns)
        writer.writerows(zip(*columns.values(), strict=True))


def types_for(name: str, shape: Shape) -> list[str] | None:
    """Where the importer cannot choose them, those that a user would."""
    if name not in ("sqlite", "postgres", "mariadb"):
        return None
    messy = ["BOOLEAN" if name == "postgres" else "VARCHAR(3)", "VARCHAR(20)", "VARCHAR(20)", "DATE"]
    # A row of PostgreSQL's has no room for 1,100 doubles.
    number = "REAL" if shape.columns > 1_000 else "DOUBLE PRECISION"
    return ["INTEGER", *[number] * shape.columns, *(messy if shape.is_messy else [])]


def measure(shape: Shape, running: dict[str, Any], path: Path) -> None:
    write_table(shape, path)
    inspection = finish(open_table(read_table(path, ReadOptions())))
    recipe = inspection.recipe.with_columns(list(inspection.table.named)[1:], role="use")
    recipe = recipe.with_columns(["id"], role="ignore").with_settings(
        k=shape.k,
        method=shape.method,
        params=params_for(shape.method, {"covariance": "diagonal"} if shape.method == "mixture" else {}),
    )
    sample = inspection.table.take(np.arange(min(shape.rows, FITTED_ROWS)))
    model = finish(find_clusters(sample, recipe)).model
    ours = finish(apply_model(model, inspection.table)).assignment.labels + 1

    cells = [f"{timed(as_sql, model, databases.TABLE, 'duckdb').seconds:.2f}"]
    for name, database in running.items():
        try:
            query = as_sql(model, databases.TABLE, database.dialect)
        except UserError:
            cells.append("refused")
            continue
        database.load(path, types_for(name, shape))
        database.execute("DROP TABLE IF EXISTS labelled;")
        engine = "ENGINE = MyISAM" if name == "mariadb" else ""
        seconds = timed(database.execute, f"CREATE TABLE labelled {engine} AS {query};").seconds
        _, *rows = database.rows("SELECT * FROM labelled ORDER BY id")
        wrong = np.count_nonzero(np.array([int(row[-2]) for row in rows]) != ours)
        cells.append(f"{seconds:.2f}, **{wrong:,} wrong**" if wrong else f"{seconds:.2f}")
    line([f"{shape.rows:,} × {len(model.transform.features):,}, K = {model.k}", shape.method, *cells])


if __name__ == "__main__":
    parts = [part for part in PARTS if part in sys.argv] or PARTS
    names = [name for name in DATABASES if name in sys.argv] or DATABASES
    with ExitStack() as stack:
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        started = {name: stack.enter_context(databases.started(name)) for name in names}
        print("Seconds. Every label is checked against Apply, and any that differ are counted.")
        heading("Rows × columns", "Method", "Writing", *names)
        for part in parts:
            for each in PARTS[part]:
                measure(each, started, scratch / "table.csv")
