"""Starting, stopping and replacing a run."""

from support.holding import Hold
from support.shops import THREE_NAMES
from support.tables import DATA

from core.run import running


def start_long_run(user):
    user.sample("uneven")
    user.click(user.space.settings.advanced_button)
    user.set("k", 40)
    user.set("iterations", 100_000)
    user.press("Ctrl+R", wait=False)
    chart = user.space.map.chart
    user.until(lambda: chart.data and chart.data.moment and len(user.state.live.frames) > 3)


def test_stop_keeps_the_best_so_far(user):
    start_long_run(user)
    assert user.window.status.progress.isVisible()
    assert user.space.map.chart.data.moment.particles
    best = user.state.live.frames[-1].objective

    user.press("Esc")

    assert user.state.result.stopped
    assert user.state.result.fit.sse <= best * 1.000001
    assert len(user.names) == 40
    assert "stopped early" in str(user.state.notices[0])


def test_stopping_before_there_are_clusters_says_so_and_keeps_the_last_result(three_clusters, monkeypatch):
    user = three_clusters
    Hold(monkeypatch, running, "prepared_for")
    user.press("Ctrl+R", wait=False)

    user.press("Esc")

    assert user.banner == "Stopped before any clusters were found."
    assert user.names == THREE_NAMES


def test_stopping_twice_gives_up_the_best_so_far_too(with_shops, hold_runs):
    user = with_shops
    hold = hold_runs()
    user.set("k", 3)
    user.press("Ctrl+R", wait=False)
    user.until(lambda: hold.is_waiting and user.state.live.frames)

    user.commands.stop.trigger()
    user.choose(user.commands.stop)

    assert user.names == []


def test_running_again_opening_and_closing_in_mid_run_are_safe(user):
    start_long_run(user)

    user.set("k", 30)
    user.press("Ctrl+R", wait=False)
    user.until(lambda: user.state.live.frames)
    assert {iteration.assigner.k for iteration in user.state.live.frames} == {30}

    user.drop(DATA / "import" / "clean.csv")
    assert user.state.result is None
    assert not user.state.is_running
    assert user.space.map.chart.data is None

    user.set("iterations", 100_000)
    user.press("Ctrl+R", wait=False)
    assert user.window.close()
    assert user.state.jobs.busy_lanes == []


def test_a_setting_that_cannot_work_is_a_sentence_and_the_result_stays(three_clusters):
    user = three_clusters
    result = user.state.result

    user.run(900)

    assert "too few for 900 clusters" in user.banner
    assert user.state.result is result
    assert user.names == THREE_NAMES
