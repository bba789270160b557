"""Labelling another table, and refitting on it."""

import xlsxwriter
from PySide6.QtCore import Qt
from support.driver import Button
from support.holding import Hold
from support.screen import cells
from support.shops import HEADER, LARGE, MIDDLE, SHOPS, SMALL, THREE_NAMES
from support.tables import DATA, read_csv, sample_rows, write_csv

from core.jobs import applying
from rimegui.dialogs import import_preview
from rimegui.dialogs.apply import ApplyDialog
from rimegui.dialogs.import_preview import ImportPreview
from rimegui.state.lanes import Lane


def apply_to(user, rows):
    user.press("Ctrl+L", write_csv(user.folder / "later.csv", rows))
    return user.dialog(ApplyDialog)


def test_the_dialog_gives_each_cluster_s_rows_and_its_share_now_and_then(three_clusters):
    user = three_clusters
    user.rename(1, "Busy")

    dialog = apply_to(user, [HEADER, *SMALL[:4], *MIDDLE, *LARGE])

    assert dialog.heading.text() == "Labelled 10 rows of “later.csv”."
    assert cells(dialog.grid) == [
        ["Cluster", "Name", "Rows", "Share now", "Share then"],
        ["1", THREE_NAMES[0], "4", "40%", "50%"],
        ["2", "Busy", "4", "40%", "33%"],
        ["3", THREE_NAMES[2], "2", "20%", "17%"],
    ]
    assert user.texts(dialog.body)[-1] == "Cluster shares, then and now: 1: 50% → 40%, 2: 33% → 40%, 3: 17% → 20%."


def test_a_warning_comes_before_the_other_notices(three_clusters):
    user = three_clusters

    dialog = apply_to(user, [*SHOPS, [1.5, ""], [60, 60]])

    assert user.texts(dialog.body)[:2] == [
        "1 row is far from every cluster, and its label is a guess.",
        "Blanks are estimated from the rest of their rows: “Staff” (1).",
    ]


def test_the_labelled_rows_are_exported_from_the_dialog(three_clusters):
    user = three_clusters
    dialog = apply_to(user, [HEADER, LARGE[0], SMALL[0], MIDDLE[0]])

    _, *rows = read_csv(user.click(dialog.export_button, "labelled.csv"))

    assert [row[2] for row in rows] == ["3", "1", "2"]
    assert "Exported 3 rows to “labelled.csv”." in user.texts(dialog)


def test_a_file_that_cannot_be_read_is_refused_in_the_dialog(three_clusters):
    user = three_clusters

    user.press("Ctrl+L", DATA / "import" / "unclosed_quote.csv")

    dialog = user.dialog(ApplyDialog)
    assert "line 8 is never closed" in dialog.body.sentence.text()
    assert not dialog.export_button.isEnabled()
    assert not dialog.refit_button.isEnabled()


def test_the_other_file_has_import_options_of_its_own(three_clusters):
    user = three_clusters
    dialog = apply_to(user, [["Takings", "People"], *SHOPS])
    assert list(dialog.mapping) == HEADER

    user.click(user.button("Import options…", within=dialog))
    preview = user.dialog(ImportPreview)
    preview.header_row.setValue(2)
    user.wait()
    user.click(preview.use_button)

    assert dialog.heading.text() == "Labelled 12 rows of “later.csv”."
    assert user.state.stem == "shops"


def test_refitting_asks_before_it_replaces_the_work(three_clusters):
    user = three_clusters
    dialog = apply_to(user, SHOPS)
    user.answer = Button.Cancel

    user.click(dialog.refit_button)

    assert user.questions == ["Save your work on “shops” as a project?"]
    assert user.state.stem == "shops"
    assert dialog.refit_button.isEnabled()


def test_a_refit_that_fails_asks_nothing_and_leaves_the_table_and_the_dialog_as_they_were(three_clusters):
    user = three_clusters
    before = user.state.document
    dialog = apply_to(user, [HEADER, *[SMALL[0], MIDDLE[0]] * 5])

    user.click(dialog.refit_button)

    assert user.state.document is before
    assert user.questions == []
    assert user.texts(dialog)[-1].startswith("There are only 2 distinct rows, too few for 3 clusters.")
    assert len(read_csv(user.click(dialog.export_button, "labelled.csv"))) == 11


