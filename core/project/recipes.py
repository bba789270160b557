"""The saved form of a recipe."""

from dataclasses import asdict

from core.engine.methods.catalogue import METHODS
from core.prepare.recipe import ROLES, ColumnChoice, Recipe
from core.project.archive import Json, require


def pack_recipe(recipe: Recipe) -> Json:
    columns = [{"name": name, **asdict(choice)} for name, choice in recipe.columns.items()]
    return {**asdict(recipe), "columns": columns}


def unpack_recipe(saved: Json) -> Recipe:
    columns = {
        each["name"]: ColumnChoice(**{key: x for key, x in each.items() if key != "name"}) for each in saved["columns"]
    }
    require(all(choice.role in ROLES for choice in columns.values()) and saved["truth"] in (None, *columns))
    params = METHODS[saved["method"]].params(**saved["params"])
    return Recipe(**{**saved, "columns": columns, "params": params, "excluded": tuple(map(int, saved["excluded"]))})
