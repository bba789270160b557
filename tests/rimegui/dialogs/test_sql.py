"""The dialog that shows the clusters as a query."""

import sqlite3
from contextlib import closing
from dataclasses import replace

from PySide6.QtWidgets import QApplication, QLabel
from support.replaying import customer_run
from support.shops import SHOPS

from core.export.sql import DIALECTS
from rimegui.dialogs import sql
from rimegui.dialogs.sql import SqlDialog


def test_the_query_that_is_shown_copied_and_saved_labels_the_named_table(three_clusters):
    user = three_clusters
    user.choose(user.commands.export_sql)
    dialog = user.dialog(SqlDialog)
    assert 'FROM "my_table"' in dialog.text.toPlainText()

    user.pick(dialog.dialect, "SQLite")
    user.type_in(dialog.table, "shops")
    user.wait()
    user.click(dialog.copy_button)
    query = user.click(dialog.save_button, "shops.sql").read_text("utf-8")

    assert dialog.text.document().toRawText().replace("\u2029", "\n") == query
    assert QApplication.clipboard().text() == query
    with closing(sqlite3.connect(":memory:")) as database:
        database.execute("CREATE TABLE shops (Sales REAL, Staff REAL)")
        database.executemany("INSERT INTO shops VALUES (?, ?)", SHOPS[1:])
        assert [row[2] for row in database.execute(query)] == [1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3]


def test_a_long_query_is_cut_on_screen_but_copied_in_full(three_clusters, monkeypatch):
    user = three_clusters
    monkeypatch.setattr(sql, "MOST_CHARACTERS_SHOWN", 4)
    user.choose(user.commands.export_sql)
    dialog = user.dialog(SqlDialog)

    user.click(dialog.copy_button)

    assert dialog.text.toPlainText() == "-- T…"
    assert "my_table" in QApplication.clipboard().text()


def test_a_query_cannot_be_copied_or_saved_while_it_is_that_of_another_table(three_clusters):
    user = three_clusters
    user.choose(user.commands.export_sql)
    dialog = user.dialog(SqlDialog)

    dialog.table.setText("shops")

    assert not dialog.copy_button.isEnabled()
    assert not dialog.save_button.isEnabled()
    user.wait()
    assert 'FROM "shops"' in dialog.query


def test_a_refusal_takes_the_place_of_the_query(three_clusters, monkeypatch):
    user = three_clusters
    monkeypatch.setitem(DIALECTS, "sqlite", replace(DIALECTS["sqlite"], most_columns=3))
    user.choose(user.commands.export_sql)
    dialog = user.dialog(SqlDialog)

    user.pick(dialog.dialect, "SQLite")
    user.wait()

    assert "the limit is 3 in SQLite" in dialog.body.sentence.text()
    assert not dialog.text.isVisible()
    assert not dialog.copy_button.isEnabled()


def test_the_dialog_says_when_a_centre_gives_rows_away(three_clusters):
    user = three_clusters
    user.choose(user.commands.export_sql)

    notes = user.dialog(SqlDialog).notes

    assert notes.isVisible()
    assert notes.text().startswith("The centre of cluster 3 rests on fewer than three values")


def test_the_dialog_says_that_a_query_with_steps_starts_from_the_lines(user):
    dialog = SqlDialog(customer_run().model, jobs=user.state.jobs, save=print, parent=user.window)

    dialog.open()
    user.wait()

    assert dialog.notes.text().startswith("The table must hold the source’s lines")
    assert "counted to the latest date" in dialog.notes.text()
    assert any("the same columns as your file" in each.text() for each in dialog.findChildren(QLabel))


def test_the_dialog_has_no_notes_for_clusters_of_many_rows(three_clusters):
    user = three_clusters
    model = replace(user.state.model, thin_clusters=())
    dialog = SqlDialog(model, jobs=user.state.jobs, save=print, parent=user.window)

    dialog.open()
    user.wait()

    assert dialog.query.startswith("WITH")
    assert not dialog.notes.isVisible()
