"""The tasks behind the window's jobs: each gathers what the views need into one snapshot."""

from collections.abc import Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path

from core.analysis.findings import Findings, first_findings
from core.analysis.projection import Axis, principal_axes
from core.base.tasks import Progress, Task
from core.engine.methods.warming import wait_for_kernels
from core.export.labelled import Labelled, label_table
from core.model.history import Run, carried_names
from core.model.model import Model, model_of
from core.prepare.inspection import Inspection, inspect_table
from core.prepare.transform import MatrixReady, Prepared
from core.project.loading import open_project
from core.project.project import Project
from core.run.result import Result
from core.table.table import Table


@dataclass(frozen=True, eq=False)
class Scene:
    """What the map is drawn in."""

    prepared: Prepared
    axes: Sequence[Axis]


@dataclass(frozen=True, eq=False)
class SceneReady(Progress):
    scene: Scene


@dataclass(frozen=True, eq=False)
class Outcome:
    """A result as it is on screen."""

    findings: Findings
    model: Model
    scene: Scene
    labelled: Labelled

    @property
    def result(self) -> Result:
        return self.findings.result

    def renamed(self, model: Model) -> "Outcome":
        return replace(self, model=model, labelled=self.labelled.renamed(model.names))


def inspected(reading: Task[Table]) -> Task[Inspection]:
    return (yield from inspect_table((yield from reading)))


def with_outcome(
    run: Task[Result], earlier: Sequence[Model], scene: Scene | None = None, typed: Mapping[int, str] | None = None
) -> Task[Outcome]:
    """Follow a run, passing on its steps and showing the scene as soon as the matrix is there.

    Names are carried over from the `earlier` models, unless they are `typed` already.
    """
    with closing(run):
        while True:
            try:
                step = next(run)
            except StopIteration as end:
                result: Result = end.value
                break
            yield step
            if isinstance(step, MatrixReady):
                scene = yield from _scene_for(step.prepared, scene)
                yield SceneReady(step.phase, step.fraction, scene)
    scene = yield from _scene_for(result.prepared, scene)
    yield from wait_for_kernels(result.recipe.search.method)
    findings = yield from first_findings(result)
    model = model_of(findings, (yield from carried_names(result, earlier)) if typed is None else typed)
    labelled = label_table(
        result.table, result.rows, findings.assignment, model.names, result.recipe.preparation.excluded
    )
    return Outcome(findings, model, scene, labelled)


def _scene_for(prepared: Prepared, known: Scene | None) -> Task[Scene]:
    if known and known.prepared.points is prepared.points:
        return known
    return Scene(prepared, (yield from principal_axes(prepared)))


def revived(run: Run) -> Task[Outcome]:
    """An earlier or saved run, with no refit and under the names that it had."""
    outcome = yield from with_outcome(run.result.with_matrix(), [], typed=run.model.typed)
    return outcome.renamed(run.model)


def opened_project(path: Path) -> Task[tuple[Project, Inspection | None, Outcome | None]]:
    project = yield from open_project(path)
    inspection = (yield from inspect_table(project.table)) if project.table else None
    outcome = None if project.current is None else (yield from revived(project.runs[project.current]))
    return project, inspection, outcome
