"""Holds what a database makes of a file against what we make of it."""

import tempfile
from dataclasses import replace
from pathlib import Path

import numpy as np

from core.base.tasks import finish
from core.engine.assigners.nearest_centre import NearestCentre
from core.export.sql import as_sql
from core.model.apply import apply_model
from core.model.matching import match_columns, matrix_of
from support.databases import TABLE
from support.models import model_from
from support.tables import as_csv, table_of

#: A strict model notices a prepared value that is this far out.
NUDGE = 1e-7
#: Each column's models and labels are worked out once, for all the databases.
_EXPECTED = {}


def result_in(database, model, rows, types=None, separator=","):
    """The query's header and rows, once the database has imported the rows from a CSV file."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "table.csv"
        path.write_text(as_csv(rows, delimiter=separator, lineterminator="\n"), "utf-8", newline="")
        database.load(path, types, separator)
        return database.rows(as_sql(model, TABLE, database.dialect))


def labels_of(result):
    """Counted from 0, with -1 for a row that was left out."""
    return [int(number or 0) - 1 for *_, number, _ in result[1:]]


def labels_in(database, model, rows, types=None, separator=","):
    return labels_of(result_in(database, model, rows, types, separator))


def our_labels(model, table):
    applied = finish(apply_model(model, table))
    labels = np.full(table.rows, -1)
    labels[applied.rows] = applied.assignment.labels
    return labels.tolist()


def with_centres(model, centres, clusters=None):
    return with_assigner(
        model, NearestCentre(np.array(centres, float), None if clusters is None else np.array(clusters))
    )


def with_assigner(model, assigner):
    names = tuple(f"Group {number}" for number in range(assigner.k))
    return replace(model, assigner=assigner, suggested=names, sizes=np.full(assigner.k, 10), thin_clusters=())


def strict(model, table, tolerance=NUDGE):
    """A model that gives our labels only to a database which prepares each row of the table exactly as we do.

    Each different prepared row is a cluster. Close beside each lie centres of one more, which catches any error.
    """
    matches = finish(match_columns(model, table))
    distinct = np.unique(finish(matrix_of(model, matches, np.arange(table.rows))), axis=0)
    nudge = tolerance * np.linspace(1, 2, distinct.shape[1]) * np.maximum(np.abs(distinct), 1)
    centres = np.vstack([distinct, distinct + nudge, distinct - nudge])
    return with_centres(model, centres, np.minimum(np.arange(len(centres)), len(distinct)))


def check_column(database, cells, *, kind=None, later=None, separator=",", **recipe):
    """Fit a model to a column. The database must read it, or the `later` cells, as Apply does. Returns the model.

    `kind` is the column's type in the database, if the importer is not to choose.
    """
    labelled = cells if later is None else later
    case = repr((list(cells), list(labelled), separator, recipe))
    if case not in _EXPECTED:
        model = model_from(as_csv(_rows_with(cells), delimiter=separator), use=["x"], k=1, **recipe)
        table = table_of(as_csv(_rows_with(labelled), delimiter=separator))
        strict_model = strict(model, table)
        _EXPECTED[case] = model, strict_model, our_labels(strict_model, table)
    model, strict_model, ours = _EXPECTED[case]
    types = kind and ["VARCHAR(20)", kind]

    labels = labels_in(database, strict_model, _rows_with(labelled), types, separator)

    assert list(zip(labelled, labels, strict=True)) == list(zip(labelled, ours, strict=True))
    return model


def _rows_with(column):
    return [["id", "x"], *([f"row {place}", cell] for place, cell in enumerate(column))]
