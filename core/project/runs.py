"""The saved form of a run."""

import math
from dataclasses import asdict, replace

import numpy as np

from core.base.tasks import Progress
from core.engine.fit import Fit, Soft
from core.engine.phases import PHASES
from core.model.history import Run
from core.project.archive import Packer, Unpacker, require
from core.project.models import Json, pack_model, unpack_model
from core.run.result import Result
from core.run.sweep import Scores, Sweep
from core.table.table import Table


def pack_run(run: Run, packer: Packer) -> Json:
    result, fit = run.result, run.result.fit
    return {
        "model": pack_model(run.model, packer),
        "excluded": list(result.recipe.excluded),
        "rows": packer.array(result.rows.astype(np.uint32)),
        "labels": packer.array(fit.labels.astype(np.uint16)),
        "memberships": packer.array(fit.memberships),
        "sse": fit.sse,
        "objective": fit.objective,
        "stopped": result.stopped,
        "refitted": result.refitted,
        "trace": _pack_trace(result.trace, packer),
        "sweep": _pack_sweep(result.sweep, packer) if result.sweep else None,
    }


def unpack_run(saved: Json, table: Table, unpacker: Unpacker) -> Run:
    model = unpack_model(saved["model"], unpacker)
    k, columns = model.centres.shape
    recipe = replace(model.recipe, excluded=tuple(map(int, saved["excluded"])))
    require(list(recipe.columns) == list(table.named) and all(0 <= row < table.rows for row in recipe.excluded))
    rows = unpacker.positions(saved["rows"], np.int64, None, table.rows)
    labels = unpacker.positions(saved["labels"], np.int32, len(rows), k)
    memberships = unpacker.array(saved["memberships"], np.float32, len(rows), k) if model.soft else None
    fit = Fit(model.centres, labels, float(saved["sse"]), model.soft, memberships, saved["objective"])
    require(np.array_equal(fit.sizes, model.sizes) and fit.sizes.all())
    result = Result(
        table,
        recipe,
        model.transform,
        rows,
        fit,
        trace=_unpack_trace(saved["trace"], model.soft, columns, unpacker),
        sweep=saved["sweep"] and _unpack_sweep(saved["sweep"], columns, unpacker),
        stopped=bool(saved["stopped"]),
        refitted=bool(saved["refitted"]),
    )
    return Run(result, model)


def _pack_trace(trace: tuple[Progress, ...], packer: Packer) -> Json | None:
    if not trace:
        return None
    phases = {text: name for name, text in PHASES.items()}
    soft = [step.soft for step in trace if step.soft]
    return {
        "frames": [
            [
                phases[x.phase],
                x.iteration,
                x.objective,
                x.mean if math.isfinite(x.mean or 0) else None,
                x.sampled,
                len(x.particles),
            ]
            for x in trace
        ],
        "centres": packer.array(np.array([centres for step in trace for centres in (step.centres, *step.particles)])),
        "covariances": packer.array(np.array([each.covariances for each in soft])) if soft else None,
        "shares": packer.array(np.array([each.shares for each in soft])) if soft else None,
    }


def _unpack_trace(saved: Json | None, final: Soft | None, columns: int, unpacker: Unpacker) -> tuple[Progress, ...]:
    if saved is None:
        return ()
    frames = saved["frames"]
    centres = unpacker.array(saved["centres"], np.float64, sum(1 + frame[-1] for frame in frames), None, columns)
    k, steps, at = centres.shape[1], [], 0
    if final:
        covariances = unpacker.array(saved["covariances"], np.float64, len(frames), k, *final.covariances.shape[1:])
        shares = unpacker.array(saved["shares"], np.float64, len(frames), k)
    for i, (phase, iteration, objective, mean, sampled, particles) in enumerate(frames):
        soft = Soft(centres[at], covariances[i], shares[i], final.fuzziness) if final else None
        others = tuple(centres[at + 1 : at + 1 + particles])
        steps.append(
            Progress(
                PHASES[phase], 0.0, centres[at], float(objective), mean, others, sampled, soft, None, int(iteration)
            )
        )
        at += 1 + particles
    return tuple(steps)


def _pack_sweep(sweep: Sweep, packer: Packer) -> Json:
    return {
        "scores": [
            {
                **{name: x if math.isfinite(x) else None for name, x in asdict(scores).items()},
                "centres": packer.array(sweep.centres[scores.k]),
            }
            for scores in sweep.scores
        ],
        "total": sweep.total,
        "sample": sweep.sample,
        "silhouette_sample": sweep.silhouette_sample,
        "complete": sweep.complete,
    }


def _unpack_sweep(saved: Json, columns: int, unpacker: Unpacker) -> Sweep:
    centres = {each["k"]: unpacker.array(each.pop("centres"), np.float64, None, columns) for each in saved["scores"]}
    values: list[Json] = [{name: math.nan if x is None else x for name, x in each.items()} for each in saved["scores"]]
    scores = tuple(Scores(**each) for each in values)
    return Sweep(scores, centres, float(saved["total"]), saved["sample"], saved["silhouette_sample"], saved["complete"])
