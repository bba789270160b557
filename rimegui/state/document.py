"""The user's work, as one value that never changes. An edit makes another document, and Undo brings this one back."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from core.model.history import HistoryEntry, runs_to_keep
from core.model.model import Model
from core.prepare.inspection import Inspection
from core.prepare.recipe import Recipe
from core.project.project import Project


@dataclass(frozen=True)
class LoneModel:
    """A model that was opened without rows."""

    model: Model
    file_name: str


@dataclass(frozen=True, kw_only=True)
class Document:
    """The undo stack keeps many of these, so it holds no matrix. They share their table and their runs."""

    inspection: Inspection | None = None
    #: The settings in the panel, which may be newer than any run.
    recipe: Recipe = field(default_factory=Recipe)
    #: The runs on this table with their names, oldest first.
    runs: tuple[HistoryEntry, ...] = ()
    #: The place in `runs` of the one to show.
    current: int | None = None
    #: While there is one, it is shown instead of the current run.
    lone_model: LoneModel | None = None
    #: The tab and the map's axes. They are saved, but looking around is not an edit, and Undo leaves them alone.
    view: Mapping[str, object] = field(default_factory=dict, compare=False)

    @staticmethod
    def of_table(inspection: Inspection) -> "Document":
        return Document(inspection=inspection, recipe=inspection.recipe)

    @staticmethod
    def of_project(project: Project, inspection: Inspection) -> "Document":
        return Document(
            inspection=inspection,
            recipe=project.recipe or inspection.recipe,
            runs=tuple(project.runs),
            current=project.current,
            view=project.view,
        )

    def as_project(self) -> Project:
        return Project(
            model=self.current_run.model if self.current_run else None,
            table=self.inspection.table if self.inspection else None,
            recipe=self.recipe,
            runs=self.runs,
            current=self.current,
            view=self.view,
        )

    @property
    def current_run(self) -> HistoryEntry | None:
        return None if self.current is None else self.runs[self.current]

    @property
    def shown_run(self) -> HistoryEntry | None:
        return None if self.lone_model else self.current_run

    @property
    def models(self) -> list[Model]:
        """That of the current run, and then those of all the runs, newest first."""
        newest_first = [run.model for run in reversed(self.runs)]
        if self.current_run:
            return [self.current_run.model, *newest_first]
        return newest_first

    def with_recipe(self, recipe: Recipe) -> "Document":
        return replace(self, recipe=recipe)

    def with_run(self, run: HistoryEntry) -> "Document":
        """The recipe stays as it is, since it may have been edited while the run was under way."""
        runs = runs_to_keep((*self.runs, run))
        return replace(self, runs=runs, current=len(runs) - 1, lone_model=None)

    def without_run(self, run: HistoryEntry) -> "Document":
        """If that was the current run, the latest of the others takes its place."""
        if run not in self.runs:
            return self
        runs = tuple(other for other in self.runs if other is not run)
        if self.current_run in runs:
            return replace(self, runs=runs, current=runs.index(self.current_run))
        return replace(self, runs=runs, current=len(runs) - 1 if runs else None)

    def at_run(self, place: int) -> "Document":
        """An earlier run, with the settings that made it."""
        return replace(self, current=place, recipe=self.runs[place].result.recipe, lone_model=None)

    def with_name(self, cluster: int, name: str) -> "Document":
        """Rename a cluster of the current run."""
        run = self.current_run
        assert run
        model = run.model.renamed(cluster, name)
        if model.names == run.model.names:
            return self
        return self.with_current_run(replace(run, model=model))

    def with_current_run(self, run: HistoryEntry) -> "Document":
        """The same clusters, in other words."""
        assert self.current is not None
        runs = list(self.runs)
        runs[self.current] = run
        return replace(self, runs=tuple(runs))

    def with_lone_model(self, lone_model: LoneModel | None) -> "Document":
        return replace(self, lone_model=lone_model)

    def with_view(self, view: Mapping[str, object]) -> "Document":
        return replace(self, view=view)
