"""The verdict, the list of earlier runs, and the note that the settings have changed."""

from PySide6.QtCore import Qt
from support.holding import Hold
from support.shops import TWO_NAMES

from core.analysis import findings
from core.base.errors import UserError
from core.base.text import Text
from rimegui.state import explainer


def test_the_verdict_is_given_with_its_figures(three_clusters):
    panel = three_clusters.space.clusters
    lead = three_clusters.state.explanation.findings.verdict.advantage

    assert three_clusters.texts(panel.verdict) == [
        "Clear groups",
        "These clusters are tighter than any found in structureless data, and few rows lie between them.",
    ]
    assert panel.verdict.toolTip() == (
        f"<qt>Lead in SSE over structureless data: {round(100 * lead)}%. "
        "Rows in clusters with a gap all round: 100%.</qt>"
    )


def test_until_the_verdict_is_known_that_of_the_last_run_is_not_shown(three_clusters, monkeypatch):
    user = three_clusters
    panel = user.space.clusters
    Hold(monkeypatch, explainer, "complete", before_work=True)
    user.set("k", 2)

    user.press("Ctrl+R", wait=False)
    user.until(lambda: user.names == TWO_NAMES)

    assert user.texts(panel.verdict) == ["Are the groups real?", "Comparing with structureless data…"]
    assert panel.verdict.toolTip() == ""


def test_a_verdict_that_cannot_be_reached_says_why(with_shops, monkeypatch):
    def refuse(_):
        raise UserError(Text("Too few rows."))

    monkeypatch.setitem(findings.PARTS, "verdict", refuse)

    with_shops.run(3)

    assert with_shops.texts(with_shops.space.clusters.verdict) == ["Are the groups real?", "Too few rows."]


def test_the_panel_says_what_it_is_waiting_for(with_shops, hold_runs):
    user = with_shops
    hold_runs()
    assert user.texts(user.space.clusters) == ["Clusters", "Press Run to find clusters."]

    user.press("Ctrl+R", wait=False)
    assert user.texts(user.space.clusters) == ["Clusters", "Finding clusters…"]


def test_earlier_runs_are_listed_newest_first_once_there_are_two(three_clusters):
    user = three_clusters
    history = user.space.clusters.history
    assert not history.isVisible()

    user.set("method", "K-means++")
    user.run(2)

    assert history.isVisible()
    assert [history.itemText(place) for place in range(history.count())] == [
        "Run 2 · K = 2 · K-means++, 2 columns, seed 0",
        "Run 1 · K = 3 · RIME-Kmeans (Auto), 2 columns, seed 0",
    ]


def test_a_result_is_marked_as_outdated_for_as_long_as_the_settings_differ(three_clusters):
    user = three_clusters
    k = user.space.settings.control("k")
    outdated = user.space.clusters.outdated

    user.qtbot.keyClick(k, Qt.Key.Key_Up)
    assert user.texts(outdated) == ["The settings have changed."]

    user.qtbot.keyClick(k, Qt.Key.Key_Down)
    assert not outdated.isVisible()

    user.qtbot.keyClick(k, Qt.Key.Key_Down)
    user.click(user.button("Run again"))
    assert user.names == TWO_NAMES
    assert not outdated.isVisible()
