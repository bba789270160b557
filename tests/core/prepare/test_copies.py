"""Near-copies share one column's weight, and columns that merely agree do not."""

from dataclasses import replace

import numpy as np
import pytest
from sklearn.metrics import adjusted_rand_score
from support.blanks import NAMES, with_blanks
from support.tables import blobs, findings_of, inspection_of, result_of, table_with

from core.base.tasks import finish
from core.prepare.inspection import inspect_table
from core.prepare.preparing import prepare

ROWS = 300


def noise(seed):
    return np.random.default_rng(seed).normal(size=ROWS)


def noisy_copy(values, correlation, seed):
    standard = (values - values.mean()) / values.std()
    return correlation * standard + np.sqrt(1 - correlation**2) * noise(seed)


def inspected(*columns, blanks=0):
    return inspection_of(with_blanks([np.round(column, 4) for column in columns], blanks))


def named(**columns):
    return finish(inspect_table(table_with(**{name: np.round(values, 4) for name, values in columns.items()})))


def about_copies(inspection, recipe=None):
    notices = inspection.notices(recipe or inspection.recipe)
    return [notice for notice in notices if "nearly the same" in str(notice) or "near-copies" in str(notice)]


X = noise(100)
GROUPS = np.arange(ROWS) % 3
POINTS = np.array([[0, 0], [12, 0], [6, 10]])[GROUPS] + np.column_stack([noise(101), noise(102)])
COPIES = {
    "close": [noisy_copy(X, 0.99, seed) for seed in range(10)],
    "loose": [noisy_copy(X, 0.9, seed) for seed in range(10)],
    "other units and signs": [(-3) ** seed * noisy_copy(X, 0.9 + seed / 100, seed) + 7 for seed in range(10)],
    "monotone": [X, -X, X**3, np.exp(X), np.exp(2 * X), 1 / (10 + X), np.tanh(X), 5 * X, X + 9, np.exp(-X)],
    "of a long tail": [noisy_copy(np.exp(X), 0.97, seed) for seed in range(10)],
}


@pytest.mark.parametrize("kind", COPIES)
def test_ten_copies_do_not_hide_the_groups_in_the_other_columns(kind):
    inspection = inspected(*COPIES[kind], *POINTS.T)

    sharing = result_of(inspection, k=3, method="kmeans++")
    outvoted = result_of(inspection, k=3, method="kmeans++", copies="keep")

    assert inspection.recipe.preparation.sharing == [NAMES[:10]]
    assert adjusted_rand_score(GROUPS, sharing.labels) > 0.95
    assert adjusted_rand_score(GROUPS, outvoted.labels) < 0.6


def test_copies_together_have_the_variance_of_one_column():
    inspection = inspected(X, 2.54 * X, -X, noise(1))

    points = finish(prepare(inspection.table, inspection.recipe.preparation)).points

    assert points.var(axis=0) == pytest.approx([1 / 3, 1 / 3, 1 / 3, 1])


def test_copies_are_found_among_blanks():
    assert inspected(*COPIES["close"], *POINTS.T, blanks=0.3).recipe.preparation.sharing == [NAMES[:10]]


@pytest.mark.parametrize(("groups", "columns", "apart"), [(2, 2, 25), (2, 20, 6), (3, 3, 8), (5, 2, 12), (5, 8, 2.5)])
def test_columns_that_agree_only_because_the_groups_differ_are_no_copies(groups, columns, apart):
    levels = apart * (np.arange(ROWS) % groups)
    agreeing = [levels + noise(seed) for seed in range(columns)]

    assert np.corrcoef(agreeing)[0, 1] > 0.87
    assert inspected(*agreeing, noise(50)).copies == ()


