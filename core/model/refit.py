"""Lets a model's centres settle on another table, with no search."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from core.base.errors import UserError
from core.base.tasks import Task, relay
from core.base.text import Text
from core.engine.assigners.edited import Edited, found_k
from core.model.model import Model
from core.prepare.preparing import prepare
from core.prepare.recipe import Recipe
from core.prepare.transform import PREPARING, MatrixReady
from core.run.limits import checked_limits
from core.run.recorder import Recorder
from core.run.result import Result
from core.table.table import Table

#: The rounds nearly always end far sooner, once no row changes cluster.
MOST_ROUNDS = 300


def refit_recipe(
    default: Recipe, model: Model, matches: Mapping[str, str], counted: Mapping[str, str] | None = None
) -> Recipe:
    """A model's recipe for another table, whose `default` recipe gives the roles of its other columns.

    `matches` is that table's name for each of the model's columns, and `counted` for those that weigh its rows.
    """
    used = {name: model.recipe.columns[original] for original, name in matches.items()}
    settings = {}
    for setting, original in model.recipe.preparation.counted.items():
        if not counted or original not in counted:
            raise UserError(Text("This table has no column “{name}”, by which the rows were counted.", name=original))
        settings[setting] = counted[original]
    unknown_to_the_model = [name for name in default.names("use") if name not in used]
    columns = {**default.with_columns(unknown_to_the_model, role="describe").columns, **used}
    truth = None if default.truth in used else default.truth
    recipe = replace(model.recipe, stepping=default.stepping).with_all_columns(columns, truth)
    recipe = recipe.with_settings(k=found_k(model.assigner), aggregates=default.preparation.aggregates, **settings)
    wordings = {name: default.wording(name) for name in columns}
    for original, name in matches.items():
        if original in model.recipe.description.wordings:
            wordings[name] = model.recipe.wording(original)
    return recipe.with_wordings(wordings)


def refit(table: Table, recipe: Recipe, model: Model, matches: Mapping[str, str]) -> Task[Result]:
    """Plain rounds on another table, from a model's centres and in its preparation. Clusters keep their numbers."""
    recorder = Recorder(table, recipe)
    return relay(_refit(recorder, model, matches), recorder.note)


def _refit(recorder: Recorder, model: Model, matches: Mapping[str, str]) -> Task[Result]:
    from core.engine.methods.edits import lost_cluster, refine_edited
    from core.engine.methods.running import refine
    from core.run.surfacing import on_the_surface

    prepared = yield from prepare(recorder.table, recorder.recipe.preparation, model.transform.renamed(matches))
    limits = checked_limits(recorder.recipe, prepared)
    yield MatrixReady(PREPARING.phase, 0.0, prepared)

    start = model.assigner
    if isinstance(start, Edited):
        fit = yield from refine_edited(prepared.points, start, MOST_ROUNDS, weights=prepared.weights, limits=limits)
    else:
        fit = yield from refine(prepared.points, start, MOST_ROUNDS, weights=prepared.weights, limits=limits)
    if np.count_nonzero(fit.sizes) < model.k:
        raise lost_cluster()
    fit = yield from on_the_surface(fit, prepared)
    return recorder.result(replace(fit, choice=model.choice), refitted=True)
