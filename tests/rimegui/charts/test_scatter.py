"""The map: scatter.py, with cloud.py for its rows and centres.py for what lies over them."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QRectF, Qt
from pytest import approx
from support.drawings import BLUE, GREEN, ORANGE, blend, colour_at, on_paper, on_screen, pixel_of, settled
from support.own_widgets import shown
from support.rings import Rings

from core.analysis.projection import Axis
from core.analysis.replay import Moment
from core.engine.assigners.nearest_centre import NearestCentre
from core.engine.assigners.soft import GaussianMixture
from core.engine.kernels.components import Components
from rimegui.charts.cloud import Cloud
from rimegui.charts.scatter import MapChart, MapData
from rimegui.widgets.theme import LIGHT

POINTS = np.array([[0.0, 0], [2, 1], [10, 8], [9, 10], [1, 9]])
LABELS = np.array([0, 0, 1, 1, 2], np.int32)
CENTRES = np.array([[1.0, 3], [8, 7], [3, 8]])
GREY = "#8c8c8c"


def map_of(moment=None, *, points=POINTS, labels=LABELS, lit=None):
    """The axes are the matrix's two columns."""
    across = Axis("Width", points[:, 0], direction=np.array([1.0, 0]))
    up = Axis("Height", points[:, 1], direction=np.array([0, 1.0]))
    return MapData(across, up, cloud=Cloud(across.positions, up.positions, labels=labels, lit=lit), moment=moment)


def centres_in(drawing):
    """The number and the colour of each, and where they all are."""
    rings = drawing.panel.find("circle", fill=LIGHT.surface)
    marks = [("".join(drawing.texts_in(ring)), ring.stroke) for ring in rings]
    return marks, drawing.panel.values_of([ring.middle for ring in rings])


def rows_in(panel, colour):
    return panel.values_of([mark.origin for mark in panel.find("path", fill=colour)])


@pytest.fixture
def chart(qtbot):
    chart = shown(qtbot, MapChart())
    chart.show_data(map_of())
    return settled(qtbot, chart)


@pytest.mark.parametrize(("cluster", "colour"), [(0, BLUE), (1, ORANGE), (2, GREEN)])
def test_each_row_is_at_its_values_in_its_cluster_s_colour(cluster, colour):
    panel = on_paper(MapChart(), map_of()).panel

    assert rows_in(panel, colour) == approx(POINTS[cluster == LABELS], abs=0.02)


def test_rows_are_grey_until_they_have_clusters():
    panel = on_paper(MapChart(), map_of(labels=None)).panel

    assert rows_in(panel, GREY) == approx(POINTS, abs=0.02)


def test_a_row_without_a_value_is_not_drawn():
    points = np.array([[0, 0], [np.nan, 5], [10, 10]])

    panel = on_paper(MapChart(), map_of(points=points, labels=np.zeros(3, np.int32))).panel

    assert rows_in(panel, BLUE) == approx(points[[0, 2]], abs=0.02)


def test_on_screen_rows_are_where_the_axes_say(chart):
    panel = on_screen(chart).panel

    at = pixel_of(chart, 10, 8)

    assert panel.values_of([[at.x(), at.y()]]) == approx(np.array([[10, 8]]), abs=0.05)
    assert colour_at(chart, 10, 8) == approx(blend(ORANGE, 0.8, LIGHT.surface), abs=3)
    assert colour_at(chart, 5, 5) == (255, 255, 255)


def test_lit_rows_stand_out_on_screen_and_not_in_a_figure(chart):
    chart.show_data(map_of(lit=np.array([False, False, True, False, False])))

    assert colour_at(chart, 10, 8) == approx(blend(ORANGE, 0.95, LIGHT.surface), abs=3)
    assert colour_at(chart, 9, 10) == approx(blend(ORANGE, 0.12, LIGHT.surface), abs=3)
    assert [mark.opacity for mark in on_paper(chart).panel.find("path", fill=ORANGE)] == approx([0.8, 0.8], abs=0.01)


def test_a_lit_row_is_not_buried_under_faint_ones(chart):
    rows = np.array([2, *[0] * 30, 3])
    points = POINTS[rows]
    points[0] = POINTS[0]

    chart.show_data(map_of(points=points, labels=LABELS[rows], lit=rows == 2))

    assert colour_at(chart, 0, 0) == approx(blend(ORANGE, 0.95, BLUE), abs=5)


