from support.own_widgets import shown

from core.base.tasks import Progress
from core.base.text import Text
from rimegui.state.lanes import Lane
from rimegui.views import base


class CountingView(base.View):
    refreshes = 0

    def __init__(self, state):
        super().__init__(state, state.selection_changed)

    def _refresh(self):
        self.refreshes += 1


def test_a_hidden_tab_is_drawn_once_when_it_comes_into_sight(qtbot, tabs):
    view = CountingView(tabs.state)
    tabs.state.select(None)
    tabs.state.select(None)
    while_hidden = view.refreshes

    shown(qtbot, view)

    assert while_hidden == 0
    assert view.refreshes == 1


def test_a_tab_in_sight_is_drawn_at_every_change(tabs):
    view = tabs.show(CountingView(tabs.state))

    tabs.state.select(None)
    tabs.state.select(None)

    assert view.refreshes == 3


def test_during_a_run_changes_wait_and_the_last_is_not_lost(tabs, monkeypatch):
    def one_event():
        yield Progress(Text("Starting"), 0.0)

    monkeypatch.setattr(base, "REDRAW_PAUSE_MS", 3_600_000)
    view = tabs.show(CountingView(tabs.state))
    # The lane stays busy until the window's thread next handles its events.
    tabs.state.jobs.start(Lane.RUN, one_event(), lambda _: None)

    tabs.state.select(None)
    tabs.state.select(None)
    during_the_run = view.refreshes
    tabs.wait()

    assert during_the_run == 1
    assert view.refreshes == 2
