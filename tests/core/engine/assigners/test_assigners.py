"""Each kind of assigner against a second implementation, in a database, and after saving."""

import sqlite3

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import cdist
from scipy.stats import multivariate_normal
from sklearn.mixture import GaussianMixture as TheirMixture
from sqlglot import exp

from core.base.tasks import finish
from core.engine.assigners.edited import Edited
from core.engine.assigners.kinds import ASSIGNERS
from core.engine.assigners.nearest_centre import NearestCentre
from core.engine.assigners.priced import PricedCentres
from core.engine.assigners.soft import soft_assigner
from core.engine.kernels.components import Components
from core.export.sql import DIALECTS
from core.export.sql.dialects import dialect_of
from core.export.sql.source import Source
from core.export.sql.stages import Stages

RNG = np.random.default_rng(0)
POINTS = RNG.normal(0, 2, (500, 3))
CENTRES = RNG.normal(0, 1.5, (7, 3))
CLUSTERS = np.array([2, 0, 1, 0, 2, 2, 1])
PRICES = np.array([3.0, 0.0, -2.5])
SHARES = np.array([0.85, 0.12, 0.03])
FULL = np.array([np.cov(RNG.normal(size=(3, 9))) * size for size in (1, 2, 4)])
DIAGONAL = RNG.uniform(0.5, 4, (3, 3, 1))

EXAMPLES = {
    "one centre each": NearestCentre(CENTRES[:3]),
    "several centres each": NearestCentre(CENTRES, CLUSTERS),
    "priced": PricedCentres(CENTRES[:3], PRICES),
    "edited": Edited.of(NearestCentre(CENTRES[:3])).merged([0, 2]).split(0, NearestCentre(CENTRES[3:5])),
    "fuzzy": soft_assigner(Components(CENTRES[:3], np.zeros((3, 3, 0)), SHARES, 1.7)),
    "full mixture": soft_assigner(Components(CENTRES[:3], FULL, SHARES, 0.0)),
    "diagonal mixture": soft_assigner(Components(CENTRES[:3], DIAGONAL, SHARES, 0.0)),
}


@pytest.fixture(params=EXAMPLES)
def assigner(request):
    return EXAMPLES[request.param]


def assigned(assigner, points=POINTS):
    return finish(assigner.assign(np.array(points, float)))


def in_sqlite(assigner, rows):
    """Each row's cluster from 1."""
    inputs = {f"x{column}": exp.column(f"x{column}") for column in range(assigner.centres.shape[1])}
    stages = Stages(Source(table=exp.table_("points"), columns=inputs), dialect_of(DIALECTS["sqlite"]))
    cluster = finish(assigner.sql_form(list(inputs.values()), stages))
    database = sqlite3.connect(":memory:")
    database.create_function("POWER", 2, lambda value, power: None if value is None else value**power)
    database.execute(f"CREATE TABLE points ({', '.join(f'{name} REAL' for name in inputs)})")
    database.executemany(f"INSERT INTO points VALUES ({', '.join('?' * len(inputs))})", rows)
    return [number for (number,) in database.execute(stages.query([stages.define("cluster", cluster)]))]


def check_shares(assignment, expected):
    largest, next_largest = np.sort(expected)[:, ::-1].T[:2]
    assert assignment.memberships == pytest.approx(expected, abs=1e-5)
    assert np.array_equal(assignment.labels, expected.argmax(axis=1))
    assert assignment.confidence == pytest.approx(largest, abs=1e-5)
    assert np.array_equal(assignment.borderline, next_largest > 0.8 * largest)
    assert assignment.borderline.any()


def test_there_is_an_example_of_every_kind():
    assert {assigner.kind for assigner in EXAMPLES.values()} == set(ASSIGNERS)


def test_confidence_is_one_at_a_centre_and_none_on_a_border():
    assignment = assigned(NearestCentre(np.array([[0.0], [10.0]])), [[0], [2], [4.9], [5], [12]])

    assert assignment.labels.tolist() == [0, 0, 0, 0, 1]
    assert assignment.distance == pytest.approx([0, 2, 4.9, 5, 2])
    assert assignment.confidence == pytest.approx([1, 1 - 2 / 8, 1 - 4.9 / 5.1, 0, 1 - 2 / 12], abs=1e-6)
    assert assignment.borderline.tolist() == [False, False, True, True, False]


