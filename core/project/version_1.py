"""Converts a document of format 1 to format 2.

Format 1 had one centre for each cluster and no assigners, and at most one missing code for each column.
This spells out both formats itself, so that it goes on working when the code around it changes.
"""

import numpy as np

from core.project.archive import Json, Unpacker


def to_version_2(document: Json, unpacker: Unpacker) -> Json:
    columns = document["table"]["columns"] if "table" in document else []
    dates = {column["name"] for column in columns if column["kind"] == "date"}
    converted = {
        **document,
        "version": 2,
        "model": _model(document["model"], dates, unpacker) if document["model"] else None,
    }
    if "table" in document:
        converted["recipe"] = _recipe(document["recipe"], dates)
        converted["runs"] = [_run(run, dates, unpacker) for run in document["runs"]]
    return converted


def _model(model: Json, dates: set[str], unpacker: Unpacker) -> Json:
    soft = model["soft"] or {}
    arrays = {name: unpacker.unchecked(soft[name]) for name in ("covariances", "shares") if name in soft}
    arrays["centres"] = unpacker.unchecked(model["centres"])
    used_dates = {feature["name"] for feature in model["features"] if feature.get("style") == "date"}
    return {
        **model,
        "recipe": _recipe(model["recipe"], dates | used_dates),
        "features": [_with_list_of_codes(feature) for feature in model["features"]],
        "assigner": _assigner(arrays, soft.get("fuzziness"), unpacker),
    }


def _recipe(recipe: Json, dates: set[str]) -> Json:
    """A column of `dates` was measured in days even if it was chosen as a category. Auto took the best score."""
    columns = [_with_list_of_codes(column) for column in recipe["columns"]]
    for column in columns:
        is_category = column.pop("as_category") and column["name"] not in dates
        column["kind"] = "category" if is_category else None
    return {**recipe, "auto_k": "score", "columns": columns}


def _with_list_of_codes(saved: Json) -> Json:
    converted = dict(saved)
    code = converted.pop("missing_code", None)
    converted["missing_codes"] = [] if code is None else [code]
    return converted


def _assigner(arrays: dict[str, np.ndarray], fuzziness: float | None, unpacker: Unpacker) -> Json:
    """One assigner or a stack of them. The fuzziness was 0 for a mixture, and absent for hard clusters."""
    centres = arrays["centres"]
    *stack_shape, k, _ = centres.shape
    converted = {"centres": centres, "clusters": np.tile(np.arange(k), (*stack_shape, 1))}
    if fuzziness is None:
        kind = "nearest-centre"
    elif fuzziness:
        kind = "fuzzy"
        converted["fuzziness"] = np.full(stack_shape, fuzziness)
    else:
        kind = "mixture"
        converted |= arrays
    return {"kind": kind, "arrays": {name: unpacker.add(values) for name, values in converted.items()}}


def _run(run: Json, dates: set[str], unpacker: Unpacker) -> Json:
    soft = run["model"]["soft"] or {}
    return {
        **run,
        "model": _model(run["model"], dates, unpacker),
        "trace": [_stretch(run["trace"], soft.get("fuzziness"), unpacker)] if run["trace"] else [],
        "sweep": _sweep(run["sweep"], unpacker) if run["sweep"] else None,
    }


def _stretch(trace: Json, fuzziness: float | None, unpacker: Unpacker) -> Json:
    """One array held each frame's best centres, followed by those of its particles."""
    all_centres = unpacker.unchecked(trace["centres"])
    lengths = np.array([1 + frame[-1] for frame in trace["frames"]])
    bests = np.cumsum(lengths) - lengths
    arrays = {name: unpacker.unchecked(trace[name]) for name in ("covariances", "shares") if trace[name]}
    arrays["centres"] = all_centres[bests]
    return {
        "frames": trace["frames"],
        "assigners": _assigner(arrays, fuzziness, unpacker),
        "particles": unpacker.add(np.delete(all_centres, bests, axis=0)),
    }


def _sweep(sweep: Json, unpacker: Unpacker) -> Json:
    scores_by_k = []
    for scores in map(dict, sweep["scores"]):
        centres = unpacker.unchecked(scores.pop("centres"))
        scores_by_k.append({**scores, "assigner": _assigner({"centres": centres}, None, unpacker)})
    return {**sweep, "scores": scores_by_k, "auto_k": "score", "shapes": None}
