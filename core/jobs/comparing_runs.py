"""Putting two runs side by side, or last time's table and the one that its model has labelled."""

from collections.abc import Mapping

import numpy as np

from core.base.arrays import Labels, by_source_row
from core.base.errors import UserError
from core.base.tasks import Task
from core.base.text import Text, tr
from core.jobs.applying import under_own_names
from core.model.apply import Applied
from core.model.common_rows import have_same_keys
from core.model.comparing.by_id import pair_by_id
from core.model.comparing.flows import Flow, Flows, bands_of, best_matches, count_flows
from core.model.comparing.id_columns import MATCHING, IdColumns, default_ids
from core.model.comparing.ordering import band_order
from core.model.comparing.pairing import Pairing, have_same_lines, pair_lines, pair_rows
from core.model.comparing.profiles import applied_profiles, run_profiles
from core.model.comparing.settings import differences, table_differences
from core.model.comparing.side_by_side import Side, SideBySide
from core.model.history import HistoryEntry
from core.prepare.titles import Titles
from core.run.result import Result
from core.steps.stepped_table import lines_of, row_of_each_line
from core.table.table import Table

NO_ROWS_OF_LAST_TIME = Text(
    "A model-only file holds no rows, so it cannot tell who changed cluster. Use the project that it was saved from."
)


class NoIdFound(UserError):
    def __init__(self) -> None:
        super().__init__(Text("No column looks like an ID in both tables. Choose the one that says who a row is."))


def compare_runs(
    before: HistoryEntry, after: HistoryEntry, titles: tuple[str, str], ids: IdColumns | None = None
) -> Task[SideBySide]:
    """Runs on the same source need no `ids`. For others, the default ones are taken unless some are given."""
    yield MATCHING
    tables = (before.result.table, after.result.table)
    labels = (before.result.labels, after.result.labels)
    counts_lines = False
    if ids or not have_same_lines(*tables):
        ids, pairing = yield from _by_id(before.result, tables[1], ids, renamed={})
    elif have_same_keys(*tables):
        pairing = pair_rows(*tables)
    else:
        counts_lines = True
        pairing = pair_lines(*tables)
        tables = (lines_of(tables[0]), lines_of(tables[1]))
        labels = (_labels_of_lines(before.result), _labels_of_lines(after.result))
    yield MATCHING
    flows = _flows(pairing, labels, (before.model.k, after.model.k), same_clusters=False)
    return SideBySide(
        before=(yield from _side(before, titles[0], tables[0], beside=after)),
        after=(yield from _side(after, titles[1], tables[1], beside=before)),
        same_clusters=False,
        unit="lines" if counts_lines else "rows",
        ids=ids,
        renamed=dict(zip(*ids, strict=True)) if ids else {},
        pairing=pairing,
        flows=flows,
        order=band_order(flows, same_clusters=False),
        matches=best_matches(flows),
        differences=differences(before.result, after.result),
    )


def compare_with_last_time(run: HistoryEntry, applied: Applied, ids: IdColumns | None = None) -> Task[SideBySide]:
    """`applied` was labelled by the model of `run`. The new table's columns have the names that its file gives them."""
    table = under_own_names(applied)
    renamed = new_names(applied)
    ids, pairing = yield from _by_id(run.result, table, ids, renamed)
    k = run.model.k
    labels = by_source_row(applied.assignment.labels, applied.rows, table.rows, absent=-1)
    flows = _flows(pairing, (run.result.labels, labels), (k, k), same_clusters=True)
    now = Side(
        title=tr("Now"),
        table=table,
        titles=Titles(applied.model.recipe),
        names=applied.model.names,
        palette=applied.model.palette,
        sizes=applied.sizes,
        shares=applied.counts.shares,
        profiles=(yield from applied_profiles(applied, run.result.table)),
    )
    return SideBySide(
        before=(yield from _side(run, tr("Last time"), run.result.table, beside=run)),
        after=now,
        same_clusters=True,
        ids=ids,
        renamed=renamed | dict(zip(*ids, strict=True)),
        pairing=pairing,
        flows=flows,
        order=band_order(flows, same_clusters=True),
        matches=[Flow(cluster, cluster) for cluster in range(k)],
        differences=table_differences(run.result.table, applied.table),
    )


def new_names(applied: Applied) -> dict[str, str]:
    """What the new file calls the columns that it has under another name than last time's table."""
    own_names = dict(zip(applied.table.named, under_own_names(applied).named, strict=True))
    names = own_names | {name: own_names[match] for name, match in applied.matches.items()}
    return {name: own_name for name, own_name in names.items() if name != own_name}


def _by_id(
    before: Result, after: Table, ids: IdColumns | None, renamed: Mapping[str, str]
) -> Task[tuple[IdColumns, Pairing]]:
    ids = ids or (yield from default_ids(before.table, after, before.recipe, renamed))
    if ids is None:
        raise NoIdFound
    return ids, (yield from pair_by_id(before.table, after, ids))


def _flows(pairing: Pairing, labels: tuple[Labels, Labels], ks: tuple[int, int], *, same_clusters: bool) -> Flows:
    origins = bands_of(labels[0], ks[0], pairing.before)
    destinations = bands_of(labels[1], ks[1], pairing.after)
    return count_flows(origins, destinations, ks, same_clusters=same_clusters)


def _labels_of_lines(result: Result) -> Labels:
    # As an index, a line that went into no row picks the last item.
    return np.append(result.labels, np.int32(-1))[row_of_each_line(result.table)]


def _side(run: HistoryEntry, title: str, table: Table, *, beside: HistoryEntry) -> Task[Side]:
    profiles = yield from run_profiles(run.result, also=set(beside.result.recipe.names("use", "describe")))
    return Side(
        title=title,
        table=table,
        titles=Titles(run.result.recipe),
        names=run.model.names,
        palette=run.model.palette,
        sizes=run.result.sizes,
        shares=run.result.shares,
        profiles=profiles,
    )
