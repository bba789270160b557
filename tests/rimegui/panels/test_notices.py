"""The notices beside a result, and their buttons."""

import numpy as np
from support.shops import SHOPS_WITH_A_BLANK
from support.tables import blobs, numbers, write_csv

from rimegui.dialogs.import_preview import ImportPreview

FILLED = "1 blank is estimated from the rest of its row, for clustering only: “Staff”."


def test_a_table_with_nothing_amiss_says_so(three_clusters):
    heading, nothing, choice = three_clusters.texts(three_clusters.space.notices)

    assert (heading, nothing) == ("Notices", "Nothing needs your attention.")
    assert choice.startswith("Auto kept RIME-Kmeans, since ")


def test_before_a_run_a_fix_only_changes_the_settings(user):
    user.drop(write_csv(user.folder / "shops.csv", SHOPS_WITH_A_BLANK))
    assert user.texts(user.space.notices) == ["Notices (1)", FILLED]

    user.click(user.button("Leave those rows out"))

    assert user.texts(user.space.notices) == ["Notices (1)", "Rows with a blank are left out: “Staff”."]
    assert user.shown("blanks") == "Leave those rows out"
    assert user.names == []


def test_a_warning_comes_first_and_its_fix_runs_again(user):
    user.drop(write_csv(user.folder / "shops.csv", SHOPS_WITH_A_BLANK))
    user.set("scale", "None")
    user.set("method", "RIME-Kmeans")
    user.run(2)
    # The blank is about 1, so the centres are (96.5 / 11, 131 / 11) and (101, 10), and Staff makes up 4 parts in 8,510.
    dominant = "“Sales” alone decides the clusters: it makes up >99.9% of the difference between them."
    assert user.texts(user.space.notices) == ["Notices (2)", dominant, FILLED]

    user.click(user.button("Scale automatically"))

    assert user.state.result.recipe.preparation.scale == "auto"
    assert dominant not in user.texts(user.space.notices)


def test_outliers_can_be_looked_at_left_out_and_brought_back(user):
    points, _ = blobs([40, 40])
    user.drop(write_csv(user.folder / "stray.csv", numbers(np.vstack([points, [900, 900]]))))
    user.set("scale", "None")
    user.set("method", "RIME-Kmeans")
    user.run(2)
    assert "Cluster 2 is only a handful of outliers (1 of 81 rows)." in user.texts(user.space.notices)

    user.click(user.button("Show the rows"))
    assert user.space.rows.isVisible()
    assert user.space.rows.model.order.tolist() == [80]

    user.click(user.button("Leave them out"))
    assert user.state.result.sizes.tolist() == [40, 40]
    assert "1 row is left out, as you chose." in user.texts(user.space.notices)

    user.click(user.button("Bring them back"))
    assert user.state.result.sizes.tolist() == [80, 1]


def test_a_notice_about_reading_the_file_leads_to_the_import_options(user):
    user.drop(write_csv(user.folder / "titled.csv", [["Our shops"], [], *SHOPS_WITH_A_BLANK]))

    user.click(user.button("Import options…", within=user.space.notices))

    assert user.dialog(ImportPreview).summary.text() == "titled.csv: 13 rows, 2 columns"
