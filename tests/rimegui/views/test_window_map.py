"""The Map tab in the whole window."""

import numpy as np
import pytest
from PySide6.QtCore import QPointF, Qt
from support.driver import LEFT
from support.tables import numbers, write_csv

from core.engine.methods.catalogue import METHODS

#: pyqtgraph drops mouse moves that come sooner after one another.
BETWEEN_MOVES_MS = 30


def pixel_at(chart, x, y):
    return chart.mapFromScene(chart.view.mapViewToScene(QPointF(x, y)))


def centres_of(assigner):
    return sorted(assigner.centres.tolist())


@pytest.mark.parametrize("method", [name for name, method in METHODS.items() if not method.joins_pieces])
def test_every_method_runs_is_drawn_and_replays(user, method):
    user.sample("three")
    user.space.settings.control("method").setCurrentIndex(list(METHODS).index(method))
    view = user.space.map

    user.run(3)
    result = user.state.result
    assert result.recipe.search.method == method
    assert np.array_equal(view.chart.data.cloud.labels, result.fit.labels)

    user.qtbot.keyClick(view.slider, Qt.Key.Key_Home)
    assert "iteration 0" in view.caption.text()
    assert view.convergence.data.position == 0
    assert centres_of(view.chart.data.moment.assigner) == centres_of(result.trace[0].assigner)

    view.slider.setValue(view.slider.maximum() - 2)
    user.click(view.play_button)
    user.until(lambda: view.caption.text().startswith("Result"))


def test_the_map_identifies_selects_and_zooms(user):
    user.sample("three")
    user.run(3)
    view = user.space.map
    chart = view.chart
    cloud = chart.data.cloud

    rightmost = int(cloud.xs.argmax())
    assert chart.row_near(pixel_at(chart, cloud.xs[rightmost], cloud.ys[rightmost])) == rightmost
    assert view.describe_row(rightmost).startswith(f"Row {user.state.result.rows[rightmost] + 1},")

    user.click(view.select_button)
    start, middle, end = (pixel_at(chart, along, along) for along in (-2, 0, 2))
    user.qtbot.mousePress(chart.viewport(), LEFT, pos=start)
    for pixel in (middle, end):
        user.qtbot.wait(BETWEEN_MOVES_MS)
        user.qtbot.mouseMove(chart.viewport(), pixel)
    user.qtbot.mouseRelease(chart.viewport(), LEFT, pos=end)
    inside = (np.abs(cloud.xs) < 2) & (np.abs(cloud.ys) < 2)
    assert (chart.data.cloud.lit != inside).sum() < 5
    assert "selected" in user.space.clusters.cards.cards.size_line(0)

    width = chart.view.viewRect().width()
    user.qtbot.keyClick(chart, Qt.Key.Key_Plus)
    assert chart.view.viewRect().width() == pytest.approx(0.8 * width)


def test_many_rows_are_rasterised_in_their_clusters_colours(user):
    centres = np.repeat([[0, 0], [20, 0]], [20_000, 10_000], axis=0)
    points = centres + np.random.default_rng(0).normal(size=centres.shape)
    user.drop(write_csv(user.folder / "many.csv", numbers(points.round(4))))

    user.run(2)

    chart = user.space.map.chart
    picture = chart.viewport().grab().toImage()
    left = picture.pixelColor(pixel_at(chart, 0, 0.8))
    right = picture.pixelColor(pixel_at(chart, 20, 0.8))
    assert left.blue() > 150 > left.red()
    assert right.red() > 150 > right.blue()
    assert "(sampled)" in user.summary
