"""Writing a file's labelled table, and reading a workbook back."""

import openpyxl

from core.base.tasks import finish
from core.export.labelled_files import write_labelled
from core.jobs.running import find_clusters
from core.prepare.inspection import inspect_table
from support.tables import read


def labelled_from(source):
    """In one cluster, since what matters is how the cells are written."""
    inspection = finish(inspect_table(read(source)))
    recipe = inspection.recipe.with_method("kmeans").with_settings(k=1)
    return finish(find_clusters(inspection.table, recipe)).labelled


def export(source, target):
    """Returns the notices."""
    return finish(write_labelled(labelled_from(source), target))


def first_sheet(path):
    return openpyxl.load_workbook(path).worksheets[0]