def test_each_axis_has_its_own_title_and_kind_of_number():
    data = map_of()

    drawing = on_paper(MapChart(), replace(data, up=replace(data.up, style="percent")))

    assert "10" in drawing.panel.x_ticks
    assert "1,000%" in drawing.panel.y_ticks
    assert drawing.writing("Width").is_level
    assert not drawing.writing("Height").is_level


def test_many_rows_are_dots_in_the_same_places_and_colours(chart):
    many = np.tile(np.arange(len(POINTS)), 2_000)

    chart.show_data(map_of(points=POINTS[many], labels=LABELS[many]))

    assert colour_at(chart, 2, 1) == approx(blend(BLUE, 0.8, LIGHT.surface), abs=3)
    assert colour_at(chart, 10, 8) == approx(blend(ORANGE, 0.8, LIGHT.surface), abs=3)
    assert colour_at(chart, 1, 9) == approx(blend(GREEN, 0.8, LIGHT.surface), abs=3)
    assert colour_at(chart, 5, 5) == (255, 255, 255)


def test_each_centre_has_its_cluster_s_number_and_colour():
    marks, places = centres_in(on_paper(MapChart(), map_of(Moment(NearestCentre(CENTRES)))))

    assert marks == [("1", BLUE), ("2", ORANGE), ("3", GREEN)]
    assert places == approx(CENTRES, abs=0.02)


def test_a_ring_of_pieces_has_one_number_which_lies_on_the_ring():
    result = Rings(radii=(6, 2)).result()
    data = map_of(Moment(result.fit.assigner), points=result.points, labels=result.fit.labels)

    marks, places = centres_in(on_paper(MapChart(), data))

    assert marks == [("1", BLUE), ("2", ORANGE)]
    assert np.hypot(*places.T) == approx([6, 2], abs=0.3)


def test_a_round_cluster_of_pieces_has_its_number_in_its_middle_and_one_without_rows_has_none():
    points = np.random.default_rng(0).normal([5, 7], 1, (2_000, 2))
    assigner = NearestCentre(CENTRES, clusters=np.array([1, 0, 1]))

    marks, places = centres_in(
        on_paper(MapChart(), map_of(Moment(assigner), points=points, labels=np.ones(2_000, np.int32)))
    )

    assert marks == [("2", ORANGE)]
    assert places[0] == approx([5, 7], abs=0.3)


@pytest.mark.parametrize(("count", "numbered"), [(60, 60), (61, 0)])
def test_past_sixty_centres_have_no_numbers(count, numbered):
    centres = np.random.default_rng(0).uniform(1, 9, (count, 2))

    marks, _ = centres_in(on_paper(MapChart(), map_of(Moment(NearestCentre(centres)))))

    assert len(marks) == count
    assert sum(1 for number, _ in marks if number) == numbered


def test_on_a_column_that_only_describes_a_centre_is_at_the_mean_of_its_cluster_s_rows():
    ages = np.array([20, 40, 60, np.nan, 70])
    assigner = NearestCentre(CENTRES[:2], clusters=np.array([1, 0]))
    data = map_of(Moment(assigner, particles=[CENTRES[1:]]), labels=np.array([0, 0, 1, 1, 1], np.int32))

    drawing = on_paper(MapChart(), replace(data, up=Axis("Age", ages), cloud=replace(data.cloud, ys=ages)))

    _, places = centres_in(drawing)
    assert places == approx(np.array([[1, 65], [8, 30]]), abs=0.1)
    assert len(drawing.panel.find("circle")) == 2


def test_each_centre_s_trail_goes_through_its_earlier_places_on_screen(chart):
    trail = [np.array([[5.0, 5], [6, 2], [5, 9]]), np.array([[2.0, 5], [7, 4], [4, 7]])]

    chart.show_data(map_of(Moment(NearestCentre(CENTRES), trail=trail)))

    panel = on_screen(chart).panel
    trails = [panel.values_of(line.points) for line in panel.find("polyline", stroke=LIGHT.text)]
    expected = [[[5, 5], [2, 5], [1, 3]], [[6, 2], [7, 4], [8, 7]], [[5, 9], [4, 7], [3, 8]]]
    assert np.array(trails) == approx(np.array(expected), abs=0.03)


