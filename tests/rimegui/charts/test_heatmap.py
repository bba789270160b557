from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QHelpEvent
from PySide6.QtWidgets import QApplication, QToolTip
from pytest import approx
from support.drawings import BLUE, ORANGE, blend, on_paper
from support.own_widgets import shown

from core.analysis.profiles import AmountProfile, CategoryProfile
from rimegui.charts.heatmap import HeatData, HeatMap
from rimegui.widgets.theme import LIGHT

ABOVE = "#e0671b"
BELOW = "#2b83d6"
NAMES = ["Low", "High"]
#: The clusters are 0.9 deviations below and 3 above.
SPEND = AmountProfile(
    name="Spend",
    used=True,
    separation=0.75,
    style="number",
    means=np.array([41, 80]),
    mean=50,
    deviation=10,
    flag=False,
)
#: A share of 80% or 20% has a deviation of 0.4, so the commonest values are 0.25 deviations and 1.25 above.
CHANNEL = CategoryProfile(
    name="Channel",
    used=False,
    separation=0.25,
    levels=("Store", "Web"),
    shares=np.array([[0.9, 0.1], [0.3, 0.7]]),
    overall=np.array([0.8, 0.2]),
    rows=np.array([80, 20]),
)
DATA = HeatData([SPEND, CHANNEL], NAMES)


def many_columns(count):
    return HeatData([replace(SPEND, name=f"Column {place}") for place in range(count)], NAMES)


def middle_of_line(line):
    return 62 + 24 * line + 12


@pytest.fixture
def heat_map(qtbot):
    """The names take 230 pixels, and each of the three cells 190."""
    chart = shown(qtbot, HeatMap(), width=800, height=300)
    chart.show_data(DATA)
    return chart


@pytest.mark.parametrize(
    ("column", "heading", "text"),
    [
        ("Spend", "Low", "41"),
        ("Spend", "High", "80"),
        ("Spend", "All rows", "50"),
        ("Channel", "Low", "Store 90%"),
        ("Channel", "High", "Web 70%"),
        ("Channel", "All rows", "Store 80%"),
    ],
)
def test_a_cell_is_beside_its_column_and_under_its_cluster(column, heading, text):
    drawing = on_paper(HeatMap(), DATA)

    expected = [drawing.writing(heading).middle[0], drawing.writing(column).middle[1]]

    assert drawing.writing(text).middle == approx(expected, abs=1)


def test_a_cell_is_orange_above_the_table_and_blue_below_and_deepens_up_to_1_8_deviations():
    drawing = on_paper(HeatMap(), DATA)

    cells = [*drawing.find("rect", fill=ABOVE), *drawing.find("rect", fill=BELOW)]

    assert {drawing.texts_in(cell)[0]: (cell.fill, cell.opacity) for cell in cells} == {
        "41": (BELOW, approx(0.7 * 0.9 / 1.8, abs=0.01)),
        "80": (ABOVE, approx(0.7, abs=0.01)),
        "Store 90%": (ABOVE, approx(0.7 * 0.25 / 1.8, abs=0.01)),
        "Web 70%": (ABOVE, approx(0.7 * 1.25 / 1.8, abs=0.01)),
    }


def test_a_cluster_of_blanks_has_a_dash_and_no_colour():
    blank = replace(SPEND, means=np.array([np.nan, 80]))

    drawing = on_paper(HeatMap(), HeatData([blank], NAMES))

    assert drawing.writing("–").middle[0] == approx(drawing.writing("Low").middle[0], abs=1)
    assert drawing.find("rect", fill=BELOW) == []


def test_the_bar_beside_a_column_is_its_share_of_variation_between_the_clusters():
    drawing = on_paper(HeatMap(), DATA)

    tracks = drawing.find("rect", fill=LIGHT.line)
    bars = drawing.find("rect", fill=LIGHT.accent)

    assert [bar.size[0] / track.size[0] for bar, track in zip(bars, tracks, strict=True)] == approx([0.75, 0.25])


def test_a_column_that_only_describes_is_grey():
    drawing = on_paper(HeatMap(), DATA)

    assert drawing.writing("Spend").colour == LIGHT.text
    assert drawing.writing("Channel").colour == LIGHT.muted


@pytest.mark.parametrize(("name", "number", "colour"), [("Low", "1", BLUE), ("High", "2", ORANGE)])
def test_a_heading_has_its_cluster_s_number_and_mark(name, number, colour):
    drawing = on_paper(HeatMap(), DATA)

    (mark,) = drawing.find("path", fill=colour)

    assert mark.origin[0] == approx(drawing.writing(name).middle[0], abs=12)
    assert drawing.writing(number).middle[0] == approx(drawing.writing(name).middle[0], abs=12)


def test_a_long_name_of_a_cluster_takes_two_lines():
    name = "Customers who spend a great deal and come often"

    texts = on_paper(HeatMap(), HeatData([SPEND], [name, "High"])).texts

    first = next(place for place, text in enumerate(texts) if text.startswith("Customers"))
    assert f"{texts[first]} {texts[first + 1]}" == name


