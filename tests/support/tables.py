"""Tables and runs for tests."""

import csv
import io
from pathlib import Path

import numpy as np

from core.analysis.findings import first_findings, more_findings
from core.base.tasks import finish
from core.engine.methods.catalogue import params_for
from core.prepare.inspection import inspect_table
from core.readers.reading import read_pasted, read_table
from core.readers.samples import SAMPLES
from core.run.running import run_recipe
from core.table.table import ReadOptions

DATA = Path(__file__).parents[1] / "data"


def as_csv(rows, **style):
    text = io.StringIO()
    csv.writer(text, **style).writerows(rows)
    return text.getvalue()


def write_csv(path, rows, **style):
    path.write_text(as_csv(rows, **style), "utf-8", newline="")
    return path


def read_csv(path, **style):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file, **style))


def sample_rows(name):
    return [[str(cell) for cell in row] for row in SAMPLES[name].rows()]


def read(path, **options):
    return finish(read_table(path, ReadOptions(**options)))


def table_of(rows):
    return finish(read_pasted(rows if isinstance(rows, str) else as_csv(rows)))


def table_with(**columns):
    """Read from text, as a user's is."""
    return table_of([list(columns), *zip(*columns.values(), strict=True)])


def inspection_of(rows):
    return finish(inspect_table(table_of(rows)))


def numbers(points):
    return [[f"c{i}" for i in range(points.shape[1])], *points.tolist()]


def result_of(inspection, recipe=None, method="rime", params=None, **changes):
    recipe = (recipe or inspection.recipe).with_settings(
        method=method, params=params_for(method, params or {}), **changes
    )
    return finish(run_recipe(inspection.table, recipe))


def findings_of(inspection, *parts, **changes):
    return finish(more_findings(finish(first_findings(result_of(inspection, **changes))), parts))


def blobs(sizes, columns=2, apart=12.0, seed=0):
    """Groups of unit spread whose nearest centres are `apart`, and each row's group."""
    rng = np.random.default_rng(seed)
    centres = rng.normal(size=(1, columns))
    while len(centres) < len(sizes):
        candidate = rng.uniform(-1, 1, columns) * apart * len(sizes) ** (1 / columns)
        if np.linalg.norm(centres - candidate, axis=1).min() >= apart:
            centres = np.vstack([centres, candidate])
    groups = np.repeat(np.arange(len(sizes)), sizes)
    return centres[groups] + rng.normal(size=(len(groups), columns)), groups


def distances(points, centres):
    return ((points[:, None] - centres) ** 2).sum(axis=2)


def said(notices):
    return " ".join(map(str, notices))
