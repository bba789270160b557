"""The best SSE is 1,000, so that 1,001, 1,010, 1,100 and 2,000 fall on the ticks 0.1%, 1%, 10% and 100%."""

import numpy as np
import pytest
from pytest import approx
from support.drawings import BLUE, SKY, on_paper

from core.analysis.comparison import Comparison
from core.analysis.trials import Trial
from core.prepare.recipe import Recipe
from rimegui.charts.comparison import ComparisonChart

RECIPE = Recipe().with_settings(k=4)


def trial(*curve):
    """Its iterations end after 0.01, 0.1 and 1 second."""
    return Trial(
        recipe=RECIPE,
        sse=curve[-1],
        seconds=1.0,
        curve=np.array(curve, float),
        times=np.array([0.01, 0.1, 1.0]),
        accuracy=None,
        sample_labels=np.zeros(1, np.int32),
    )


@pytest.fixture
def drawing():
    trials = {
        "kmeans": [trial(11_000, 2_000, sse) for sse in (1_100, 1_000, 2_000, 1_001, 1_010)],
        # Its second iteration is worse than its first, as an estimate from a sample may be.
        "rime": [trial(1_100, 2_000, 1_000) for _ in range(5)],
        "mixture": [trial(900, 800, 700) for _ in range(5)],
    }
    comparison = Comparison(recipe=RECIPE, trials=trials, runs=5, silhouette_sample=None, complete=True)
    return on_paper(ComparisonChart(), comparison)


def test_a_method_s_box_shows_its_lowest_quartiles_and_highest_above_the_best(drawing):
    panel = drawing.panels[2]

    (whiskers,) = panel.find("polyline", stroke=SKY)
    (box,) = panel.find("path", stroke=SKY)
    (mark,) = panel.find("path", fill=SKY)

    pixels = [whiskers.low[0], box.low[0], mark.origin[0], box.high[0], whiskers.high[0]]
    assert pixels == approx([panel.x_ticks[text] for text in ("0%", "0.1%", "1%", "10%", "100%")], abs=1)
    assert box.middle[1] == approx(panel.y_ticks["K-means"], abs=1)


def test_the_best_method_is_at_the_top_and_one_with_another_objective_is_left_out(drawing):
    ticks = drawing.panels[2].y_ticks

    assert sorted(ticks, key=ticks.get) == ["RIME-Kmeans", "K-means"]


def test_the_curve_is_the_median_run_and_the_band_ends_at_the_quartiles(drawing):
    panel = drawing.panels[0]

    (curve,) = panel.find("polyline", stroke=SKY)
    (band,) = panel.find("polygon", fill=SKY)

    heights = list(dict.fromkeys(curve.points[:, 1]))
    at_the_end = band.points[band.points[:, 0] == band.high[0], 1]
    assert heights == approx([panel.y_ticks[text] for text in ("1,000%", "100%", "1%")], abs=1)
    assert at_the_end == approx([panel.y_ticks["0.1%"], panel.y_ticks["10%"]], abs=1)
    assert curve.low[0] == approx(panel.x_ticks["1"], abs=1)


def test_a_curve_is_the_best_so_far_and_never_rises(drawing):
    panel = drawing.panels[0]

    (curve,) = panel.find("polyline", stroke=BLUE)

    assert list(dict.fromkeys(curve.points[:, 1])) == approx([panel.y_ticks["10%"], panel.y_ticks["0%"]], abs=1)


@pytest.mark.parametrize(
    ("seconds", "offset", "above_best"), [("0.1", -10, "1,000%"), ("0.1", 10, "100%"), ("1", 1, "1%")]
)
def test_against_time_a_curve_drops_when_its_iteration_ended(drawing, seconds, offset, above_best):
    panel = drawing.panels[1]

    (curve,) = panel.find("polyline", stroke=SKY)

    height = np.interp(panel.x_ticks[seconds] + offset, *curve.points.T)
    assert height == approx(panel.y_ticks[above_best], abs=1)


def test_the_title_gives_the_runs_and_k(drawing):
    assert "5 runs of each method, K = 4" in drawing.texts


@pytest.mark.parametrize(("name", "colour"), [("RIME-Kmeans", BLUE), ("K-means", SKY)])
def test_the_legend_gives_each_method_the_colour_of_its_curve(drawing, name, colour):
    entry = max((writing for writing in drawing.writings if writing.text == name), key=lambda text: text.middle[0])

    mark = max(drawing.find("path", fill=colour), key=lambda shape: shape.origin[0])

    assert mark.origin[1] == approx(entry.middle[1], abs=2)
