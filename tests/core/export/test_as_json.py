"""Every key that scripts read. The notices of `run`, `apply` and `compare` are added by the command line."""

import json
from dataclasses import replace

import numpy as np
import pytest
from sklearn import metrics
from support.models import SHOP, applied_to, explanation_of, made_up_comparison, model_from, rows_of
from support.tables import DATA, distances, read

from core.base.tasks import finish
from core.export.as_json import applied_json, comparison_json, findings_json
from core.export.inspection_json import inspection_json
from core.prepare.inspection import inspect_table

POINTS = np.array([row[1:3] for row in SHOP[1:]], float)
GROUPS = [1, 0, 0, 1, 0, 0, 1, 0, 0, 1]
TIERS = [row[-1] for row in SHOP[1:]]


def as_read(content):
    """As a script would have it: lists and plain numbers."""
    return json.loads(json.dumps(content, default=lambda array: array.tolist()))


def run_json(findings, names=("Small", "Large")):
    return as_read(findings_json(findings, names))


def test_inspect_describes_each_column_and_how_the_file_was_read(tmp_path):
    lines = ["Spend;Region", "1,5;North", ";South", "2,5;North", "8;?", "4;South", "4;North"]
    (tmp_path / "a.csv").write_text("\n".join(lines))
    inspection = finish(inspect_table(read(tmp_path / "a.csv")))

    content = as_read(inspection_json(inspection, inspection.recipe))

    assert content == {
        "rows": 6,
        "columns": [
            {"name": "Spend", "kind": "number", "role": "use", "reason": "Amounts that vary", "missing": 1, "mean": 4},
            {"name": "Region", "kind": "category", "role": "describe", "reason": "Only numbers are used", "missing": 1},
        ],
        "notices": ["1 blank is estimated from the rest of its row, for clustering only: “Spend”."],
        "read_as": {
            "sheet": None,
            "encoding": "utf-8",
            "separator": ";",
            "header_row": 1,
            "decimal": ",",
            "date_order": None,
        },
        "sheets": [],
        "parts": [],
    }


def test_inspect_gives_each_column_as_it_is_meant():
    inspection = finish(inspect_table(read(DATA / "faults" / "wave1.sav")))

    columns = {each["name"]: each for each in as_read(inspection_json(inspection, inspection.recipe))["columns"]}

    assert (columns["q1"]["missing"], columns["q1"]["missing_codes"]) == (5, [8, 9])
    assert columns["q1"]["mean"] == pytest.approx(169 / 55)
    assert columns["q1"]["label"] == "Cares about price"
    assert (columns["sex"]["kind"], columns["sex"]["value_labels"]) == ("category", {"1": "Man", "2": "Woman"})
    assert "mean" not in columns["sex"]


def test_inspect_lists_a_workbook_s_sheets():
    inspection = finish(inspect_table(read(DATA / "import" / "multi_sheet_title.xlsx")))

    content = as_read(inspection_json(inspection, inspection.recipe))

    assert len(content["sheets"]) > 1
    assert content["read_as"]["sheet"] in content["sheets"]


def test_run_has_the_documented_keys(shop):
    always = (
        "k rows method method_reason seed sse objective verdict verdict_text silhouette borderline_rows sampled "
        "clusters profiles"
    )
    with_true_labels = "accuracy adjusted_rand nmi confusion"

    assert list(run_json(shop.findings)) == [*always.split(), *with_true_labels.split(), "choose_k"]
    assert list(run_json(explanation_of(SHOP, use=["Spend"]).findings)) == always.split()


def test_run_gives_the_settings_and_the_quality(shop):
    content = run_json(replace(shop.findings, verdict=replace(shop.findings.verdict, level="clear")))

    assert content["k"] == 2
    assert content["rows"] == 10
    assert content["method"] == "rime"
    assert content["seed"] == 3
    assert content["sse"] == pytest.approx(1_750 + 500 + 4 + 2)
    assert content["objective"] is None
    assert content["silhouette"] == pytest.approx(metrics.silhouette_score(POINTS, GROUPS), abs=1e-4)
    assert content["verdict"] == "clear"
    assert content["verdict_text"].startswith("These clusters are tighter than any found in structureless data")


def test_run_counts_the_rows_that_were_clustered_and_those_on_a_border():
    # The row at 49 joins the first cluster, whose centre it barely moves.
    rows = rows_of(x=[0] * 200 + [49] + [100] * 100 + [999])

    content = run_json(explanation_of(rows, excluded=(301,)).findings)

    assert content["rows"] == 301
    assert content["borderline_rows"] == 1


def test_a_soft_method_gives_its_own_objective():
    findings = explanation_of(SHOP, use=["Spend", "Visits"], method="fuzzy").findings

    content = run_json(findings)

    squared = distances(POINTS, findings.result.fit.centres)
    assert content["method"] == "fuzzy"
    assert content["objective"] == pytest.approx((1 / (1 / squared).sum(axis=1)).sum(), rel=1e-4)


def test_run_describes_each_cluster(shop):
    stability = replace(shop.findings.stability, jaccard=np.array([0.9, 0.65]))
    rules = [shop.findings.rules[0], replace(shop.findings.rules[1], right=0.8, covers=0.5)]

    _, large = run_json(replace(shop.findings, stability=stability, rules=rules))["clusters"]

    assert large == {
        "number": 2,
        "name": "Large",
        "size": 4,
        "weighted_size": None,
        "share": 0.4,
        "totals": {"Spend": 4_060, "Visits": 32},
        "centre": {"Spend": 1_015, "Visits": 8},
        "places": [],
        "traits": [
            "Spend 1,015, against 427 overall",
            "Visits 8, against 4.4 overall",
            "Region “South” 75%, against 40% overall",
        ],
        "stability": 0.65,
        "stability_level": "doubtful",
        "rule": {"if": "Visits > 5", "right": 0.8, "covers": 0.5},
        "typical_rows": [4, 7, 10, 1],
    }


