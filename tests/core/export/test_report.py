"""What a report says, and what it withholds."""

from dataclasses import replace

import numpy as np
import pytest
from sklearn.metrics import silhouette_score
from support.models import SHOP, explanation_of, recipe_for, rows_of
from support.tables import inspection_of

from core.base.notices import Notice
from core.base.tasks import finish
from core.base.text import Text
from core.base.version import VERSION
from core.export.public import make_public
from core.export.report import build_report
from core.export.report_files import as_html
from core.jobs.applying import refit_clusters
from core.jobs.explaining import complete
from core.jobs.running import find_clusters
from core.model.apply import apply_model
from core.prepare.inspection import inspect_table


def report_of(explanation, include_small_groups=False, **changed_findings):
    inspection = finish(inspect_table(explanation.result.table))
    findings = replace(explanation.findings, **changed_findings)
    public = make_public(inspection, findings, explanation.model, include_small_groups=include_small_groups)
    return build_report(finish(public))


def section_of(report, title):
    (section,) = (section for section in report.sections if section.title == title)
    return section


def outline(report):
    """Each section's title, with the title of its table and the names of its charts."""
    return [
        (section.title, section.grid.title if section.grid else None, list(section.figures))
        for section in report.sections
    ]


def test_a_full_report_has_every_section_with_its_table_and_charts(shop):
    report = report_of(shop)

    assert report.title == "Clusters in Pasted table"
    assert outline(report) == [
        ("The groups", "Clusters", []),
        ("Small groups", None, []),
        ("Map", None, ["map"]),
        ("Profiles", "Profiles", ["profiles"]),
        ("Rules", "Rules", []),
        ("True labels", "True labels", []),
        ("Choice of K", "Choice of K", ["choose-k"]),
        ("Quality", None, ["convergence", "silhouette"]),
        ("Method", "Columns", []),
    ]


def test_a_report_leaves_out_what_was_not_worked_out():
    explanation = explanation_of(SHOP, use=["Spend"])

    report = report_of(explanation, result=replace(explanation.result, trace=()))

    titles = [section.title for section in report.sections]
    assert titles == ["The groups", "Small groups", "Map", "Profiles", "Quality", "Method"]
    assert section_of(report, "Quality").figures == []
    assert section_of(report, "Quality").paragraphs == ["SSE 2,250, in the prepared columns."]


def test_a_sweep_that_could_score_nothing_gets_no_section(shop):
    result = replace(shop.result, sweep=replace(shop.result.sweep, scores=()))

    assert "Choice of K" not in [section.title for section in report_of(shop, result=result).sections]


def test_the_first_page_stands_alone_and_the_map_has_a_page_of_its_own(shop):
    assert [section.title for section in report_of(shop).sections if section.new_page] == ["Map", "Profiles"]


def test_the_first_page_has_the_verdict_the_cautions_and_the_named_clusters(shop):
    section = section_of(report_of(shop, verdict=replace(shop.findings.verdict, level="clear")), "The groups")

    _, verdict, caution = section.paragraphs
    assert verdict.startswith("Clear groups. These clusters are tighter")
    assert caution.startswith("“Spend” alone decides the clusters")
    assert [row[:4] for row in section.grid.texts()[1:]] == [["1", "Small", "6", "60%"], ["2", "Large", "4", "40%"]]


def test_the_opening_counts_the_rows_that_were_clustered_and_the_columns_that_were_used():
    explanation = explanation_of(SHOP, use=["Spend", "Region"], k=3, excluded=(0,))

    opening = section_of(report_of(explanation), "The groups").paragraphs[0]

    assert opening == "9 rows of “Pasted table” were divided into 3 clusters, using 2 of its columns."


