"""Reads a project file of any released format."""

import json
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import numpy as np
import pyarrow as pa

from core.base.errors import UserError
from core.base.files import opened
from core.base.limits import check_memory
from core.base.tasks import Progress, Task
from core.base.text import Text
from core.model.history import HistoryEntry
from core.model.model import Model
from core.project import version_1
from core.project.archive import DOCUMENT, FORMAT, FORMAT_VERSION, Json, Unpacker, require
from core.project.models import unpack_model
from core.project.project import Project
from core.project.recipes import unpack_recipe
from core.project.runs import unpack_run
from core.project.table_lists import table_numbered, unpack_tables
from core.steps.stepped_table import stepping_of
from core.table.table import Table

OPENING = Progress(Text("Opening"), 1.0)

#: For each earlier version of the format, what converts its document to the next.
_MIGRATIONS = {1: version_1.to_version_2}

_UNREADABLE_BYTES = (zipfile.BadZipFile, zlib.error, pa.ArrowException, OSError, EOFError, RuntimeError)
_WRONG_CONTENTS = (LookupError, ValueError, TypeError, AttributeError, OverflowError)


def open_project(path: Path) -> Task[Project]:
    with _unpacking(path) as unpacker:
        saved = _document(unpacker)
        if "table" not in saved:
            return Project(_model_to_apply(saved, unpacker))
        model = unpack_model(saved["model"], unpacker) if saved["model"] else None
        tables = yield from unpack_tables(saved, unpacker, OPENING)
        table = _table_of(saved, tables)
        recipe = unpack_recipe(saved["recipe"])
        require(list(recipe.columns) == list(table.named))
        require(recipe.stepping.steps == stepping_of(table).steps)
        runs = []
        for run in saved["runs"]:
            runs.append(_with_notations(unpack_run(run, _table_of(run, tables), unpacker)))
            yield OPENING
        if model and not model.notations.columns:
            model = _with_notations_of_its_run(model, runs)
        require(saved["current"] in (None, *range(len(runs))))
        return Project(model, table=table, recipe=recipe, runs=runs, current=saved["current"], view=dict(saved["view"]))


def open_model(path: Path) -> Model:
    """The clusters that were on screen, without the wait for the project's rows."""
    with _unpacking(path) as unpacker:
        return _model_to_apply(_document(unpacker), unpacker)


def open_model_with_notations(path: Path) -> Task[Model]:
    """As `open_model`, but it waits for the rows of a project that is too old to have saved how they were written."""
    model = open_model(path)
    if model.notations.columns:
        return model
    project = yield from open_project(path)
    return project.model or model


def _table_of(saved: Json, tables: Sequence[Table]) -> Table:
    """That of the document or of a run. Format 1 had only one."""
    return table_numbered(saved.get("table_number", 0), tables)


def _with_notations(run: HistoryEntry) -> HistoryEntry:
    """Format 1 had none, but they can be worked out from its table."""
    if run.model.notations.columns:
        return run
    return replace(run, model=run.model.with_facts_of(run.result))


def _with_notations_of_its_run(model: Model, runs: Sequence[HistoryEntry]) -> Model:
    for run in runs:
        if run.model.transform == model.transform and np.array_equal(run.model.sizes, model.sizes):
            return replace(model, notations=run.model.notations, thin_clusters=run.model.thin_clusters)
    return model


@contextmanager
def _unpacking(path: Path) -> Iterator[Unpacker]:
    """Whatever goes wrong with the contents, the user is told that the file is damaged."""
    with opened(path) as file:
        try:
            archive = zipfile.ZipFile(file)
            # Each entry is held as bytes and again as what is made from them.
            check_memory(2 * sum(entry.file_size for entry in archive.infolist()))
            yield Unpacker(archive)
        except UserError:
            raise
        except (*_UNREADABLE_BYTES, *_WRONG_CONTENTS) as error:
            raise UserError(Text("“{name}” is damaged, or is not a RimeCluster project.", name=path.name)) from error


def _document(unpacker: Unpacker) -> Json:
    """The document, in today's format."""
    saved = json.loads(unpacker.archive.read(DOCUMENT))
    require(saved["format"] == FORMAT)
    if saved["version"] > FORMAT_VERSION:
        raise UserError(Text("This project was saved by a newer RimeCluster: update the application to open it."))
    while saved["version"] < FORMAT_VERSION:
        saved = _MIGRATIONS[saved["version"]](saved, unpacker)
    return saved


def _model_to_apply(saved: Json, unpacker: Unpacker) -> Model:
    if not saved["model"]:
        raise UserError(Text("This project has no clusters yet: open it, run it and save it first."))
    return unpack_model(saved["model"], unpacker)