def test_a_centre_is_in_the_table_s_own_units_whatever_the_scaling():
    findings = explanation_of(SHOP, use=["Spend", "Visits", "Region"], scale="zscore").findings

    assert run_json(findings)["clusters"][0]["centre"] == {"Spend": 35, "Visits": 2, "Region": "North"}


def test_what_is_not_known_is_null():
    content = run_json(explanation_of(SHOP, use=["Spend"]).findings)

    cluster = content["clusters"][0]
    assert [content[key] for key in ("verdict", "verdict_text", "silhouette")] == [None, None, None]
    assert [cluster[key] for key in ("stability", "stability_level", "rule", "typical_rows")] == [None] * 4


def test_a_cluster_without_a_short_rule_has_null(shop):
    rules = [replace(rule, conditions=()) for rule in shop.findings.rules]

    assert run_json(replace(shop.findings, rules=rules))["clusters"][0]["rule"] is None


def test_run_profiles_amounts_and_categories(shop):
    _, visits, _, region = run_json(shop.findings)["profiles"]

    assert visits == {
        "column": "Visits",
        "used": True,
        "separation": pytest.approx(1 - 6 / 92.4),
        "mean": pytest.approx(4.4),
        "means": [2, 8],
    }
    # The impurity is 0.48 in all the rows, 10/36 in the first cluster and 6/16 in the second.
    assert region == {
        "column": "Region",
        "used": False,
        "separation": pytest.approx(1 - (0.6 * 10 / 36 + 0.4 * 6 / 16) / 0.48),
        "levels": ["North", "South"],
        "overall": [0.6, 0.4],
        "shares": [pytest.approx([5 / 6, 1 / 6]), [0.25, 0.75]],
    }


def test_run_scores_the_clusters_against_true_labels(shop):
    content = run_json(shop.findings)

    assert content["accuracy"] == 0.9
    assert content["adjusted_rand"] == pytest.approx(metrics.adjusted_rand_score(TIERS, GROUPS))
    assert content["nmi"] == pytest.approx(metrics.normalized_mutual_info_score(TIERS, GROUPS))
    assert content["confusion"] == {"classes": ["basic", "gold"], "counts": [[5, 1], [0, 4]]}


def test_run_on_auto_gives_the_choice_of_k_with_its_scores(shop):
    choice = run_json(shop.findings)["choose_k"]

    two, three = choice["scores"]
    assert list(choice) == ["recommended", "runners_up", "reason", "silhouette_sample", "scores"]
    assert choice["recommended"] == 2
    assert choice["runners_up"] == [3]
    assert choice["reason"].startswith("2 clusters are recommended: ")
    shown = ["k", "sse", "calinski", "davies", "crowding", "silhouette", "gap", "stability", "bic"]
    assert list(two) == [*shown, "least_stability", "smallest", "certainty", "variety"]
    assert two["calinski"] == pytest.approx(metrics.calinski_harabasz_score(POINTS, GROUPS))
    assert two["davies"] == pytest.approx(metrics.davies_bouldin_score(POINTS, GROUPS))
    assert three["k"] == 3
    assert three["sse"] == pytest.approx(202 + 202 + 502)


def test_only_figures_that_came_from_a_sample_are_listed_as_sampled(shop):
    findings = shop.findings
    sampled = replace(
        findings,
        result=replace(shop.result, sweep=replace(shop.result.sweep, sample=4, silhouette_sample=5)),
        verdict=replace(findings.verdict, sample=1),
        silhouette=replace(findings.silhouette, sample=2),
        stability=replace(findings.stability, sample=3),
    )

    assert run_json(findings)["sampled"] == {}
    assert run_json(sampled)["sampled"] == {"verdict": 1, "silhouette": 2, "stability": 3, "choose_k": 4}
    assert run_json(sampled)["choose_k"]["silhouette_sample"] == 5


def test_apply_gives_the_rows_that_were_labelled_and_the_shares_now_and_before():
    model = model_from(SHOP, use=["Spend"], blanks="drop").renamed(0, "Small").renamed(1, "Large")

    applied = applied_to(model, rows_of(Spend=[10, 1000, None, 1010, 1020], other=list("abcde")))

    assert as_read(applied_json(applied)) == {
        "rows": 5,
        "labelled": 4,
        "clusters": [
            {"number": 1, "name": "Small", "size": 1, "weighted_size": None, "share": 0.25, "share_before": 0.6},
            {"number": 2, "name": "Large", "size": 3, "weighted_size": None, "share": 0.75, "share_before": 0.4},
        ],
    }


def test_compare_lists_every_run_of_every_method():
    content = as_read(comparison_json(made_up_comparison()))

    assert list(content) == ["k", "methods"]
    assert content["k"] == 2
    assert list(content["methods"]) == ["fuzzy", "kmeans", "rime"]
    assert content["methods"]["kmeans"] == {
        "sse": [1100, 1000.125, 1499.875],
        "seconds": [0.1, 0.2, 0.7],
        "silhouette": [0.3, 0.7, None],
        "iterations": [2, 3, 8],
        "accuracy": [0.6, 0.9, 0.5],
        "seeds": [5, 6, 7],
        "ranked": True,
        "conclusion": "Too few runs to tell",
    }
    assert content["methods"]["fuzzy"]["ranked"] is False


def test_compare_has_no_accuracy_without_true_labels():
    assert "accuracy" not in as_read(comparison_json(made_up_comparison(truth=None)))["methods"]["rime"]