def test_a_long_value_is_cut_and_keeps_its_share():
    wordy = replace(CHANNEL, levels=("Store", "Web " * 50))

    texts = on_paper(HeatMap(), HeatData([wordy], NAMES)).texts

    assert next(text for text in texts if text.startswith("Web")).endswith("… 70%")


@pytest.mark.parametrize(
    ("count", "title"), [(60, "Profiles of the clusters"), (61, "Profiles: the 60 columns that separate most")]
)
def test_a_figure_has_at_most_sixty_columns_and_says_if_there_were_more(count, title):
    texts = on_paper(HeatMap(), many_columns(count)).texts

    assert title in texts
    assert [text for text in texts if text.startswith("Column ")] == [f"Column {place}" for place in range(60)]


def test_the_screen_has_the_same_colours(heat_map):
    picture = heat_map.viewport().grab().toImage()

    low, high, all_rows = (picture.pixelColor(x, middle_of_line(0)).getRgb()[:3] for x in (240, 430, 620))

    assert low == approx(blend(BELOW, 0.35, LIGHT.surface), abs=2)
    assert high == approx(blend(ABOVE, 0.7, LIGHT.surface), abs=2)
    assert all_rows == (255, 255, 255)


@pytest.mark.parametrize(
    ("x", "y", "lines"),
    [
        (430, middle_of_line(1), ["2 · High", "Channel: Web 70%", "25% of its variation lies between the clusters."]),
        (410, middle_of_line(0), ["1 · Low", "Spend: 41", "75% of its variation lies between the clusters."]),
        (620, middle_of_line(0), ["Spend: 50", "75% of its variation lies between the clusters."]),
        (20, middle_of_line(0), ["Spend: 50", "75% of its variation lies between the clusters."]),
        (430, 30, ["2 · High"]),
        (20, middle_of_line(2), []),
    ],
)
def test_a_tooltip_says_in_full_what_is_under_the_pointer(heat_map, monkeypatch, x, y, lines):
    tips = []
    monkeypatch.setattr(QToolTip, "showText", lambda at, text, widget: tips.append(text))

    QApplication.sendEvent(heat_map.viewport(), QHelpEvent(QEvent.Type.ToolTip, QPoint(x, y), QPoint(x, y)))

    assert tips == [f"<qt>{'<br>'.join(lines)}</qt>" if lines else ""]


@pytest.mark.parametrize(("y", "current"), [(middle_of_line(1), 1), (middle_of_line(2), 0), (30, 0)])
def test_a_click_chooses_the_line_under_it(qtbot, heat_map, y, current):
    qtbot.mouseClick(heat_map.viewport(), Qt.MouseButton.LeftButton, pos=QPoint(20, y))

    assert heat_map.current == current
    assert heat_map.viewport().grab().toImage().pixelColor(3, middle_of_line(current)).name() == LIGHT.selected


def test_a_click_allows_for_the_scrolling(qtbot, heat_map):
    heat_map.show_data(many_columns(40))
    heat_map.verticalScrollBar().setValue(24 * 10)

    qtbot.mouseClick(heat_map.viewport(), Qt.MouseButton.LeftButton, pos=QPoint(20, middle_of_line(1)))

    assert heat_map.current == 11


def test_the_arrow_keys_stop_at_the_last_line_and_bring_it_into_view(qtbot, heat_map):
    heat_map.show_data(many_columns(20))

    for _ in range(25):
        qtbot.keyClick(heat_map, Qt.Key.Key_Down)

    just_above_the_key = heat_map.viewport().height() - 24 - 12
    assert heat_map.current == 19
    assert heat_map.viewport().grab().toImage().pixelColor(3, just_above_the_key).name() == LIGHT.selected


def test_renaming_keeps_the_current_line_and_other_profiles_do_not(qtbot, heat_map):
    qtbot.keyClick(heat_map, Qt.Key.Key_Down)

    heat_map.show_data(replace(DATA, names=["Few", "Many"]))
    after_renaming = heat_map.current
    heat_map.show_data(many_columns(3))

    assert after_renaming == 1
    assert heat_map.current == 0


def test_cells_scroll_sideways_under_the_names(heat_map):
    """Twenty clusters get cells of 76 pixels, and only the tenth is above the table."""
    means = np.full(20, 41)
    means[9] = 80
    heat_map.show_data(HeatData([replace(SPEND, means=means)], ["Group"] * 20))

    heat_map.horizontalScrollBar().setValue(9 * 76)

    picture = heat_map.viewport().grab().toImage()
    first, second = (picture.pixelColor(x, middle_of_line(0)).getRgb()[:3] for x in (235, 235 + 76))
    assert first == approx(blend(ABOVE, 0.7, LIGHT.surface), abs=2)
    assert second == approx(blend(BELOW, 0.35, LIGHT.surface), abs=2)
