"""The user's work, as one value that never changes. An edit makes another document, and Undo brings this one back."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from core.model.history import HistoryEntry, runs_to_keep
from core.model.model import Model
from core.prepare.inspection import Inspection
from core.prepare.offers.offer import Offer, RecipeOffer
from core.prepare.recipe import Recipe
from core.project.project import Project
from core.steps.stepped_table import stepping_of
from core.table.table import Table
from rimegui.state.released_tables import ReleasedTable

#: In a document's view: the options of the offer that the user has said no to.
DECLINED_OFFER = "declined_offer"
#: And a list of the same, for the offers that change the recipe.
DECLINED_RECIPE_OFFERS = "declined_recipe_offers"


@dataclass(frozen=True)
class LoneModel:
    """A model that was opened without rows."""

    model: Model
    file_name: str


@dataclass(frozen=True, kw_only=True)
class Document:
    """The undo stack keeps many of these, so it holds no matrix. They share their tables and their runs."""

    #: Of the table that the recipe's steps make.
    inspection: Inspection | None = None
    #: It takes the inspection's place in a document that is far down the undo stack, but never in the open one.
    released: ReleasedTable | None = None
    #: The settings in the panel, which may be newer than any run.
    recipe: Recipe = field(default_factory=Recipe)
    #: The runs with their names, oldest first. Each is on the table of the steps that it had.
    runs: tuple[HistoryEntry, ...] = ()
    #: The place in `runs` of the one to show, which is always on the inspection's table.
    current: int | None = None
    #: While there is one, it is shown instead of the current run.
    lone_model: LoneModel | None = None
    #: The tab, the map's axes and the answer to an offer. They are saved, but they are no edits, and Undo leaves them.
    view: Mapping[str, object] = field(default_factory=dict, compare=False)

    @staticmethod
    def of_table(inspection: Inspection) -> "Document":
        return Document(inspection=inspection, recipe=inspection.recipe)

    @staticmethod
    def of_project(project: Project, inspection: Inspection) -> "Document":
        """Whoever has clustered a table as it is, perhaps before there were offers, is not asked about it."""
        view = dict(project.view)
        if inspection.offer and project.current is not None:
            view[DECLINED_OFFER] = inspection.offer.options
        if inspection.recipe_offers and project.current is not None:
            view[DECLINED_RECIPE_OFFERS] = [offer.options for offer in inspection.recipe_offers]
        return Document(
            inspection=inspection,
            recipe=project.recipe or inspection.recipe,
            runs=tuple(project.runs),
            current=project.current,
            view=view,
        )

    def as_project(self) -> Project:
        return Project(
            model=self.current_run.model if self.current_run else None,
            table=self.table,
            recipe=self.recipe,
            runs=self.runs,
            current=self.current,
            view=self.view,
        )

    @property
    def table(self) -> Table | None:
        return self.inspection.table if self.inspection else None

    @property
    def source_paths(self) -> set[Path]:
        """The files that its table or any of its runs came from."""
        tables = [self.table, *(run.result.table for run in self.runs)]
        return {path for table in tables if table for path in table.source.paths}

    @property
    def current_run(self) -> HistoryEntry | None:
        return None if self.current is None else self.runs[self.current]

    @property
    def shown_run(self) -> HistoryEntry | None:
        return None if self.lone_model else self.current_run

    @property
    def shows_a_tree(self) -> bool:
        return self.shown_run is not None and self.shown_run.result.fit.tree is not None

    @property
    def open_offer(self) -> Offer | None:
        """The table's offer, unless it has been declined."""
        offer = self.inspection.offer if self.inspection else None
        if not offer or self.lone_model or self.view.get(DECLINED_OFFER) == offer.options:
            return None
        return offer

    @property
    def declined_recipe_offers(self) -> list[object]:
        """The view may come from a project file, and so may hold anything."""
        declined = self.view.get(DECLINED_RECIPE_OFFERS)
        return declined if isinstance(declined, list) else []

    @property
    def open_recipe_offer(self) -> RecipeOffer | None:
        """The first that suits the recipe and has not been declined. Steps are asked about first."""
        if not self.inspection or self.lone_model or self.open_offer:
            return None
        offers = self.inspection.offers_on(self.recipe)
        return next((offer for offer in offers if offer.options not in self.declined_recipe_offers), None)

    @property
    def named_runs(self) -> list[HistoryEntry]:
        """In the order in which they pass on their names: the current run, and then all the runs, newest first."""
        newest_first = list(reversed(self.runs))
        if self.current_run:
            return [self.current_run, *newest_first]
        return newest_first

    def with_recipe(self, recipe: Recipe) -> "Document":
        """Other steps make another table, for which there is `with_table`."""
        assert not self.table or recipe.stepping == stepping_of(self.table)
        return replace(self, recipe=recipe)

    def with_table(self, inspection: Inspection, recipe: Recipe) -> "Document":
        """The result on screen is of other rows, so it stays only in the history."""
        if inspection.table is self.table:
            return self.with_recipe(recipe)
        return replace(self, inspection=inspection, current=None).with_recipe(recipe)

    def with_run(self, run: HistoryEntry) -> "Document":
        """The recipe stays as it is, since it may have been edited while the run was under way."""
        assert run.result.table is self.table
        runs = runs_to_keep((*self.runs, run))
        return replace(self, runs=runs, current=len(runs) - 1, lone_model=None)

    def without_run(self, run: HistoryEntry) -> "Document":
        """If that was the current run, the latest of the others on the same table takes its place."""
        if run not in self.runs:
            return self
        runs = tuple(other for other in self.runs if other is not run)
        shown = self.current_run
        if shown is run:
            shown = next((other for other in reversed(runs) if other.result.table is self.table), None)
        return replace(self, runs=runs, current=runs.index(shown) if shown else None)

    def at_run(self, place: int, inspection: Inspection) -> "Document":
        """An earlier run, with the settings that made it. The inspection is of its table."""
        result = self.runs[place].result
        assert inspection.table is result.table
        return replace(self, inspection=inspection, current=place, recipe=result.recipe, lone_model=None)

    def with_table_released(self, inspection: Inspection, released: ReleasedTable) -> "Document":
        return replace(self, inspection=None, released=released) if self.inspection is inspection else self

    def with_table_restored(self, released: ReleasedTable, inspection: Inspection) -> "Document":
        return replace(self, inspection=inspection, released=None) if self.released is released else self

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
