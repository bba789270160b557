"""Notices about a result: signs that the clusters reflect the preparation rather than the data."""

from dataclasses import replace
from functools import partial

import numpy as np

from core.base.arrays import spaced
from core.base.formatting import listing, percent
from core.base.notices import Fix, Notice
from core.base.text import Text, plural
from core.engine.assigners.soft import FuzzyCentres
from core.prepare.features import Amount
from core.prepare.recipe import Recipe
from core.run.result import Result


def cautions_for(result: Result) -> list[Notice]:
    notices = [*_dominant_column(result), *_outlier_clusters(result), *_soft_trouble(result)]
    if result.stopped:
        notices.insert(0, Notice(Text("The run was stopped early. This is the best that it had found."), warning=True))
    return notices


def _dominant_column(result: Result) -> list[Notice]:
    if len(result.transform.features) < 2 or result.fit.k < 2:
        return []
    shares = result.sizes / result.sizes.sum()
    centres = result.fit.assigner.cluster_centres
    between = shares @ (centres - shares @ centres) ** 2
    parts = {name: between[span].sum() / (between.sum() or 1) for name, span in result.transform.spans.items()}
    name = max(parts, key=lambda name: parts[name])
    if parts[name] < (0.9 if len(parts) > 2 else 0.98):
        return []
    text = Text(
        "“{name}” alone decides the clusters: it makes up {share} of the difference between them.",
        name=name,
        share=percent(round(parts[name], 6)),
    )
    if result.recipe.preparation.scale != "auto" and isinstance(result.transform.named[name], Amount):
        fix = Fix(Text("Scale automatically"), partial(Recipe.with_settings, scale="auto"))
    else:
        fix = Fix(Text("Only describe with it"), partial(Recipe.with_columns, names=[name], role="describe"))
    return [Notice(text, warning=True, fix=fix)]


def _outlier_clusters(result: Result) -> list[Notice]:
    count = len(result.rows)
    handful = min(max(5, count / 1000), 50, count / result.fit.k / 10)
    tiny = np.flatnonzero(result.sizes <= handful)
    if not len(tiny):
        return []
    rows = tuple(np.sort(result.rows[np.isin(result.fit.labels, tiny)]).tolist())
    text = plural(
        "Cluster {numbers} is only a handful of outliers ({rows:,} of {count:,} rows).",
        "Clusters {numbers} are only handfuls of outliers ({rows:,} of {count:,} rows).",
        len(tiny),
        numbers=listing((tiny + 1).tolist()),
        rows=len(rows),
        count=count,
    )

    def leave_out(recipe: Recipe) -> Recipe:
        return recipe.with_settings(excluded=tuple(sorted({*recipe.preparation.excluded, *rows})))

    return [Notice(text, warning=True, fix=Fix(Text("Leave them out"), leave_out), rows=rows)]


def _soft_trouble(result: Result) -> list[Notice]:
    fit, notices = result.fit, []
    if fit.memberships is None:
        return []
    if result.recipe.search.k and fit.k < result.recipe.search.k:
        text = Text(
            "Only {found} of the {k} clusters are any row's first choice.", found=fit.k, k=result.recipe.search.k
        )
        notices.append(Notice(text, warning=True))
    if isinstance(fit.assigner, FuzzyCentres):
        if fit.k > 1 and fit.memberships[spaced(len(fit.labels), 5_000)].max(axis=1).mean() < 1.15 / fit.k:
            text = Text("Every row belongs about equally to every cluster, as happens with many columns.")

            def crisper(recipe: Recipe) -> Recipe:
                return recipe.with_settings(
                    params=replace(result.recipe.search.params, **{"fuzziness": 1.2}), method="fuzzy"
                )

            notices.append(Notice(text, warning=True, fix=Fix(Text("Lower the fuzziness"), crisper)))
        return notices
    variances = np.min([np.diag(covariance) for covariance in fit.assigner.covariances], axis=0)
    overall = result.points[spaced(len(fit.labels), 5_000)].var(axis=0)
    flat = [name for name, span in result.transform.spans.items() if (variances[span] < 1e-4 * overall[span]).any()]
    if flat and len(flat) < len(result.transform.features):
        text = Text(
            "A cluster has a single value of {names}, which a mixture takes for a perfect fit.",
            names=listing([f"“{name}”" for name in flat]),
        )
        fix = Fix(Text("Only describe with them"), partial(Recipe.with_columns, names=flat, role="describe"))
        notices.append(Notice(text, warning=True, fix=fix))
    return notices