def test_the_sections_on_rules_true_labels_and_k_explain_their_tables(shop):
    result = replace(shop.result, sweep=replace(shop.result.sweep, silhouette_sample=5))

    report = report_of(shop, result=result)

    (choice,) = section_of(report, "Choice of K").paragraphs
    assert section_of(report, "Rules").paragraphs[0].startswith("“Right for” is the share")
    assert section_of(report, "True labels").paragraphs[0].startswith("Accuracy 90.00%")
    assert choice.startswith("2 clusters are recommended")
    assert choice.endswith(". Silhouette, gap and stability are from a sample of 5 rows.")


def test_quality_has_the_sse_the_silhouette_and_each_cluster_s_stability(shop):
    stability = replace(shop.findings.stability, jaccard=np.array([0.987, 0.5]))

    paragraphs = section_of(report_of(shop, stability=stability), "Quality").paragraphs

    silhouette = silhouette_score([row[1:3] for row in SHOP[1:]], shop.result.labels)
    assert paragraphs == [
        "SSE 2,256, in the prepared columns.",
        f"Mean silhouette {silhouette:.3f}.",
        "Stability of each cluster under resampling (Jaccard): 0.99, 0.50.",
    ]


def test_the_sse_has_seven_digits():
    report = report_of(explanation_of(rows_of(x=[0, 0, 1]), k=1))

    assert section_of(report, "Quality").paragraphs == ["SSE 0.6666667, in the prepared columns."]


def test_quality_says_what_came_from_a_sample_and_what_could_not_be_worked_out(shop):
    report = report_of(
        shop,
        silhouette=replace(shop.findings.silhouette, sample=4_000),
        stability=replace(shop.findings.stability, sample=3_000),
        failures={"rules": Text("It failed.")},
    )

    _, silhouette, stability, failure = section_of(report, "Quality").paragraphs

    assert silhouette.endswith(" (from a sample of 4,000 rows).")
    assert stability.endswith(" (from a sample of 3,000 rows).")
    assert failure == "It failed."


def test_the_method_section_has_every_setting_that_it_takes_to_repeat_the_run():
    settings = {"restarts": 4, "max_rounds": 50}
    explanation = explanation_of(SHOP, use=["Spend"], method="kmeans++", params=settings, scale="robust", seed=7)

    assert section_of(report_of(explanation), "Method").paragraphs == [
        f"Made with RimeCluster {VERSION}, by K-means++. Starts from rows that are far apart, as most other tools do. "
        "Settings: Clusters (K): 2; Method: K-means++; Scaling: Median and quartiles; Blanks: Estimate from the row; "
        "Near-copies: Share one weight; K on Auto: Usable segments; Seed: 7; Restarts: 4; Maximum rounds: 50."
    ]


def test_a_setting_that_was_left_open_is_called_what_the_window_calls_it(shop):
    (paragraph,) = section_of(report_of(shop), "Method").paragraphs

    assert "Clusters (K): Auto;" in paragraph
    assert "Effort: Quick; Population: Set by effort;" in paragraph


def test_a_refitted_result_says_that_there_was_no_search(shop):
    report = report_of(shop, result=replace(shop.result, refitted=True))

    assert section_of(report, "Method").paragraphs[1].startswith("There was no search")


def test_the_table_of_columns_says_how_each_was_treated_or_why_it_was_not_used():
    choices = {
        "Spend": {"missing_codes": (10.0,), "weight": 2.5},
        "Visits": {"weight": 3.0},
        "Tier": {"role": "describe"},
    }
    explanation = explanation_of(SHOP, use=["Spend", "Region"], choices=choices)

    assert section_of(report_of(explanation), "Method").grid.texts() == [
        ["Column", "Role", "Treatment"],
        ["Customer", "Ignore", "IDs or free text"],
        ["Spend", "Use", "Used as it is; 10 counts as blank; weight 2.5"],
        ["Visits", "Ignore", "Your choice"],
        ["Region", "Use", "2 categories that together weigh as one column"],
        ["Tier", "Describe", "Only numbers are used"],
    ]


