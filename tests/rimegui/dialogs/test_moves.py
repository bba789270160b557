"""The table of how rows moved between two runs."""

from support.order_log import PER_CUSTOMER
from support.screen import cells
from support.shops import SHOPS_WITH_A_BLANK
from support.stepping_window import NOT_THE_WEST, give_steps
from support.tables import write_csv

from rimegui.dialogs.moves import MovesDialog


def test_the_table_counts_the_rows_that_went_from_each_cluster_to_each(three_clusters):
    user = three_clusters
    user.rename(2, "Flagships")
    user.run(2)

    user.click(user.space.clusters.moves_button)
    dialog = user.dialog(MovesDialog)
    assert cells(dialog.grid) == [
        ["From", "1 · Low Sales", "2 · Flagships"],
        ["1 · Low Staff, low Sales", "6", "0"],
        ["2 · High Staff", "4", "0"],
        ["3 · Flagships", "0", "2"],
    ]

    user.pick(dialog.before, "Run 2")
    user.pick(dialog.after, "Run 1")
    assert cells(dialog.grid)[1:] == [["1 · Low Sales", "6", "4", "0"], ["2 · Flagships", "0", "0", "2"]]


def test_rows_that_were_left_out_have_a_column_of_their_own(user):
    user.drop(write_csv(user.folder / "shops.csv", SHOPS_WITH_A_BLANK))
    user.run(3)
    user.click(user.button("Leave those rows out"))

    user.click(user.space.clusters.moves_button)

    header, small_shops, *_ = cells(user.dialog(MovesDialog).grid)
    assert header[-1] == "Left out"
    assert small_shops[1:] == ["6", "0", "0", "1"]


def test_customers_that_a_filter_took_away_count_as_left_out(segments):
    user = segments
    give_steps(user, NOT_THE_WEST, PER_CUSTOMER)
    user.run()

    user.click(user.space.clusters.moves_button)

    header, *rows = cells(user.dialog(MovesDialog).grid)
    assert header[-1] == "Left out"
    assert [sum(map(int, row[1:])) for row in rows] == [24, 20, 16]
    assert sum(int(row[-1]) for row in rows) == 20


def test_no_row_moves_between_customers_and_lines(segments):
    user = segments
    give_steps(user)
    user.click(user.space.offer.decline_button)
    user.run()

    user.click(user.space.clusters.moves_button)

    dialog = user.dialog(MovesDialog)
    assert not dialog.grid.isVisible()
    assert any("did not cluster the same rows" in text for text in user.texts(dialog))
