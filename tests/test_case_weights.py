"""Case weights, from a file to what is shown, saved and exported."""

import json
import subprocess
import sys

import numpy as np
import pytest
from support.models import applied_to, explanation_of, notices_with, rows_of
from support.places import by_default, rows_at, scattered
from support.series import MONTHS
from support.tables import inspection_of, said, write_csv
from support.weighted_survey import rows_in, survey, taken

from core.analysis.ground_rules import ground_rules
from core.analysis.profiling import quantiles_of
from core.base.errors import UserError
from core.base.tasks import finish
from core.jobs.applying import refit_clusters
from core.jobs.explaining import complete, explain_again
from core.jobs.exporting import save_run
from core.project.loading import open_project
from rimegui.cli.main import main


def weighted(columns, use=("Age", "Spend"), **settings):
    choices = {name: {"role": "describe"} for name in columns if name not in (*use, "weight")}
    settings = {"k": 3, "scale": "auto", "case_weight": "weight", **settings}
    return explanation_of(rows_in(columns), use=list(use), choices=choices, **settings)


def unweighted(columns, **settings):
    return weighted(columns, case_weight=None, **settings)


def with_whole_weights(columns):
    """The table, and the same with each row as often as it weighs."""
    count = len(next(iter(columns.values())))
    columns = columns | {"weight": np.random.default_rng(1).integers(1, 5, count)}
    return columns, taken(columns, np.arange(count).repeat(columns["weight"]))


def without_weights():
    return [row[:-1] for row in rows_in(survey())]


@pytest.fixture
def file(tmp_path):
    return write_csv(tmp_path / "survey.csv", rows_in(survey()))


@pytest.mark.parametrize("factor", [1, 1_000])
def test_only_weights_that_count_something_are_said_to_stand_for_cases(factor):
    columns = survey()
    columns["weight"] *= factor
    weights = columns["weight"]

    sentence = said(ground_rules(weighted(columns).result))

    assert ("stand for" in sentence) == (factor > 1)
    assert f"as precise as {weights.sum() ** 2 / (weights**2).sum():.0f} unweighted" in sentence


# A row of weight 3 counts as three rows


@pytest.mark.parametrize("scale", ["auto", "zscore", "robust", "minmax"])
def test_the_scaling_is_that_of_the_repeated_rows(scale):
    columns = survey()
    columns["Age"][::17] = np.nan
    columns["Spend"] **= 2
    columns, repeated = with_whole_weights(columns)
    settings = {"use": ("Age", "Spend", "Region"), "scale": scale, "blanks": "fill"}

    ours = weighted(columns, **settings).result.transform
    expected = unweighted(repeated, **settings).result.transform

    for name in ("Age", "Spend"):
        for figure in ("fill", "centre", "spread", "log_unit", "quantiles"):
            assert getattr(ours.named[name], figure) == pytest.approx(getattr(expected.named[name], figure))
    assert ours.named["Region"].factor == pytest.approx(expected.named["Region"].factor)


def test_clusters_profiles_boxes_and_rules_are_those_of_the_repeated_rows():
    columns, repeated = with_whole_weights(survey())

    ours = finish(complete(weighted(columns), ["rules"]))
    expected = finish(complete(unweighted(repeated), ["rules"]))

    assert ours.result.labels.repeat(columns["weight"]).tolist() == expected.result.labels.tolist()
    assert ours.result.cases.tolist() == expected.result.sizes.tolist()
    assert ours.result.fit.sse == pytest.approx(expected.result.fit.sse)
    for profile, other in zip(ours.findings.profiles, expected.findings.profiles, strict=True):
        assert profile.separation == pytest.approx(other.separation)
        assert profile.effects == pytest.approx(other.effects)
    assert quantiles_of(ours.result, "Spend") == pytest.approx(quantiles_of(expected.result, "Spend"))
    for rule, other in zip(ours.findings.rules, expected.findings.rules, strict=True):
        assert (rule.right, rule.covers) == pytest.approx((other.right, other.covers))


def test_the_scores_of_each_k_are_those_of_the_repeated_rows():
    columns, repeated = with_whole_weights(survey(seed=1))

    ours = weighted(columns, k=None).result.sweep
    expected = unweighted(repeated, k=None).result.sweep

    assert ours.recommended == expected.recommended == 3
    assert ours.total == pytest.approx(expected.total)
    assert (ours.at(3).sse, ours.at(3).smallest) == pytest.approx((expected.at(3).sse, expected.at(3).smallest))