def test_notices_about_preparing_are_reported_but_not_those_that_quote_cells():
    rows = rows_of(x=[*np.arange(40.5).tolist(), "oops"], y=range(42))
    explanation = explanation_of(rows)

    _, *notices = section_of(report_of(explanation), "Method").paragraphs

    assert "oops" in str(inspection_of(rows).table.notices[0])
    assert notices[0] == "1 blank is estimated from the rest of its row, for clustering only: “x”."
    assert "oops" not in " ".join(notices)


def with_a_cluster_of(size):
    """Ten rows in one cluster, and so many very rich ones in another, whose mean is 987,654."""
    rows = rows_of(
        Who=[*(f"Person {number}" for number in range(10)), *(f"Lovelace {number}" for number in range(size))],
        Income=[*range(10), *[987_654] * size],
        Town=["Leeds"] * 10 + ["Ockham"] * size,
    )
    return finish(complete(explanation_of(rows, use=["Income"], choices={"Town": {"role": "describe"}})))


def test_a_cluster_of_three_is_described_but_no_row_is_named():
    report = report_of(with_a_cluster_of(3))

    page = as_html(report, {})

    assert report.public.names[1].startswith("High Income")
    assert [row[3] for row in section_of(report, "Profiles").grid.texts()[1:]] == ["987,654", "Ockham 100%"]
    assert "Lovelace" not in page


@pytest.mark.parametrize("size", [1, 2])
def test_a_cluster_of_fewer_than_three_has_no_name_traits_profile_or_rule(size):
    report = report_of(with_a_cluster_of(size))

    _, large, small = section_of(report, "The groups").grid.texts()
    assert report.public.names[1] == "Too small to describe"
    assert small[1:3] == ["Too small to describe", str(size)]
    assert small[-1] == ""
    assert large[1] == "All other rows"
    assert [row[2:] for row in section_of(report, "Profiles").grid.texts()[1:]] == [
        ["4.5", "–", "4.5"],
        ["Leeds 100%", "–", "Leeds 100%"],
    ]
    assert section_of(report, "Rules").grid.texts()[1:] == [["1 · All other rows", "No short rule", "", ""]]


def test_nothing_of_a_small_cluster_reaches_the_page_or_the_charts():
    report = report_of(with_a_cluster_of(2))

    page = as_html(report, {})

    income, town = report.public.findings.profiles
    assert [secret for secret in ("987,654", "Ockham", "Lovelace") if secret in page] == []
    assert np.isnan(income.means[1])
    assert not town.shares[1].any()
    assert np.isnan(report.public.findings.result.fit.assigner.centres[:, 0]).tolist() == [False, True]


def test_a_small_cluster_keeps_a_name_that_the_user_typed():
    explanation = with_a_cluster_of(2)

    report = report_of(explanation.with_names_of(explanation.model.renamed(1, "Founders")))

    assert report.public.names[1] == "Founders"


def withheld_by(report):
    return section_of(report, "Small groups").paragraphs[1:]


def test_where_nothing_is_small_a_report_says_the_same_either_way(shop):
    report = report_of(shop)
    lifted = report_of(shop, include_small_groups=True)

    different = [one.title for one, other in zip(report.sections, lifted.sections, strict=True) if one != other]
    assert different == ["Small groups"]
    assert withheld_by(report) == []


def test_a_report_promises_only_what_it_keeps():
    report = report_of(with_a_cluster_of(1))
    lifted = report_of(with_a_cluster_of(1), include_small_groups=True)

    assert section_of(report, "Small groups").paragraphs[0].startswith("So that no single row is given away")
    assert withheld_by(report)[0] == "Cluster 2 has fewer than three rows, and is not described."
    assert section_of(lifted, "Small groups").paragraphs == [
        "Small groups are included, so a figure or a category here may be that of a single row."
    ]
    assert [row[3] for row in section_of(lifted, "Profiles").grid.texts()[1:]] == ["987,654", "Ockham 100%"]


