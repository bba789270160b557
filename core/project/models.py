"""The saved form of recipes and models."""

from dataclasses import asdict
from typing import Any

import numpy as np

from core.engine.fit import Soft
from core.engine.methods.catalogue import METHODS
from core.model.model import Model
from core.prepare.features import Amount, Category, Feature
from core.prepare.recipe import ROLES, ColumnChoice, Recipe
from core.prepare.transform import Transform
from core.project.archive import Packer, Unpacker, require

Json = dict[str, Any]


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


def _unpack_feature(saved: Json) -> Feature:
    values: Json = {
        key: tuple(value) if isinstance(value, list) else value for key, value in saved.items() if key != "type"
    }
    return {"amount": Amount, "category": Category}[saved["type"]](**values)


def pack_soft(soft: Soft | None, packer: Packer) -> Json | None:
    if soft is None:
        return None
    return {
        "covariances": packer.array(soft.covariances),
        "shares": packer.array(soft.shares),
        "fuzziness": soft.fuzziness,
    }


def pack_model(model: Model, packer: Packer) -> Json:
    return {
        "recipe": pack_recipe(model.recipe),
        "features": [{"type": type(each).__name__.lower(), **asdict(each)} for each in model.transform.features],
        "centres": packer.array(model.centres),
        "soft": pack_soft(model.soft, packer),
        "reach": model.reach,
        "clusters": [
            {"size": int(size), "suggested": name, "typed": model.typed.get(j)}
            for j, (size, name) in enumerate(zip(model.sizes, model.suggested, strict=True))
        ],
    }


def unpack_model(saved: Json, unpacker: Unpacker) -> Model:
    recipe, clusters = unpack_recipe(saved["recipe"]), saved["clusters"]
    transform = Transform(tuple(map(_unpack_feature, saved["features"])))
    require(clusters and transform.width and transform.named.keys() <= recipe.columns.keys())
    k, columns = len(clusters), transform.width
    centres, soft = unpacker.array(saved["centres"], np.float64, k, columns), None
    if saved["soft"] is not None:
        covariances = unpacker.array(saved["soft"]["covariances"], np.float64, k, columns, None)
        require(covariances.shape[2] in (0, 1, columns))
        shares = unpacker.array(saved["soft"]["shares"], np.float64, k)
        soft = Soft(centres, covariances, shares, float(saved["soft"]["fuzziness"]))
    return Model(
        recipe,
        transform,
        centres,
        soft,
        np.array([each["size"] for each in clusters], np.int64),
        float(saved["reach"]),
        tuple(str(each["suggested"]) for each in clusters),
        {j: str(each["typed"]) for j, each in enumerate(clusters) if each["typed"]},
    )
