import pytest
from PySide6.QtWidgets import QLineEdit

from rimegui.widgets.layouts import column, frame
from rimegui.widgets.lazy_tabs import LazyTabs


def fields(*texts):
    return frame(column(*map(QLineEdit, texts)))


def texts_in(window):
    return {field.text() for field in window.findChildren(QLineEdit)}


@pytest.fixture
def window(qtbot):
    """Two tabs, and a field after them."""
    tabs = LazyTabs()
    tabs.add_page(lambda: fields("a"), "First")
    tabs.add_page(lambda: fields("b", "c"), "Second")
    window = frame(column(tabs, QLineEdit("after")))
    window.tabs = tabs
    qtbot.addWidget(window)
    window.show()
    window.activateWindow()
    qtbot.waitUntil(window.isActiveWindow)
    return window


def test_a_tab_is_built_when_it_is_first_opened(window):
    assert texts_in(window) == {"a", "after"}

    window.tabs.setCurrentIndex(1)

    assert texts_in(window) == {"a", "b", "c", "after"}
    assert window.tabs.currentWidget().isVisible()


def test_a_late_tab_fills_its_page(window):
    window.resize(900, 700)

    window.tabs.setCurrentIndex(1)

    assert window.tabs.currentWidget().size() == window.tabs.widget(0).size()
    assert window.tabs.currentWidget().width() > 850


def test_asking_for_a_tab_builds_it_once_and_out_of_sight(window):
    second = window.tabs.widget(1)
    assert not second.isVisible()

    window.tabs.setCurrentWidget(second)

    assert window.tabs.currentIndex() == 1
    assert window.tabs.currentWidget() is second


def test_the_tab_key_goes_through_a_late_tab_before_what_follows_it(window):
    window.tabs.setCurrentIndex(1)
    window.tabs.setFocus()
    reached = []

    for _ in range(3):
        window.focusNextChild()
        reached.append(window.focusWidget().text())

    assert reached == ["b", "c", "after"]
