"""The source's own lines, each with the cluster of the row that it went into."""

from dataclasses import replace

import numpy as np

from core.base.arrays import Labels
from core.base.names import unused_name
from core.export.labelled import CLUSTER, CLUSTER_NAME, CONFIDENCE, EMPTY, MEMBERSHIP, REASON, Added, Labelled
from core.steps.describing import reason_text
from core.steps.stepped_table import NOWHERE, SteppedTable


def label_lines(labelled: Labelled) -> Labelled:
    """Every line stays, untouched and in order. One without a cluster says why. With no step, it is `labelled`."""
    table = labelled.table
    if not isinstance(table, SteppedTable):
        return labelled
    # The lines have other names than the rows, so ours may have to give way where they did not, or the reverse.
    taken = set(table.lines.named)

    def by_line(column: Added, name: str) -> Added:
        return replace(column, name=unused_name(name, taken), codes=_codes_by_line(column.codes, table))

    cluster = by_line(labelled.cluster, CLUSTER)
    cluster_name = replace(labelled.cluster_name, name=unused_name(CLUSTER_NAME, taken), codes=cluster.codes)
    confidence = by_line(labelled.confidence, CONFIDENCE)
    memberships = tuple(
        by_line(membership, MEMBERSHIP.format(number=number))
        for number, membership in enumerate(labelled.memberships, 1)
    )
    reason = None
    if (cluster.codes == EMPTY).any():
        reason = _reason_column(unused_name(REASON, taken), labelled.reason, table)
    return Labelled(
        table=table.lines,
        cluster=cluster,
        cluster_name=cluster_name,
        confidence=confidence,
        memberships=memberships,
        reason=reason,
        borderline=np.append(labelled.borderline, False)[table.row_of_line],
        used=frozenset(table.plan.inputs) | (labelled.used & table.lines.named.keys()),
    )


def _codes_by_line(codes: Labels, table: SteppedTable) -> Labels:
    # As an index, `NOWHERE` picks the last item.
    return np.append(codes, codes.dtype.type(EMPTY))[table.row_of_line]


def _reason_column(name: str, of_rows: Added | None, table: SteppedTable) -> Added:
    """A code is the place of the step that left the line out. The reasons of the rows follow those of the steps."""
    texts = [str(reason_text(step)) for step in table.plan.stepping.steps]
    codes = np.where(table.leaving_step == NOWHERE, EMPTY, table.leaving_step).astype(np.int32)
    if of_rows:
        reason_of_row = _codes_by_line(of_rows.codes, table)
        has_reason = reason_of_row != EMPTY
        codes[has_reason] = len(texts) + reason_of_row[has_reason]
        texts += of_rows.texts
    return Added(name, codes, texts=texts)
