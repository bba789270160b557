"""Converts a document of format 1, which had one centre for each cluster and no assigners, to format 2.

This spells out both formats itself, so that it goes on working when the code around it changes.
"""

import numpy as np

from core.project.archive import Json, Unpacker


def to_version_2(document: Json, unpacker: Unpacker) -> Json:
    return {
        **document,
        "version": 2,
        "model": _model(document["model"], unpacker) if document["model"] else None,
        "runs": [_run(run, unpacker) for run in document["runs"]] if "table" in document else [],
    }


def _model(model: Json, unpacker: Unpacker) -> Json:
    soft = model["soft"] or {}
    arrays = {name: unpacker.unchecked(soft[name]) for name in ("covariances", "shares") if name in soft}
    arrays["centres"] = unpacker.unchecked(model["centres"])
    return {**model, "assigner": _assigner(arrays, soft.get("fuzziness"), unpacker)}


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


def _run(run: Json, unpacker: Unpacker) -> Json:
    soft = run["model"]["soft"] or {}
    return {
        **run,
        "model": _model(run["model"], unpacker),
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
    return {**sweep, "scores": scores_by_k}