def test_nor_are_they_where_only_other_columns_show_the_groups():
    points, groups = blobs([ROWS // 12] * 12, columns=4, apart=15)
    agreeing = [groups + 0.7 * noise(seed) for seed in (1, 2)]

    assert inspected(*agreeing, noise(3)).copies != ()
    assert inspected(*agreeing, *points.T).copies == ()


def test_columns_that_are_only_related_or_share_one_outlier_are_no_copies():
    columns = [X, noisy_copy(X, 0.9, 1), noise(2)]

    assert inspected(*(np.append(column, 1e6) for column in columns)).copies == ()


def test_a_column_that_is_related_to_copies_is_not_one_of_them():
    inspection = inspected(noisy_copy(X, 0.8, 1), X, 2 * X, 3 * X, 4 * X, noise(2))

    assert inspection.recipe.preparation.sharing == [NAMES[1:5]]


def test_the_columns_of_a_series_are_no_copies():
    weeks = {f"Week {week}": 50 + 9 * values for week, values in enumerate(COPIES["close"], 1)}

    assert named(**weeks, Margin=noise(20)).copies == ()


def test_a_survey_s_questions_are_no_copies():
    answers = [np.clip(np.rint(3 + 1.2 * values), 1, 5).astype(int) for values in COPIES["close"]]
    inspection = named(**{f"Q{number}": values for number, values in enumerate(answers, 1)}, Spend=noise(20))

    assert inspection.recipe.columns["Q1"].is_question
    assert inspection.copies == ()


def test_the_order_of_the_rows_decides_nothing():
    rng = np.random.default_rng(0)
    first, unrelated = rng.normal(size=(2, 2_500))
    near_the_bar = [first + rng.normal(0, 0.33, 2_500) for _ in range(2)]
    header, *rows = with_blanks(np.round([first, *near_the_bar, unrelated], 3), 0)

    found = {inspection_of([header, *ordered]).copies for ordered in (rows, rows[::-1], sorted(rows, key=str))}

    assert len(found) == 1


@pytest.fixture(scope="module")
def sales():
    cost = 300 + 50 * X
    return named(Rating=noise(1), Tax=0.05 * cost, Total=1.05 * cost, Cost=cost)


def test_a_weight_of_the_user_s_own_is_kept_and_the_others_share(sales):
    recipe = sales.recipe.with_columns(["Tax"], weight=3.0)

    assert recipe.preparation.weights == {"Rating": 1, "Tax": 3, "Total": 0.5, "Cost": 0.5}


def test_only_used_copies_share_and_only_beside_another_column(sales):
    without_tax = sales.recipe.with_columns(["Tax"], role="describe")
    alone = sales.recipe.with_columns(["Rating"], role="describe")

    assert without_tax.preparation.weights == {"Rating": 1, "Total": 0.5, "Cost": 0.5}
    assert set(alone.preparation.weights.values()) == {1}
    assert about_copies(sales, alone) == []


def test_the_notice_says_so_and_its_fix_goes_both_ways(sales):
    (sharing,) = about_copies(sales)
    kept = sharing.fix.apply(sales.recipe)
    (counting,) = about_copies(sales, kept)

    assert str(sharing) == "“Total”, “Tax”, “Cost” say nearly the same, so together they count as one column."
    assert str(counting) == "“Total”, “Tax”, “Cost” say nearly the same, so the same thing counts 3 times."
    assert not sharing.warning
    assert set(kept.preparation.weights.values()) == {1}
    assert counting.fix.apply(kept) == sales.recipe


def test_under_another_scaling_they_count_in_full_with_a_warning(sales):
    recipe = sales.recipe.with_settings(scale="zscore")

    (notice,) = about_copies(sales, recipe)
    fixed = notice.fix.apply(recipe)

    assert set(recipe.preparation.weights.values()) == {1}
    assert notice.warning
    assert fixed.names("use") == ["Rating", "Total"]
    assert about_copies(sales, fixed) == []


def test_a_recipe_from_before_copies_were_shared_counts_them_in_full_until_it_is_fixed(sales):
    earlier = sales.recipe.with_all_columns(
        {name: replace(choice, copy_group=None) for name, choice in sales.recipe.columns.items()}
    )

    (notice,) = about_copies(sales, earlier)

    assert set(earlier.preparation.weights.values()) == {1}
    assert notice.fix.apply(earlier) == sales.recipe


def test_many_groups_get_one_notice():
    inspection = inspected(*(unit * noise(seed) for seed in range(9) for unit in (1, 2.54)))

    (notice,) = about_copies(inspection)

    assert str(notice).endswith("18 columns count as 9.")


def test_the_most_telling_copy_speaks_for_all_in_names_and_rules():
    cost = 300 + 20 * X + 200 * (np.arange(ROWS) % 2)
    inspection = named(Rating=noise(1), Tax=0.05 * cost, Total=1.05 * cost, Cost=cost)

    findings = findings_of(inspection, "rules", k=2, method="kmeans++")

    assert sorted(findings.suggested) == ["High Total", "Low Total"]
    assert all(str(rule).startswith("Total") for rule in findings.rules)