def test_a_report_of_nothing_but_small_clusters_has_only_their_sizes():
    report = report_of(finish(complete(explanation_of(rows_of(x=[11.5, 12.5, 987.5]), scale="zscore"))))

    assert [section.title for section in report.sections] == ["The groups", "Small groups", "Map", "Quality", "Method"]
    assert section_of(report, "Method").grid.texts()[1] == ["x", "Use", "Standardised"]


def in_three_groups(**described):
    """Clusters of six, five and four rows, in that order."""
    rows = rows_of(x=[*range(6), *range(100, 105), *range(200, 204)], **described)
    choices = {name: {"role": "describe"} for name in described}
    return finish(complete(explanation_of(rows, use=["x"], choices=choices, k=3)))


def line_of(report, column):
    return next(row for row in section_of(report, "Profiles").grid.texts() if row[0] == column)


def test_a_mean_of_two_values_is_withheld_and_counts_in_no_other_figure():
    bonuses = [1, 2, 3, None, None, None, 7, 8, 9, None, None, 9_000, 7_000, None, None]
    explanation = in_three_groups(Bonus=bonuses)

    report = report_of(explanation)

    # Of the squares about the mean of 5, which come to 58, there are 54 between the clusters.
    assert line_of(report, "Bonus") == ["Bonus", "93%", "2", "8", "–", "5"]
    assert "Bonus" in explanation.model.names[2]
    assert report.public.names[2] == "High x"
    assert withheld_by(report) == [
        "Means of only one or two values are withheld: “Bonus” (cluster 3).",
        "Overall figures, traits and suggested names leave out what is withheld.",
    ]


def test_dates_stay_dates_when_some_are_withheld():
    left = ["01/02/2024", "02/02/2024", "03/02/2024", *[None] * 11, "25/12/2020"]

    assert line_of(report_of(in_three_groups(Left=left)), "Left")[2:] == ["2024-02-02", "–", "–", "2024-02-02"]


def test_a_rare_category_is_not_named_even_where_it_is_the_commonest():
    report = report_of(in_three_groups(Town=["Leeds"] * 6 + ["York"] * 6 + ["Ockham", "Ockham", "Ely"]))

    assert line_of(report, "Town")[2:5] == ["Leeds 100%", "York 100%", "(rare) 50%"]
    assert [town for town in ("Ockham", "Ely") if town in as_html(report, {})] == []
    assert withheld_by(report) == ["Categories of only one or two rows are not named: “Town”."]


def test_a_rare_category_that_would_go_unmentioned_is_not_said_to_be_withheld():
    assert withheld_by(report_of(in_three_groups(Town=["Ely"] + ["Leeds"] * 5 + ["York"] * 9))) == []


def test_true_labels_leave_out_small_clusters_and_the_classes_that_are_rare_without_them():
    rows = rows_of(x=[*range(6), *range(100, 105), 900], Kind=[*"aaaaac", *"bbbbc", "c"])
    inspection = inspection_of(rows)
    recipe = recipe_for(inspection, use=["x"], k=3).with_truth("Kind")

    section = section_of(report_of(finish(complete(finish(find_clusters(inspection.table, recipe))))), "True labels")

    assert [row[1:] for row in section.grid.texts()] == [["a", "b", "(rare)"], ["5", "0", "1"], ["0", "4", "1"]]
    assert section.paragraphs[0].startswith("Accuracy 81.82%")


def test_with_a_small_cluster_the_choice_of_k_has_no_sum_of_squares():
    explanation = explanation_of(rows_of(x=[*range(10), *range(100, 110), 900]), k=None)

    section = section_of(report_of(explanation), "Choice of K")

    assert explanation.result.sizes.min() == 1
    assert section.paragraphs[0].startswith(str(explanation.result.sweep.reason))
    assert section.grid.header == ["K", "Silhouette", "Stability"]
    assert not section.figures


def test_a_rule_that_names_one_row_s_value_is_grown_again():
    explanation = finish(complete(explanation_of(rows_of(x=[11, 12, 13, 14, 20, 28, 29, 30, 31]))))

    assert [str(rule) for rule in explanation.findings.rules] == ["x ≤ 20", "x > 20"]
    assert [row[1:] for row in section_of(report_of(explanation), "Rules").grid.texts()[1:]] == [
        ["x ≤ 24", "100%", "100%"],
        ["x > 24", "100%", "100%"],
    ]


