"""Places in the window: the offer, the map, the cards and the columns' menu."""

import math

import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtWidgets import QMenu
from support.places import rows_at, scattered, stores
from support.tables import write_csv

from core.prepare.places.place import places_among
from rimegui.charts.scale_bar import round_distance

QUESTION = "Group by location?"


def pixels_for_a_degree(chart):
    """Eastwards, and northwards."""
    step = chart.view.mapViewToScene(QPointF(1, 1)) - chart.view.mapViewToScene(QPointF(0, 0))
    return step.x(), -step.y()


def test_one_click_groups_by_location_and_one_undo_takes_it_back(user):
    user.drop(write_csv(user.folder / "stores.csv", stores(with_sales=True)))
    user.set("k", 4)
    assert QUESTION in user.texts(user.space.offer)

    user.click(user.space.offer.take_button)

    assert sorted(user.names) == ["East (MA)", "North-west (WA)", "South-east (FL)", "South-west (AZ)"]
    centre, reach, *_ = user.space.clusters.cards.model().traits(user.names.index("East (MA)")).splitlines()
    assert centre.startswith("Centre 42.")
    assert reach.startswith("Reach ")
    assert not user.space.offer.isVisible()
    user.undo()
    assert user.state.recipe.role("Sales") == "use"
    assert user.space.offer.isVisible()


def test_run_does_not_wait_for_an_answer_and_the_offer_can_be_declined(user):
    user.drop(write_csv(user.folder / "stores.csv", stores(with_sales=True)))

    user.run(2)
    user.click(user.space.offer.decline_button)

    assert user.questions == []
    assert user.state.result.recipe.names("use") == ["lat", "lon", "Sales"]
    assert not user.space.offer.isVisible()


def test_the_map_is_north_up_in_proportion_and_in_one_piece(user):
    user.drop(write_csv(user.folder / "islands.csv", rows_at(*scattered(55, 65, 170, 195))))
    user.run(3)
    chart = user.space.map.chart
    user.until(lambda: chart.data and chart.data.names)

    for drawn in (chart, chart.paper_copy()):
        drawn.grab()
        east, north = pixels_for_a_degree(drawn)
        (left, right), (bottom, top) = drawn.view.viewRange()
        assert north > 0
        assert east / north == pytest.approx(math.cos(math.radians(60)), rel=0.02)
        assert left < 170 < 195 < right < left + 90
        assert bottom < 55 < 65 < top
    assert chart.panels[0].x_ruler.tickStrings([170, 190], 1, 10) == ["170°E", "170°W"]
    assert all(170 < centre < 195 for centre in chart.data.across.place(user.state.result.fit.centres))


def test_two_columns_are_made_a_place_and_plain_numbers_again(user):
    _, *rows = rows_at(*scattered(30, 48, -120, -95, count=30))
    user.drop(write_csv(user.folder / "points.csv", [["Y", "X"], *rows]))
    columns = user.space.columns
    user.click_item(columns.list, 0)
    user.click_item(columns.list, 1, stateKey=Qt.KeyboardModifier.ControlModifier)

    for expected in ([("Y", "X")], []):
        user.click(columns.more_button)
        menu = user.dialog(QMenu)
        (entry,) = (action for action in menu.actions() if action.text().startswith("A place"))
        user.choose(entry)
        menu.close()
        assert places_among(user.state.recipe.columns) == expected


def test_a_scale_bar_has_a_round_length():
    assert [round_distance(most) for most in (0.03, 1, 7.2, 499, 1000)] == [0.02, 1, 5, 200, 1000]