def test_a_row_between_two_centres_of_its_own_cluster_is_not_borderline():
    assignment = assigned(NearestCentre(np.array([[0.0], [10.0], [25.0]]), [0, 0, 1]), [[5]])

    assert assignment.confidence == pytest.approx([1 - 5 / 20])
    assert not assignment.borderline.any()


@given(st.integers(1, 60), st.integers(1, 9), st.integers(1, 14), st.integers(0, 2**32))
def test_a_cluster_is_as_near_as_its_nearest_centre(rows, columns, count, seed):
    rng = np.random.default_rng(seed)
    points = rng.normal(size=(rows, columns))
    centres = rng.normal(size=(count, columns))
    clusters = np.unique(rng.integers(4, size=count), return_inverse=True)[1]
    to_clusters = [cdist(points, centres[clusters == cluster]).min(axis=1) for cluster in np.unique(clusters)]
    nearest, rival = np.sort([*to_clusters, np.full(rows, np.inf)], axis=0)[:2]

    assignment = assigned(NearestCentre(centres, clusters), points)

    assert np.array_equal(assignment.labels, np.argmin(to_clusters, axis=0))
    assert assignment.distance == pytest.approx(nearest, abs=1e-5)
    assert assignment.confidence == pytest.approx(1 - nearest / rival, abs=1e-3)
    assert np.array_equal(assignment.borderline, assignment.confidence < 0.1)


def test_a_table_of_many_blocks_is_labelled_exactly_on_any_number_of_threads():
    points = np.random.default_rng(1).normal(size=(60_000, 8))
    assigner = NearestCentre(points[:40])

    for threads in (1, 3):
        assert np.array_equal(finish(assigner.label(points, threads)), cdist(points, points[:40]).argmin(axis=1))


def test_a_price_moves_the_border_and_confidence_is_measured_from_there():
    # The costs are equal at 6, where 36 = 16 + 20.
    assignment = assigned(PricedCentres(np.array([[0.0], [10.0]]), [0, 20]), [[0], [4], [6], [7], [10]])

    assert assignment.labels.tolist() == [0, 0, 0, 1, 1]
    assert assignment.distance == pytest.approx([0, 4, 6, 3, 0])
    assert assignment.confidence == pytest.approx([1, 1 - (16 / 56) ** 0.5, 0, 1 - (9 / 29) ** 0.5, 1], abs=1e-6)


def test_an_edited_model_asks_its_split_only_about_that_cluster_s_rows():
    found = cdist(POINTS, CENTRES[:3]).argmin(axis=1)
    part = cdist(POINTS, CENTRES[3:5]).argmin(axis=1)

    assert np.array_equal(assigned(EXAMPLES["edited"]).labels, np.where(found == 1, 1, 2 * part))


def test_fuzzy_shares_fall_with_a_power_of_the_distance():
    weights = cdist(POINTS, CENTRES[:3]) ** (-2 / (1.7 - 1))

    check_shares(assigned(EXAMPLES["fuzzy"]), weights / weights.sum(axis=1, keepdims=True))


@pytest.mark.parametrize(
    ("name", "covariances"),
    [("full mixture", FULL), ("diagonal mixture", [np.diag(variances[:, 0]) for variances in DIAGONAL])],
)
def test_a_mixture_s_shares_follow_bayes_rule(name, covariances):
    densities = np.transpose([multivariate_normal(CENTRES[j], covariances[j]).pdf(POINTS) for j in range(3)])
    joint = SHARES * densities

    check_shares(assigned(EXAMPLES[name]), joint / joint.sum(axis=1, keepdims=True))
    assert np.array_equal(EXAMPLES[name].covariances, covariances)


