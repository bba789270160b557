"""Each cluster's line through a series, and what is said of it."""

from dataclasses import replace

import numpy as np
import pytest
from support.series import MONTHS, SHAPES, rows_with, sales
from support.tables import findings_of, inspection_of, result_of

from core.analysis.findings import first_findings
from core.analysis.projection import principal_axes
from core.analysis.series import lines
from core.base.tasks import finish
from core.engine.assigners.nearest_centre import NearestCentre
from core.engine.fit import Fit

WEEKS = [f"W{week}" for week in range(52)]


def findings_for(values, *parts, names=MONTHS, others=None, **settings):
    return findings_of(inspection_of(rows_with(values, names, **others or {})), *parts, **settings)


def findings_of_groups(group_lines, names=MONTHS, scale="shape"):
    """Each line is a cluster of four rows, in this order."""
    values = np.repeat(np.array(group_lines, float), 4, axis=0) * np.resize([0.9, 1.1], 4 * len(group_lines))[:, None]
    inspection = inspection_of(rows_with(values, names, Product=[f"P-{row}" for row in range(len(values))]))
    result = result_of(inspection, inspection.recipe.with_columns(names, role="use"), scale=scale, k=1)
    labels = (result.rows // 4).astype(np.int32)
    centres = np.array([result.points[labels == group].mean(axis=0) for group in range(len(group_lines))])
    return finish(first_findings(replace(result, fit=Fit(labels, NearestCentre(centres), sse=1.0))))


def sentences(findings, cluster):
    return [str(trait.sentence) for trait in findings.traits[cluster]]


def bumps(*places, height=8):
    """Over a year of weeks."""
    return 10 + height * sum(np.exp(-(((np.arange(52) - place) / 2) ** 2)) for place in places)


@pytest.mark.parametrize("scale", ["auto", "shape"])
def test_a_line_is_its_rows_mean_and_its_band_their_quartiles(scale):
    values = sales(["rising", "summer"], sizes=(10, 12, 15), noise=0.1)
    findings = findings_for(values, scale=scale, k=2)

    (profile,) = findings.series

    shown = values / values.mean(axis=1, keepdims=True) if scale == "shape" else values
    assert list(profile.series.periods) == MONTHS
    for cluster in range(2):
        own = shown[findings.result.labels == cluster]
        assert profile.lines[cluster] == pytest.approx(own.mean(axis=0))
        assert [profile.lows[cluster], profile.highs[cluster]] == pytest.approx(np.percentile(own, [25, 75], axis=0))


def test_blanks_are_in_neither_line_nor_band():
    values = sales(["rising"], each=9, sizes=(10, 20, 40))
    values[:3, 4] = np.nan

    (profile,) = findings_for(values, k=1).series

    assert profile.lines[0] == pytest.approx(np.nanmean(values, axis=0))
    assert profile.highs[0] == pytest.approx(np.nanpercentile(values, 75, axis=0))


def test_a_large_cluster_s_band_is_from_a_sample_and_says_so(monkeypatch):
    monkeypatch.setattr(lines, "MOST_VALUES", 0)
    monkeypatch.setattr(lines, "FEWEST_ROWS", 10)
    values = sales(["rising"], each=30, noise=0)

    (profile,) = findings_for(values, scale="shape", k=1).series

    assert (profile.sample, profile.counts.max()) == (10, 10)
    assert profile.lines[0] == pytest.approx(np.array(SHAPES["rising"]) / 10)


def test_a_table_without_a_series_has_no_lines():
    assert not findings_for(sales(["rising", "falling"]), names=list("abcdefghijkl"), k=2).series


def test_names_speak_of_the_shape():
    findings = findings_of_groups([*SHAPES.values(), [np.nan] * 12])

    assert findings.suggested == ["Rising", "Falling", "Peaks in Jul", "Dips in Aug", "Flat", "All zero", "Blank"]


def test_traits_give_the_line_s_figures_and_the_rows_size():
    findings = findings_of_groups([SHAPES["rising"], np.multiply(SHAPES["summer"], 3)])

    assert sentences(findings, 0) == [
        "Goes from 40% of its average in Jan to 160% in Dec",
        "10 a period, against 20 overall",
    ]
    assert sentences(findings, 1)[0] == "Peaks in Jul at 240% of its average"


@pytest.mark.parametrize(
    ("line", "name"),
    [
        (bumps(22), "Peaks in W22"),
        (bumps(51), "Peaks in W51"),
        (bumps(10, 40), "Peaks in W10 and W40"),
        (bumps(5, 20, 40) + bumps(20, height=1), "Peaks repeatedly, most in W20"),
        (bumps(30, height=-8), "Dips in W30"),
        (10 + 5 * np.sin(np.arange(52) * 2 * np.pi / 52), "Peaks in W13"),
        (1.06 ** np.arange(52), "Rising"),
        (np.repeat([20, 10], 26), "Falling"),
        (np.linspace(-30, -5, 52), "Rising"),
        (np.linspace(5, 15, 52) + np.random.default_rng(0).normal(0, 1.5, 52), "Rising"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_line_is_called_by_what_it_does(line, name):
    assert findings_of_groups([line, [10] * 52], WEEKS).suggested == [name, "Flat"]


def test_lines_of_one_kind_are_told_apart_by_their_strength():
    slopes = [np.linspace(10 - rise, 10 + rise, 52) for rise in (2, 5, 9)]

    findings = findings_of_groups([*slopes, bumps(22), bumps(22, height=40)], WEEKS)

    assert findings.suggested == [
        "Rising gently",
        "Rising",
        "Rising steeply",
        "Peaks gently in W22",
        "Peaks sharply in W22",
    ]


def test_lines_that_are_as_strong_are_told_apart_by_where_they_are_lowest():
    peak = bumps(22, height=20) - 10

    findings = findings_of_groups([peak + bumps(5, height=-4), peak + bumps(45, height=-4)], WEEKS)

    assert findings.suggested == ["Peaks in W22, lowest in W5", "Peaks in W22, lowest in W45"]


def test_by_size_names_say_how_high_a_line_is_too():
    group_lines = [np.multiply(SHAPES[shape], size) for shape, size in [("flat", 1), ("rising", 5), ("summer", 9)]]

    findings = findings_of_groups(group_lines, scale="auto")

    assert findings.suggested == ["Low, flat", "Medium, rising", "High, peaks in Jul"]
    assert sentences(findings, 2)[0] == "Peaks in Jul at 216"


def test_many_levels_of_one_shape_are_called_by_their_figures():
    findings = findings_of_groups([[level] * 12 for level in (2, 10, 50, 9_000)], scale="auto")

    assert findings.suggested == ["Very low, flat", "Around 10, flat", "Around 50, flat", "High, flat"]


def test_rows_with_a_sale_or_two_are_mostly_zero():
    values = np.vstack([sales(["rising"], each=20, sizes=(10, 100)).round(), np.eye(12)])

    assert findings_for(values, scale="shape", k=2).suggested == ["Rising", "Mostly zero"]


def test_another_used_column_is_named_after_the_shape_and_a_total_is_not():
    values = np.vstack([sales(["rising"], each=14, sizes=[5]), sales(["falling"], sizes=[500])])
    others = {"Price": [*range(14), *range(100, 112)], "Total": values.sum(axis=1)}

    findings = findings_for(values, others=others, scale="shape", k=2)

    assert findings.suggested == ["Rising, low Price", "Falling, high Price"]


def test_several_series_are_called_by_their_titles():
    values = np.hstack([sales(["rising", "flat"]), sales(["falling", "summer"])])[:-1]
    names = [f"{what} {month}" for what in ("Sold", "Returned") for month in MONTHS]

    findings = findings_for(values, names=names, scale="shape", k=2)

    assert [set(name.split(", ")) for name in findings.suggested] == [
        {"Sold: rising", "Returned: falling"},
        {"Sold: flat", "Returned: peaks in Jul"},
    ]


def test_a_rule_by_shape_is_about_shares_of_a_row_s_average():
    values = sales(["summer", "flat"])
    findings = findings_for(values, "rules", scale="shape", k=2)
    cluster = findings.result.labels[0]

    rule = findings.rules[cluster]

    month, sign, threshold = str(rule).replace(" ÷ row’s average", "").split()
    is_above = values[:, MONTHS.index(month)] / values.mean(axis=1) > float(threshold.removesuffix("%")) / 100
    assert ((is_above == (sign == ">")) == (findings.result.labels == cluster)).all()
    assert (rule.right, rule.covers) == (1, 1)


@pytest.mark.parametrize(
    ("shapes", "scale", "words"),
    [
        (["rising", "falling"], "shape", {"falling", "rising"}),
        (["summer", "flat"], "shape", {"high in Jul", "high in Jan"}),
        (["rising", "falling"], "auto", {"low", "high"}),
    ],
)
def test_the_map_s_axis_says_how_the_series_changes_along_it(shapes, scale, words):
    values = sales(shapes, noise=0)
    result = result_of(inspection_of(rows_with(values)), scale=scale, k=2)

    axis = finish(principal_axes(result.prepared))[0]

    low, high = axis.title.partition(" · from ")[2].split(" to ")
    assert {low, high} == words
    highest_row = values[result.rows[axis.positions.argmax()]]
    holds = {
        "rising": highest_row[-1] > highest_row[0],
        "falling": highest_row[-1] < highest_row[0],
        "high in Jul": highest_row[6] > highest_row[0],
        "high in Jan": highest_row[6] == highest_row[0],
        "high": highest_row.mean() > values.mean(),
    }
    assert holds[high]
