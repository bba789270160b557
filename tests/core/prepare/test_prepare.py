"""Default roles, scaling, and the notices with their fixes."""

from dataclasses import replace

import numpy as np
import pytest
from sklearn.preprocessing import MinMaxScaler, RobustScaler, StandardScaler
from support.tables import blobs, findings_of, numbers, read, result_of, said, sample_rows, survey_of

from core import UserError
from core.base.tasks import finish
from core.prepare.survey import survey_table
from core.prepare.transform import prepare

RNG = np.random.default_rng(0)


def columns(**named):
    return [list(named), *zip(*named.values(), strict=True)]


def matrix(survey, recipe=None, **changes):
    prepared = finish(prepare(survey.table, replace(recipe or survey.recipe, **changes)))
    return prepared.points[np.argsort(prepared.rows)]


def fixed(notices, words, recipe):
    return next(notice for notice in notices if words in str(notice)).fix.apply(recipe)


def test_default_roles():
    n = 200
    survey = survey_of(
        columns(
            CustomerID=RNG.integers(1, 10**6, n),
            row=RNG.permutation(n),
            zip=[f"{i % 9:05}" for i in range(n)],
            joined=["2024-01-31"] * (n - 1) + ["2024-02-01"],
            day=[20240100 + i % 28 + 1 for i in range(n)],
            note=[f"remark {i}" for i in range(n)],
            same=[3] * n,
            order_date=RNG.integers(45_000, 45_300, n),
            nothing=[""] * n,
            colour=RNG.choice(["red", "blue"], n),
            Region=RNG.integers(1, 4, n),
            label=RNG.integers(0, 3, n),
            paid=RNG.integers(0, 10**6, n),
            age=RNG.integers(18, 90, n),
        )
    )
    assert survey.recipe.names("use") == ["paid", "age"]
    assert survey.recipe.names("describe") == ["colour", "Region", "label"] and survey.recipe.truth == "label"


def test_in_a_mostly_categorical_table_each_category_weighs_as_one_column():
    survey = survey_of(
        columns(
            a=list("xy") * 60,
            b=list("pqrstu") * 20,
            c=["Red", "red ", "Blue", "", "RED", "Blue"] * 20,
            n=RNG.normal(size=120),
        )
    )
    prepared = finish(prepare(survey.table, survey.recipe))
    assert [prepared.points[:, span].var(axis=0).sum() for span in prepared.transform.spans.values()] == pytest.approx(
        [1] * 4
    )
    assert [level.lower() for level in prepared.transform.named["c"].levels] == ["", "blue", "red"]


@pytest.mark.parametrize(
    ("scale", "scaler"), [("zscore", StandardScaler), ("minmax", MinMaxScaler), ("robust", RobustScaler)]
)
def test_named_scalings_do_exactly_what_they_say(scale, scaler):
    points = RNG.lognormal(0, 2, (101, 3))
    assert matrix(survey_of(numbers(points)), scale=scale) == pytest.approx(scaler().fit_transform(points))
    assert np.array_equal(matrix(survey_of(numbers(points)), scale="none"), points)


def test_auto_scaling_tames_flags_tails_and_typing_errors():
    age = np.append(RNG.normal(40, 10, 999), 19_570)
    points = matrix(survey_of(columns(rare=(np.arange(1_000) < 9) * 1, spend=RNG.lognormal(0, 1.5, 1_000), age=age)))
    assert set(points[:, 0]) == {0, 2}
    assert np.abs(points[:, 1:]).max() == 4 and points[:, 1:].std(axis=0) == pytest.approx(1, abs=0.05)


def test_weights_blanks_and_leaving_rows_out():
    survey = survey_of("a,b\n1.5,10\n,20\n2.5,35\n9.5,70\n")
    assert matrix(survey, scale="none")[:, 0].tolist() == [1.5, 2.5, 2.5, 9.5]
    assert matrix(survey, survey.recipe.with_columns(["b"], weight=4.0), scale="none")[:, 1].tolist() == [
        20,
        40,
        70,
        140,
    ]
    assert len(matrix(survey, fixed(survey.notices(survey.recipe), "1 blank is filled", survey.recipe))) == 3
    with pytest.raises(UserError, match="No column is set to Use"):
        matrix(survey, survey.recipe.with_columns(["a", "b"], role="ignore"))


def test_notices_before_a_run_and_their_fixes():
    height = RNG.normal(170, 9, 80)
    survey = survey_of(
        columns(
            cm=height,
            inches=(height / 2.54).round(1),
            level=[*RNG.random(77), -200, -200, -200],
            grade=[1, 2, 3, 4] * 20,
        )
    )
    recipe = survey.recipe
    for words in ("near-duplicates", "a code for “missing”", "may be categories"):
        recipe = fixed(survey.notices(recipe), words, recipe)
        assert words not in said(survey.notices(recipe))
    assert matrix(survey, recipe, scale="none").shape == (80, 6) and matrix(survey, recipe, scale="none").min() >= 0


def test_notices_after_a_run_and_their_fixes():
    points = blobs([150, 150], 3)[0]
    survey = survey_of(numbers(points * [1, 1e5, 1]))
    findings = findings_of(survey, k=2, scale="none")
    assert fixed(findings.cautions, "“c1” alone decides", findings.result.recipe).scale == "auto"
    survey = survey_of(numbers(np.vstack([points, points[:2] + 500])))
    findings = findings_of(survey, k=3, scale="zscore")
    recipe = fixed(findings.cautions, "handful of outliers", findings.result.recipe)
    assert recipe.excluded == (300, 301) and result_of(survey, recipe).labels[-2:].tolist() == [-1, -1]


@pytest.mark.parametrize("k", [None, 7])
def test_shuffling_the_rows_changes_nothing(k):
    header, *rows = sample_rows("customers")
    order = RNG.permutation(len(rows))
    first, second = (result_of(survey_of([header, *each]), k=k) for each in (rows, [rows[i] for i in order]))
    assert np.array_equal(first.labels[order], second.labels) and first.fit.sse == second.fit.sse
    assert list(first.sizes) == sorted(first.sizes, reverse=True)


def test_real_tables(reference):
    marketing = finish(survey_table(read(reference / "tables" / "marketing_campaign.csv")))
    assert {"ID", "Dt_Customer"} <= set(marketing.recipe.names("ignore"))
    wholesale = finish(survey_table(read(reference / "tables" / "wholesale_customers.csv")))
    assert result_of(wholesale, k=6).sizes.min() >= 0.02 * 440
