"""Clusters under size limits, and edited ones, are the same in a database."""

from functools import cache

import numpy as np
import pytest
from support.models import explanation_of
from support.querying import labels_in
from support.tables import numbers

from core.base.tasks import finish
from core.jobs.editing import edit_clusters
from core.model.editing import Merge, Split

ROWS = numbers(np.random.default_rng(0).lognormal(size=(200, 3)).round(3))


@cache
def limited():
    return explanation_of(ROWS, k=5, equal_sizes=True, scale="auto")


@cache
def edited(method):
    explanation = explanation_of(ROWS, k=4, method=method, scale="auto")
    for edit in (Merge((0, 2)), Split(0, 3), Split(3, 2), Merge((1, 5))):
        explanation = finish(edit_clusters(explanation, edit))
    return explanation


def test_prices_give_equal_sizes(database):
    labels = labels_in(database, limited().model, ROWS)

    assert np.bincount(labels).tolist() == [40] * 5
    assert labels == limited().result.labels.tolist()


@pytest.mark.parametrize("method", ["rime", "mixture"])
def test_merged_and_split_clusters_are_those_of_the_run(database, method):
    assert labels_in(database, edited(method).model, ROWS) == edited(method).result.labels.tolist()
