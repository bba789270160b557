"""Tabs whose contents are built when they are first shown or asked for."""

from collections.abc import Callable
from functools import cached_property
from itertools import pairwise
from typing import Generic, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QTabWidget, QWidget

from rimegui.widgets.layouts import column

Content = TypeVar("Content", bound=QWidget)


class LazyPage(QWidget, Generic[Content]):
    def __init__(self, build: Callable[[], Content]) -> None:
        super().__init__()
        self._build = build

    @cached_property
    def content(self) -> Content:
        content = self._build()
        self.setLayout(column(content))
        # Qt puts new controls last in the window's Tab order. These belong where the page is.
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        for first, second in pairwise([self, *_controls_in(content)]):
            QWidget.setTabOrder(first, second)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        return content

    def showEvent(self, event: QShowEvent) -> None:
        self.content.show()
        # The page has had its resize event already, which is what would have placed the content.
        self.content.setGeometry(self.rect())


class LazyTabs(QTabWidget):
    """Its methods take and give the contents, as those of any tabs do, rather than the pages that hold them."""

    def add_page(self, build: Callable[[], Content], title: str) -> LazyPage[Content]:
        page = LazyPage(build)
        self.addTab(page, title)
        return page

    def widget(self, index: int) -> QWidget:
        page = super().widget(index)
        assert isinstance(page, LazyPage)
        content: QWidget = page.content
        return content

    def currentWidget(self) -> QWidget:
        return self.widget(self.currentIndex())

    def indexOf(self, content: QWidget) -> int:
        page = content.parentWidget()
        return super().indexOf(page) if page else -1

    def setCurrentWidget(self, content: QWidget) -> None:
        self.setCurrentIndex(self.indexOf(content))


def _controls_in(content: QWidget) -> list[QWidget]:
    """Those that the Tab key reaches, in the order in which they were laid out."""
    return [
        widget
        for widget in content.findChildren(QWidget)
        if widget.focusPolicy() & Qt.FocusPolicy.TabFocus
        and widget.window() is content.window()
        and not widget.focusProxy()
    ]
