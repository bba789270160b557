"""How well clusters agree with true labels."""

from dataclasses import dataclass

import numpy as np

from core.base.arrays import Indices, Labels
from core.base.errors import UserError
from core.base.text import Text
from core.run.scores import contingency
from core.table.table import Column

MOST_CLASSES = 1_000


@dataclass(frozen=True, eq=False)
class Agreement:
    #: The true classes, ordered so that cluster i is matched with class `matches[i]` (or -1) along a diagonal.
    classes: tuple[str, ...]
    matches: Indices
    #: Clusters × classes. Rows without a true label are not counted.
    confusion: np.ndarray
    accuracy: float
    adjusted_rand: float
    nmi: float


def agreement_of(truth: Column, rows: Indices, labels: Labels, k: int) -> Agreement:
    """Each cluster is matched with a different class, so as to get the most rows right (the Hungarian method).

    All three scores come from the one confusion matrix; scikit-learn's would each go through the rows again.
    """
    from scipy.optimize import linear_sum_assignment

    levels, codes = truth.categories.levels, truth.categories.codes[rows]
    known = codes >= 0
    if not known.any() or len(levels) > MOST_CLASSES:
        raise UserError(
            Text(
                "“{name}” cannot be the true labels: it needs from 1 to {most:,} different values.",
                name=truth.name,
                most=MOST_CLASSES,
            )
        )
    counts = contingency(labels[known], codes[known], k, len(levels))
    clusters, classes = linear_sum_assignment(counts, maximize=True)
    order = [*classes, *sorted(set(range(len(levels))) - set(classes))]
    matches = np.full(k, -1)
    matches[clusters] = np.arange(len(clusters))

    total = float(counts.sum())
    margins = counts.ravel(), counts.sum(axis=1), counts.sum(axis=0)
    both, ours, theirs = (float((x * (x - 1.0)).sum()) for x in margins)
    chance = ours * theirs / max(total * (total - 1), 1)
    room = (ours + theirs) / 2 - chance
    joint, our_entropy, their_entropy = (-float((x[x > 0] / total * np.log(x[x > 0] / total)).sum()) for x in margins)
    entropies = our_entropy + their_entropy
    return Agreement(
        tuple(levels[i] for i in order),
        matches,
        counts[:, order],
        float(counts[clusters, classes].sum() / total),
        (both - chance) / room if room else 1.0,
        max(0.0, 2 * (entropies - joint) / entropies) if entropies else 1.0,
    )
