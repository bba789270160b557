"""Opening tables and projects."""

from PySide6.QtCore import QMimeData, QUrl
from PySide6.QtWidgets import QApplication
from support.shops import SHOPS, THREE_NAMES
from support.tables import DATA, read_csv, write_csv

from rimegui.dialogs.import_preview import ImportPreview
from rimegui.dialogs.side_by_side.runs import RunsDialog


def test_a_bad_file_is_a_sentence_with_a_way_on_and_nothing_is_lost(three_clusters):
    user = three_clusters
    result = user.state.result

    user.drop(DATA / "import" / "unclosed_quote.csv")
    assert "line 8 is never closed" in user.banner
    assert user.state.result is result
    assert user.names == THREE_NAMES

    user.click(user.window.banner.offer)
    preview = user.dialog(ImportPreview)
    assert "line 8 is never closed" in preview.body.sentence.text()
    assert not preview.use_button.isEnabled()


def test_pasting_a_copied_file_opens_it(user):
    copied = QMimeData()
    copied.setUrls([QUrl.fromLocalFile(write_csv(user.folder / "shops.csv", SHOPS))])
    QApplication.clipboard().setMimeData(copied)

    user.press("Ctrl+V")
    QApplication.clipboard().clear()

    assert user.window.windowTitle() == "shops.csv – RimeCluster"


def test_recent_files_are_listed_newest_first_and_once_each(with_shops):
    user = with_shops
    user.drop(write_csv(user.folder / "r&d.csv", SHOPS))
    user.press("Ctrl+S", "work.rime")
    user.drop(user.folder / "shops.csv")
    menu = user.window.menus.recent

    menu.aboutToShow.emit()

    assert [entry.text() for entry in menu.actions()] == ["shops.csv", "work.rime", "r&&d.csv"]


def test_a_model_without_rows_says_what_it_is_for(three_clusters):
    user = three_clusters
    user.run(1)
    model = user.choose(user.commands.save_model, "model.rime")
    assert user.banner == "Saved the clusters, without any rows, as “model.rime”."
    user.restart()

    user.drop(model)

    assert user.banner == "“model.rime” holds clusters but no rows. Use Apply to new file to label a table with them."
    assert user.commands.apply.isEnabled()
    assert not user.commands.run.isEnabled()


def test_a_project_reopens_as_it_was_left_without_its_source(january, monkeypatch):
    user = january
    user.rename(1, "Retired")
    user.run(6)
    user.set("scale", "Z-scores")
    user.tab(user.space.rows)
    names = user.names
    exported = read_csv(user.press("Ctrl+E", "before.csv"))
    project = user.press("Ctrl+S", "work.rime")
    user.restart()
    assert user.questions == []
    (user.folder / "january.csv").unlink()
    monkeypatch.setattr("core.jobs.running.run_recipe", None)

    user.drop(project)
    assert user.names == names
    assert user.space.tabs.currentWidget() is user.space.rows
    assert user.state.result_is_outdated
    assert user.window.windowTitle() == "work.rime – RimeCluster"
    assert read_csv(user.press("Ctrl+E", "after.csv")) == exported

    user.click(user.space.clusters.moves_button)
    moves = user.dialog(RunsDialog)
    assert sum(row[2].value for row in moves.moves.flow_list.grid.rows) == 700
    moves.close()

    user.pick(user.space.clusters.history, "Run 1")
    user.wait()
    assert user.names[1] == "Retired"
    assert len(user.names) == 4
    assert not user.state.result_is_outdated


def test_a_pasted_sentence_is_refused_in_words_that_are_not_about_the_open_table(with_shops):
    QApplication.clipboard().setText("Hi, see you at lunch")

    with_shops.press("Ctrl+V")

    assert with_shops.banner == "Nothing was pasted. The table has column names but no data rows."
