from dataclasses import replace

import numpy as np
import pytest
from pytest import approx
from support.drawings import BLUE, ORANGE, on_paper

from core.analysis.profiles import AmountProfile, CategoryProfile
from rimegui.charts.distributions import DistributionChart, DistributionData

NAMES = ["Low", "High"]
SPEND = AmountProfile(
    name="Spend", used=True, separation=0.9, style="number", means=np.array([4, 14]), mean=9, deviation=5, flag=False
)
QUANTILES = np.array([[1.0, 2, 4, 7, 8], [10, 13, 14, 16, 20]])


def category(shares):
    shares = np.array(shares)
    levels = tuple("ABCDEFGH"[: shares.shape[1]])
    return CategoryProfile(
        name="Shop",
        used=False,
        separation=0.5,
        levels=levels,
        shares=shares,
        overall=shares.mean(axis=0),
        rows=np.full(len(levels), 10),
    )


@pytest.mark.parametrize(("cluster", "name", "colour"), [(0, "1 · Low", BLUE), (1, "2 · High", ORANGE)])
def test_a_box_spans_the_middle_half_on_its_cluster_s_line_between_its_whiskers(cluster, name, colour):
    panel = on_paper(DistributionChart(), DistributionData(SPEND, NAMES, QUANTILES)).panel

    (whiskers,) = panel.find("polyline", stroke=colour)
    (box,) = panel.find("path", stroke=colour)
    (median,) = (line for line in panel.find("polyline") if line.size[0] == 0 and box.holds(line.middle))

    pixels = [whiskers.low[0], box.low[0], median.middle[0], box.high[0], whiskers.high[0]]
    assert panel.x_of(pixels) == approx(QUANTILES[cluster], abs=0.02)
    assert box.middle[1] == approx(panel.y_ticks[name], abs=1)
    assert whiskers.middle[1] == approx(panel.y_ticks[name], abs=1)


def test_the_first_cluster_is_at_the_top():
    ticks = on_paper(DistributionChart(), DistributionData(SPEND, NAMES, QUANTILES)).panel.y_ticks

    assert sorted(ticks, key=ticks.get) == ["1 · Low", "2 · High"]


def test_a_cluster_of_blanks_has_a_line_but_no_box():
    quantiles = np.array([[np.nan] * 5, QUANTILES[1]])

    panel = on_paper(DistributionChart(), DistributionData(SPEND, NAMES, quantiles)).panel

    assert "1 · Low" in panel.y_ticks
    assert panel.find("path", stroke=BLUE) == []
    assert len(panel.find("path", stroke=ORANGE)) == 1


@pytest.mark.parametrize(("sample", "ending"), [(None, ""), (200_000, " (from a sample of 200,000 rows)")])
def test_the_caption_says_what_the_boxes_are_and_if_they_come_from_a_sample(sample, ending):
    drawing = on_paper(DistributionChart(), DistributionData(SPEND, NAMES, QUANTILES, sample=sample))

    assert "Spend in each cluster" in drawing.texts
    assert "Spend: median, middle half and 5th to 95th percentile" + ending in drawing.texts


def test_a_column_of_percentages_has_percentages_on_its_axis():
    data = DistributionData(replace(SPEND, style="percent"), NAMES, QUANTILES / 100)

    assert {"10%", "20%"} <= on_paper(DistributionChart(), data).panel.x_ticks.keys()


@pytest.mark.parametrize(
    ("name", "colour", "shares", "texts"),
    [
        ("1 · Low", BLUE, [0.7, 0.2, 0.1], ["70%", "20%", "10%"]),
        ("2 · High", ORANGE, [0.25, 0.15, 0.6], ["25%", "15%", "60%"]),
    ],
)
def test_a_category_s_bars_fill_their_tracks_by_each_value_s_share(name, colour, shares, texts):
    profile = category([[0.7, 0.2, 0.1], [0.25, 0.15, 0.6]])

    drawing = on_paper(DistributionChart(), DistributionData(profile, NAMES))

    panel = drawing.panel
    tracks = [track for track in panel.find("rect", fill="#e0e5ec") if abs(track.middle[1] - panel.y_ticks[name]) < 1]
    bars = panel.find("rect", fill=colour)
    assert [track.middle[0] for track in tracks] == approx([panel.x_ticks[level] for level in "ABC"], abs=1)
    assert np.array([bar.low for bar in bars]) == approx(np.array([track.low for track in tracks]))
    assert [bar.size[0] / tracks[0].size[0] for bar in bars] == approx(shares, abs=0.001)
    assert [text for track in tracks for text in drawing.texts_in(track)] == texts


def test_only_a_category_s_six_commonest_values_are_shown():
    panel = on_paper(DistributionChart(), DistributionData(category(np.full((2, 8), 1 / 8)), NAMES)).panel

    assert list(panel.x_ticks) == list("ABCDEF")
    assert len(panel.find("rect", fill=BLUE)) == 6
