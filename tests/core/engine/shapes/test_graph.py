import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import adjusted_rand_score
from sklearn.neighbors import kneighbors_graph
from support.shapes import surveyed, three_rings

from core.engine.shapes.graph import NEIGHBOURS, Graph, spectral_cut


def test_cut_shares_are_those_of_scikit_learn_s_graph():
    points = np.random.default_rng(0).normal(size=(200, 3))
    labels = (points[:, 0] > 0.5).astype(np.int32)
    directed = kneighbors_graph(points, NEIGHBOURS).toarray()
    weights = directed + directed.T

    expected = [weights[labels == own][:, labels != own].sum() / weights[labels == own].sum() for own in (0, 1)]
    assert surveyed(points).graph.cut_shares(labels) == pytest.approx(expected)


@given(st.integers(0, 999), st.integers(2, 5))
def test_after_moving_nodes_no_single_move_lowers_the_cut(seed, k):
    rng = np.random.default_rng(seed)
    halves = rng.integers(0, 4, (12, 12)) * (rng.random((12, 12)) < 0.3) + np.eye(12)
    graph = Graph.of_matrix(halves + halves.T)
    start = np.arange(12, dtype=np.int32) % k

    moved = graph.with_lower_cut(start)

    cut = graph.cut_shares(moved).sum()
    assert cut <= graph.cut_shares(start).sum()
    assert len(set(moved)) == k
    for node, other in zip(graph.links.first, graph.links.second, strict=True):
        tried = moved.copy()
        tried[node] = moved[other]
        assert len(set(tried)) < k or graph.cut_shares(tried).sum() >= cut - 1e-9


def test_the_spectral_cut_parts_rings():
    points, truth = three_rings()
    survey = surveyed(points)

    labels = spectral_cut(survey.graph, survey.basins, 3, np.random.default_rng(0))

    assert adjusted_rand_score(truth, labels) == 1
