"""The line of figures in the status bar, and the progress beside it."""

from types import SimpleNamespace

import numpy as np
import pytest
from sklearn.metrics import silhouette_score
from support.shops import SHOPS, SHOPS_WITH_A_BLANK, THREE_NAMES
from support.tables import write_csv


def test_the_summary_gives_the_rows_clusters_sse_silhouette_verdict_and_seed(three_clusters):
    user = three_clusters
    silhouette = silhouette_score(SHOPS[1:], np.repeat([0, 1, 2], [6, 4, 2]))
    summary = f"12 rows · 3 clusters · SSE 18.5 · silhouette {silhouette:.2f} · Clear groups · seed 0"
    assert user.summary == summary

    user.click(user.space.settings.advanced_button)
    user.set("seed", 7)
    assert user.summary == f"{summary} · from earlier settings"

    user.run(2)
    assert user.summary.startswith("12 rows · 2 clusters · SSE 3,138.5 · ")
    assert user.summary.endswith(" · seed 7")


def test_the_summary_of_iris_has_the_published_optimum_and_its_accuracy(user):
    user.sample("iris")
    user.set("scale", "None")

    user.run(3)

    assert user.summary.startswith("150 rows · 3 clusters · SSE 78.8514 · silhouette 0.55 · accuracy 89.33% · ")


def test_the_summary_counts_blanks_that_were_filled_or_rows_that_were_left_out(user):
    user.drop(write_csv(user.folder / "shops.csv", [*SHOPS_WITH_A_BLANK, ["", 2]]))
    user.run(3)
    assert user.summary.startswith("14 rows · 2 blanks estimated · 3 clusters")

    user.click(user.button("Leave those rows out"))
    assert user.summary.startswith("14 rows · 2 left out · 3 clusters")


def test_the_summary_names_a_soft_method_s_own_objective(three_clusters):
    user = three_clusters
    user.set("method", "Fuzzy c-means")

    user.run()

    name, _, value = user.summary.split(" · ")[3].rpartition(" ")
    centres = user.state.result.fit.assigner.centres
    squares = ((user.state.result.points[:, None] - centres) ** 2).sum(axis=2)
    assert name == "Fuzzy SSE"
    # At a fuzziness of 2, each row adds the reciprocal of the sum of the reciprocals of its squared distances.
    assert float(value) == pytest.approx((1 / (1 / squares).sum(axis=1)).sum(), rel=1e-4)


def test_progress_is_shown_while_a_job_lasts_and_cancel_stops_it(with_shops, hold_runs):
    user = with_shops
    status = user.window.status
    hold_runs()
    user.set("k", 3)

    user.press("Ctrl+R", wait=False)
    user.until(lambda: status.phase.text() == "Held by a test")
    assert status.progress.value() / status.progress.maximum() == 0.25

    user.click(status.cancel)
    assert user.names == THREE_NAMES
    assert not status.progress.isVisible()


def test_rebuilding_an_earlier_run_shows_progress_but_is_left_to_redo_to_cancel(three_clusters, hold_rebuilds):
    user = three_clusters
    user.run(2)
    hold_rebuilds()

    user.undo(wait=False)

    assert user.window.status.progress.isVisible()
    assert not user.window.status.cancel.isVisible()


def test_a_run_that_waits_for_the_compiler_says_so(with_shops, monkeypatch):
    user = with_shops
    with monkeypatch.context() as patch:
        patch.setattr("core.engine.kernels.cache.is_warm", lambda stage: False)
        patch.setattr("core.engine.methods.warming._compiler", SimpleNamespace(poll=lambda: None))
        user.press("Ctrl+R", wait=False)
        user.until(lambda: "first time only" in user.window.status.phase.text())

    user.wait()

    assert user.state.result
