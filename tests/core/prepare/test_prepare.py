"""Default roles, scaling, and the notices with their fixes."""

import numpy as np
import pytest
from sklearn.preprocessing import MinMaxScaler, RobustScaler, StandardScaler
from support.tables import blobs, findings_of, inspection_of, numbers, read, result_of, said, sample_rows

from core import UserError
from core.base.tasks import finish
from core.prepare.inspection import inspect_table
from core.prepare.preparing import prepare

RNG = np.random.default_rng(0)


def columns(**named):
    return [list(named), *zip(*named.values(), strict=True)]


def matrix(inspection, recipe=None, **changes):
    prepared = finish(prepare(inspection.table, (recipe or inspection.recipe).with_settings(**changes).preparation))
    return prepared.points[np.argsort(prepared.rows)]


def fixed(notices, words, recipe):
    return next(notice for notice in notices if words in str(notice)).fix.apply(recipe)


def test_default_roles():
    n = 200
    inspection = inspection_of(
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
    assert inspection.recipe.names("use") == ["paid", "age"]
    assert inspection.recipe.names("describe") == ["colour", "Region", "label"] and inspection.recipe.truth == "label"


def test_in_a_mostly_categorical_table_each_category_weighs_as_one_column():
    inspection = inspection_of(
        columns(
            a=list("xy") * 60,
            b=list("pqrstu") * 20,
            c=["Red", "red ", "Blue", "", "RED", "Blue"] * 20,
            n=RNG.normal(size=120),
        )
    )
    prepared = finish(prepare(inspection.table, inspection.recipe.preparation))
    assert [prepared.points[:, span].var(axis=0).sum() for span in prepared.transform.spans.values()] == pytest.approx(
        [1] * 4
    )
    assert [level.lower() for level in prepared.transform.named["c"].levels] == ["", "blue", "red"]


@pytest.mark.parametrize(
    ("scale", "scaler"), [("zscore", StandardScaler), ("minmax", MinMaxScaler), ("robust", RobustScaler)]
)
def test_named_scalings_do_exactly_what_they_say(scale, scaler):
    points = RNG.lognormal(0, 2, (101, 3))
    assert matrix(inspection_of(numbers(points)), scale=scale) == pytest.approx(scaler().fit_transform(points))
    assert np.array_equal(matrix(inspection_of(numbers(points)), scale="none"), points)


def test_auto_scaling_tames_flags_tails_and_typing_errors():
    age = np.append(RNG.normal(40, 10, 999), 19_570)
    points = matrix(
        inspection_of(columns(rare=(np.arange(1_000) < 9) * 1, spend=RNG.lognormal(0, 1.5, 1_000), age=age))
    )
    assert set(points[:, 0]) == {0, 2}
    assert np.abs(points[:, 1:]).max() == 4 and points[:, 1:].std(axis=0) == pytest.approx(1, abs=0.05)


def test_weights_blanks_and_leaving_rows_out():
    inspection = inspection_of("a,b\n1.5,10\n,20\n2.5,35\n9.5,70\n")
    assert matrix(inspection, scale="none")[:, 0].tolist() == [1.5, 2.5, 2.5, 9.5]
    assert matrix(inspection, inspection.recipe.with_columns(["b"], weight=4.0), scale="none")[:, 1].tolist() == [
        20,
        40,
        70,
        140,
    ]
    assert (
        len(matrix(inspection, fixed(inspection.notices(inspection.recipe), "1 blank is filled", inspection.recipe)))
        == 3
    )
    with pytest.raises(UserError, match="No column is set to Use"):
        matrix(inspection, inspection.recipe.with_columns(["a", "b"], role="ignore"))


def test_notices_before_a_run_and_their_fixes():
    height = RNG.normal(170, 9, 80)
    inspection = inspection_of(
        columns(
            cm=height,
            inches=(height / 2.54).round(1),
            level=[*RNG.random(77), -200, -200, -200],
            grade=[1, 2, 3, 4] * 20,
        )
    )
    recipe = inspection.recipe
    for words in ("near-duplicates", "a code for “missing”", "may be categories"):
        recipe = fixed(inspection.notices(recipe), words, recipe)
        assert words not in said(inspection.notices(recipe))
    assert (
        matrix(inspection, recipe, scale="none").shape == (80, 6)
        and matrix(inspection, recipe, scale="none").min() >= 0
    )


def test_notices_after_a_run_and_their_fixes():
    points = blobs([150, 150], 3)[0]
    inspection = inspection_of(numbers(points * [1, 1e5, 1]))
    findings = findings_of(inspection, k=2, scale="none")
    assert fixed(findings.cautions, "“c1” alone decides", findings.result.recipe).preparation.scale == "auto"
    inspection = inspection_of(numbers(np.vstack([points, points[:2] + 500])))
    findings = findings_of(inspection, k=3, scale="zscore")
    recipe = fixed(findings.cautions, "handful of outliers", findings.result.recipe)
    assert recipe.preparation.excluded == (300, 301) and result_of(inspection, recipe).labels[-2:].tolist() == [-1, -1]


@pytest.mark.parametrize("k", [None, 7])
def test_shuffling_the_rows_changes_nothing(k):
    header, *rows = sample_rows("customers")
    order = RNG.permutation(len(rows))
    first, second = (result_of(inspection_of([header, *each]), k=k) for each in (rows, [rows[i] for i in order]))
    assert np.array_equal(first.labels[order], second.labels) and first.fit.sse == second.fit.sse
    assert list(first.sizes) == sorted(first.sizes, reverse=True)


def test_real_tables(reference):
    marketing = finish(inspect_table(read(reference / "tables" / "marketing_campaign.csv")))
    assert {"ID", "Dt_Customer"} <= set(marketing.recipe.names("ignore"))
    wholesale = finish(inspect_table(read(reference / "tables" / "wholesale_customers.csv")))
    assert result_of(wholesale, k=6).sizes.min() >= 0.02 * 440
