"""Every table of figures, and the captions around them, against values worked out by hand."""

from dataclasses import replace

import numpy as np
import pytest
from sklearn.metrics import adjusted_rand_score, normalized_mutual_info_score
from support.models import (
    SHOP,
    applied_to,
    explanation_of,
    made_up_comparison,
    rows_of,
)
from support.tables import numbers

from core.base.tasks import finish
from core.base.text import Text
from core.export import captions, summaries
from core.export.grids import Figure
from core.jobs.explaining import complete
from core.run.curves import Scores

NAMES = ["Small", "Large"]


def test_the_clusters_grid_has_each_one_s_size_share_stability_and_traits(shop):
    stability = replace(shop.findings.stability, jaccard=np.array([0.9, 0.5]))

    grid = summaries.clusters_grid(replace(shop.findings, stability=stability), NAMES)

    header, small, large = grid.texts()
    assert grid.title == "Clusters"
    assert header == ["Cluster", "Name", "Rows", "Share", "Stability", "What sets it apart"]
    assert small[:5] == ["1", "Small", "6", "60%", "stable"]
    assert large[:5] == ["2", "Large", "4", "40%", "unstable"]
    assert large[5].splitlines() == [
        "Spend 1,015, against 427 overall",
        "Visits 8, against 4.4 overall",
        "Region “South” 75%, against 40% overall",
    ]


def test_until_stability_is_known_it_has_no_column(shop):
    header, small, _ = summaries.clusters_grid(replace(shop.findings, stability=None), NAMES).texts()

    assert header == ["Cluster", "Name", "Rows", "Share", "What sets it apart"]
    assert small[4].startswith("Spend 35, against 427 overall")


def test_shares_are_of_the_rows_that_were_clustered():
    findings = explanation_of(rows_of(x=[0, 1, 2, 50, 999]), excluded=(4,)).findings

    assert [row[3].value for row in summaries.clusters_grid(findings, NAMES).rows] == [0.75, 0.25]


def test_the_profiles_grid_has_means_and_commonest_categories(shop):
    grid = summaries.profiles_grid(shop.findings.profiles, k=2)

    # Visits' squares are 6 within the clusters and 92.4 in all. Tier's impurity falls from 1/2 to 1/6.
    assert grid.texts() == [
        ["Column", "Separates", "Cluster 1", "Cluster 2", "All rows"],
        ["Spend", ">99.9%", "35", "1,015", "427"],
        ["Visits", "94%", "2", "8", "4.4"],
        ["Tier", "67%", "basic 83%", "gold 100%", "basic 50%"],
        ["Region", "34%", "North 83%", "South 75%", "North 60%"],
    ]
    assert grid.values()[2][1:] == pytest.approx([1 - 6 / 92.4, 2, 8, 4.4])


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        ([1, 0, 0, 0, 1, 1], [Figure(0.25, "25%"), Figure(1, "100%"), Figure(0.5, "50%")]),
        ([2, 4, None, 6, None, None], [Figure(4, "4"), "–", Figure(4, "4")]),
        (["2024-01-01"] * 4 + ["2024-01-31"] * 2, ["2024-01-01", "2024-01-31", "2024-01-11"]),
    ],
    ids=["flag", "blanks", "dates"],
)
def test_a_mean_reads_in_its_column_s_style_and_only_a_number_is_a_figure(cells, expected):
    rows = rows_of(x=[0, 1, 2, 3, 90, 91], other=cells)
    profiles = explanation_of(rows, use=["x"], choices={"other": {"role": "describe"}}).findings.profiles
    (profile,) = (profile for profile in profiles if profile.name == "other")

    assert [summaries.profile_cell(profile, cluster) for cluster in (0, 1, None)] == expected


def test_the_rules_grid_has_each_rule_with_how_right_and_how_complete_it_is(shop):
    first, second = shop.findings.rules
    conditions = (Text("{name} ≤ {value}", name="a", value=5), Text("{name} > {value}", name="b", value=1))
    rules = [replace(first, conditions=conditions, right=0.8, covers=0.5), replace(second, conditions=())]

    assert summaries.rules_grid(replace(shop.findings, rules=rules), NAMES).texts() == [
        ["Cluster", "If", "Right for", "Covers"],
        ["1 · Small", "a ≤ 5 and b > 1", "80%", "50%"],
        ["2 · Large", "No short rule", "", ""],
    ]


def test_findings_that_are_not_yet_known_give_grids_without_rows(shop):
    findings = replace(shop.findings, rules=None, typical=None)

    assert summaries.rules_grid(findings, NAMES).rows == []
    assert summaries.typical_grid(findings).rows == []


def test_typical_rows_are_the_source_s_own_and_counted_from_one(shop):
    header, *rows = summaries.typical_grid(shop.findings).texts()

    assert header == ["Cluster", "Row", *SHOP[0]]
    assert rows[0] == ["1", "6", "Flo", "40", "2", "North", "basic"]
    assert rows[5] == ["2", "4", "Di", "1010", "8", "South", "gold"]
    assert [row[0] for row in rows] == list("111112222")


def test_typical_rows_stop_at_sixty_columns():
    explanation = explanation_of(numbers(np.random.default_rng(0).normal(size=(8, 61))))

    grid = summaries.typical_grid(finish(complete(explanation, ["typical"])).findings)

    assert grid.header[-1] == "c59"