def test_the_other_particles_are_rings_at_their_centres():
    particles = [CENTRES + 1, CENTRES - 0.5]

    panel = on_paper(MapChart(), map_of(Moment(NearestCentre(CENTRES), particles=particles))).panel

    rings = panel.find("circle", stroke=LIGHT.text)
    assert panel.values_of([ring.middle for ring in rings]) == approx(np.vstack(particles), abs=0.02)


@pytest.mark.parametrize(("cluster", "colour"), [(0, BLUE), (1, ORANGE)])
def test_every_point_of_an_ellipse_is_two_deviations_from_its_centre(cluster, colour):
    centres = np.array([[3.0, 3], [7, 6]])
    covariances = np.array([[[1.0, 0.6], [0.6, 0.64]], [[0.25, -0.3], [-0.3, 2.25]]])
    mixture = GaussianMixture(Components(centres, covariances, shares=np.array([0.5, 0.5]), fuzziness=0.0))

    panel = on_paper(MapChart(), map_of(Moment(mixture), labels=LABELS % 2)).panel

    (ellipse,) = panel.find("polyline", stroke=colour)
    offsets = panel.values_of(ellipse.points) - centres[cluster]
    mahalanobis = np.sqrt(np.einsum("ij,jk,ik->i", offsets, np.linalg.inv(covariances[cluster]), offsets))
    deviations = np.sqrt(np.diag(covariances[cluster]))
    assert mahalanobis == approx(2, abs=0.04)
    assert np.ptp(offsets, axis=0) == approx(4 * deviations, abs=0.03)


def test_centres_without_shapes_have_no_ellipses():
    panel = on_paper(MapChart(), map_of(Moment(NearestCentre(CENTRES)))).panel

    assert panel.find("polyline", stroke=BLUE) == []


@pytest.mark.parametrize(("offset", "row"), [((0, 0), 2), ((5, -5), 2), ((7, 7), None), ((-10, 0), None)])
def test_the_pointer_is_on_a_row_within_eight_pixels(chart, offset, row):
    assert chart.row_near(pixel_of(chart, 10, 8) + QPoint(*offset)) == row


def test_between_two_rows_the_pointer_is_on_the_nearer(qtbot, chart):
    chart.show_data(map_of(points=np.array([[0, 0], [10, 10], [5, 5], [5.08, 5], [5, np.nan]])))

    assert chart.row_near(pixel_of(settled(qtbot, chart), 5.07, 5)) == 3


def test_a_rectangle_holds_the_rows_inside_it_and_on_its_edge(chart):
    assert chart.rows_within(QRectF(1, 1, 8, 8)).tolist() == [False, True, False, False, True]


@pytest.mark.parametrize(
    ("key", "moved", "scaled"),
    [
        (Qt.Key.Key_Left, (-0.1, 0), 1),
        (Qt.Key.Key_Right, (0.1, 0), 1),
        (Qt.Key.Key_Up, (0, 0.1), 1),
        (Qt.Key.Key_Down, (0, -0.1), 1),
        (Qt.Key.Key_Plus, (0, 0), 0.8),
        (Qt.Key.Key_Minus, (0, 0), 1.25),
    ],
)
def test_keys_pan_and_zoom(qtbot, chart, key, moved, scaled):
    before = chart.view.viewRect()

    qtbot.keyClick(chart, key)

    after = chart.view.viewRect()
    shift = after.center() - before.center()
    assert (shift.x() / before.width(), shift.y() / before.height()) == approx(moved)
    assert after.width() / before.width() == approx(scaled)


def test_the_zoom_lasts_through_new_centres_and_into_a_figure(chart):
    chart.view.setRange(xRange=(8, 11), yRange=(7, 11), padding=0)

    chart.show_data(replace(chart.data, moment=Moment(NearestCentre(CENTRES))))

    panel = on_paper(chart).panel
    assert rows_in(panel, ORANGE) == approx(POINTS[2:4], abs=0.02)
    assert panel.find("path", fill=BLUE) == []


def test_rows_move_on_screen_with_the_zoom(chart):
    chart.view.setRange(xRange=(8, 11), yRange=(7, 11), padding=0)

    assert colour_at(chart, 10, 8) == approx(blend(ORANGE, 0.8, LIGHT.surface), abs=3)


def test_other_axes_bring_every_row_into_view(chart):
    chart.view.setRange(xRange=(8, 11), yRange=(7, 11), padding=0)

    chart.show_data(map_of())

    assert np.array(chart.view.viewRange()) == approx(np.array([[-0.4, 10.4], [-0.4, 10.4]]))
