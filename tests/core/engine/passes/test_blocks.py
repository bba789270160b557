"""Cutting a pass into blocks."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.engine.passes.blocks import aligned_singles, cut_into_blocks, even_spans


@given(count=st.integers(1, 5_000), cost=st.floats(1, 1e7))
def test_blocks_cover_every_tile_once_and_none_is_empty(count, cost):
    spans = cut_into_blocks(count, cost).spans

    assert [tile for span in spans for tile in range(*span)] == list(range(count))
    assert all(first < end for first, end in spans)


@pytest.mark.parametrize(("cycles", "blocks"), [(9e5, 1), (1e6, 2), (3e6, 6), (1e9, 16), (5e9, 50)])
def test_a_longer_pass_has_more_blocks(cycles, blocks):
    assert len(cut_into_blocks(1_000, cycles / 1_000).spans) == blocks


def test_edges_lie_around_the_blocks():
    blocks = cut_into_blocks(10, 2e5)

    assert blocks.spans == [(0, 2), (2, 5), (5, 7), (7, 10)]
    assert blocks.edges.tolist() == [0, 2, 5, 7, 10]
    assert blocks.cost_each == 4e5


def test_spans_differ_in_length_by_one_at_most():
    assert even_spans(8, 3) == [(0, 2), (2, 5), (5, 8)]


@pytest.mark.parametrize("shape", [(1,), (33,), (3, 5, 16), (100, 7)])
def test_an_aligned_array_starts_on_a_cache_line(shape):
    arrays = [aligned_singles(*shape) for _ in range(8)]

    assert {array.ctypes.data % 64 for array in arrays} == {0}
    assert {array.shape for array in arrays} == {shape}
    assert arrays[0].dtype == np.float32