TWENTY = [*range(1, 11), *range(21, 31)]


@pytest.mark.parametrize(
    ("values", "scale", "treatment"),
    [
        (TWENTY, "zscore", "Measured from 15.5 in steps of 10.4"),
        ([*TWENTY, None], "zscore", "Measured from 15.5 in steps of 10.2"),
        ([*TWENTY[1:], None], "zscore", "Standardised"),
        (TWENTY, "robust", "Measured from 15.5 in steps of 19.5"),
        (TWENTY[1:], "robust", "Measured from its median in steps of its interquartile range"),
        (TWENTY, "minmax", "Measured from its minimum in steps of its range"),
        (TWENTY, "auto", "Standardised about 15.5 in steps of 10.4, and capped at 4 of those"),
        ([*TWENTY, -90], "auto", "Standardised, and capped at 4 deviations"),
    ],
)
def test_a_column_s_centre_and_spread_are_given_only_where_they_tell_of_no_row(values, scale, treatment):
    explanation = explanation_of(rows_of(x=values, y=range(len(values))), use=["x"], scale=scale, blanks="fill", k=1)

    assert section_of(report_of(explanation), "Method").grid.texts()[1][2] == treatment


def test_a_typing_error_is_reported_without_its_row_or_value():
    inspection = inspection_of(rows_of(x=[*(30.5 + row % 17 for row in range(122)), 7_654_321]))
    explanation = finish(find_clusters(inspection.table, inspection.recipe.with_settings(k=2)))

    page = as_html(report_of(explanation), {})
    lifted = as_html(report_of(explanation, include_small_groups=True), {}).replace(",", "")

    assert "typing error" in page
    assert "The cells and rows that notices quote are withheld." in page
    assert "7654321" not in page.replace(",", "")
    assert "7654321" in lifted


def test_a_notice_without_a_public_wording_and_a_library_s_error_stay_behind(shop):
    cautions = [Notice(Text("Ann spends 1,000."))]
    failures = {"stability": Text("It failed ({cause}).", cause=ValueError("Ann"))}

    page = as_html(report_of(shop, cautions=cautions, failures=failures), {})

    assert "Ann" not in page
    assert "This could not be worked out for this table." in page


def test_what_a_report_is_made_from_holds_no_cell(shop):
    findings = report_of(shop).public.findings

    assert findings.result.table.rows == 0
    assert not findings.result.prepared.has_matrix
    assert findings.typical is None


def test_a_median_and_quartiles_that_count_a_small_cluster_in_are_withheld():
    explanation = explanation_of(rows_of(x=[*TWENTY, 900]), scale="robust")

    (_, line) = section_of(report_of(explanation), "Method").grid.texts()

    assert line[2] == "Measured from its median in steps of its interquartile range"


def test_no_rule_tells_how_far_the_small_clusters_begin():
    values = [*range(11, 16), *range(91, 95), 2_001, 2_002, 9_001, 9_002]
    explanation = finish(complete(explanation_of(rows_of(x=values), k=4)))

    rules = section_of(report_of(explanation), "Rules").grid.texts()

    assert "1,000" in str(explanation.findings.rules[1])
    assert [row[1] for row in rules[1:]] == ["x ≤ 50", "x > 50"]


def test_a_suggested_name_that_a_refit_has_kept_is_withheld_like_any_other():
    before = in_three_groups(Bonus=[1, 2, 3, *[None] * 8, 9_000, None, None, None])
    applied = finish(apply_model(before.model.renamed(0, "Mine"), before.result.table))
    refitted = finish(refit_clusters(applied)).explanation

    names = report_of(refitted).public.names

    assert "Bonus" in refitted.model.names[2]
    assert names[0] == "Mine"
    assert names[2] == "High x"
