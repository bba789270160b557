"""The saved form of a sweep of Ks. JSON has no NaN, so a score that is not known is null."""

import math
from dataclasses import asdict

from core.project.archive import Json, Packer, Unpacker, require
from core.project.assigners import pack_assigner, unpack_assigner
from core.run.curves import Scores
from core.run.sweep import Sweep


def pack_sweep(sweep: Sweep, packer: Packer) -> Json:
    scores_by_k = []
    for scores in sweep.scores:
        values = {name: value if math.isfinite(value) else None for name, value in asdict(scores).items()}
        scores_by_k.append({**values, "assigner": pack_assigner(sweep.assigners[scores.k], packer)})
    return {
        "scores": scores_by_k,
        "total": sweep.total,
        "sample": sweep.sample,
        "silhouette_sample": sweep.silhouette_sample,
        "complete": sweep.complete,
        "auto_k": sweep.auto_k,
        "shapes": sweep.shapes,
    }


def unpack_sweep(saved: Json, columns: int, unpacker: Unpacker) -> Sweep:
    scores_by_k = []
    assigners = {}
    for entry in saved["scores"]:
        values: Json = {name: math.nan if value is None else value for name, value in entry.items()}
        assigners[values["k"]] = unpack_assigner(values.pop("assigner"), columns, unpacker)
        scores_by_k.append(Scores(**values))
    shapes = saved["shapes"]
    require(shapes is None or (isinstance(shapes, int) and shapes > 1))
    return Sweep(
        scores=tuple(scores_by_k),
        assigners=assigners,
        total=float(saved["total"]),
        sample=saved["sample"],
        silhouette_sample=saved["silhouette_sample"],
        complete=saved["complete"],
        auto_k=saved["auto_k"],
        shapes=shapes,
    )
