"""The dialog that shows the clusters as a query."""

import sqlite3
from contextlib import closing

from PySide6.QtWidgets import QApplication
from support.shops import SHOPS

from rimegui.dialogs import sql
from rimegui.dialogs.sql import SqlDialog


def test_the_query_that_is_shown_copied_and_saved_labels_the_named_table(three_clusters):
    user = three_clusters
    user.choose(user.commands.export_sql)
    dialog = user.dialog(SqlDialog)
    assert dialog.text.toPlainText().startswith('SELECT "Sales"')

    user.pick(dialog.dialect, "SQLite")
    user.type_in(dialog.table, "shops")
    user.click(dialog.copy_button)
    query = user.click(dialog.save_button, "shops.sql").read_text("utf-8")

    assert dialog.text.toPlainText() == query
    assert QApplication.clipboard().text() == query
    with closing(sqlite3.connect(":memory:")) as database:
        database.execute("CREATE TABLE shops (Sales REAL, Staff REAL)")
        database.executemany("INSERT INTO shops VALUES (?, ?)", SHOPS[1:])
        assert [row[2] for row in database.execute(query)] == [1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3]


def test_a_long_query_is_cut_on_screen_but_copied_in_full(three_clusters, monkeypatch):
    user = three_clusters
    monkeypatch.setattr(sql, "MOST_CHARACTERS_SHOWN", 6)
    user.choose(user.commands.export_sql)
    dialog = user.dialog(SqlDialog)

    user.click(dialog.copy_button)

    assert dialog.text.toPlainText() == "SELECT…"
    assert "my_table" in QApplication.clipboard().text()
