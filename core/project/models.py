"""The saved form of a model."""

from dataclasses import asdict, replace
from typing import get_args

import numpy as np

from core.base.arrays import checked
from core.base.palette import Palette
from core.engine.choice import Choice, Reason
from core.model.model import Model
from core.model.small_groups import small_clusters
from core.prepare.estimates.estimator import Estimator
from core.prepare.features import Amount, Category, Feature
from core.prepare.joints.joint import Joint
from core.prepare.joints.kinds import JOINTS
from core.prepare.recipe import MOST_CLUSTERS
from core.prepare.transform import Transform
from core.project.archive import Json, Packer, Unpacker, require
from core.project.assigners import pack_assigner, unpack_assigner
from core.project.meanings import unpack_codes, unpack_points, unpack_value_labels
from core.project.notations import pack_notations, unpack_notations
from core.project.plans import pack_replay, unpack_replay
from core.project.recipes import pack_recipe, unpack_recipe

_FEATURES: dict[str, type[Feature]] = {"amount": Amount, "category": Category}
_FEATURE_NAMES = {kind: name for name, kind in _FEATURES.items()}
_JOINT_NAMES = {kind: name for name, kind in JOINTS.items()}


def pack_model(model: Model, packer: Packer) -> Json:
    clusters = [
        {"size": int(model.sizes[cluster]), "suggested": model.suggested[cluster], "typed": model.typed.get(cluster)}
        for cluster in range(model.k)
    ]
    return {
        "recipe": pack_recipe(model.recipe),
        "features": [_pack_feature(feature) for feature in model.transform.features],
        "joints": [_pack_joint(joint) for joint in model.transform.joints],
        "estimator": _pack_estimator(model.transform.estimator, packer),
        "assigner": pack_assigner(model.assigner, packer),
        "reach": model.reach,
        "clusters": clusters,
        "notations": pack_notations(model.notations),
        "thin_clusters": list(model.thin_clusters),
        "replay": pack_replay(model.replay) if model.replay else None,
        "leaves_out_aggregates": model.leaves_out_aggregates,
        "cases": None if model.cases is None else model.cases.tolist(),
        "marks": list(model.palette.marks),
        "choice": asdict(model.choice) if model.choice else None,
    }


def unpack_model(saved: Json, unpacker: Unpacker) -> Model:
    recipe = unpack_recipe(saved["recipe"])
    transform = _unpack_transform(saved, unpacker)
    require(transform.named.keys() <= recipe.columns.keys())
    assigner = unpack_assigner(saved["assigner"], transform.width, unpacker)
    clusters = saved["clusters"]
    require(len(clusters) == assigner.k)
    sizes = np.array([cluster["size"] for cluster in clusters], np.int64)
    thin_clusters = tuple(int(cluster) for cluster in saved.get("thin_clusters", small_clusters(sizes)))
    require(all(0 <= cluster < assigner.k for cluster in thin_clusters))
    replay = unpack_replay(saved["replay"]) if saved.get("replay") else None
    require(recipe.stepping.steps == (replay.plan.stepping.steps if replay else ()))
    marks = tuple(int(mark) for mark in saved.get("marks", ()))
    require(len(marks) in (0, assigner.k) and all(0 <= mark < 2 * MOST_CLUSTERS for mark in marks))
    return Model(
        palette=Palette(marks),
        recipe=recipe,
        transform=transform,
        assigner=assigner,
        sizes=sizes,
        reach=float(saved["reach"]),
        suggested=tuple(str(cluster["suggested"]) for cluster in clusters),
        typed={number: str(cluster["typed"]) for number, cluster in enumerate(clusters) if cluster["typed"]},
        notations=unpack_notations(saved.get("notations"), list(recipe.columns)),
        thin_clusters=thin_clusters,
        replay=replay,
        leaves_out_aggregates=bool(saved.get("leaves_out_aggregates", False)),
        choice=_unpack_choice(saved["choice"]) if saved.get("choice") else None,
        cases=checked(np.array(saved["cases"], float), np.float64, (assigner.k,)) if saved.get("cases") else None,
    )


def _unpack_choice(saved: Json) -> Choice:
    choice = Choice(**saved)
    require(choice.reason in get_args(Reason))
    return choice


def _unpack_transform(saved: Json, unpacker: Unpacker) -> Transform:
    features = tuple(map(_unpack_feature, saved["features"]))
    joints = tuple(map(_unpack_joint, saved.get("joints", [])))
    joined = [name for joint in joints for name in joint.names]
    amounts = {feature.name for feature in features if isinstance(feature, Amount)}
    require(len(amounts.intersection(joined)) == len(joined))
    transform = Transform(features, joints)
    require(transform.width)
    if not saved.get("estimator"):
        return transform
    arrays = {name: unpacker.unchecked(stored) for name, stored in saved["estimator"].items()}
    return replace(transform, estimator=Estimator.from_saved_form(arrays, transform.width))


def _pack_estimator(estimator: Estimator | None, packer: Packer) -> Json | None:
    if estimator is None:
        return None
    return {name: packer.array(values) for name, values in estimator.saved_form().items()}


def _pack_joint(joint: Joint) -> Json:
    return {"type": _JOINT_NAMES[type(joint)], **asdict(joint)}


def _unpack_joint(saved: Json) -> Joint:
    fields = _with_tuples(saved)
    kind = JOINTS[fields.pop("type")]
    return kind(**fields)


def _with_tuples(saved: Json) -> Json:
    return {name: tuple(value) if isinstance(value, list) else value for name, value in saved.items()}


def _pack_feature(feature: Feature) -> Json:
    return {"type": _FEATURE_NAMES[type(feature)], **asdict(feature)}


def _unpack_feature(saved: Json) -> Feature:
    fields = _with_tuples(saved)
    kind = _FEATURES[fields.pop("type")]
    fields["missing_codes"] = unpack_codes(saved["missing_codes"])
    fields["value_labels"] = unpack_value_labels(saved.get("value_labels", {}))
    if "points" in saved:
        fields["points"] = unpack_points(saved["points"])
    return kind(**fields)
