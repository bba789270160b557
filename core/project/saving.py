"""Saves and opens projects."""

import json
import zipfile
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import pyarrow as pa

from core.base.errors import UserError
from core.base.files import check_not_source, opened, replacing
from core.base.limits import check_memory
from core.base.tasks import Progress, Task
from core.base.text import Text
from core.base.version import VERSION
from core.model.history import Run
from core.model.model import Model
from core.prepare.recipe import Recipe
from core.project.archive import DOCUMENT, FORMAT, FORMAT_VERSION, Packer, Unpacker, require
from core.project.models import pack_model, pack_recipe, unpack_model, unpack_recipe
from core.project.runs import pack_run, unpack_run
from core.project.tables import pack_table, unpack_table
from core.table.table import Table

SUFFIX = ".rime"
SAVING, OPENING = Progress(Text("Saving"), 1.0), Progress(Text("Opening"), 1.0)


@dataclass(frozen=True, eq=False)
class Project:
    """With no table, it is a model alone."""

    #: That of the run on screen.
    model: Model | None
    table: Table | None = None
    #: The settings in the panel, which may be newer than any run.
    recipe: Recipe | None = None
    runs: Sequence[Run] = ()
    current: int | None = None
    #: What the window was showing.
    view: Mapping[str, Any] = field(default_factory=dict)


def save_project(project: Project, path: Path) -> Task[None]:
    if project.table:
        check_not_source(path, project.table.source.path)
    with replacing(path) as file, zipfile.ZipFile(file, "w") as archive:
        packer = Packer(archive)
        content: dict[str, Any] = {
            "written_by": VERSION,
            "model": project.model and pack_model(project.model, packer),
        }
        if project.table and project.recipe:
            content["table"] = yield from pack_table(project.table, packer, SAVING)
            content |= {
                "recipe": pack_recipe(project.recipe),
                "runs": [],
                "current": project.current,
                "view": project.view,
            }
            for run in project.runs:
                content["runs"].append(pack_run(run, packer))
                yield SAVING
        packer.document(content)


def open_project(path: Path, model_only: bool = False) -> Task[Project]:
    with opened(path) as file:
        try:
            return (yield from _unpack(zipfile.ZipFile(file), model_only))
        except UserError:
            raise
        except (
            *(zipfile.BadZipFile, zlib.error, pa.ArrowException, OSError, EOFError, RuntimeError),
            *(LookupError, ValueError, TypeError, AttributeError, OverflowError),
        ) as error:
            raise UserError(Text("“{name}” is damaged, or is not a RimeCluster project.", name=path.name)) from error


def _unpack(archive: zipfile.ZipFile, model_only: bool) -> Task[Project]:
    check_memory(2 * sum(entry.file_size for entry in archive.infolist()))
    unpacker, saved = Unpacker(archive), json.loads(archive.read(DOCUMENT))
    require(saved["format"] == FORMAT and saved["version"] >= 1)
    if saved["version"] > FORMAT_VERSION:
        raise UserError(Text("This project was saved by a newer RimeCluster: update the application to open it."))
    model = saved["model"] and unpack_model(saved["model"], unpacker)
    if model_only or "table" not in saved:
        if not model:
            raise UserError(Text("This project has no clusters yet: open it, run it and save it first."))
        return Project(model)
    table = yield from unpack_table(saved["table"], unpacker, OPENING)
    recipe, runs = unpack_recipe(saved["recipe"]), []
    for each in saved["runs"]:
        runs.append(unpack_run(each, table, unpacker))
        yield OPENING
    require(list(recipe.columns) == list(table.named) and saved["current"] in (None, *range(len(runs))))
    return Project(model, table, recipe, runs, saved["current"], dict(saved["view"]))