@pytest.mark.parametrize(("name", "shape"), [("full mixture", "full"), ("diagonal mixture", "diag")])
def test_a_mixture_has_as_many_free_parameters_as_scikit_learn_s(name, shape):
    theirs = TheirMixture(3, covariance_type=shape, max_iter=1, tol=1e9, random_state=0)
    with pytest.warns(match="converge"):
        theirs.fit(POINTS)
    penalty = theirs.aic(POINTS) + 2 * theirs.score(POINTS) * len(POINTS)

    assert EXAMPLES[name].free_parameters == round(penalty / 2)


def test_a_cluster_is_described_by_the_mean_of_its_centres():
    expected = [CENTRES[[1, 3]].mean(axis=0), CENTRES[[2, 6]].mean(axis=0), CENTRES[[0, 4, 5]].mean(axis=0)]

    assert EXAMPLES["several centres each"].k == 3
    assert EXAMPLES["several centres each"].cluster_centres == pytest.approx(np.array(expected))


def test_labelling_alone_gives_the_labels_of_a_full_assignment(assigner):
    assert np.array_equal(finish(assigner.label(POINTS)), assigned(assigner).labels)


def test_renumbering_moves_no_border(assigner):
    order = np.array([2, 0, 1])

    before = assigned(assigner)
    after = assigned(assigner.renumbered(order))

    assert np.array_equal(order[after.labels], before.labels)
    assert after.confidence == pytest.approx(before.confidence, abs=1e-6)


@pytest.mark.parametrize(
    "tying",
    [
        NearestCentre(np.array([[0.0], [2.0]])),
        soft_assigner(Components(np.array([[0.0], [2.0]]), np.zeros((2, 1, 0)), np.full(2, 0.5), 2.0)),
        soft_assigner(Components(np.array([[0.0], [2.0]]), np.ones((2, 1, 1)), np.full(2, 0.5), 0.0)),
    ],
    ids=lambda assigner: assigner.kind,
)
def test_a_row_on_a_border_stays_with_its_cluster_through_renumbering_and_in_a_database(tying):
    swapped = tying.renumbered(np.array([1, 0]))

    assert assigned(swapped, [[0], [1], [2]]).labels.tolist() == [1, 1, 0]
    assert in_sqlite(swapped, [[0], [1], [2]]) == [2, 2, 1]


def test_a_database_gives_every_row_its_label(assigner):
    assert in_sqlite(assigner, POINTS.tolist()) == (assigned(assigner).labels + 1).tolist()


def test_a_database_gives_a_row_that_was_left_out_no_label(assigner):
    assert in_sqlite(assigner, [[1.0, None, 2.0]]) == [None]


def test_the_saved_form_brings_back_the_same_assigner(assigner):
    assigner = assigner.renumbered(np.array([2, 0, 1]))

    restored = ASSIGNERS[assigner.kind].from_saved_form(assigner.saved_form(), columns=3)

    assert np.array_equal(assigned(restored).labels, assigned(assigner).labels)
    assert np.array_equal(assigned(restored).confidence, assigned(assigner).confidence)


def test_a_saved_form_for_other_columns_is_refused(assigner):
    with pytest.raises(ValueError, match="shape"):
        ASSIGNERS[assigner.kind].from_saved_form(assigner.saved_form(), columns=4)


@pytest.mark.parametrize(
    ("name", "damage"),
    [
        ("one centre each", {"clusters": np.array([0, 2, 2])}),
        ("one centre each", {"clusters": np.array([-1, 0, 1])}),
        ("one centre each", {"clusters": np.array([0, 1])}),
        ("one centre each", {"centres": np.full((3, 3), np.nan)}),
        ("fuzzy", {"clusters": np.array([0, 1, 1])}),
        ("fuzzy", {"fuzziness": np.array(1.0)}),
        ("full mixture", {"covariances": FULL[:, :, :2]}),
        ("full mixture", {"shares": SHARES[:2]}),
    ],
)
def test_a_saved_form_that_no_kernel_could_trust_is_refused(name, damage):
    assigner = EXAMPLES[name]

    with pytest.raises(ValueError, match="Expected"):
        ASSIGNERS[assigner.kind].from_saved_form({**assigner.saved_form(), **damage}, columns=3)
