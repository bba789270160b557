"""grid_view.py and row_table.py."""

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QApplication
from support.drawings import BLUE, GREEN
from support.tables import table_of
from support.tabs import columns_of, marks_of

from core.export.grids import Figure, Grid
from rimegui.widgets.grid_view import GridView
from rimegui.widgets.items import ALIGNMENT, RIGHT, TOOLTIP
from rimegui.widgets.row_table import RowModel, fit_columns, row_table

LONG_TEXT = "word " * 1_000 + "end"


@pytest.fixture
def grid_view():
    view = GridView("Sizes")
    rows = [["Low", Figure(1_200, "1,200")], ["High", Figure(30, "30")], ["All", "–"]]
    view.show_grid(Grid("Sizes", ["Name", "Rows"], rows), marks=[2, 0])
    return view


@pytest.fixture
def model():
    """The third row, and then the first."""
    table = table_of([["Note", "Spend"], ["Short", "1.50"], ["Other", "2"], [LONG_TEXT, "3"]])
    model = RowModel()
    model.show(table.columns, np.array([2, 0]), notes=["text"])
    return model


def test_a_grid_shows_its_texts_with_a_mark_before_the_rows_that_have_one(grid_view):
    assert columns_of(grid_view) == {"Name": ["Low", "High", "All"], "Rows": ["1,200", "30", "–"]}
    assert marks_of(grid_view) == [GREEN, BLUE, None]


def test_a_grid_s_figures_are_on_the_right(grid_view):
    assert [grid_view.model().data(grid_view.model().index(0, place), ALIGNMENT) for place in (0, 1)] == [None, RIGHT]


def test_copying_takes_all_of_a_grid(qtbot, grid_view):
    keys = QKeySequence(QKeySequence.StandardKey.Copy)[0]

    qtbot.keyClick(grid_view, keys.key(), keys.keyboardModifiers())

    assert QApplication.clipboard().text().splitlines() == ["Name\tRows", "Low\t1,200", "High\t30", "All\t–"]


def test_rows_come_in_the_given_order_as_they_were_written_under_their_numbers_in_the_source(model):
    assert columns_of(row_table(model)) == {"Note\ntext": [LONG_TEXT[:300], "Short"], "Spend": ["3", "1.50"]}
    assert [model.headerData(place, Qt.Orientation.Vertical) for place in (0, 1)] == ["3", "1"]


def test_only_a_long_cell_has_a_tooltip(model):
    assert model.data(model.index(0, 0), TOOLTIP) == f"<qt>{LONG_TEXT[:2_000]}</qt>"
    assert model.data(model.index(1, 0), TOOLTIP) is None


def test_a_row_s_numbers_are_on_the_right(model):
    assert [model.data(model.index(0, place), ALIGNMENT) for place in (0, 1)] == [None, RIGHT]


def test_columns_fit_their_contents_up_to_a_limit(model):
    table = row_table(model)

    fit_columns(table, model)

    assert table.columnWidth(0) == 260
    assert table.fontMetrics().horizontalAdvance("Spend") < table.columnWidth(1) < 100
