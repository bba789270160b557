"""Stacking files and sheets in the window, and changing the stack."""

from dataclasses import replace

import pytest
from PySide6.QtCore import QPoint
from support.stacks import cells_of, files_in
from support.tables import as_csv
from support.workbooks import workbook

from core.base.text import Text
from core.steps.stepped_table import lines_of
from core.steps.steps import Compute
from rimegui.dialogs.import_preview import ImportPreview
from rimegui.dialogs.stack import StackEditor


def month(number, rows=12, names=("Shop", "Sales", "Staff")):
    return [names, *([f"S{row}", 100 * number + row, row % 5] for row in range(rows))]


@pytest.fixture
def months(user):
    return files_in(user.folder, jan=as_csv(month(1)), feb=as_csv(month(2, 13), delimiter=";"), mar=month(3, 14))


@pytest.fixture
def book(user):
    path = user.folder / "sales.xlsx"
    workbook(Jan=month(1), Feb=month(2, 13), Towns=month(4, 15, ["Town", "People", "Area"]), Mar=month(3, 14)).save(
        path
    )
    return path


def parts(user):
    return [(part.name, part.rows) for part in user.state.inspection.table.source.parts]


def edit_stack(user):
    user.window.opener.edit_stack()
    return user.dialog(StackEditor)


def listed(editor):
    return [(editor.list.item(row, 0).text(), editor.list.item(row, 2).text()) for row in range(editor.list.rowCount())]


def add_step(user):
    stepping = replace(user.state.recipe.stepping, steps=(Compute("Double", "[Sales] * 2"),))
    user.state.set_stepping(stepping, Text("adding a step"))
    user.wait()


