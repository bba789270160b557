"""The notices take the room that the cards do not need."""

import pytest
from PySide6.QtWidgets import QScrollArea
from support.tables import DATA

from rimegui.window.findings_side import FindingsSide


@pytest.fixture
def side(user):
    user.window.resize(1366, 700)
    user.drop(DATA / "faults" / "one_typo.csv")
    return user.space.findChild(FindingsSide)


def must_scroll(user):
    """The cards, and the notices."""
    user.qtbot.wait(1)
    areas = (user.space.clusters.cards, user.space.notices.findChild(QScrollArea))
    return tuple(area.verticalScrollBar().maximum() > 0 for area in areas)


def test_beside_two_cards_both_notices_are_shown_whole(user, side):
    user.run(k=2)

    user.until(lambda: must_scroll(user) == (False, False))


def test_many_cards_get_three_quarters(user, side):
    user.run(k=12)

    user.until(lambda: must_scroll(user) == (True, True))
    assert side.sizes()[0] / sum(side.sizes()) == pytest.approx(0.76, abs=0.01)


def test_a_border_that_the_user_has_dragged_stays(user, side):
    side.moveSplitter(250, 1)

    user.run(k=12)

    assert must_scroll(user) == (True, False)
    assert side.sizes()[0] == 250
