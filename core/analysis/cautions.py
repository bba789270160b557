"""Notices about a result: signs that the clusters reflect the preparation rather than the data."""

from dataclasses import replace
from functools import partial

import numpy as np

from core.base.arrays import Vector, spaced
from core.base.formatting import SHARE_DECIMALS, listing, percent
from core.base.notices import Fix, Notice
from core.base.text import Text, plural
from core.prepare.features import Amount
from core.prepare.joints.on_globe import OnGlobe
from core.prepare.recipe import Recipe, Search
from core.prepare.titles import Titles
from core.run.result import Result

#: A column decides alone if it makes up this share of the difference between the clusters. Of only two columns, one
#: often makes up most of it with nothing amiss, so more is asked.
DOMINANT_SHARE = 0.9
DOMINANT_SHARE_OF_TWO = 0.98

#: A handful is one row in this many, within limits. A larger cluster may be a small group that matters.
TABLE_ROWS_TO_AN_OUTLIER = 1_000
SMALLEST_HANDFUL = 5
LARGEST_HANDFUL = 50
#: It is also this many times smaller than the average cluster, so that a small table's clusters are not all handfuls.
TIMES_SMALLER_THAN_AVERAGE = 10

#: Enough rows to tell a mean membership or a variance.
SAMPLE = 5_000
#: Memberships are about equal if a row's largest is on average less than this many times an equal share.
NEARLY_EQUAL = 1.15
#: What the fix for that sets. It is near 1, where clusters are crisp.
LOWER_FUZZINESS = 1.2
#: A cluster has a single value of a column if its variance there is below this share of the table's.
SINGLE_VALUE_VARIANCE = 1e-4


def cautions_for(result: Result) -> list[Notice]:
    checks = (
        _stopped_early,
        _broken_limits,
        _parted_rows,
        _dominant_column,
        _outlier_clusters,
        _fewer_clusters,
        _equal_memberships,
        _single_values,
    )
    notices = [check(result) for check in checks]
    return [notice for notice in notices if notice]


def _stopped_early(result: Result) -> Notice | None:
    if not result.stopped:
        return None
    text = Text("The run was stopped early. This is the best that it had found.")
    return Notice(text, warning=True, public=text)


def _broken_limits(result: Result) -> Notice | None:
    if not result.breaks_limits:
        return None
    text = Text("Since they were merged or split, the clusters no longer meet the size limits.")
    return Notice(text, warning=True, public=text)


def _parted_rows(result: Result) -> Notice | None:
    if not result.fit.parted:
        return None
    text = plural(
        "To meet the size limits, {n:,} row was parted from identical ones. Apply and SQL keep such rows together.",
        "To meet the size limits, {n:,} rows were parted from identical ones. Apply and SQL keep such rows together.",
        result.fit.parted,
    )
    return Notice(text, public=text)


def _dominant_column(result: Result) -> Notice | None:
    column_count = len(result.transform.features)
    if column_count < 2 or result.fit.k < 2:
        return None
    if result.follows_shapes and not _means_tell_nearly_all(result):
        return None
    shares = _shares_of_difference(result)
    name = max(shares, key=lambda name: shares[name])
    # Places that lie along a parallel differ only in their longitude, with nothing amiss.
    if isinstance(result.transform.joint_of.get(name), OnGlobe):
        return None
    if shares[name] < (DOMINANT_SHARE_OF_TWO if column_count == 2 else DOMINANT_SHARE):
        return None
    text = Text(
        "“{name}” alone decides the clusters: it makes up {share} of the difference between them.",
        name=Titles(result.recipe).short(name),
        share=percent(round(shares[name], SHARE_DECIMALS)),
    )
    if result.recipe.preparation.column_scale != "auto" and isinstance(result.transform.named[name], Amount):
        fix = Fix(Text("Scale automatically"), partial(Recipe.with_settings, scale="auto"))
    else:
        fix = Fix(Text("Only describe with it"), partial(Recipe.with_columns, names=[name], role="describe"))
    return Notice(text, warning=True, fix=fix, public=text)


def _shares_of_difference(result: Result) -> dict[str, float]:
    """Each used column's share of the variance between the clusters' centres."""
    variances = _variances_between(result)
    total = variances.sum() or 1
    return {name: variances[span].sum() / total for name, span in result.transform.spans.items()}