def test_the_sweep_grid_has_each_score_under_its_name_to_four_digits(shop):
    scores = Scores(k=2, sse=12345.6, calinski=81.234, davies=0.56789, crowding=0, silhouette=0.71234, stability=0.9)

    grid = summaries.sweep_grid(replace(shop.result.sweep, scores=(scores,)))

    assert grid.texts() == [
        ["K", "SSE", "Silhouette", "Calinski-Harabasz", "Davies-Bouldin", "Gap statistic", "Stability"],
        ["2", "12,346", "0.7123", "81.23", "0.5679", "–", "0.9"],
    ]


def test_only_a_sweep_with_likelihoods_has_a_column_for_the_bic(shop):
    scores = replace(shop.result.sweep.scores[0], bic=-12.5)

    header, row = summaries.sweep_grid(replace(shop.result.sweep, scores=(scores,))).texts()

    assert header[-1] == "BIC"
    assert row[-1] == "-12.5"


def test_the_confusion_grid_counts_each_cluster_s_rows_by_true_label(shop):
    assert summaries.confusion_grid(shop.findings.agreement, NAMES).texts() == [
        ["Cluster", "basic", "gold"],
        ["1 · Small", "5", "1"],
        ["2 · Large", "0", "4"],
    ]


def test_the_applied_grid_holds_the_new_shares_against_the_old(shop):
    applied = applied_to(shop.model, rows_of(Spend=[10, 1000, 1010, 1020], Visits=[1, 7, 8, 9]))

    assert summaries.applied_grid(applied).texts() == [
        ["Cluster", "Name", "Rows", "Share now", "Share then"],
        ["1", "Small", "1", "25%", "60%"],
        ["2", "Large", "3", "75%", "40%"],
    ]


def test_the_comparison_grid_sums_up_each_method_s_runs_from_the_best():
    header, *rows = summaries.comparison_grid(made_up_comparison()).texts()

    # K-means' SSEs lie 100, 199.875 and 299.875 from their mean, so their sample deviation is 264.4.
    assert dict(zip(header, zip(*rows, strict=True), strict=True)) == {
        "Method": ("RIME-Kmeans", "K-means", "Fuzzy c-means"),
        "Best SSE": ("1,000.125", "1,000.125", "900"),
        "Mean SSE": ("1,000.125", "1,200", "900"),
        "Deviation": ("0", "264", "–"),
        "Worst SSE": ("1,000.125", "1,499.875", "900"),
        "Reached best": ("3 of 3", "1 of 3", "–"),
        "Accuracy": ("90.00%", "66.67%", "50.00%"),
        "Silhouette": ("0.7", "0.5", "–"),
        "Iterations": ("1", "4.33", "9"),
        "Seconds": ("1.5", "0.33", "3"),
        "Rank test": ("Lowest mean SSE", "Too few runs to tell", "Another objective: not ranked by SSE"),
    }


def test_without_true_labels_the_comparison_has_no_accuracy():
    header, best, *_ = summaries.comparison_grid(made_up_comparison(truth=None), digits=5).texts()

    assert header[5:7] == ["Reached best", "Silhouette"]
    assert best[1:7] == ["1,000.1", "1,000.1", "0", "1,000.1", "3 of 3", "0.7"]


def test_a_run_s_title_tells_it_from_the_others():
    result = explanation_of(SHOP, use=["Spend", "Region"], k=3, method="kmeans++", seed=7).result

    assert captions.run_title(4, result) == "Run 5 · K = 3 · K-means++, 2 columns, seed 7"


def test_the_sentence_on_true_labels_has_scikit_learn_s_scores(shop):
    tiers = [row[-1] for row in SHOP[1:]]
    rand = adjusted_rand_score(tiers, shop.result.labels)
    nmi = normalized_mutual_info_score(tiers, shop.result.labels)

    assert captions.agreement_sentence(shop.findings.agreement) == (
        f"Accuracy 90.00% after matching clusters to labels · adjusted Rand {rand:.3f} · NMI {nmi:.3f}"
    )


@pytest.mark.parametrize(("sample", "ending"), [(None, "."), (100_000, " (from a sample of 100,000 rows).")])
def test_the_sentence_on_rules_says_when_they_were_checked_on_a_sample(shop, sample, ending):
    rules = [replace(rule, sample=sample) for rule in shop.findings.rules]

    assert captions.rules_sentence(replace(shop.findings, rules=rules)) == (
        "“Right for” is the share of the rows meeting a rule that are in its cluster, "
        "and “Covers” the share of the cluster that meets it" + ending
    )


@pytest.mark.parametrize(
    ("sample", "silhouette_sample", "sentence"),
    [
        (None, None, ""),
        (None, 2_000, "Silhouette, gap and stability are from a sample of 2,000 rows."),
        (10_000, 2_000, "Scores are from a sample of 10,000 rows; silhouette, gap and stability from 2,000."),
    ],
)
def test_a_sweep_says_which_of_its_scores_are_from_a_sample(shop, sample, silhouette_sample, sentence):
    sweep = replace(shop.result.sweep, sample=sample, silhouette_sample=silhouette_sample)

    assert captions.sweep_sample_sentence(sweep) == sentence
