"""A lone value far beyond all the rest counts as blank, and nothing else does."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.columns import inspected, notice_saying
from support.tables import DATA, findings_of, inspection_of, read_csv, result_of

from core.analysis.profiling import quantiles_of
from core.analysis.projection import column_axis
from core.prepare.typing_errors import typing_error_limit

PRICES = np.random.default_rng(0).uniform(10, 70, 60).round(2).tolist()
OTHER = np.random.default_rng(1).normal(50, 5, 61).round(2).tolist()

WITH_TYPO = read_csv(DATA / "faults" / "one_typo.csv")
WITH_BLANK = [[cell.replace("2470224702", "") for cell in row] for row in WITH_TYPO]


def limit_of(values):
    return typing_error_limit(np.sort(np.array(values, float)))


def notice_of(inspection, recipe=None):
    return notice_saying("typing error", inspection.notices(recipe or inspection.recipe))


def profile_of(findings, name):
    return next(profile for profile in findings.profiles if profile.name == name)


@pytest.mark.parametrize("errors", [[7_000], [45_004_500], [-9_000], [1e160], [30_000, 4e9], [-30_000, 4e9, 1e15]])
def test_the_limit_is_the_round_size_under_a_hundred_times_the_largest_of_the_rest(errors):
    assert 50 < max(PRICES) < 70
    assert limit_of(PRICES + errors) == 5_000


@pytest.mark.parametrize(
    "values",
    [
        pytest.param(PRICES, id="nothing odd"),
        pytest.param([*PRICES, 4_000], id="only sixty times the rest"),
        pytest.param([*PRICES, 900_000, 800_000], id="two of like size"),
        pytest.param([*PRICES, *[0] * 70, 900_000], id="mostly zero"),
        pytest.param([*PRICES[:7], 900_000], id="too few to tell"),
        pytest.param([*[5] * 40, 900_000], id="otherwise constant"),
        pytest.param([*PRICES, 1e-9], id="near zero"),
        pytest.param([2.0**power for power in range(20)] + [2.0**27], id="each twice the last"),
    ],
)
def test_these_are_left_alone(values):
    assert limit_of(values) is None


@pytest.mark.parametrize("rows", [30, 300, 3_000])
def test_true_long_tails_are_hardly_ever_cut(rows):
    rng = np.random.default_rng(rows)
    tails = [1 + rng.pareto(0.5, (300, rows)), 1 + rng.pareto(1, (300, rows)), rng.lognormal(0, 4, (300, rows))]
    columns = np.sort(np.vstack(tails))

    far_ahead = [column for column in columns if column[-1] > 100 * column[-2]]
    cut = [column for column in columns if limit_of(column)]

    assert len(far_ahead) > 25
    assert len(cut) <= len(columns) / 100


def test_a_doubled_number_is_found_in_a_long_tail_too():
    spend = np.random.default_rng(0).lognormal(5, 1.5, 500).round().tolist()

    assert max(spend) < limit_of([*spend, 1_234_012_340]) < 1_234_012_340


@given(st.lists(st.floats(-1e300, 1e300), min_size=1, max_size=40))
def test_a_limit_cuts_at_most_three_values_which_are_a_hundred_times_the_rest(values):
    limit = limit_of(values)

    if limit is not None:
        cut = [abs(value) for value in values if abs(value) > limit]
        kept = [abs(value) for value in values if abs(value) <= limit]
        assert 1 <= len(cut) <= 3
        assert min(cut) / 100 >= max(kept)


@pytest.mark.parametrize("k", [2, 3, 5, None])
def test_the_table_gives_the_labels_names_and_means_that_it_gives_with_that_cell_blank(k):
    with_typo = findings_of(inspection_of(WITH_TYPO), k=k)
    with_blank = findings_of(inspection_of(WITH_BLANK), k=k)

    assert with_typo.result.labels.tolist() == with_blank.result.labels.tolist()
    assert with_typo.suggested == with_blank.suggested
    assert profile_of(with_typo, "Income").means.tolist() == profile_of(with_blank, "Income").means.tolist()


def test_a_column_that_only_describes_leaves_it_out_of_its_mean_its_boxes_and_its_axis():
    inspection = inspected(price=[450_450, *PRICES], other=OTHER)
    recipe = inspection.recipe.with_columns(["price"], role="describe")

    findings = findings_of(inspection, recipe=recipe, k=1)
    result = findings.result

    assert profile_of(findings, "price").mean == pytest.approx(np.mean(PRICES))
    assert quantiles_of(result, "price")[0, 2] == pytest.approx(np.median(PRICES))
    assert np.nanmax(column_axis(result.table, recipe, result.prepared, "price").positions) == max(PRICES)


def test_the_notice_gives_the_row_and_the_cell():
    notice = notice_of(inspected(price=[*PRICES[:4], "450450", *PRICES[4:]], other=OTHER))

    assert str(notice) == (
        "“price” is 450450 in row 5, so far beyond its other values that it looks like a typing error and counts as "
        "blank."
    )
    assert notice.warning
    assert notice.rows == (4,)
    assert str(notice.public) == "1 value of “price” looks like a typing error, and counts as blank."


def test_the_notice_lists_several():
    notice = notice_of(inspected(price=["30000", "4000000000", *PRICES[1:]], other=OTHER))

    assert str(notice).endswith("count as blank, such as 30000 in row 1, 4000000000 in row 2.")


def test_one_click_takes_it_as_real_and_another_brings_the_limit_back():
    inspection = inspected(price=[450_450, *PRICES], other=OTHER)

    recipe = notice_of(inspection).fix.apply(inspection.recipe)

    way_back = notice_of(inspection, recipe)
    assert str(way_back) == "What looks like a typing error in “price” is taken as real."
    assert way_back.fix.apply(recipe) == inspection.recipe
    assert inspection.blanks(recipe) == {}
    mean = profile_of(findings_of(inspection, recipe=recipe, k=2), "price").mean
    assert mean == pytest.approx(np.mean([450_450, *PRICES]))


@pytest.mark.parametrize("scale", ["none", "zscore", "minmax", "robust"])
def test_any_other_scaling_takes_it_as_real(scale):
    inspection = inspected(price=[450_450, *PRICES], other=OTHER)
    recipe = inspection.recipe.with_settings(scale=scale)

    findings = findings_of(inspection, recipe=recipe, k=2)

    assert notice_of(inspection, recipe) is None
    assert profile_of(findings, "price").mean == pytest.approx(np.mean([450_450, *PRICES]))
    assert findings.result.transform.named["price"].limit is None


def test_an_ignored_column_gets_no_notice():
    inspection = inspected(price=[450_450, *PRICES], other=OTHER)

    assert notice_of(inspection, inspection.recipe.with_columns(["price"], role="ignore")) is None


def test_where_rows_with_blanks_are_left_out_so_is_its_row():
    inspection = inspected(price=[450_450, *PRICES], other=OTHER)

    result = result_of(inspection, k=2, blanks="drop")

    assert np.flatnonzero(result.labels < 0).tolist() == [0]
    assert inspection.blanks(result.recipe) == {"price": 1}


def test_a_lone_code_for_missing_is_mentioned_once():
    inspection = inspected(price=[999_999, *PRICES], other=OTHER)

    assert notice_of(inspection) is None
    assert notice_saying("a code for", inspection.notices(inspection.recipe))
    assert inspection.blanks(inspection.recipe) == {"price": 1}