def test_the_lines_of_a_series_are_those_of_the_repeated_rows():
    rng = np.random.default_rng(0)
    seasons = np.where(np.arange(60)[:, None] % 2 == np.arange(12) // 6, 50, 10) * rng.uniform(0.7, 1.3, (60, 12))
    columns, repeated = with_whole_weights(dict(zip(MONTHS, seasons.round(2).T, strict=True)))

    (ours,) = weighted(columns, use=MONTHS, k=2, scale="shape").findings.series
    (expected,) = unweighted(repeated, use=MONTHS, k=2, scale="shape").findings.series

    for figure in ("lines", "lows", "highs", "effects"):
        assert getattr(ours, figure) == pytest.approx(getattr(expected, figure))


def test_the_centres_of_places_are_those_of_the_repeated_rows():
    latitudes, longitudes = scattered(30, 45, -110, -80, count=80)
    weights = np.random.default_rng(0).integers(1, 9, 80)

    def used_as_weight(recipe):
        return recipe.with_case_weight("Homes")

    ours = by_default(rows_at(latitudes, longitudes, Homes=weights), 3, used_as_weight)
    expected = by_default(rows_at(latitudes.repeat(weights), longitudes.repeat(weights)), 3)

    areas, other = (each.findings.profiles[0].areas for each in (ours, expected))
    assert areas.latitudes == pytest.approx(other.latitudes)
    assert areas.mean_distances == pytest.approx(other.mean_distances)
    assert ours.result.fit.sse == pytest.approx(expected.result.fit.sse)


@pytest.mark.parametrize("factor", [1_000, 1e-7, 3e15])
def test_multiplying_the_weights_or_sorting_the_rows_changes_no_label(factor):
    columns = survey()
    order = np.argsort(columns["Spend"])
    other = taken(columns | {"weight": columns["weight"] * factor}, order)

    assert weighted(other, k=7).result.labels.tolist() == weighted(columns, k=7).result.labels[order].tolist()


def test_a_few_heavy_rows_are_no_outliers():
    rows = rows_of(x=[*range(200), 1_000, 1_001], weight=[1] * 200 + [80, 80])

    assert notices_with("handful", explanation_of(rows, use=["x"]).findings.cautions)
    assert not explanation_of(rows, use=["x"], case_weight="weight").findings.cautions


# Weights that are not positive


def test_a_row_with_a_blank_or_zero_weight_has_no_say_but_gets_a_cluster():
    columns = survey()
    extra = {"Age": [25, 65, 66], "Spend": [20, 400, 900], "Region": ["North"] * 3, "weight": [0, np.nan, 0]}
    without = weighted(columns)

    explanation = weighted({name: np.append(columns[name], extra[name]) for name in columns})

    young, old = without.result.labels[[columns["Age"].argmin(), columns["Age"].argmax()]]
    assert explanation.labelled.labels.tolist() == [*without.result.labels, young, old, old]
    assert explanation.labelled.reason is None
    assert explanation.result.transform == without.result.transform
    assert explanation.findings.profiles[0].means == pytest.approx(without.findings.profiles[0].means)


def test_the_notice_counts_and_shows_the_weightless_rows():
    inspection = inspection_of(rows_of(x=[1, 2, 3, 4], w=[1.5, 0, None, 2]))

    (notice,) = notices_with("zero weight", inspection.notices(inspection.recipe.with_case_weight("w")))

    assert str(notice).startswith("2 rows")
    assert notice.rows == (1, 2)


def test_a_negative_weight_is_refused_with_its_row_unless_that_is_left_out():
    columns = survey()
    columns["weight"][6] = -0.5

    with pytest.raises(UserError, match=r"“weight” is -0\.5 in row 7"):
        weighted(columns)
    assert weighted(columns, excluded=(6,)).result.labels[6] == -1


def test_a_column_without_numbers_is_refused():
    with pytest.raises(UserError, match="“Region” cannot be the case weight"):
        weighted(survey(), case_weight="Region")


# Saving and applying


def test_a_project_keeps_the_weights_and_the_weightless_rows(tmp_path):
    columns = survey()
    columns["weight"][3] = 0
    before = weighted(columns)
    finish(save_run(before, tmp_path / "work.rime"))

    project = finish(open_project(tmp_path / "work.rime"))

    after = finish(explain_again(project.runs[0]))
    assert project.recipe == before.result.recipe
    assert after.labelled.labels.tolist() == before.labelled.labels.tolist()
    assert after.result.shares == pytest.approx(before.result.shares)
    assert project.model.shares == pytest.approx(before.result.shares)


def test_another_table_is_counted_and_refitted_by_its_own_weights():
    model = weighted(survey()).model
    later = survey(seed=5)

    applied = applied_to(model, rows_in(later))
    refitted = finish(refit_clusters(applied)).explanation.result

    by_cluster = np.bincount(applied.assignment.labels, later["weight"])
    assert applied.counts.shares == pytest.approx(by_cluster / by_cluster.sum())
    assert applied.counts.shares_then == pytest.approx(model.shares)
    assert refitted.cases == pytest.approx(np.bincount(refitted.labels, later["weight"]))


def test_a_table_without_the_weights_is_held_against_unweighted_shares_and_cannot_be_refitted():
    model = weighted(survey()).model

    applied = applied_to(model, without_weights())

    assert applied.counts.shares == pytest.approx(applied.counts.shares_then)
    assert notices_with("no weights in “weight”", applied.notices)
    with pytest.raises(UserError, match="no column “weight”"):
        finish(refit_clusters(applied))


# The command line

BY_PANDAS = """
import json, sys
import pandas as pd

out = pd.read_csv(sys.argv[1])
cases = out.groupby("Cluster").weight.sum()
spend = (out.Spend * out.weight).groupby(out.Cluster).sum()
print(json.dumps({
    "size": out.groupby("Cluster").size().tolist(),
    "weighted_size": cases.tolist(),
    "share": (cases / cases.sum()).tolist(),
    "totals": spend.tolist(),
    "centre": (spend / cases).tolist(),
    "effective_rows": out.weight.sum() ** 2 / (out.weight**2).sum(),
}))
"""


def test_the_command_s_shares_means_and_totals_are_those_that_pandas_works_out(command, file, tmp_path):
    found = command("run", file, "--case-weight", "WEIGHT", "--out", tmp_path / "out.csv", "--json")

    script = subprocess.run([sys.executable, "-c", BY_PANDAS, tmp_path / "out.csv"], capture_output=True, check=True)
    expected = json.loads(script.stdout)
    clusters = found["clusters"]
    assert expected["share"] == sorted(expected["share"], reverse=True)
    for figure in ("size", "weighted_size", "share"):
        assert [cluster[figure] for cluster in clusters] == pytest.approx(expected[figure])
    for figure in ("totals", "centre"):
        assert [cluster[figure]["Spend"] for cluster in clusters] == pytest.approx(expected[figure])
    assert found["effective_rows"] == pytest.approx(expected["effective_rows"])


def test_a_weight_that_looks_like_a_code_for_missing_is_taken_as_it_is(command, tmp_path, capsys):
    def with_first_weights(value):
        counts = np.arange(240) % 5 + 1
        counts[:3] = value
        return str(write_csv(tmp_path / "counts.csv", rows_in(survey() | {"weight": counts})))

    options = ["--case-weight", "weight", "-k", "3"]

    assert command("run", with_first_weights(99), *options, "--json")["weightless_rows"] == 0
    assert command("run", with_first_weights(99), *options, "--missing", "weight=99", "--json")["weightless_rows"] == 3
    assert main(["run", with_first_weights(-9), *options]) == 2
    assert "is -9 in row 1" in capsys.readouterr().err


def test_the_command_offers_a_survey_s_weight_until_it_is_used(command, file):
    assert any("--case-weight weight" in notice for notice in command("inspect", file, "--json")["notices"])
    assert not command("inspect", file, "--case-weight", "weight", "--json")["notices"]


def test_the_weight_is_not_clustered_on_unless_that_is_asked_for(command, file):
    def used(*options):
        return list(command("run", file, *options, "-k", 2, "--json")["clusters"][0]["centre"])

    assert "Spend" in used()
    assert "Spend" not in used("--case-weight", "Spend")
    assert "Spend" in used("--case-weight", "Spend", "--use", "Spend")


def test_a_method_that_cannot_take_weights_is_refused_and_left_out_of_a_comparison(command, file, capsys):
    assert main(["run", str(file), "--case-weight", "weight", "--method", "ward"]) != 0
    assert "“Ward's tree” cannot take case weights" in capsys.readouterr().err

    compared = command("compare", file, "--case-weight", "weight", "-k", 3, "--runs", 2, "--json")

    assert set(compared["methods"]) == {"rime", "kmeans", "kmeans++"}


def test_the_report_says_that_it_is_weighted_and_names_no_category_for_its_weight_alone(command, tmp_path):
    columns = survey()
    columns["Region"][0] = "Atlantis"
    columns["weight"][0] = 200
    path = write_csv(tmp_path / "survey.csv", rows_in(columns))

    command("run", path, "--case-weight", "weight", "--describe", "Region", "-k", 3, "--report", tmp_path / "r.html")

    report = (tmp_path / "r.html").read_text("utf-8")
    assert "Shares and means are weighted by “weight”" in report
    assert "Weighted share" in report
    assert "Atlantis" not in report


# The window


def test_the_window_offers_the_weight_and_its_cards_give_rows_and_weighted_shares(user, file):
    user.drop(file)
    user.click(user.button("Use the weights"))
    user.run(3)

    weights = survey()["weight"]
    first = weights[user.state.result.labels == 0]
    share = first.sum() / weights.sum()
    assert user.space.settings.control("case_weight").currentText() == "weight"
    assert user.space.clusters.cards.cards.size_line(0) == f"{len(first)} rows · {share:.0%} weighted"
    assert "weighted by “weight”" in user.space.clusters.ground_rules.text()


def test_any_number_column_can_be_the_weight_under_advanced_and_passing_over_one_leaves_it_in_use(user, tmp_path):
    user.drop(write_csv(tmp_path / "plain.csv", without_weights()))
    assert not user.space.settings.control("case_weight").isVisible()

    user.click(user.space.settings.advanced_button)
    user.set("case_weight", "Age")
    user.set("case_weight", "Spend")

    assert (user.state.recipe.role("Age"), user.state.recipe.role("Spend")) == ("use", "ignore")
