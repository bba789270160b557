"""Made-up surveys, as CSV columns and as SPSS and Stata files."""

import numpy as np
import polars as pl
import pyreadstat

from core.base.tasks import finish
from core.jobs.running import find_clusters
from core.prepare.inspection import inspect_table
from core.project.loading import open_model
from core.project.project import Project
from core.project.saving import save_project
from support.tables import DATA, read

FAULTS = DATA / "faults"
AGREEMENT = ["Strongly disagree", "Disagree", "Neutral", "Agree", "Strongly agree"]


def answers(choices, rows=60, seed=0):
    """Each choice at least once, and the rest at random."""
    rng = np.random.default_rng(seed)
    places = [*range(len(choices)), *rng.integers(len(choices), size=rows - len(choices))]
    return [choices[place] for place in rng.permutation(places)]


def readings(low, high, rows=60, seed=0):
    return np.random.default_rng(seed).uniform(low, high, rows).round(2).tolist()


def inspected_file(path):
    return finish(inspect_table(read(path)))


def write_spss(path, columns, **metadata):
    pyreadstat.write_sav(pl.DataFrame(columns), str(path), **metadata)
    return path


def write_stata(path, columns, **metadata):
    pyreadstat.write_dta(pl.DataFrame(columns), str(path), **metadata)
    return path


def clustered(inspection, k=3, use=()):
    return finish(find_clusters(inspection.table, inspection.recipe.with_columns(use, role="use").with_settings(k=k)))


def reopened(model, folder):
    finish(save_project(Project(model), folder / "model.rime"))
    return open_model(folder / "model.rime")


def wave_in_words():
    """As SPSS saves it with its labels. The points between a scale's ends have none."""
    columns, metadata = pyreadstat.read_sav(FAULTS / "wave1.sav", user_missing=True, output_format="dict")
    labels = metadata.variable_value_labels

    def written(name, value):
        label = labels.get(name, {}).get(value, ".")
        return f"{value:g}" if label == "." else label

    cells = [[written(name, value) for value in values] for name, values in columns.items()]
    return [list(columns), *map(list, zip(*cells, strict=True))]
