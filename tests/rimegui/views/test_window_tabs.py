"""The other tabs in the whole window, and how they are linked."""

import numpy as np
from PySide6.QtCore import QPoint, QPointF
from PySide6.QtWidgets import QApplication
from support.tables import read_csv


def test_clicking_a_k_switches_to_it(january):
    user = january
    view = user.tab(user.space.choose_k)
    sweep = user.state.result.sweep
    assert view.reason.text().startswith("4 clusters are recommended")
    assert user.space.clusters.headline.text() == "Clear groups"

    panel = view.chart.panels[1].vb
    at_seven = panel.mapViewToScene(QPointF(7, panel.viewRect().center().y()))
    user.click(view.chart.viewport(), pos=view.chart.mapFromScene(at_seven))
    assert len(user.names) == 7
    assert user.shown("k") == "7"
    assert user.state.result.sweep is sweep

    user.click(user.button("K = 4, recommended"))
    assert len(user.names) == 4


def test_every_page_of_the_profiles_fills_in(january):
    user = january
    view = user.tab(user.space.profiles)
    columns = [profile.name for profile in view.heat_map.data.profiles]
    assert "Joined" not in columns

    user.click(view.heat_map.viewport(), pos=QPoint(30, 72 + 24 * columns.index("Channel")))
    assert view.distribution.title == "Channel in each cluster"

    for part in ("rules", "typical", "silhouette", "agreement"):
        user.click(view.buttons[part])
    assert len(view.rules.grid.rows) == 4
    assert len(view.typical.grid.rows) == 20
    assert view.silhouette.data.names == user.names
    assert "True labels" in view.pages["agreement"].sentence.text()

    user.pick(user.space.settings.truth, "Channel")
    user.run()
    assert sorted(view.confusion.grid.header[1:]) == ["Online", "Store"]
    assert "NMI" in view.agreement.text()


def test_cards_rows_and_the_map_are_linked(january):
    user = january
    labels = user.state.result.labels
    rows = user.tab(user.space.rows)

    user.click_item(user.space.clusters.cards, 1)
    assert np.array_equal(rows.model.lit, labels == 1)

    user.pick(rows.filter, "3 ·")
    header = rows.table.horizontalHeader()
    user.click(header.viewport(), pos=QPoint(header.sectionViewportPosition(2) + 15, 8))
    confidences = [rows.model.index(place, 2).data() for place in range(rows.model.rowCount())]
    assert confidences == sorted(confidences)
    assert sorted(rows.model.order) == np.flatnonzero(labels == 2).tolist()

    user.click_item(rows.table, 0)
    least_sure = rows.model.order[0]
    view = user.tab(user.space.map)
    assert user.state.result.rows[view.chart.data.cloud.lit].tolist() == [least_sure]

    user.run(6)
    user.click(view.borderline)
    user.pick(user.tab(rows).filter, "Borderline")
    user.wait()
    assert len(rows.model.order) > 0
    assert sorted(rows.model.order) == sorted(user.state.result.rows[view.chart.data.cloud.lit])


def test_a_comparison_is_exported_copied_and_adopted_from(january):
    user = january
    view = user.tab(user.space.compare)
    user.click(view.methods["mixture"])
    user.type_in(view.runs.widget, 5)

    user.click(view.start_button)
    assert len(view.table.grid.rows) == 7
    assert view.table.grid.rows[-1][-1].startswith("Another objective")

    export, markdown, latex = view.share_button.menu().actions()
    assert read_csv(user.choose(export, "table.csv"))[0][:2] == ["Method", "Best SSE"]
    user.choose(markdown)
    assert QApplication.clipboard().text().startswith("| Method |")
    user.choose(latex)
    assert QApplication.clipboard().text().startswith(r"\begin{tabular}")

    user.click_item(view.table, 5)
    view.trial.setCurrentIndex(4)
    trial = view.trial.value
    user.click(view.adopt_button)
    assert user.state.result.fit.sse == trial.sse
    assert not user.state.result_is_outdated
