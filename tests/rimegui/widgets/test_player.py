import pytest
from PySide6.QtCore import QObject

from rimegui.widgets import player as player_module
from rimegui.widgets.player import Player


@pytest.fixture
def player(monkeypatch):
    """At the last of the positions 0 to 3."""
    monkeypatch.setattr(player_module, "_LONGEST_FRAME_MS", 0)
    owner = QObject()
    player = Player(owner)
    player.stop_at_end(3)
    yield player
    owner.deleteLater()


def positions_played(qtbot, player):
    positions = []
    player.slider.valueChanged.connect(positions.append)
    player.button.click()
    qtbot.waitUntil(lambda: player.slider.value() == 3)
    return positions


def test_playing_from_the_end_starts_again(qtbot, player):
    assert positions_played(qtbot, player) == [0, 1, 2, 3]


def test_playing_from_the_middle_goes_on_from_there(qtbot, player):
    player.slider.setValue(1)

    assert positions_played(qtbot, player) == [2, 3]


def test_after_it_has_ended_one_click_plays_it_again(qtbot, player):
    positions_played(qtbot, player)

    assert positions_played(qtbot, player) == [0, 1, 2, 3]


def test_a_second_click_pauses(qtbot, player):
    player.button.click()

    with qtbot.assertNotEmitted(player.slider.valueChanged, wait=100):
        player.button.click()


def test_a_new_run_stops_the_replay_at_its_end_without_a_signal(qtbot, player):
    player.button.click()

    with qtbot.assertNotEmitted(player.slider.valueChanged):
        player.stop_at_end(7)

    assert player.slider.value() == 7
