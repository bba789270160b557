import pytest
from support.own_widgets import light_theme_and_no_widgets_left  # noqa: F401
from support.tabs import Tabs


@pytest.fixture
def tabs(qtbot):
    """With the members open, and not yet clustered."""
    tabs = Tabs(qtbot)
    tabs.open_members()
    yield tabs
    tabs.close()
