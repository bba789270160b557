"""A chart as a file: rimegui/files/figures.py, and the figures that rimegui/files/reports.py puts in a report."""

import re

import numpy as np
import pytest
from PySide6.QtCore import QSize
from PySide6.QtGui import QImage
from pytest import approx
from support.drawings import BLUE, ORANGE, on_paper
from support.members import members
from support.tables import result_of

from core.analysis.projection import Axis
from core.base.errors import UserError
from core.base.tasks import finish
from core.export.public import make_public
from core.export.report import build_report
from core.jobs.explaining import complete, explain, with_projection
from rimegui.charts.cloud import Cloud
from rimegui.charts.scatter import MapChart, MapData
from rimegui.files import reports
from rimegui.files.figures import Paper, draw_figure, encoded
from rimegui.widgets.theme import look


def map_with(names):
    places = np.arange(len(names), dtype=float)
    axis = Axis("Place", places)
    chart = MapChart()
    chart.show_data(MapData(axis, axis, cloud=Cloud(places, places, places.astype(np.int32)), names=names))
    return chart


@pytest.fixture
def chart():
    return map_with(["Low", "High"])


def test_a_png_has_the_pixels_and_the_resolution_that_were_asked_for(chart):
    picture = QImage.fromData(encoded(draw_figure(chart, ".png", Paper(QSize(480, 288), dpi=200))))

    assert picture.size() == QSize(1_000, 600)
    assert picture.dotsPerMeterX() * 0.0254 == approx(200, abs=0.1)


def test_a_figure_is_on_white_in_the_dark_theme(chart):
    look().choose("dark")

    picture = draw_figure(chart, ".png", Paper(dpi=96))

    assert picture.pixelColor(1, 1).name() == "#ffffff"
    assert picture.pixelColor(200, 100).name() == "#ffffff"


def test_a_pdf_is_one_page_of_the_size_that_was_asked_for(chart):
    pdf = encoded(draw_figure(chart, ".pdf", Paper(QSize(480, 288))))

    (page,) = re.findall(rb"/MediaBox \[0 0 ([\d.]+) ([\d.]+)\]", pdf)

    assert [float(points) / 72 for points in page] == [5, 3]


@pytest.mark.parametrize("character", ["\x00", "\x01", "\x08", "\x0b", "\x1b", "\ufffe", "\uffff"])
def test_a_character_that_xml_forbids_is_replaced_in_an_svg(character):
    axis = Axis(f"Pla{character}ce", np.arange(2.0))
    chart = MapChart()
    cloud = Cloud(axis.positions, axis.positions, np.arange(2, dtype=np.int32))
    chart.show_data(MapData(axis, axis, cloud=cloud, names=[f"A{character}B <&>", "高"]))

    texts = on_paper(chart).texts

    assert "1 · A\ufffdB <&>" in texts
    assert "高" in "".join(texts)


def test_another_kind_of_file_is_refused(chart):
    with pytest.raises(UserError, match=r"must end with \.png, \.svg or \.pdf"):
        draw_figure(chart, ".gif", Paper())


def test_a_picture_that_cannot_be_made_is_refused(chart):
    with pytest.raises(UserError, match="too large"):
        draw_figure(chart, ".png", Paper(QSize(100_000_000, 100_000_000), dpi=960))


@pytest.mark.parametrize(("entry", "colour"), [("1 · Low", BLUE), ("2 · High", ORANGE)])
def test_the_legend_has_each_cluster_s_mark_beside_its_name_and_clear_of_the_chart(chart, entry, colour):
    drawing = on_paper(chart)

    (mark,) = set(drawing.find("path", fill=colour)) - set(drawing.panel.find("path"))

    assert mark.origin[1] == approx(drawing.writing(entry).middle[1], abs=2)


@pytest.mark.parametrize(
    ("count", "last_two"), [(48, ["47 · Group", "48 · Group"]), (49, ["47 · Group", "and 2 more"])]
)
def test_a_legend_that_has_no_room_counts_what_it_leaves_out(count, last_two):
    texts = on_paper(map_with(["Group"] * count)).texts

    assert [text for text in texts if text.endswith(("Group", "more"))][-2:] == last_two


def test_a_report_s_figures_are_those_of_its_run(monkeypatch):
    inspection, recipe = members()
    result = result_of(inspection, recipe, k=None)
    explanation = finish(with_projection(finish(complete(finish(explain(result))))))
    report = build_report(finish(make_public(inspection, explanation.findings, explanation.model)))
    monkeypatch.setattr(reports, "figure_image", lambda chart, paper: on_paper(chart))

    figures = dict(reports.report_figures(report, explanation.projection.axes))

    assert {name: drawing.texts[0] for name, drawing in figures.items()} == {
        "map": "Rows by cluster",
        "profiles": "Profiles of the clusters",
        "choose-k": "Scores for each number of clusters",
        "silhouette": "Silhouettes",
        "convergence": "Convergence of RIME-Kmeans",
    }
    assert len(figures["map"].panel.find("path", fill=BLUE)) == result.sizes[0]
    assert len(figures["map"].panel.find("circle")) == result.fit.k
    assert any(text.startswith("PC2 shows") for text in figures["map"].texts)
