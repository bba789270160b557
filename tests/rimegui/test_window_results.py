"""Understanding a result, and handing it on."""

import zipfile
from xml.etree import ElementTree

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt, QTimer
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication, QMessageBox
from support.tables import read_csv, sample_rows, write_csv

from rimegui.dialogs.apply import ApplyDialog
from rimegui.dialogs.figure_size import FigureSize
from rimegui.dialogs.moves import MovesDialog
from rimegui.dialogs.sql import SqlDialog
from rimegui.dialogs.texts import AboutDialog, HelpDialog
from rimegui.state.lanes import Lane

HEADER, *ROWS = sample_rows("customers")
Button = QMessageBox.StandardButton


@pytest.fixture
def done(user):
    """The customers, clustered with every default."""
    user.drop(write_csv(user.folder / "january.csv", [HEADER, *ROWS[:700]]))
    user.run()
    return user


def test_the_whole_job_takes_at_most_twelve_actions(user):
    user.drop(write_csv(user.folder / "january.csv", [HEADER, *ROWS[:700]]))
    user.click_item(user.space.columns.list, 4)
    user.click(user.space.columns.role_buttons["describe"])
    user.run(4)
    user.tab(user.space.profiles)
    user.rename(0, "Regulars")
    rows = user.press("Ctrl+E", "rows.csv")
    figure = user.press("Ctrl+Shift+E", "profiles.png")
    user.press("Ctrl+L", write_csv(user.folder / "february.csv", [HEADER, *ROWS[700:]]))
    february = user.click(user.dialog(ApplyDialog).export_button, "february rows.csv")
    assert user.actions <= 12 and "Age" not in user.state.result.transform.named and not QImage(str(figure)).isNull()
    assert [(len(read_csv(x)), any(row[-2] == "Regulars" for row in read_csv(x))) for x in (rows, february)] == [
        (701, True),
        (501, True),
    ]


def test_a_name_can_be_undone_and_stays_with_its_group(done):
    suggested = done.names[2]
    done.rename(2, "Lapsed")
    members = done.state.result.labels == 2
    done.press("Ctrl+Z")
    assert done.names[2] == suggested
    done.choose(done.commands.redo)
    for k in (5, 2, 4):
        done.run(k)
    assert done.names[2] == "Lapsed"
    done.drop(write_csv(done.folder / "sorted.csv", [HEADER, *ROWS[699::-1]]))
    done.run()
    assert np.array_equal(done.state.result.labels[::-1] == done.names.index("Lapsed"), members)


def test_clicking_a_k_switches_to_it(done):
    view, sweep = done.tab(done.space.choose_k), done.state.result.sweep
    assert (
        view.reason.text().startswith("4 clusters are recommended")
        and done.space.clusters.headline.text() == "Clear groups"
    )
    panel = view.chart.panels[1].vb
    done.click(
        view.chart.viewport(),
        pos=view.chart.mapFromScene(panel.mapViewToScene(QPointF(7, panel.viewRect().center().y()))),
    )
    assert len(done.names) == done.space.settings.control("k").value() == 7 and done.state.result.sweep is sweep
    done.click(done.button("K = 4, recommended"))
    assert len(done.names) == 4


def test_profiles(done):
    view = done.tab(done.space.profiles)
    names = [profile.name for profile in view.heat_map.data.profiles]
    done.click(view.heat_map.viewport(), pos=QPoint(30, 62 + 24 * names.index("Channel") + 10))
    assert view.distribution.title == "Channel in each cluster" and "Joined" not in names
    for part in ("rules", "typical", "silhouette", "agreement"):
        done.click(view.buttons[part])
    assert (len(view.rules.grid.rows), len(view.typical.grid.rows), view.silhouette.data.names) == (4, 20, done.names)
    assert "True labels" in view.pages["agreement"].sentence.text()
    done.pick(done.space.settings.truth, "Channel")
    done.run()
    assert (
        view.confusion.grid.header[1:] in (["Online", "Store"], ["Store", "Online"]) and "NMI" in view.agreement.text()
    )


