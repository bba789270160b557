"""A right click on any chart opens our own menu, and never pyqtgraph's."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu

from rimegui.charts.plot import Plot

FIGURE_ENTRIES = ["Save figure…", "Save at another size…", "Copy figure"]


def menu_after_right_click(chart):
    surface = chart.viewport() if hasattr(chart, "viewport") else chart
    middle = surface.rect().center()
    QTest.mouseClick(surface, Qt.MouseButton.RightButton, pos=middle)
    # The window system sends this with the click, and QTest does not.
    asking = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, middle, surface.mapToGlobal(middle))
    QApplication.sendEvent(surface, asking)
    (menu,) = [widget for widget in QApplication.topLevelWidgets() if isinstance(widget, QMenu) and widget.isVisible()]
    return menu


def entries_of(menu):
    entries = [action.text() for action in menu.actions()]
    menu.close()
    return entries


def test_every_chart_offers_to_save_or_copy_itself(user):
    user.sample("customers")
    user.run()
    user.build_every_tab()
    assert len(user.space.figure_buttons) == 9

    for chart in user.space.figure_buttons:
        assert entries_of(menu_after_right_click(chart))[-3:] == FIGURE_ENTRIES
        if isinstance(chart, Plot):
            assert not any(panel.vb.menuEnabled() for panel in chart.panels)


def test_the_map_s_menu_also_brings_all_rows_back_into_view(user):
    user.sample("customers")
    user.run(k=3)
    chart = user.space.map.chart
    all_rows = chart.view.viewRange()
    chart.view.scaleBy((0.1, 0.1))

    menu = menu_after_right_click(chart)
    QTest.mouseClick(menu, Qt.MouseButton.LeftButton, pos=menu.actionGeometry(menu.actions()[0]).center())

    assert chart.view.viewRange() == all_rows
