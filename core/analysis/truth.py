"""How well clusters agree with true labels."""

from dataclasses import dataclass

import numpy as np

from core.analysis.statistics import adjusted_rand, normalised_mutual_information
from core.base.arrays import Indices, Labels
from core.base.errors import UserError
from core.base.overlaps import contingency
from core.base.text import Text
from core.engine.fit import Fit
from core.prepare.recipe import Recipe
from core.prepare.titles import NO_TITLES, Titles
from core.prepare.values import categories_of
from core.table.table import Categories, Column, Table

#: A column with more values than this names rows rather than groups, and its confusion table could not be read.
MOST_CLASSES = 1_000


@dataclass(frozen=True, eq=False, kw_only=True)
class Agreement:
    #: The true classes: first those that are matched, in their clusters' order, so that matches lie along a diagonal.
    classes: tuple[str, ...]
    #: For each cluster, the place of its class among those, or -1 if it has none.
    matches: Indices
    #: Clusters × classes. Rows without a true label are not counted.
    confusion: np.ndarray
    accuracy: float
    adjusted_rand: float
    nmi: float


def agreement_under(recipe: Recipe, table: Table, *, rows: Indices, fit: Fit) -> Agreement:
    """With the recipe's true labels, as it reads and calls them."""
    assert recipe.truth is not None
    return agreement_of(table.named[recipe.truth], rows=rows, labels=fit.labels, k=fit.k, titles=Titles(recipe))


def agreement_of(truth: Column, rows: Indices, labels: Labels, k: int, titles: Titles = NO_TITLES) -> Agreement:
    """Each cluster is matched with a different class, so as to get the most rows right (the Hungarian method).

    `labels` are those of the source's `rows`. All three scores come from the one confusion table, where scikit-learn's
    would each go through the rows again.
    """
    from scipy.optimize import linear_sum_assignment

    value_titles = titles.values(truth.name)
    categories = categories_of(truth, value_titles.choice.missing_codes)
    _check_classes(titles, truth.name, categories=categories, rows=rows)
    classes = value_titles.levels(categories.levels)
    codes = categories.codes[rows]
    is_labelled = codes >= 0
    counts = contingency(labels[is_labelled], codes[is_labelled], rows=k, columns=len(classes))
    matched_clusters, matched_classes = linear_sum_assignment(counts, maximize=True)
    unmatched_classes = sorted(set(range(len(classes))) - set(matched_classes))
    order = [*matched_classes, *unmatched_classes]
    matches = np.full(k, -1)
    matches[matched_clusters] = np.arange(len(matched_clusters))
    return Agreement(
        classes=tuple(classes[place] for place in order),
        matches=matches,
        confusion=counts[:, order],
        accuracy=float(counts[matched_clusters, matched_classes].sum() / counts.sum()),
        adjusted_rand=adjusted_rand(counts),
        nmi=normalised_mutual_information(counts),
    )


def _check_classes(titles: Titles, name: str, *, categories: Categories, rows: Indices) -> None:
    if (categories.codes[rows] < 0).all() or len(categories.levels) > MOST_CLASSES:
        raise UserError(
            Text(
                "“{name}” cannot be the true labels: it needs from 1 to {most:,} different values.",
                name=titles.short(name),
                most=MOST_CLASSES,
            )
        )
