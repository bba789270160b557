"""The saved form of a run."""

from dataclasses import replace

import numpy as np

from core.engine.assigners.soft import SoftAssigner
from core.engine.fit import Fit
from core.model.history import HistoryEntry
from core.model.model import Model
from core.prepare.case_weights import case_weights, size_amounts
from core.prepare.transform import NO_MATRIX, Prepared
from core.project.archive import Json, Packer, Unpacker, require
from core.project.models import pack_model, unpack_model
from core.project.sweeps import pack_sweep, unpack_sweep
from core.project.traces import pack_trace, unpack_trace
from core.project.trees import pack_tree, unpack_tree
from core.run.result import Result
from core.steps.stepped_table import stepping_of
from core.table.table import Table


def pack_run(run: HistoryEntry, packer: Packer) -> Json:
    result = run.result
    fit = result.fit
    return {
        "model": pack_model(run.model, packer),
        "excluded": list(result.recipe.preparation.excluded),
        "rows": packer.array(result.rows.astype(np.uint32)),
        "weightless": packer.array(result.prepared.weightless.astype(np.uint32)),
        "labels": packer.array(fit.labels.astype(np.uint16)),
        "memberships": None if fit.memberships is None else packer.array(fit.memberships),
        "means": None if fit.means is None else packer.array(fit.means),
        "sse": fit.sse,
        "objective": fit.objective,
        "free_sse": fit.free_sse,
        "parted": fit.parted,
        "stopped": result.stopped,
        "refitted": result.refitted,
        "trace": pack_trace(result.trace, packer),
        "sweep": pack_sweep(result.sweep, packer) if result.sweep else None,
        "tree": pack_tree(fit.tree, packer) if fit.tree else None,
    }


def unpack_run(saved: Json, table: Table, unpacker: Unpacker) -> HistoryEntry:
    model = unpack_model(saved["model"], unpacker)
    columns = model.transform.width
    excluded = tuple(int(row) for row in saved["excluded"])
    require(all(0 <= row < table.rows for row in excluded))
    require(list(model.recipe.columns) == list(table.named))
    require(model.recipe.stepping.steps == stepping_of(table).steps)
    rows = unpacker.positions(saved["rows"], np.int64, count=None, below=table.rows)
    preparation = model.recipe.preparation
    prepared = Prepared(
        model.transform,
        rows,
        NO_MATRIX,
        weights=case_weights(table, preparation, rows),
        amounts=size_amounts(table, preparation, rows),
    )
    if prepared.weights is not None:
        require((prepared.weights > 0).all())
        weightless = unpacker.positions(saved["weightless"], np.int64, count=None, below=table.rows)
        prepared = replace(prepared, weightless=weightless)
    result = Result(
        table=table,
        recipe=model.recipe.with_settings(excluded=excluded),
        prepared=prepared,
        fit=_unpack_fit(saved, model, len(rows), unpacker),
        trace=unpack_trace(saved["trace"], columns, unpacker),
        sweep=unpack_sweep(saved["sweep"], columns, unpacker) if saved["sweep"] else None,
        stopped=bool(saved["stopped"]),
        refitted=bool(saved["refitted"]),
    )
    return HistoryEntry(result, model)


def _unpack_fit(saved: Json, model: Model, rows: int, unpacker: Unpacker) -> Fit:
    memberships = None
    if isinstance(model.assigner, SoftAssigner):
        memberships = unpacker.array(saved["memberships"], np.float32, (rows, model.k))
    means = None
    if saved.get("means"):
        means = unpacker.array(saved["means"], np.float64, (model.k, model.transform.width))
    fit = Fit(
        labels=unpacker.positions(saved["labels"], np.int32, count=rows, below=model.k),
        assigner=model.assigner,
        sse=float(saved["sse"]),
        memberships=memberships,
        means=means,
        objective=saved["objective"],
        free_sse=None if saved.get("free_sse") is None else float(saved["free_sse"]),
        parted=int(saved.get("parted", 0)),
        choice=model.choice,
        tree=unpack_tree(saved["tree"], rows, model.transform.width, unpacker) if saved.get("tree") else None,
    )
    require(np.array_equal(fit.sizes, model.sizes))
    require(fit.sizes.all())
    require(not fit.tree or fit.tree.has_cut(fit.labels))
    return fit
