import numpy as np
import pytest
from PySide6.QtCore import Qt
from support.drawings import BLUE, ORANGE
from support.members import FIRST, MEMBERS, SECOND
from support.tables import inspection_of
from support.tabs import columns_of, entries_of, marks_of

from rimegui.state.selection import Selection
from rimegui.views.rows_view import RowsView

EVERYONE = [row[0] for row in MEMBERS[1:]]


@pytest.fixture
def view(tabs):
    tabs.run()
    tabs.state.rename(0, "Low")
    tabs.state.rename(1, "High")
    return tabs.show(RowsView(tabs.state))


def names_in(view):
    return columns_of(view.table)["Name"]


def click_heading(tabs, view, heading):
    header = view.table.horizontalHeader()
    column = list(columns_of(view.table)).index(heading)
    view.table.scrollTo(view.model.index(0, column))
    at = header.viewport().rect().center()
    at.setX(header.sectionViewportPosition(column) + 20)
    tabs.qtbot.mouseClick(header.viewport(), Qt.MouseButton.LeftButton, pos=at)
    tabs.wait()


def select(tabs, names):
    tabs.state.select(Selection(np.isin(EVERYONE, names)))


def selected_names(tabs):
    return np.array(EVERYONE)[tabs.state.selection.rows].tolist()


def test_before_a_run_the_table_is_shown_as_it_is(tabs):
    view = tabs.show(RowsView(tabs.state))

    assert columns_of(view.table) == {name: list(map(str, cells)) for name, *cells in zip(*MEMBERS, strict=True)}
    assert entries_of(view.filter) == ["All rows"]
    assert view.count.text() == "15 of 15 rows"


def test_each_row_starts_with_its_cluster(view):
    columns = columns_of(view.table)

    assert list(columns)[:5] == ["Cluster", "Cluster name", "Confidence", "Not clustered because", "Name"]
    assert columns["Cluster"][:5] == ["2", "", "1", "1", "2"]
    assert columns["Cluster name"][:3] == ["High", "", "Low"]
    assert marks_of(view.table)[:3] == [ORANGE, None, BLUE]


def test_the_filters_are_those_that_make_sense(view):
    assert entries_of(view.filter) == [
        "All rows",
        "Borderline rows",
        "1 · Low",
        "2 · High",
        "Clustered rows",
        "Rows left out",
    ]


def test_there_is_no_filter_for_rows_left_out_if_none_were(tabs, view):
    tabs.run(blanks="fill")

    assert "Rows left out" not in entries_of(view.filter)


@pytest.mark.parametrize(
    ("choice", "names", "count"),
    [
        ("1 · Low", FIRST, "9 of 15 rows"),
        ("2 · High", SECOND, "5 of 15 rows"),
        ("Rows left out", ["Bo"], "1 of 15 rows"),
    ],
)
def test_a_filter_keeps_its_rows_and_counts_them(tabs, view, choice, names, count):
    tabs.pick(view.filter, choice)

    assert names_in(view) == names
    assert view.count.text() == count


def test_borderline_rows_are_those_nearly_as_near_to_another_centre(tabs):
    """The centres are 24.5 and 74.5. From 49 the distances differ by 4%, and from 48 by 11%."""
    inspection = inspection_of([["Place"], *([place] for place in range(100))])
    tabs.open(inspection, inspection.recipe.with_columns(["Place"], role="use"))
    tabs.run(k=2, scale="none")
    view = tabs.show(RowsView(tabs.state))

    tabs.pick(view.filter, "Borderline rows")

    assert columns_of(view.table)["Place"] == ["49", "50"]


def test_a_heading_sorts_up_then_down_then_not_at_all_with_blanks_last(tabs, view):
    ascending = ["10", "11", "12", "14", "15", "17", "20", "22", "23", "60", "70", "72", "80", "98"]

    click_heading(tabs, view, "Spend")
    assert columns_of(view.table)["Spend"] == [*ascending, ""]

    click_heading(tabs, view, "Spend")
    assert columns_of(view.table)["Spend"] == [*reversed(ascending), ""]

    click_heading(tabs, view, "Spend")
    assert names_in(view) == EVERYONE


def test_filtered_rows_sort_by_value_and_keep_their_numbers(tabs, view):
    tabs.pick(view.filter, "2 · High")

    click_heading(tabs, view, "Visits")

    assert columns_of(view.table)["Visits"] == ["6", "7", "8", "9", "10"]
    assert [view.model.headerData(place, Qt.Orientation.Vertical) for place in range(5)] == ["8", "11", "14", "1", "5"]


def test_rows_that_were_selected_elsewhere_are_highlighted(tabs, view):
    select(tabs, ["Cy", "Oz"])

    backgrounds = [view.model.index(row, 0).data(Qt.ItemDataRole.BackgroundRole) for row in range(15)]

    assert [name for name, colour in zip(EVERYONE, backgrounds, strict=True) if colour] == ["Cy", "Oz"]


def test_the_selected_rows_can_be_shown_alone_until_the_selection_is_cleared(tabs, view):
    select(tabs, ["Cy", "Oz"])

    view.show_selected()
    assert view.filter.currentText() == "Selected rows"
    assert names_in(view) == ["Cy", "Oz"]

    tabs.state.select(None)
    assert view.filter.currentText() == "All rows"
    assert names_in(view) == EVERYONE


def test_selecting_in_a_sorted_table_selects_the_row_that_is_shown_there(tabs, view):
    click_heading(tabs, view, "Spend")

    view.table.selectRow(1)

    assert selected_names(tabs) == ["Jo"]


def test_selecting_among_the_selected_rows_does_not_hide_the_others(tabs, view):
    select(tabs, ["Cy", "Di", "Oz"])
    view.show_selected()

    view.table.selectRow(2)

    assert selected_names(tabs) == ["Oz"]
    assert names_in(view) == ["Cy", "Di", "Oz"]


def test_rows_that_were_selected_here_can_be_shown_alone(tabs, view):
    view.table.selectRow(2)

    tabs.pick(view.filter, "Selected rows")

    assert names_in(view) == ["Cy"]


def test_renaming_keeps_the_filter_and_the_widths_of_the_columns(tabs, view):
    tabs.pick(view.filter, "2 · High")
    view.table.setColumnWidth(1, 222)

    tabs.state.rename(1, "Best")

    assert columns_of(view.table)["Cluster name"] == ["Best"] * 5
    assert view.table.columnWidth(1) == 222


def test_another_table_starts_unsorted(tabs, view):
    click_heading(tabs, view, "Cluster")
    click_heading(tabs, view, "Cluster")

    tabs.open_members()
    tabs.wait()

    assert names_in(view) == EVERYONE


def test_rows_without_a_cluster_open_on_their_reason(tabs, view):
    def first_in_sight():
        return view.model.columns[view.table.columnAt(0)]

    labelled = tabs.state.explanation.labelled
    tabs.state.select(Selection(labelled.labels < 0))
    view.show_selected()
    assert first_in_sight() is labelled.reason

    tabs.state.select(None)
    assert first_in_sight() is labelled.cluster
