"""How large the clusters are in another table: in rows, and by its case weights where it has them."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from core.base.arrays import Indices, Labels, Vector
from core.base.errors import UserError
from core.base.formatting import listing, percent
from core.base.notices import Notice
from core.base.text import Text
from core.base.weights import effective_count, weights_at
from core.engine.assigners.edited import Edited
from core.engine.size_limits import SizeLimits, nearly_meets
from core.model.matching import found_names
from core.model.model import Model, shares
from core.prepare.case_weights import checked_at
from core.readers.values.amounts import amounts as numbers_in
from core.run.limits import limits_of
from core.table.table import Table

#: A cluster's share has moved once it is off by this much, plus so many standard errors. The first part keeps a
#: large table from warning of a trifle, and the second keeps a small one from warning of chance.
SHARE_TOLERANCE = 0.1
SHARE_STANDARD_ERRORS = 3
#: The notice gives the shares of this many clusters, and counts the rest.
MOST_SHARES = 12


@dataclass(frozen=True, eq=False, kw_only=True)
class Counts:
    #: The table's name for each column that the model counts rows by, as far as it has them.
    columns: Mapping[str, str]
    rows: Indices
    #: Those of the labelled rows.
    weights: Vector | None
    #: The sum of each cluster's case weights. None if the model or the table has none.
    cases: Vector | None
    #: Each cluster's share now and when the clusters were made, both weighted or neither.
    shares: Vector
    shares_then: Vector
    #: Each cluster's total of the column that sizes are measured by, if the table has it.
    totals: Vector | None
    #: None if there are no size limits, or if this table cannot tell.
    meets_limits: bool | None
    notices: list[Notice]


def count_clusters(model: Model, table: Table, mapping: Mapping[str, str], *, rows: Indices, labels: Labels) -> Counts:
    """`labels` are those of the table's `rows`."""
    preparation = model.recipe.preparation
    columns = found_names(preparation.counted.values(), table, mapping)
    weights = _values_of(preparation.case_weight, model, table, columns, rows)
    sizes = np.bincount(labels, minlength=model.k)
    notices = []
    if weights is None:
        cases = None
        now = shares(sizes)
        then = shares(model.sizes)
        if preparation.case_weight:
            text = Text(
                "This table has no weights in “{name}”, so both shares count each row once.",
                name=preparation.case_weight,
            )
            notices.append(Notice(text, warning=True))
    else:
        cases = np.asarray(np.bincount(labels, weights=weights, minlength=model.k), float)
        now = shares(cases)
        then = model.shares
    notices.append(_shares_notice(then, now, rows=len(labels) if weights is None else effective_count(weights)))

    amounts = _values_of(preparation.size_by, model, table, columns, rows)
    # As in a run, a row without a weight counts in no size.
    counted = np.arange(len(rows)) if weights is None else np.flatnonzero(weights)
    counted_labels = labels[counted]
    limits = limits_of(
        model.recipe, rows=len(counted), weights=weights_at(weights, counted), amounts=weights_at(amounts, counted)
    )
    meets_limits = None
    if preparation.size_by and amounts is None:
        text = Text(
            "This table has no amounts in “{name}”, so the size limits cannot be checked.", name=preparation.size_by
        )
        notices.append(Notice(text))
    elif limits and not isinstance(model.assigner, Edited):
        meets_limits, notice = _against_limits(limits, counted_labels, model.k)
        notices.append(notice)
    return Counts(
        columns=columns,
        rows=sizes,
        weights=weights,
        cases=cases,
        shares=now,
        shares_then=then,
        totals=limits.sizes(counted_labels, model.k) if limits and amounts is not None else None,
        meets_limits=meets_limits,
        notices=notices,
    )


def _against_limits(limits: SizeLimits, labels: Labels, k: int) -> tuple[bool, Notice]:
    sizes = limits.sizes(labels, k)
    extremes = {"smallest": limits.amount(float(sizes.min())), "largest": limits.amount(float(sizes.max()))}
    try:
        quotas = limits.quotas(k)
    except UserError as error:
        return False, Notice(Text("This table cannot meet the size limits. {reason}", reason=error.text), warning=True)
    if nearly_meets(quotas, labels, k):
        return True, Notice(Text("The clusters have from {smallest} to {largest}, within their limits.", **extremes))
    text = Text(
        "The clusters have from {smallest} to {largest}, outside their limits. Refit restores those.", **extremes
    )
    return False, Notice(text, warning=True)


def _values_of(
    name: str | None, model: Model, table: Table, columns: Mapping[str, str], rows: Indices
) -> Vector | None:
    """Of one of the columns that rows are counted by, with 0 for a blank. None if the table has none above 0."""
    if name is None or name not in columns:
        return None
    column = table.named[columns[name]]
    codes = (*model.recipe.preparation.counted_codes[name], *column.meaning.missing_codes)
    values = checked_at(np.nan_to_num(numbers_in(column, codes)), rows, column.name)
    return values if values.any() else None


def _shares_notice(then: Vector, now: Vector, rows: float) -> Notice:
    """It is always given, and is a warning if any cluster's share has moved by more than chance would in such rows."""
    standard_errors = np.sqrt(then * (1 - then) / rows)
    moved = np.abs(now - then) > SHARE_TOLERANCE + SHARE_STANDARD_ERRORS * standard_errors
    changes = [f"{cluster + 1}: {percent(then[cluster])} → {percent(now[cluster])}" for cluster in range(len(then))]
    text = Text("Cluster shares, then and now: {changes}.", changes=listing(changes, MOST_SHARES))
    return Notice(text, warning=bool(moved.any()))
