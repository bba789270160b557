"""The saved form of a recipe. Settings are saved by name alone, so one can move to another part of the recipe."""

from dataclasses import asdict
from typing import get_args

from core.engine.methods.catalogue import METHODS
from core.prepare.recipe import ROLES, ColumnChoice, Coordinate, Recipe
from core.project.archive import Json, require
from core.project.meanings import unpack_codes, unpack_points, unpack_wording
from core.project.steps import pack_stepping, unpack_stepping
from core.steps.steps import Stepping
from core.table.table import KINDS


def pack_recipe(recipe: Recipe) -> Json:
    return {
        "stepping": pack_stepping(recipe.stepping),
        "columns": [{"name": name, **asdict(choice)} for name, choice in recipe.columns.items()],
        "wordings": {name: asdict(wording) for name, wording in recipe.description.wordings.items()},
        "truth": recipe.truth,
        "excluded": recipe.preparation.excluded,
        "aggregates": recipe.preparation.aggregates,
        "params": asdict(recipe.search.params),
        **{name: recipe.setting(name) for name in Recipe.settings()},
    }


def unpack_recipe(saved: Json) -> Recipe:
    """A setting that is newer than the file has its default."""
    settings = dict(saved)
    stepping = unpack_stepping(settings.pop("stepping")) if "stepping" in saved else Stepping()
    columns = dict(_unpack_column(column) for column in settings.pop("columns"))
    wordings = {name: unpack_wording(wording) for name, wording in settings.pop("wordings", {}).items()}
    require(wordings.keys() <= columns.keys())
    truth = settings.pop("truth")
    require(truth is None or truth in columns)
    settings["excluded"] = tuple(int(row) for row in saved["excluded"])
    settings["aggregates"] = tuple(int(row) for row in saved.get("aggregates", ()))
    settings["params"] = METHODS[saved["method"]].params(**saved["params"])
    recipe = Recipe(stepping=stepping)
    return recipe.with_all_columns(columns, truth).with_wordings(wordings).with_settings(**settings)


def _unpack_column(saved: Json) -> tuple[str, ColumnChoice]:
    choices = dict(saved)
    name = choices.pop("name")
    require(choices["role"] in ROLES)
    require(choices["kind"] in (None, *KINDS))
    require(choices.get("coordinate") in (None, *get_args(Coordinate)))
    require(isinstance(choices.get("place", 0), int))
    choices["missing_codes"] = unpack_codes(choices["missing_codes"])
    choices["points"] = unpack_points(choices.get("points", ()))
    return name, ColumnChoice(**choices)