def tick(user, sheets, name):
    [item] = [sheets.item(place) for place in range(sheets.count()) if sheets.item(place).text() == name]
    area = sheets.visualItemRect(item)
    user.click(sheets.viewport(), pos=area.topLeft() + QPoint(10, area.height() // 2))


def test_files_that_are_dropped_together_are_stacked(user, months):
    user.drop(months)

    assert parts(user) == [("jan.csv", 12), ("feb.csv", 13), ("mar.xlsx", 14)]
    assert user.state.recipe.columns["Source"].role == "describe"
    assert user.window.windowTitle() == "jan, feb, mar – RimeCluster"


def test_files_that_are_chosen_together_are_stacked(user, months):
    user.click(user.window.start_page.open_button, file=["jan.csv", "mar.xlsx"])

    assert parts(user) == [("jan.csv", 12), ("mar.xlsx", 14)]


def test_a_project_among_several_files_is_refused(user, months):
    user.drop([months[0], user.folder / "work.rime"])

    assert user.banner == "“work.rime” is a project, and only tables can be stacked: open it alone."
    assert user.state.inspection is None


def test_files_are_added_to_a_table_as_an_edit_that_keeps_its_steps(user, months):
    user.drop(months[0])
    add_step(user)
    editor = edit_stack(user)

    user.click(editor.add_button, file=["feb.csv"])
    assert listed(editor) == [("jan.csv", "12"), ("feb.csv", "new")]
    user.click(editor.ok_button)

    assert parts(user) == [("jan.csv", 12), ("feb.csv", 13)]
    assert user.state.inspection.table.named["Double"].values[12] == 400
    assert user.questions == []

    user.choose(user.commands.undo)
    assert listed(edit_stack(user)) == [("jan.csv", "12")]


def test_a_file_is_removed_from_the_stack(user, months):
    user.drop(months)
    editor = edit_stack(user)
    assert not editor.remove_button.isEnabled()

    user.click_item(editor.list, 1)
    user.click(editor.remove_button)
    user.click(editor.ok_button)

    assert parts(user) == [("jan.csv", 12), ("mar.xlsx", 14)]


def test_the_editor_stays_open_and_says_why_a_file_cannot_be_stacked(user, months):
    files_in(user.folder, rain="Town,Rain\nOslo,3\n")
    user.drop(months)
    before = user.state.document
    editor = edit_stack(user)

    user.click(editor.add_button, file=["rain.csv"])
    user.click(editor.ok_button)

    assert editor.isVisible()
    assert editor.message.text().startswith("“rain.csv” has no column in common")
    assert editor.ok_button.isEnabled()
    assert user.state.document is before


def test_an_unchanged_stack_is_no_edit_and_an_empty_one_is_not_taken(user, months):
    user.drop(months[0])
    before = user.state.document
    user.click(edit_stack(user).ok_button)
    assert user.state.document is before

    editor = edit_stack(user)
    user.click_item(editor.list, 0)
    user.click(editor.remove_button)
    assert not editor.ok_button.isEnabled()


def test_sheets_with_the_same_columns_are_offered_and_stacked_with_one_click(user, book):
    user.drop(book)
    assert user.banner == "Read the sheet “Jan”. 2 other sheets have the same or similar columns."

    user.click(user.window.banner.offer)

    assert parts(user) == [("Jan", 12), ("Feb", 13), ("Mar", 14)]
    assert not user.banner


def test_sheets_are_ticked_in_the_preview(user, book):
    user.drop(book)
    user.press("Ctrl+I")
    preview = user.dialog(ImportPreview)
    assert not preview.sheets.isVisible()

    user.click(preview.stack_sheets)
    assert preview.sheets.ticked == ["Jan", "Feb", "Mar"]
    tick(user, preview.sheets, "Feb")
    assert preview.summary.text() == "sales.xlsx: 26 rows, 4 columns"
    user.click(preview.use_button)

    assert parts(user) == [("Jan", 12), ("Mar", 14)]
    user.choose(user.commands.options)
    assert user.dialog(ImportPreview).sheets.ticked == ["Jan", "Mar"]


def test_no_ticked_sheet_and_one_that_does_not_fit_can_be_put_right(user, book):
    user.drop(book)
    user.press("Ctrl+I")
    preview = user.dialog(ImportPreview)
    user.click(preview.stack_sheets)

    for sheet in ("Jan", "Feb", "Mar"):
        tick(user, preview.sheets, sheet)
    assert not preview.use_button.isEnabled()
    for sheet in ("Towns", "Feb"):
        tick(user, preview.sheets, sheet)
    assert not preview.use_button.isEnabled()
    tick(user, preview.sheets, "Towns")

    assert preview.summary.text() == "sales.xlsx: 13 rows, 3 columns"


def test_an_option_is_changed_for_one_of_the_files_or_for_all(user):
    user.drop(files_in(user.folder, a="n\tx\n1\t1,250\n2\t17\n", b="n\tx\n3\t2,500\n4\t19\n"))
    user.press("Ctrl+I")
    preview = user.dialog(ImportPreview)
    assert preview.model.headings[1] == "x\n17 to 2500"

    user.pick(preview.choices["decimal"], "Comma")
    user.wait()
    assert preview.model.headings[1] == "x\n1.25 to 19"

    user.pick(preview.file, "b.csv")
    assert preview.model.rowCount() == 2
    user.pick(preview.choices["decimal"], "Point")
    user.wait()
    user.click(preview.use_button)
    assert user.state.inspection.table.named["x"].values.tolist() == [1.25, 17, 2500, 19]


def test_other_import_options_keep_the_steps_and_the_preview_shows_the_lines(user):
    user.drop(files_in(user.folder, a="n\tSales\n1\t1,250\n2\t17\n")[0])
    add_step(user)
    user.press("Ctrl+I")
    preview = user.dialog(ImportPreview)
    assert len(preview.model.headings) == 2

    user.pick(preview.choices["decimal"], "Comma")
    user.wait()
    user.click(preview.use_button)

    assert user.state.inspection.table.named["Double"].values.tolist() == [2.5, 34]
    assert user.questions == []


def test_a_table_that_the_steps_do_not_fit_opens_only_when_asked_again(user, book):
    user.drop(book)
    add_step(user)
    before = user.state.document
    user.press("Ctrl+I")
    preview = user.dialog(ImportPreview)
    user.pick(preview.choices["sheet"], "Towns")
    user.wait()

    user.click(preview.use_button)
    assert user.banner.startswith("The table stays as it was, since the steps do not fit")
    assert user.state.document is before

    user.click(user.window.banner.offer)
    assert list(user.state.inspection.table.named) == ["Town", "People", "Area"]
    assert len(user.questions) == 1


def test_a_saved_stack_can_be_changed_after_it_is_opened_again(user, months, book):
    user.drop(book)
    user.click(user.window.banner.offer)
    add_step(user)
    project = user.press("Ctrl+S", file="work.rime")
    user.restart()
    user.drop(project)
    editor = edit_stack(user)
    assert listed(editor) == [("Jan", "12"), ("Feb", "13"), ("Mar", "14")]

    user.click_item(editor.list, 0)
    user.click(editor.remove_button)
    user.click(editor.ok_button)

    table = user.state.inspection.table
    assert cells_of(lines_of(table), "Source") == ["Feb"] * 13 + ["Mar"] * 14
    assert table.named["Double"].values[0] == 400