def test_cards_rows_and_the_map_are_linked(done):
    labels, rows = done.state.result.labels, done.tab(done.space.rows)
    done.click_item(done.space.clusters.cards, 1)
    assert np.array_equal(rows.model.lit, labels == 1)
    done.pick(rows.filter, "3 ·")
    header = rows.table.horizontalHeader()
    done.click(header.viewport(), pos=QPoint(header.sectionViewportPosition(2) + 15, 8))
    confidences = [rows.model.index(i, 2).data() for i in range(rows.model.rowCount())]
    assert confidences == sorted(confidences) and sorted(rows.model.order) == np.flatnonzero(labels == 2).tolist()
    done.click_item(rows.table, 0)
    least_sure = rows.model.order[0]
    view = done.tab(done.space.map)
    assert done.state.result.rows[view.chart.data.cloud.lit].tolist() == [least_sure]
    done.run(6)
    done.click(view.borderline)
    done.pick(done.tab(rows).filter, "Borderline")
    done.wait()
    assert sorted(rows.model.order) == sorted(done.state.result.rows[view.chart.data.cloud.lit]) != []


def test_comparing_copying_and_adopting(done):
    view = done.tab(done.space.compare)
    done.click(view.methods["mixture"])
    done.type_in(view.runs.widget, 5)
    done.click(view.start_button)
    assert len(view.table.grid.rows) == 7 and view.table.grid.rows[-1][-1].startswith("Another objective")
    export, markdown, latex = view.share_button.menu().actions()
    assert read_csv(done.choose(export, "table.csv"))[0][:2] == ["Method", "Best SSE"]
    for action, start in ((markdown, "| Method |"), (latex, r"\begin{tabular}")):
        done.choose(action)
        assert QApplication.clipboard().text().startswith(start)
    done.click_item(view.table, 5)
    view.trial.setCurrentIndex(4)
    trial = view.trial.value
    done.click(view.adopt_button)
    assert done.state.result.fit.sse == trial.sse and not done.state.result_is_outdated


def test_every_chart_exports_in_every_format(done):
    done.choose(done.commands.themes["dark"])
    done.rename(0, "高价值 <客户>")
    done.type_in(done.tab(done.space.compare).runs.widget, 3)
    done.click(done.space.compare.start_button)
    done.tab(done.space.choose_k)
    done.click(done.tab(done.space.profiles).buttons["silhouette"])
    done.tab(done.space.map)
    assert len(done.space.figure_buttons) == 7
    for place, button in enumerate(done.space.figure_buttons.values()):
        save, _, copy = button.menu().actions()
        picture = QImage(str(done.choose(save, f"{place}.png")))
        assert picture.pixelColor(2, 2).name() == "#ffffff" and round(picture.dotsPerMeterX() * 0.0254) == 300
        drawing = ElementTree.parse(done.choose(save, f"{place}.svg"))
        assert not drawing.findall(".//{*}image") and len(drawing.findall(".//{*}text")) > 5
        assert b"/Subtype /Image" not in done.choose(save, f"{place}.pdf").read_bytes()
        done.choose(copy)
        assert QApplication.clipboard().image().width() >= 1_800
    assert "1 · 高价值 <客户>" in "".join(
        x.text for x in ElementTree.parse(done.folder / "0.svg").findall(".//{*}text")
    )

    def choose_size():
        dialog = done.dialog(FigureSize)
        for name, value in (("width", 10.16), ("height", 10.16), ("dpi", 150)):
            dialog.form.fields[name].widget.setValue(value)
        dialog.save_button.click()

    QTimer.singleShot(0, choose_size)
    picture = QImage(str(done.choose(done.space.figure_buttons[done.space.map.chart].menu().actions()[1], "small.png")))
    assert (picture.width(), picture.height()) == (600, 600)


def test_export_everything(done):
    done.choose(done.commands.export_all, ".")
    done.until(lambda: "Exported" in done.banner)
    written = {path.name for path in (done.folder / "january clusters").iterdir()}
    assert {"rows.csv", "map.png", "choose-k.png", "report.pdf", "report.html", "report.xlsx"} <= written
    done.choose(done.commands.export_sql)
    assert done.click(done.dialog(SqlDialog).save_button, "a.sql").read_text("utf-8").startswith('SELECT "Customer ID"')


