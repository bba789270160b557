"""With a filter on in Rows, an export is of the rows that the user says."""

import openpyxl
import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication
from support.driver import Button
from support.shops import LARGE, MIDDLE, SHOPS
from support.tables import DATA, read_csv

from core.export import copying
from rimegui.dialogs.apply import ApplyDialog

SHOWN = Button.Yes
ALL = Button.No


def sales(rows):
    return [str(row[0]) for row in rows]


def exported_sales(user, answer):
    user.answer = answer
    return sales(read_csv(user.press("Ctrl+E", "rows.csv"))[1:])


def sort_by_sales_descending(user):
    view = user.space.rows
    view.table.horizontalHeader().setSortIndicator(view.model.headings.index("Sales"), Qt.SortOrder.DescendingOrder)
    user.wait()


@pytest.fixture
def filtered(three_clusters):
    user = three_clusters
    user.pick(user.tab(user.space.rows).filter, "2 · ")
    return user


def test_the_question_gives_both_counts_and_cancelling_writes_nothing(filtered):
    user = filtered
    user.answer = Button.Cancel

    assert not user.press("Ctrl+E", "rows.csv").exists()
    assert user.questions == ["The Rows tab shows “2 · High Staff”: 4 of 12 rows. Which do you want to export?"]
    assert user.offered == {SHOWN: "The 4 rows shown", ALL: "All 12 rows", Button.Cancel: "Cancel"}


def test_the_shown_rows_go_in_the_order_shown_and_all_rows_in_the_source_s(filtered):
    user = filtered
    assert exported_sales(user, SHOWN) == sales(MIDDLE)
    assert user.banner == "Exported 4 of 12 rows to “rows.csv”."

    sort_by_sales_descending(user)

    assert exported_sales(user, SHOWN) == ["22.5", "22.5", "20.5", "20.5"]
    assert exported_sales(user, ALL) == sales(SHOPS[1:])
    assert user.details == [
        "",
        *["The rows shown go in the order shown. All the rows go in the order of the source."] * 2,
    ]


def test_the_selected_rows_are_a_filter_only_when_they_are_shown_alone(three_clusters):
    user = three_clusters
    view = user.tab(user.space.rows)
    user.click_item(user.space.clusters.cards, 2)
    sort_by_sales_descending(user)
    assert exported_sales(user, SHOWN) == sales(SHOPS[1:])
    assert user.questions == []

    user.pick(view.filter, "Selected rows")

    assert exported_sales(user, SHOWN) == sales(reversed(LARGE))


def test_a_filter_that_shows_nothing_offers_only_all_the_rows(three_clusters):
    user = three_clusters
    user.pick(user.tab(user.space.rows).filter, "Borderline rows")

    assert exported_sales(user, ALL) == sales(SHOPS[1:])
    assert set(user.offered) == {ALL, Button.Cancel}


def test_the_filter_counts_from_another_tab_and_follows_the_result_on_screen(filtered):
    user = filtered
    user.tab(user.space.map)
    user.run(2)
    user.rename(1, "Flagships")

    assert exported_sales(user, SHOWN) == sales(LARGE)
    assert "“2 · Flagships”: 2 of 12 rows" in user.questions[0]

    user.run(1)
    assert exported_sales(user, SHOWN) == sales(SHOPS[1:])
    assert len(user.questions) == 1


def test_the_rows_of_another_file_are_not_filtered(filtered):
    user = filtered
    user.press("Ctrl+L", "shops.csv")

    rows = read_csv(user.click(user.dialog(ApplyDialog).export_button, "labelled.csv"))

    assert len(rows) == len(SHOPS)
    assert user.questions == []


def test_copying_takes_the_selected_rows_as_they_are_listed(filtered):
    user = filtered
    user.rename(1, "=Busy")
    sort_by_sales_descending(user)
    table = user.space.rows.table
    user.press("Ctrl+A", on=table)

    user.press("Ctrl+C", on=table)

    header, *rows = [line.split("\t") for line in QApplication.clipboard().text().splitlines()]
    assert header == ["Cluster", "Cluster name", "Confidence", "Sales", "Staff"]
    assert [row[3:] for row in rows] == [["22.5", "30"], ["22.5", "32"], ["20.5", "30"], ["20.5", "32"]]
    assert rows[0][:2] == ["2", "'=Busy"]
    assert user.banner == "4 rows are on the clipboard."


def test_copying_leaves_out_selected_rows_that_are_not_listed_and_refuses_too_many(filtered, monkeypatch):
    user = filtered
    table = user.space.rows.table
    monkeypatch.setattr(copying, "MOST_CELLS", 15)
    monkeypatch.setattr(copying, "CELLS_AT_A_TIME", 10)
    user.state.show_rows([0, 6, 7, 8])
    user.pick(user.space.rows.filter, "2 · ")
    user.press("Ctrl+C", on=table)
    assert [line.split("\t")[3] for line in QApplication.clipboard().text().splitlines()[1:]] == sales(MIDDLE[:3])

    user.press("Ctrl+A", on=table)
    user.press("Ctrl+C", on=table)

    assert user.banner == "4 rows are too many for the clipboard: export them instead."


@pytest.mark.parametrize(("answer", "rows"), [(SHOWN, MIDDLE), (ALL, SHOPS[1:])], ids=["shown", "all"])
def test_exporting_everything_asks_too_and_its_report_is_of_all_the_rows(filtered, answer, rows):
    user = filtered
    user.answer = answer
    (user.folder / "out").mkdir()

    (folder,) = user.choose(user.commands.export_all, "out").iterdir()

    assert user.questions[0].startswith("The Rows tab shows")
    assert sales(read_csv(folder / "rows.csv")[1:]) == sales(rows)
    assert "12 rows of" in (folder / "report.html").read_text("utf-8")


def test_a_workbook_s_visible_rows_can_be_exported_alone(user):
    user.drop(DATA / "faults" / "hidden.xlsx")
    user.click(user.button("Leave them out"))
    user.run(k=2)
    user.pick(user.tab(user.space.rows).filter, "Clustered rows")
    user.answer = SHOWN
    sheet = openpyxl.load_workbook(DATA / "faults" / "hidden.xlsx")["Data"]
    visible = [cell.value for cell in sheet["A"] if not sheet.row_dimensions[cell.row].hidden]

    exported = read_csv(user.press("Ctrl+E", "rows.csv"))

    assert [row[0] for row in exported] == visible
    assert len(visible) == 41
