import numpy as np
import pytest
from pytest import approx
from support.drawings import BLUE, ORANGE, on_paper

from core.analysis.findings import Silhouette
from rimegui.charts.silhouettes import SilhouetteChart, SilhouetteData


def drawing_of(values, labels, sample=None):
    silhouette = Silhouette(values=np.array(values), labels=np.array(labels), sample=sample)
    return on_paper(SilhouetteChart(), SilhouetteData(silhouette, ["Low", "High"]))


@pytest.fixture
def five_rows():
    return drawing_of([0.5, 0.6, 0.9, -0.3, 0.1], labels=[0, 1, 0, 1, 0])


@pytest.mark.parametrize(
    ("name", "colour", "outline"),
    [("1 · Low", BLUE, [0, 0.9, 0.5, 0.1, 0.1, 0]), ("2 · High", ORANGE, [0, 0.6, -0.3, -0.3, 0])],
)
def test_a_cluster_s_outline_goes_down_from_its_best_row_to_its_worst(five_rows, name, colour, outline):
    panel = five_rows.panel

    (shape,) = panel.find("polygon", fill=colour)

    xs, ys = shape.points[: len(outline)].T
    assert panel.x_of(xs) == approx(outline, abs=0.002)
    assert (np.diff(ys) >= 0).all()
    assert shape.middle[1] == approx(panel.y_ticks[name], abs=1)


def test_the_dashed_line_and_the_caption_give_the_mean_of_all_rows(five_rows):
    (line,) = five_rows.panel.find("polyline", dashed=True)

    assert five_rows.panel.x_of(line.middle[0]) == approx(0.36, abs=0.002)
    assert "Silhouette, mean 0.360" in five_rows.texts


def test_the_axis_reaches_the_worst_row(five_rows):
    assert "-0.2" in five_rows.panel.x_ticks


def test_a_large_cluster_s_outline_keeps_its_best_and_its_worst_row():
    values = [0.95, *np.linspace(0.6, 0.4, 998), -0.5, 0.3]

    drawing = drawing_of(values, labels=[*[0] * 1_000, 1], sample=1_001)

    (shape,) = drawing.panel.find("polygon", fill=BLUE)
    assert drawing.panel.x_of([shape.low[0], shape.high[0]]) == approx([-0.5, 0.95], abs=0.002)
    assert "Silhouette, mean 0.499 (from a sample of 1,001 rows)" in drawing.texts
