from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from pytest import approx
from support.drawings import on_paper, on_screen, settled
from support.own_widgets import shown

from core.engine.assigners.nearest_centre import NearestCentre
from core.run.curves import Scores
from core.run.sweep import Sweep
from rimegui.charts.sweep import SweepChart, SweepData
from rimegui.widgets.theme import LIGHT

KS = [2, 3, 4, 5, 6]
#: By the panels' order. Every score is best at K = 3.
SCORES = {
    "sse": [500, 100, 90, 82, 76],
    "silhouette": [0.5, 0.8, 0.6, 0.45, 0.4],
    "calinski": [40, 200, 150, 120, 100],
    "davies": [0.9, 0.3, 0.6, 0.8, 1.0],
    "gap": [0.2, 1.4, 1.2, 1.1, 1.0],
    "stability": [0.9, 1.0, 0.8, 0.7, 0.6],
}


def sweep_of(complete=True, **other_scores):
    curves = SCORES | other_scores
    scores = [
        Scores(k=k, crowding=0.1, **{name: values[place] for name, values in curves.items()})
        for place, k in enumerate(KS)
    ]
    return Sweep(
        scores=tuple(scores),
        assigners={k: NearestCentre(np.eye(k)) for k in KS},
        total=1_000,
        sample=None,
        silhouette_sample=None,
        complete=complete,
    )


def curve_in(panel):
    (curve,) = (line for line in panel.find("polyline", stroke=LIGHT.accent) if line.size[0])
    return panel.values_of(curve.points).T


def test_each_panel_draws_its_score_for_every_k():
    panels = on_paper(SweepChart(), SweepData(sweep_of(), current=None)).panels

    for panel, values in zip(panels, SCORES.values(), strict=True):
        ks, heights = curve_in(panel)
        assert ks == approx(KS, abs=0.02)
        assert heights == approx(values, abs=0.01 * max(values))


def test_each_panel_names_its_score_and_says_which_way_is_better():
    drawing = on_paper(SweepChart(), SweepData(sweep_of(), current=None))

    def in_reading_order(writings):
        return [
            writing.text
            for writing in sorted(writings, key=lambda writing: (writing.middle[1] // 20, writing.middle[0]))
        ]

    names = ["SSE", "Silhouette", "Calinski-Harabasz", "Davies-Bouldin", "Gap statistic", "Stability"]
    hints = ["look for a bend", "higher is better", "higher is better", "lower is better", *["higher is better"] * 2]
    assert in_reading_order(map(drawing.writing, names)) == names
    assert in_reading_order(writing for writing in drawing.writings if writing.text.startswith("K ·")) == [
        f"K · {hint}" for hint in hints
    ]


def test_the_recommended_k_has_the_large_dot_and_the_current_k_the_band():
    for panel in on_paper(SweepChart(), SweepData(sweep_of(), current=5)).panels:
        (recommended,) = panel.find("circle", fill=LIGHT.warning)
        others = panel.find("circle", fill=LIGHT.accent)
        (band,) = (line for line in panel.find("polyline", stroke=LIGHT.accent) if not line.size[0])

        assert panel.x_of(recommended.middle[0]) == approx(3, abs=0.02)
        assert panel.x_of([dot.middle[0] for dot in others]) == approx([2, 4, 5, 6], abs=0.02)
        assert recommended.size[0] > others[0].size[0]
        assert panel.x_of(band.middle[0]) == approx(5, abs=0.02)


def many_ks(best, crowding=0.1, **at_4):
    """K from 2 to 65, with a sharp bend at the best."""
    scores = []
    for k in range(2, 66):
        sse = 0.5 ** min(k, best) * 0.99**k
        scores.append(Scores(k=k, sse=sse, calinski=1, davies=1, crowding=crowding, **(at_4 if k == 4 else {})))
    return replace(sweep_of(), scores=tuple(scores), total=0.5)


@pytest.mark.parametrize(
    ("best", "current", "first", "last"), [(3, 3, 2, 10), (3, 12, 2, 15), (32, 32, 16, 40), (32, 4, 2, 40)]
)
def test_the_chart_shows_the_ks_around_the_recommended_and_the_current_one(best, current, first, last):
    ks, _ = curve_in(on_paper(SweepChart(), SweepData(many_ks(best), current)).panels[0])

    assert ks == approx(range(first, last + 1), abs=0.1)


@pytest.mark.parametrize(
    ("crowding", "at_4", "hollow"),
    [(1, {"smallest": 0.01}, [4]), (1, {"least_stability": 0.7}, [4]), (1, {}, []), (0.1, {"smallest": 0.01}, [])],
)
def test_among_segments_a_k_with_a_small_or_unstable_one_has_a_hollow_dot(crowding, at_4, hollow):
    panel = on_paper(SweepChart(), SweepData(many_ks(3, crowding, **at_4), current=None)).panels[0]

    assert [round(panel.x_of(dot.middle[0])) for dot in panel.find("circle", fill=LIGHT.surface)] == hollow


def test_no_k_is_recommended_before_all_are_scored():
    drawing = on_paper(SweepChart(), SweepData(sweep_of(complete=False), current=None))

    assert drawing.find("circle", fill=LIGHT.warning) == []
    assert "14" in drawing.panels[0].x_ticks


def test_a_mixture_s_bic_takes_the_place_of_the_sse():
    bic = [900, 700, 650, 720, 800]

    drawing = on_paper(SweepChart(), SweepData(sweep_of(bic=bic), current=None))

    assert "SSE" not in drawing.texts
    assert "BIC" in drawing.texts
    assert curve_in(drawing.panels[0])[1] == approx(bic, abs=2)


def test_a_score_that_is_not_known_has_no_dot():
    sweep = sweep_of(gap=[0.2, 1.4, np.nan, 1.1, np.nan])

    panel = on_paper(SweepChart(), SweepData(sweep, current=None)).panels[4]

    assert panel.x_of([dot.middle[0] for dot in panel.find("circle")]) == approx([2, 3, 5], abs=0.02)


@pytest.mark.parametrize(("tick", "picked"), [("4", [4]), ("6", [6]), ("10", [])])
def test_a_click_picks_the_k_under_it_if_that_was_scored(qtbot, tick, picked):
    chart = shown(qtbot, SweepChart())
    chart.show_data(SweepData(replace(sweep_of(), complete=False), current=None))
    panel = on_screen(settled(qtbot, chart)).panels[3]
    ks = []
    chart.picked.connect(ks.append)

    at = QPoint(int(panel.x_ticks[tick]) - 3, int(panel.find("circle")[0].middle[1]))
    qtbot.mouseClick(chart.viewport(), Qt.MouseButton.LeftButton, pos=at)

    assert ks == picked
