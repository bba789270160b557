"""A table with a series, in the window."""

from PySide6.QtGui import QImage
from support.models import SHOP
from support.series import MONTHS, rows_with, sales
from support.tables import write_csv

from rimegui.files.figures import Paper, figure_image
from rimegui.widgets.marks import cluster_colour


def colours_in(image: QImage, width):
    """Those of the leftmost pixels, which leaves a figure's legend out."""
    return {image.pixel(x, y) for x in range(0, width, 3) for y in range(image.height())}


def test_one_click_groups_by_shape_and_profiles_show_a_line_for_each_cluster(user):
    user.sample("series")
    assert user.space.offer.take_button.text() == "Group by shape"

    user.click(user.space.offer.take_button)

    assert user.names == ["Flat", "Peaks in Jul", "Peaks in Dec", "Rising", "Falling"]
    assert not user.space.offer.isVisible()
    view = user.tab(user.space.profiles)
    chart = view.series.chart
    assert chart.isVisible()
    assert list(chart.data.profile.series.periods) == MONTHS
    drawn = colours_in(figure_image(chart, Paper(dpi=96)), width=700)
    assert {cluster_colour(cluster).rgb() for cluster in range(5)} <= drawn

    user.click_item(user.space.clusters.cards, 1)
    user.until(lambda: chart.data.chosen == 1)

    user.click(view.buttons["profiles"])
    assert view.heat_map.isVisible()

    user.undo()
    assert user.state.recipe.preparation.scale == "auto"


def test_the_page_offers_each_series_and_goes_with_the_last(user):
    names = [f"{what} {month}" for what in ("Sold", "Returned") for month in MONTHS[:6]]
    user.drop(write_csv(user.folder / "shop.csv", rows_with(sales(["rising", "falling"]), names)))
    user.run(k=2)
    view = user.tab(user.space.profiles)

    user.pick(view.series.choice, "Returned")
    assert view.series.chart.title == "Returned in each cluster"

    user.drop(write_csv(user.folder / "members.csv", SHOP))
    user.run(k=2)
    view = user.tab(user.space.profiles)
    assert not view.buttons["series"].isVisible()
    assert view.heat_map.isVisible()
