import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.base.ordered import Ordered
from core.base.weights import effective_count, fair_sample, relative_weights, weighted_sample

UNEVEN = np.random.default_rng(0).lognormal(0, 1, 5_000)


@pytest.mark.parametrize("factor", [3, 0.1, 1e-200, 7e200])
def test_relative_weights_are_the_same_whatever_the_weights_were_multiplied_by(factor):
    assert relative_weights(np.array([0.3, 0.6, 0.75]) * factor).tolist() == [1, 2, 2.5]


def test_equal_weights_are_no_weights():
    assert relative_weights(np.full(4, 0.7)) is None


def test_the_effective_count_is_kish_s():
    # (1 + 1 + 2 + 4)² / (1 + 1 + 4 + 16)
    assert effective_count(np.array([1.0, 1, 2, 4]) * 1e200) == pytest.approx(64 / 22)


def test_a_weighted_sample_stands_for_the_whole_weight_and_holds_the_heaviest_rows():
    sample = weighted_sample(len(UNEVEN), 1_000, UNEVEN)

    assert len(set(sample.rows.tolist())) == len(sample.rows) == 1_000
    assert sample.weights.sum() == pytest.approx(UNEVEN.sum(), rel=0.002)
    assert set(np.argsort(UNEVEN)[-50:]) < set(sample.rows)


def test_a_fair_sample_has_the_effective_count_and_goes_by_weight():
    weights = np.tile([1.0, 1, 1, 3], 1_000)

    rows = fair_sample(4_000, 10_000, weights)
    fewer = fair_sample(4_000, 600, weights[np.random.default_rng(0).permutation(4_000)])

    assert len(rows) == 3_000
    assert np.mean(weights[np.random.default_rng(0).permutation(4_000)][fewer] == 3) == pytest.approx(0.5, abs=0.05)


@given(st.lists(st.tuples(st.integers(-50, 50), st.integers(1, 6)), min_size=1, max_size=30), st.floats(0, 1))
def test_ordered_values_with_weights_have_the_figures_of_the_repeated_values(pairs, share):
    values, weights = np.array(pairs, float).T
    repeated = values.repeat(weights.astype(int))

    ordered = Ordered.of(values, weights)

    assert ordered.quantile(share) == pytest.approx(np.quantile(repeated, share), abs=1e-9)
    assert ordered.mean == pytest.approx(repeated.mean(), abs=1e-9)
    assert ordered.deviation == pytest.approx(repeated.std(), abs=1e-9)
    assert ordered.tamed().mean == pytest.approx(Ordered.of(repeated).tamed().mean, abs=1e-9)
