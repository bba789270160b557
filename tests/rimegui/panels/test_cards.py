"""What each cluster's card says, and what clicking it does."""

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter
from support.shops import SHOPS_WITH_A_BLANK, THREE_NAMES
from support.tables import write_csv

from rimegui.widgets.marks import cluster_colour


def card(user, cluster):
    """Its lines, as a screen reader is given them."""
    return user.space.clusters.cards.model().index(cluster).data(Qt.ItemDataRole.AccessibleTextRole).splitlines()


def painted_texts(user, monkeypatch):
    texts = []
    with monkeypatch.context() as patch:
        patch.setattr(QPainter, "drawText", lambda *arguments: texts.append(arguments[-1]))
        user.space.clusters.cards.viewport().grab()
    return texts


def test_a_card_gives_its_cluster_s_size_share_means_and_stability(three_clusters):
    user = three_clusters
    overlaps = user.state.explanation.findings.stability.jaccard

    assert card(user, 1) == [
        "High Staff",
        "4 rows · 33%",
        "Staff 31, against 12.5 overall",
        "Sales 21.5, against 24.8 overall",
        f"Overlap with its match when the rows are resampled: {overlaps[1]:.2f}, stable.",
    ]
    assert [card(user, cluster)[1] for cluster in (0, 2)] == ["6 rows · 50%", "2 rows · 17%"]


def test_each_card_is_painted_with_its_own_number_and_figures(three_clusters, monkeypatch):
    texts = painted_texts(three_clusters, monkeypatch)

    traits = "Sales 101, against 24.8 overall\nStaff 10, against 12.5 overall"
    assert texts[-5:] == ["3", "Very high Sales", traits, "2 rows · 17%", "doubtful"]


def test_a_card_s_bar_is_as_long_as_its_share(three_clusters):
    picture = three_clusters.space.clusters.cards.viewport().grab().toImage()

    def longest_line(colour):
        columns = range(picture.width())
        return max(sum(picture.pixel(x, y) == colour.rgb() for x in columns) for y in range(picture.height()))

    assert abs(longest_line(cluster_colour(0)) - 3 * longest_line(cluster_colour(2))) <= 3


def test_shares_are_of_the_rows_that_were_clustered(user):
    user.drop(write_csv(user.folder / "shops.csv", SHOPS_WITH_A_BLANK))
    user.click(user.button("Leave those rows out"))

    user.run(3)

    assert card(user, 0)[1] == "6 rows · 50%"


def test_clicking_a_card_selects_its_rows_and_the_space_bar_lets_them_go(three_clusters):
    user = three_clusters
    cards = user.space.clusters.cards

    user.click_item(cards, 1)
    assert np.flatnonzero(user.state.selection.rows).tolist() == [6, 7, 8, 9]
    assert card(user, 1)[1] == "4 rows · 33%"

    user.qtbot.keyClick(cards, Qt.Key.Key_Space)
    assert user.state.selection is None


def test_cards_count_the_rows_that_were_selected_elsewhere(three_clusters):
    user = three_clusters
    table = user.tab(user.space.rows).table

    user.click_item(table, 4)
    user.click_item(table, 6, stateKey=Qt.KeyboardModifier.ShiftModifier)

    counts = [card(user, cluster)[1].split(" · ")[-1] for cluster in range(3)]
    assert counts == ["2 selected", "1 selected", "0 selected"]


def test_another_result_clears_the_selection(three_clusters):
    three_clusters.click_item(three_clusters.space.clusters.cards, 1)

    three_clusters.run(2)

    assert three_clusters.state.selection is None


def test_a_name_is_tidied_and_kept_distinct_and_an_empty_one_brings_back_the_suggestion(three_clusters):
    user = three_clusters

    user.rename(0, "  Corner   shops ")
    user.rename(1, "Corner shops")
    assert user.names[:2] == ["Corner shops", "Corner shops (2)"]

    user.rename(0, "")
    assert user.names[0] == THREE_NAMES[0]