def _variances_between(result: Result) -> Vector:
    centres = result.fit.centres
    return result.shares @ (centres - result.shares @ centres) ** 2


def _means_tell_nearly_all(result: Result) -> bool:
    """Those of rings differ only by chance, and one column may well make up most of that."""
    between = _variances_between(result).sum()
    within = result.fit.sse / len(result.rows)
    return bool(between >= DOMINANT_SHARE * (between + within))


def _outlier_clusters(result: Result) -> Notice | None:
    count = len(result.rows)
    handful = min(max(SMALLEST_HANDFUL, count / TABLE_ROWS_TO_AN_OUTLIER), LARGEST_HANDFUL)
    average_size = count / result.fit.k
    # A few rows that stand for many cases are no outliers.
    sizes = result.sizes if result.cases is None else np.maximum(result.sizes, result.shares * count)
    clusters = np.flatnonzero(sizes <= min(handful, average_size / TIMES_SMALLER_THAN_AVERAGE))
    if not len(clusters):
        return None
    is_outlier = np.isin(result.fit.labels, clusters)
    rows = tuple(np.sort(result.rows[is_outlier]).tolist())
    text = plural(
        "Cluster {numbers} is only a handful of outliers ({rows:,} of {count:,} rows).",
        "Clusters {numbers} are only handfuls of outliers ({rows:,} of {count:,} rows).",
        len(clusters),
        numbers=listing((clusters + 1).tolist()),
        rows=len(rows),
        count=count,
    )
    fix = Fix(Text("Leave them out"), partial(Recipe.leaving_out, rows=rows))
    return Notice(text, warning=True, fix=fix, rows=rows, public=text)


def _fewer_clusters(result: Result) -> Notice | None:
    """A soft method drops a cluster in which no row has its largest share."""
    asked = result.recipe.search.k
    if result.fit.memberships is None or asked is None or result.fit.k >= asked:
        return None
    text = Text("Only {found} of the {k} clusters are any row's first choice.", found=result.fit.k, k=asked)
    return Notice(text, warning=True, public=text)


def _equal_memberships(result: Result) -> Notice | None:
    """Where distances are all much alike, too high a fuzziness draws every centre to the table's mean."""
    fit = result.fit
    search = result.recipe.search
    if fit.memberships is None or fit.k == 1 or "fuzziness" not in search.params.settings():
        return None
    largest_shares = fit.memberships[spaced(len(fit.labels), SAMPLE)].max(axis=1)
    if largest_shares.mean() >= NEARLY_EQUAL / fit.k:
        return None
    text = Text("Every row belongs about equally to every cluster, as happens with many columns.")
    fix = Fix(Text("Lower the fuzziness"), partial(_lower_fuzziness, search=search))
    return Notice(text, warning=True, fix=fix, public=text)


def _lower_fuzziness(recipe: Recipe, search: Search) -> Recipe:
    """`search` is the result's, since the recipe may have another method by the time that the fix is applied."""
    return recipe.with_settings(method=search.method, params=replace(search.params, **{"fuzziness": LOWER_FUZZINESS}))


def _single_values(result: Result) -> Notice | None:
    """A cluster without spread in a column has a boundless likelihood, which outweighs all the other columns."""
    covariances = result.fit.assigner.covariances
    if not covariances:
        return None
    smallest_variances = np.min([np.diag(covariance) for covariance in covariances], axis=0)
    table_variances = result.points[spaced(len(result.rows), SAMPLE)].var(axis=0)
    is_single = smallest_variances < SINGLE_VALUE_VARIANCE * table_variances
    names = [name for name, span in result.transform.spans.items() if is_single[span].any()]
    # If it is so of every column, the fix would leave none to cluster on.
    if not names or len(names) == len(result.transform.features):
        return None
    text = Text(
        "A cluster has a single value of {names}, which a mixture takes for a perfect fit.",
        names=Titles(result.recipe).quoted(names),
    )
    fix = Fix(Text("Only describe with them"), partial(Recipe.with_columns, names=names, role="describe"))
    return Notice(text, warning=True, fix=fix, public=text)
