import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import coo_matrix
from scipy.sparse.csgraph import connected_components
from scipy.spatial.distance import cdist
from support.shapes import labelled

from core.base.tasks import finish
from core.base.workers import Workers
from core.engine.shapes.links import Links, joined, joined_where_weakest
from core.engine.shapes.neighbours import find_neighbours
from core.engine.shapes.survey import SURVEYING


def neighbours_of(points, count):
    with Workers() as workers:
        return finish(find_neighbours(points, count, workers, SURVEYING))


def links(first, second, values):
    return Links(np.array(first, np.int32), np.array(second, np.int32), np.array(values))


@given(st.integers(2, 400), st.integers(1, 9), st.integers(1, 64), st.integers(0, 99), st.booleans())
def test_neighbours_are_the_nearest_other_rows_in_order(count, columns, wanted, seed, has_ties):
    points = np.random.default_rng(seed).normal(size=(count, columns))
    points = points.round() if has_ties else points
    wanted = min(wanted, count - 1)

    found = neighbours_of(points, wanted)

    distances = cdist(points, points) + np.diag(np.full(count, np.inf))
    expected = np.sort(distances, axis=1)[:, :wanted]
    assert np.take_along_axis(distances, found.rows, axis=1) == pytest.approx(expected, abs=1e-4)
    assert all(len(set(rows)) == wanted for rows in found.rows.tolist())
    assert found.distances * np.abs(points - points.mean(axis=0)).max() == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize(("factor", "offset"), [(1e130, 0), (1e-130, 0), (1, 1e9)])
def test_neither_the_unit_nor_an_offset_changes_who_is_near(factor, offset):
    points = np.random.default_rng(0).normal(size=(50, 2))

    assert (neighbours_of(points * factor + offset, 3).rows == neighbours_of(points, 3).rows).all()


def test_bridges_join_the_parts_by_their_narrowest_gaps():
    row = np.linspace(0, 1, 20)[:, None]
    points, _ = labelled(row, row + 3, row + 10, row + 12.5)
    neighbours = neighbours_of(points, 4)

    bridges = neighbours.bridges(neighbours.links(4), np.arange(80, dtype=np.int32))

    pairs = {tuple(sorted(pair)) for each in bridges for pair in zip(each.first, each.second, strict=True)}
    assert pairs == {(19, 20), (39, 40), (59, 60)}


@given(st.lists(st.tuples(st.integers(0, 29), st.integers(0, 29)), max_size=40))
def test_joining_gives_scipy_s_connected_components(pairs):
    first, second = np.array(pairs, int).reshape(-1, 2).T

    _, expected = connected_components(coo_matrix((np.ones(len(first)), (first, second)), (30, 30)))
    assert joined(30, first, second).tolist() == expected.tolist()


def test_links_between_two_groups_become_one_and_those_within_a_group_go():
    between = links([0, 1, 3, 0, 4], [2, 3, 0, 1, 2], [1.0, 5, 2, 9, 7]).between(np.array([0, 0, 1, 1, 2]), np.maximum)

    assert (between.first.tolist(), between.second.tolist(), between.values.tolist()) == ([0, 1], [1, 2], [5, 7])


def test_two_large_groups_are_not_joined_through_a_small_one():
    through_the_middle = links([0, 1], [1, 2], [0, 0])

    merged = joined_where_weakest(through_the_middle, np.array([0.2, 0.1]), sizes=np.array([50, 2, 50]), most=2)

    assert merged.tolist() == [0, 1, 1]
