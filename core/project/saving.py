"""Writes a project file."""

import zipfile
from pathlib import Path

from core.base.files import check_not_source, replacing
from core.base.tasks import Progress, Task
from core.base.text import Text
from core.base.version import VERSION
from core.project.archive import Json, Packer
from core.project.models import pack_model
from core.project.project import Project
from core.project.recipes import pack_recipe
from core.project.runs import pack_run
from core.project.table_lists import numbered_tables, pack_tables

SAVING = Progress(Text("Saving"), 1.0)


def save_project(project: Project, path: Path) -> Task[None]:
    numbers = numbered_tables([project.table, *(run.result.table for run in project.runs)] if project.table else [])
    for table in numbers:
        check_not_source(path, table.source.paths)
    with replacing(path) as file, zipfile.ZipFile(file, "w") as archive:
        packer = Packer(archive)
        content: Json = {
            "written_by": VERSION,
            "model": pack_model(project.model, packer) if project.model else None,
        }
        if project.table and project.recipe:
            content |= yield from pack_tables(numbers, packer, SAVING)
            content["table_number"] = numbers[project.table]
            content["recipe"] = pack_recipe(project.recipe)
            content["current"] = project.current
            content["view"] = project.view
            content["runs"] = []
            for run in project.runs:
                content["runs"].append({"table_number": numbers[run.result.table], **pack_run(run, packer)})
                yield SAVING
        packer.document(content)
