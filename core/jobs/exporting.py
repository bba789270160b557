"""Handing a result on: a report, a project, or everything at once."""

import base64
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Protocol, TypeVar

from core.analysis.projection import Projection, projection_of
from core.base.errors import UserError
from core.base.files import check_not_source, check_writable, replacing
from core.base.notices import Notice
from core.base.tasks import Progress, Task
from core.base.text import Text
from core.export.labelled import EXPORTING, Labelled
from core.export.labelled_files import write_labelled
from core.export.labelled_lines import label_lines
from core.export.public import make_public
from core.export.public_model import PublicModel, Refusal, make_public_model
from core.export.rare_spreads import prepared_with
from core.export.report import Report, build_report
from core.export.report_files import as_html, write_workbook
from core.jobs.explaining import Explanation, complete
from core.model.model import Model
from core.prepare.inspection import Inspection
from core.project.project import SUFFIX, Project
from core.project.saving import save_project
from core.steps.stepped_table import SteppedTable

Picture = TypeVar("Picture")

REPORT_SUFFIXES = (".pdf", ".html", ".htm", ".xlsx")


class ReportPainter(Protocol[Picture]):
    """The parts of a report that take a graphics library, which `core` does without."""

    def figures(self, report: Report, projection: Projection) -> Task[Mapping[str, Picture]]:
        """Each figure that the report's sections name."""

    def png(self, picture: Picture) -> bytes: ...

    def pdf(self, report: Report, figures: Mapping[str, Picture]) -> Task[bytes]: ...


def check_targets(sources: Sequence[Path], targets: Sequence[Path]) -> None:
    """Refuse a bad place to write before the work rather than after it."""
    if len({path.resolve() for path in targets}) < len(targets):
        raise UserError(Text("Two of the files have the same name: give each its own."))
    for path in targets:
        check_not_source(path, sources)
        check_writable(path)


def check_report_name(path: Path) -> None:
    _check_suffix(path, REPORT_SUFFIXES, Text("A report's name must end with .pdf, .html or .xlsx."))


def check_project_name(path: Path) -> None:
    _check_suffix(path, [SUFFIX], Text("A project's name must end with .rime."))


def check_grid_name(path: Path) -> None:
    _check_suffix(path, [".csv", ".xlsx"], Text("A table is written as CSV or XLSX: end the name with .csv or .xlsx."))


def check_picture_name(path: Path) -> None:
    _check_suffix(path, [".png"], Text("A picture's name must end with .png."))


def _check_suffix(path: Path, suffixes: Sequence[str], refusal: Text) -> None:
    if path.suffix.lower() not in suffixes:
        raise UserError(refusal)


def write_file(path: Path, content: Callable[[], bytes]) -> Task[None]:
    """`content` is called within the task, so that slow encoding stays off the caller's thread."""
    yield Progress(EXPORTING, 0.5)
    with replacing(path) as file:
        file.write(content())


def save_run(explanation: Explanation, path: Path) -> Task[None]:
    """A project of one run, with its table."""
    result = explanation.result
    project = Project(
        model=explanation.model, table=result.table, recipe=result.recipe, runs=[explanation.history_entry], current=0
    )
    return save_project(project, path)


def model_to_pass_on(explanation: Explanation) -> Task[PublicModel | Refusal]:
    return make_public_model(explanation.findings, explanation.model)


def save_model(model: Model, path: Path) -> Task[None]:
    """A model-only file. Unless small groups are to be included, the model must be that of a `PublicModel`."""
    return save_project(Project(model), path)


def withheld_from_report(inspection: Inspection, explanation: Explanation) -> Task[Sequence[Text]]:
    """What a report would say that it withholds. This does not wait for the slow findings, which add nothing to it."""
    explanation = yield from complete(explanation, ["agreement"])
    public = yield from make_public(inspection, replace(explanation.findings, rules=None), explanation.model)
    return public.withheld


def export_report(
    inspection: Inspection,
    explanation: Explanation,
    path: Path,
    *,
    painter: ReportPainter[Picture],
    include_small_groups: bool = False,
) -> Task[Sequence[Text]]:
    """Returns what was withheld."""
    check_report_name(path)
    report = yield from _report_of(inspection, explanation, include_small_groups)
    figures: Mapping[str, Picture] = {}
    if path.suffix.lower() != ".xlsx":
        figures = yield from _figures_of(report, explanation, painter)
    yield from _write_report(report, figures, path, painter=painter)
    return report.public.withheld


def export_everything(
    inspection: Inspection,
    explanation: Explanation,
    folder: Path,
    *,
    painter: ReportPainter[Picture],
    include_small_groups: bool = False,
    rows: Labelled | None = None,
) -> Task[list[Notice]]:
    """The report in each format, its figures, the labelled rows (or just `rows`) and, after steps, the lines."""
    report = yield from _report_of(inspection, explanation, include_small_groups)
    figures = yield from _figures_of(report, explanation, painter)
    for name in ("report.pdf", "report.html", "report.xlsx"):
        yield from _write_report(report, figures, folder / name, painter=painter)
    for name, picture in figures.items():
        yield from write_file(folder / f"{name}.png", partial(painter.png, picture))
    notices = yield from write_labelled(rows or explanation.labelled, folder / "rows.csv")
    if isinstance(explanation.labelled.table, SteppedTable):
        notices += yield from write_lines(explanation.labelled, folder / "lines.csv")
    return notices


def write_lines(labelled: Labelled, path: Path) -> Task[list[Notice]]:
    """The source's own lines, with the clusters of these rows. They are worked out within the task."""
    yield Progress(EXPORTING, 0.0)
    return (yield from write_labelled(label_lines(labelled), path))


def _report_of(inspection: Inspection, explanation: Explanation, include_small_groups: bool) -> Task[Report]:
    explanation = yield from complete(explanation)
    public = yield from make_public(
        inspection, explanation.findings, explanation.model, include_small_groups=include_small_groups
    )
    return build_report(public)


def _figures_of(
    report: Report, explanation: Explanation, painter: ReportPainter[Picture]
) -> Task[Mapping[str, Picture]]:
    prepared = explanation.result.prepared
    if report.public.stand_ins:
        # The map's axes name columns too.
        projection = yield from projection_of(prepared_with(report.public.stand_ins, prepared))
    else:
        projection = yield from projection_of(prepared, known=explanation.projection)
    return (yield from painter.figures(report, projection))


def _write_report(
    report: Report, figures: Mapping[str, Picture], path: Path, *, painter: ReportPainter[Picture]
) -> Task[None]:
    suffix = path.suffix.lower()
    if suffix == ".xlsx":
        yield Progress(EXPORTING, 0.5)
        yield from write_workbook(report, path)
    elif suffix == ".pdf":
        pages = yield from painter.pdf(report, figures)
        yield from write_file(path, lambda: pages)
    else:
        yield from write_file(path, partial(_web_page, report, figures, painter))


def _web_page(report: Report, figures: Mapping[str, Picture], painter: ReportPainter[Picture]) -> bytes:
    addresses = {name: _data_address(painter.png(picture)) for name, picture in figures.items()}
    return as_html(report, addresses).encode()


def _data_address(png: bytes) -> str:
    """The picture inside its own address, so that the page is one file."""
    return "data:image/png;base64," + base64.b64encode(png).decode()
