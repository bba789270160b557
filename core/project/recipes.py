"""The saved form of a recipe. Settings are saved by name alone, so one can move to another part of the recipe."""

from dataclasses import asdict

from core.engine.methods.catalogue import METHODS
from core.prepare.recipe import ROLES, ColumnChoice, Recipe
from core.project.archive import Json, require


def pack_recipe(recipe: Recipe) -> Json:
    return {
        "columns": [{"name": name, **asdict(choice)} for name, choice in recipe.columns.items()],
        "truth": recipe.truth,
        "excluded": recipe.preparation.excluded,
        "params": asdict(recipe.search.params),
        **{name: recipe.setting(name) for name in Recipe.settings()},
    }


def unpack_recipe(saved: Json) -> Recipe:
    """A setting that is newer than the file has its default."""
    settings = dict(saved)
    columns = dict(_unpack_column(column) for column in settings.pop("columns"))
    truth = settings.pop("truth")
    require(truth is None or truth in columns)
    settings["excluded"] = tuple(int(row) for row in saved["excluded"])
    settings["params"] = METHODS[saved["method"]].params(**saved["params"])
    return Recipe().with_all_columns(columns, truth).with_settings(**settings)


def _unpack_column(saved: Json) -> tuple[str, ColumnChoice]:
    choices = dict(saved)
    name = choices.pop("name")
    require(choices["role"] in ROLES)
    return name, ColumnChoice(**choices)