def test_a_refit_that_is_stopped_leaves_the_table_and_the_work(three_clusters, monkeypatch):
    user = three_clusters
    before = user.state.document
    hold = Hold(monkeypatch, applying, "refit")
    dialog = apply_to(user, SHOPS)
    user.click(dialog.refit_button, wait=False)
    user.until(lambda: hold.is_waiting)

    user.qtbot.keyClick(dialog, Qt.Key.Key_Escape)
    hold.release()
    user.wait()

    assert user.state.document is before
    assert user.commands.undo.text() == "Undo the run"
    assert user.questions == []


def test_the_columns_and_options_that_were_chosen_stay_chosen_on_another_sheet(three_clusters):
    user = three_clusters
    with xlsxwriter.Workbook(user.folder / "later.xlsx") as book:
        for name, rows in {"May": SMALL, "June": MIDDLE}.items():
            sheet = book.add_worksheet(name)
            for place, cells_in_row in enumerate([["Shop", "Shop"], ["Takings", "Staff"], *rows]):
                sheet.write_row(place, 0, cells_in_row)
    user.press("Ctrl+L", "later.xlsx")
    dialog = user.dialog(ApplyDialog)
    user.click(user.button("Import options…", within=dialog))
    user.dialog(ImportPreview).header_row.setValue(3)
    user.wait()
    user.click(user.dialog(ImportPreview).use_button)
    user.pick(dialog.sheet, "June")
    user.wait()
    assert dialog.mapping["Sales"].itemText(1) == "20.5"

    user.click(user.button("Import options…", within=dialog))
    user.dialog(ImportPreview).header_row.setValue(2)
    user.wait()
    user.click(user.dialog(ImportPreview).use_button)
    user.pick(dialog.mapping["Sales"], "Takings")
    user.pick(dialog.sheet, "May")
    user.wait()

    assert dialog.mapping["Sales"].currentText() == "Takings"
    assert dialog.heading.text() == "Labelled 6 rows of “later.xlsx”."


def test_a_shared_model_labels_a_file_whose_column_was_renamed_and_is_refitted(january):
    user = january
    header, *rows = sample_rows("customers")
    user.rename(3, "Big spenders")
    names = user.names
    model = user.choose(user.commands.save_model, "model.rime")
    user.restart()
    user.drop(model)

    dialog = apply_to(user, [[name.replace("Income", "Salary") for name in header], *rows[700:]])
    assert "no column “Income”" in dialog.body.sentence.text()
    assert not dialog.export_button.isEnabled()

    user.pick(dialog.mapping["Income"], "Salary")
    user.wait()
    user.click(dialog.refit_button)
    assert user.names == names
    assert user.state.inspection.table.rows == 500
    assert "Salary" in user.state.result.transform.named


def test_one_sheet_of_a_workbook_labels_another(user, reference):
    workbook = reference / "tables" / "supermarket_sales.xlsx"
    user.drop(workbook)
    user.run(3)

    user.press("Ctrl+L", workbook)
    dialog = user.dialog(ApplyDialog)
    user.pick(dialog.sheet, "March")
    user.wait()

    assert len(read_csv(user.click(dialog.export_button, "march.csv"))) == 346


def test_a_refit_that_ends_behind_the_import_options_stops_their_reading(three_clusters, monkeypatch):
    user = three_clusters
    refit = Hold(monkeypatch, applying, "refit")
    Hold(monkeypatch, import_preview, "open_table")
    dialog = apply_to(user, SHOPS)
    user.click(dialog.refit_button, wait=False)
    user.click(user.button("Import options…", within=dialog), wait=False)

    refit.release()
    user.until(lambda: user.state.stem == "later")

    assert not user.state.jobs.is_busy(Lane.IMPORT_PREVIEW)