def test_a_project_reopens_as_it_was_left_without_its_source(done, monkeypatch):
    done.rename(1, "Retired")
    done.run(6)
    done.set("scale", "Z-scores")
    done.tab(done.space.rows)
    before, names = read_csv(done.press("Ctrl+E", "before.csv")), done.names
    project = done.press("Ctrl+S", "work.rime")
    done.leave()
    assert not done.questions
    (done.folder / "january.csv").unlink()
    monkeypatch.setattr("core.jobs.running.run_recipe", None)
    done.start()
    done.drop(project)
    assert done.names == names and done.space.tabs.currentWidget() is done.space.rows and done.state.result_is_outdated
    assert read_csv(done.press("Ctrl+E", "after.csv")) == before
    done.click(done.space.clusters.moves_button)
    assert sum(cell.value for row in done.dialog(MovesDialog).grid.grid.rows for cell in row[1:]) == 700
    done.dialog().close()
    done.pick(done.space.clusters.history, "Run 1")
    done.wait()
    assert done.names[1] == "Retired" and len(done.names) == 4 and not done.state.result_is_outdated


def test_closing_asks_about_unsaved_work(done):
    done.answer = Button.Cancel
    assert not done.window.close() and "january" in done.questions[0]
    done.answer, done.file = Button.Save, done.folder / "work"
    done.window.close()
    done.until(lambda: not done.window.isVisible())
    assert zipfile.is_zipfile(done.folder / "work.rime")


def test_work_is_offered_back_after_a_crash(done):
    done.rename(0, "Regulars")
    kept = done.folder / "data" / "recovery"
    with done.qtbot.waitSignal(
        done.state.jobs.changed, timeout=20_000, check_params_cb=lambda: done.state.jobs.is_busy(Lane.AUTOSAVE)
    ):
        pass
    done.until(lambda: not done.state.jobs.busy_lanes)
    (kept / "crashed.rime").write_bytes(next(kept.glob("*.rime")).read_bytes())
    done.leave()
    done.start()
    done.drop(done.folder / "january.csv")
    assert "did not close properly" in done.banner
    done.leave()
    done.start()
    done.click(done.button("Restore it"))
    assert done.names[0] == "Regulars" and done.state.is_unsaved
    done.leave()
    assert not list(kept.iterdir())
    done.start()


def test_a_shared_model_labels_a_file_whose_column_was_renamed_and_is_refitted(done):
    done.rename(3, "Big spenders")
    names, model = done.names, done.choose(done.commands.save_model, "model.rime")
    done.leave()
    done.start()
    done.drop(model)
    done.press(
        "Ctrl+L",
        write_csv(done.folder / "february.csv", [[x.replace("Income", "Salary") for x in HEADER], *ROWS[700:]]),
    )
    dialog = done.dialog(ApplyDialog)
    assert "no column “Income”" in dialog.body.sentence.text() and not dialog.export_button.isEnabled()
    done.pick(dialog.mapping["Income"], "Salary")
    done.wait()
    done.click(dialog.refit_button)
    assert (
        done.names == names
        and done.state.inspection.table.rows == 500
        and "Salary" in done.state.result.transform.named
    )


def test_one_month_labels_another(user, reference):
    user.drop(reference / "tables" / "supermarket_sales.xlsx")
    user.run(3)
    user.press("Ctrl+L", reference / "tables" / "supermarket_sales.xlsx")
    user.pick(user.dialog(ApplyDialog).sheet, "March")
    user.wait()
    assert len(read_csv(user.click(user.dialog(ApplyDialog).export_button, "march.csv"))) == 346


def test_help_and_about(user):
    user.press("F1")
    assert "Ctrl+R" in user.dialog(HelpDialog).page.toPlainText()
    user.choose(user.commands.about)
    assert "numba" in user.dialog(AboutDialog).licences.toPlainText()
    user.qtbot.keyClick(user.dialog(AboutDialog), Qt.Key.Key_Escape)
