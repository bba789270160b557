"""What every chart with axes gets from `Plot`, `Ruler` and `Canvas`."""

import numpy as np
import pytest
from pytest import approx
from support.drawings import on_paper, on_screen, settled
from support.own_widgets import shown

from rimegui.charts.canvas import pen
from rimegui.charts.plot import Plot, Ruler, span_of
from rimegui.widgets.theme import DARK, look

RED = "#ff0000"


class LineChart(Plot):
    """All that a new chart needs. Its data is a caption, xs and ys."""

    title = "A line"

    def __init__(self, on_paper=False):
        super().__init__(on_paper)
        self._panel = self.add_panel(self._draw)

    def arrange(self, data):
        caption, xs, ys = data
        self._panel.show_range(x=span_of(xs), y=span_of(ys))
        self.label_axes(self._panel, across=caption)

    def _draw(self, canvas, data):
        _, xs, ys = data
        canvas.line(xs, ys, pen(RED))


def test_a_line_is_drawn_where_the_axes_say_and_skips_blanks():
    panel = on_paper(LineChart(), ("", [1, 2, 3, 4], [1_000, 4_000, np.nan, -2_000])).panel

    (line,) = panel.find("polyline", stroke=RED)

    assert panel.x_of(line.points[:, 0]) == approx([1, 2, 4], abs=0.01)
    assert panel.y_of(line.points[:, 1]) == approx([1_000, 4_000, -2_000], abs=10)


def test_higher_values_are_further_up_and_right():
    (line,) = on_paper(LineChart(), ("", [0, 1], [0, 1])).find("polyline", stroke=RED)

    rightwards, downwards = line.points[1] - line.points[0]

    assert rightwards > 0
    assert downwards < 0


@pytest.mark.parametrize(
    ("values", "spacing", "texts"),
    [
        ([0, 5_000, 10_000], 5_000, ["0", "5,000", "10,000"]),
        ([-1e-17, 0.1], 0.1, ["0.0", "0.1"]),
        ([1.0, 1.05], 0.05, ["1.00", "1.05"]),
        ([1e-6], 1e-6, ["0.000001"]),
        ([2e-7], 1e-7, ["2e-07"]),
        ([2e13], 1e13, ["2e+13"]),
    ],
)
def test_ticks_have_the_decimals_that_tell_them_apart(values, spacing, texts):
    assert Ruler("left").tickStrings(values, 1, spacing) == texts


@pytest.mark.parametrize(
    ("values", "span"),
    [
        ([0, 100, np.nan, np.inf], (-6, 106)),
        ([200, 200], (198, 202)),
        ([0], (-1, 1)),
        ([np.nan], (0, 1)),
    ],
)
def test_an_axis_has_room_around_its_values_even_if_they_are_all_alike(values, span):
    assert span_of(values) == approx(span)


def test_a_caption_is_not_read_as_html():
    assert "<b>Spend</b>" in on_paper(LineChart(), ("<b>Spend</b>", [0, 1], [0, 1])).texts


def test_a_caption_is_cut_to_the_length_of_its_axis():
    drawing = on_paper(LineChart(), ("Spend " * 100, [0, 1], [0, 1]))

    (caption,) = (writing for writing in drawing.writings if writing.text.startswith("Spend"))

    assert caption.text.endswith("…")
    assert 700 < caption.width < 900


def test_a_caption_that_lists_columns_loses_whole_names():
    drawing = on_paper(LineChart(), (", ".join(["Spend in the shop"] * 30), [0, 1], [0, 1]))

    (caption,) = (text for text in drawing.texts if text.startswith("Spend"))

    assert caption.endswith("Spend in the shop…")


def test_the_screen_follows_the_theme_and_a_figure_stays_light(qtbot):
    chart = shown(qtbot, LineChart())
    chart.show_data(("Spend", [0, 1], [0, 1]))

    look().choose("dark")

    assert chart.viewport().grab().toImage().pixelColor(2, 2).name() == DARK.surface
    assert on_screen(settled(qtbot, chart)).writing("Spend").colour == DARK.text
    assert on_paper(chart).writing("Spend").colour == "#1c2430"


def test_a_chart_without_data_draws_only_its_axes(qtbot):
    chart = shown(qtbot, LineChart())
    chart.show_data(("", [0, 1], [0, 1]))

    chart.clear_data()

    assert on_screen(chart).find("polyline", stroke=RED) == []
