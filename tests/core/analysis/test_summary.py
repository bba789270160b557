"""What the verdict says, for each level and each outcome of resampling."""

from dataclasses import replace

import numpy as np
import pytest
from support.clustered import clustered, labels_of_sizes, table_of_points

from core.analysis.findings import first_findings
from core.analysis.stability import Stability
from core.analysis.summary import summary_of
from core.analysis.verdict import Verdict
from core.base.tasks import finish

DIFFERENCES = "The segments differ most in “c1”, “c2”."
ONE_CLOUD = "They shade into each other, so they are a way to divide the rows rather than separate groups."


def summary(level, jaccard=None, advantage=0.2, separated=0, sizes=(20, 20, 20)):
    """The clusters are thirds of c1, which c2 follows loosely and c0 not at all."""
    rising = np.arange(60)
    points = np.column_stack([rising % 4, rising, rising + 20 * (rising % 2)])
    findings = finish(first_findings(clustered(table_of_points(points), labels_of_sizes(*sizes))))
    stability = Stability(np.array(jaccard), sample=None) if jaccard else None
    verdict = Verdict(level=level, advantage=advantage, separated=separated, sample=None)
    return str(summary_of(replace(findings, verdict=verdict, stability=stability)))


@pytest.mark.parametrize(
    ("jaccard", "opening"),
    [
        ([0.9, 0.8, 0.75], "Stable segments. Each comes back when the rows are resampled."),
        (
            [0.9, 0.74, 0.9],
            "Partly stable segments. "
            "Segment 2 changes when the rows are resampled, so rely on it less than on the rest.",
        ),
        (
            [0.7, 0.5, 0.5],
            "No stable segments. Another sample of such rows would be divided differently, so do not build on these.",
        ),
        (None, "Segments."),
    ],
)
def test_of_one_cloud_it_says_whether_the_segments_hold_how_they_differ_and_then_that_they_touch(jaccard, opening):
    assert summary("none", jaccard) == f"{opening} {DIFFERENCES} {ONE_CLOUD}"


def test_weak_groups_are_more_than_one_cloud():
    assert summary("weak", [0.9] * 3).endswith(
        f"{DIFFERENCES} They are more distinct than chance would make them, but some shade into each other."
    )


@pytest.mark.parametrize(
    ("advantage", "sentence"),
    [
        (0.2, "These clusters are tighter than any found in structureless data, and few rows lie between them."),
        (-0.1, "Gaps set these clusters apart: few rows lie between them."),
        (None, "Gaps set these clusters apart: few rows lie between them."),
    ],
)
def test_clear_groups_are_called_tight_only_if_they_are(advantage, sentence):
    assert summary("clear", advantage=advantage) == f"Clear groups. {sentence}"


def test_segments_with_gaps_all_round_are_not_said_to_shade_into_each_other():
    assert summary("weak", separated=1).endswith("There are gaps between them, but these may be due to chance.")


def test_one_cluster_is_not_called_a_stable_segment():
    assert summary("none", [1.0], sizes=[60]).startswith("One cluster. The rows were not divided")
