"""Opening, setting up, running and watching."""

import sys
from types import SimpleNamespace

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QLabel,
    QWidget,
)
from support.driver import LEFT
from support.tables import DATA, numbers, read_csv, sample_rows, write_csv

from core.engine.methods.catalogue import METHODS
from rimegui.cli.main import main
from rimegui.dialogs.import_preview import ImportPreview
from rimegui.dialogs.texts import ErrorDialog
from rimegui.window.errors import ErrorHook


def start_long_run(user):
    user.sample("uneven")
    user.click(user.space.settings.advanced_button)
    user.set("k", 40)
    user.set("iterations", 100_000)
    user.press("Ctrl+R", wait=False)
    user.until(
        lambda: user.space.map.chart.data and user.space.map.chart.data.moment and len(user.state.live.frames) > 3
    )


def test_three_actions_give_the_command_lines_labels(user, tmp_path):
    source = write_csv(tmp_path / "shoppers.csv", sample_rows("customers"))
    user.drop(source)
    user.press("Ctrl+R")
    exported = user.press("Ctrl+E", "out.csv")
    assert user.actions == 3 and "Exported 1,200 rows" in user.banner
    assert main(["run", str(source), "--out", str(tmp_path / "cli.csv")]) == 0
    assert read_csv(exported) == read_csv(tmp_path / "cli.csv") and read_csv(exported)[1][0] == "00001"


def test_wholesale_customers(user, reference):
    user.press("Ctrl+O", reference / "tables" / "wholesale_customers.csv")
    user.run(6)
    rows = read_csv(user.press("Ctrl+E", "out.csv"))
    assert len(rows) == 441 and {row[8] for row in rows[1:]} == set("123456")


def test_no_text_field_keeps_the_export_shortcut_for_itself(user):
    user.sample("iris")
    user.run()
    for field in (user.space.columns.search, user.space.settings.control("k")):
        field.setFocus()
        for key, claimed in ((Qt.Key.Key_E, False), (Qt.Key.Key_A, True)):
            asked = QKeyEvent(QEvent.Type.ShortcutOverride, key, Qt.KeyboardModifier.ControlModifier)
            asked.ignore()
            QApplication.sendEvent(field, asked)
            assert asked.isAccepted() == claimed


def test_actions_are_enabled_when_they_can_work(user):
    def enabled():
        return [
            name for name in ("run", "stop", "save", "export_rows", "apply") if getattr(user.commands, name).isEnabled()
        ]

    assert enabled() == []
    user.sample("iris")
    assert enabled() == ["run", "save"]
    user.press("Ctrl+R", wait=False)
    assert enabled() == ["run", "stop", "save"]
    user.wait()
    assert enabled() == ["run", "save", "export_rows", "apply"]


def test_the_summary_and_changing_a_setting(user):
    user.sample("iris")
    user.set("scale", "None")
    user.run(3)
    summary = user.window.status.summary.text()
    assert all(part in summary for part in ("150 rows", "SSE 78.8514", "silhouette 0.55", "accuracy 89.33%", "seed 0"))
    user.qtbot.keyClick(user.space.settings.control("k"), Qt.Key.Key_Up)
    assert user.space.clusters.outdated.isVisible() and "earlier settings" in user.window.status.summary.text()
    user.qtbot.keyClick(user.space.settings.control("k"), Qt.Key.Key_Down)
    assert not user.space.clusters.outdated.isVisible()


@pytest.mark.parametrize("method", METHODS)
def test_every_method_has_controls_runs_and_replays(user, method):
    user.sample("three")
    user.space.settings.control("method").setCurrentIndex(list(METHODS).index(method))
    assert all(user.space.settings.control(name).toolTip() for name in METHODS[method].params.settings())
    user.run(3)
    view, result = user.space.map, user.state.result
    assert result.recipe.search.method == method and np.array_equal(view.chart.data.cloud.labels, result.fit.labels)
    user.qtbot.keyClick(view.slider, Qt.Key.Key_Home)
    assert "iteration 0" in view.caption.text() and view.convergence.data.position == 0
    assert sorted(view.chart.data.moment.assigner.centres.tolist()) == sorted(result.trace[0].assigner.centres.tolist())
    view.slider.setValue(view.slider.maximum() - 2)
    user.click(view.play_button)
    user.until(lambda: view.caption.text().startswith("Result"))


def test_stop_keeps_the_best_so_far(user):
    start_long_run(user)
    assert user.window.status.progress.isVisible() and user.space.map.chart.data.moment.particles
    best = user.state.live.frames[-1].objective
    user.press("Esc")
    assert user.state.result.stopped and user.state.result.fit.sse <= best * 1.000001 and len(user.names) == 40
    assert "stopped early" in str(user.state.notices[0])


def test_running_again_opening_and_closing_in_mid_run_are_safe(user):
    start_long_run(user)
    user.set("k", 30)
    user.press("Ctrl+R", wait=False)
    user.until(lambda: user.state.live.frames)
    assert {step.assigner.k for step in user.state.live.frames} == {30}
    user.drop(DATA / "import" / "clean.csv")
    assert user.state.result is None and not user.state.is_running and user.space.map.chart.data is None
    user.set("iterations", 100_000)
    user.press("Ctrl+R", wait=False)
    assert user.window.close() and not user.state.jobs.busy_lanes


def test_a_bad_file_or_setting_is_a_sentence_and_nothing_is_lost(user):
    user.sample("iris")
    user.run(3)
    result = user.state.result
    user.drop(DATA / "import" / "unclosed_quote.csv")
    assert "line 8 is never closed" in user.banner
    user.run(900)
    assert "too few for 900 clusters" in user.banner and user.state.result is result and len(user.names) == 3


def test_an_unexpected_error_is_shown_and_logged_and_the_window_goes_on(user, monkeypatch):
    def broken(*_):
        yield from ()
        raise ZeroDivisionError("a bug")

    user.sample("iris")
    hook = ErrorHook(user.window)
    with monkeypatch.context() as patch:
        patch.setattr(sys, "excepthook", hook)
        patch.setattr("core.jobs.running.run_recipe", broken)
        user.run()
    dialog = user.dialog(ErrorDialog)
    user.click(dialog.copy_button)
    assert "ZeroDivisionError: a bug" in QApplication.clipboard().text() and "a bug" in hook.log.read_text("utf-8")
    dialog.close()
    user.focus()
    user.run(3)
    assert len(user.names) == 3


def test_a_run_that_waits_for_the_compiler_says_so(user, monkeypatch):
    user.sample("iris")
    with monkeypatch.context() as patch:
        patch.setattr("core.engine.kernels.cache.is_warm", lambda stage: False)
        patch.setattr("core.engine.methods.warming._compiler", SimpleNamespace(poll=lambda: None))
        user.press("Ctrl+R", wait=False)
        user.until(lambda: "first time only" in user.window.status.phase.text())
    user.wait()
    assert user.state.result


def test_many_columns_change_at_once(user):
    user.sample("iris")
    panel = user.space.columns
    user.type_in(panel.search, "SEPAL")
    user.click(panel.role_buttons["describe"])
    panel.search.clear()
    user.click_item(panel.list, 2)
    user.click_item(panel.list, 3, stateKey=Qt.KeyboardModifier.ShiftModifier)
    user.click(user.space.settings.advanced_button)
    user.set("weight", 2)
    user.run(3)
    assert [(x.name[:5], x.factor**2) for x in user.state.result.transform.features] == [
        ("petal", pytest.approx(2))
    ] * 2
    assert user.space.map.across.currentText() == "petal length (cm)"


def test_a_notice_is_fixed_in_one_click(user):
    user.sample("customers")
    user.run(4)
    user.click(user.button("Leave those rows out"))
    assert len(user.state.result.rows) < 1_200 and "left out" in user.window.status.summary.text()


def test_pasting_and_the_import_preview(user):
    QApplication.clipboard().setText("shop\tsales\tstaff\nA\t1,234\t3\nB\t2,500\t4\nC\t17\t9\n")
    user.click(user.button("Paste from the clipboard"))
    assert "“1,234” was read as 1234" in user.banner
    user.click(user.window.banner.offer)
    preview = user.dialog(ImportPreview)
    assert preview.model.headings[1] == "sales\n17 to 2500"
    user.pick(preview.choices["decimal"], "Comma")
    user.wait()
    assert preview.model.headings[1] == "sales\n1.234 to 17"
    user.click(preview.use_button)
    assert user.state.inspection.table.named["sales"].values.tolist() == [1.234, 2.5, 17] and not user.banner


def test_the_map_identifies_zooms_and_selects(user):
    user.sample("three")
    user.run(3)
    view, result = user.space.map, user.state.result
    chart, cloud = view.chart, view.chart.data.cloud
    place = int(cloud.xs.argmax())
    at = chart.mapFromScene(chart.view.mapViewToScene(QPointF(cloud.xs[place], cloud.ys[place])))
    assert chart.row_near(at) == place and view.describe_row(place).startswith(f"Row {result.rows[place] + 1},")

    user.click(view.select_button)
    corners = [chart.mapFromScene(chart.view.mapViewToScene(QPointF(x, y))) for x, y in ((-2, -2), (0, 0), (2, 2))]
    user.qtbot.mousePress(chart.viewport(), LEFT, pos=corners[0])
    for corner in corners[1:]:
        user.qtbot.wait(30)
        user.qtbot.mouseMove(chart.viewport(), corner)
    user.qtbot.mouseRelease(chart.viewport(), LEFT, pos=corners[2])
    inside = (np.abs(cloud.xs) < 2) & (np.abs(cloud.ys) < 2)
    assert (chart.data.cloud.lit != inside).sum() < 5 and "selected" in user.space.clusters.cards.cards.size_line(0)
    width = chart.view.viewRect().width()
    user.qtbot.keyClick(chart, Qt.Key.Key_Plus)
    assert chart.view.viewRect().width() == pytest.approx(0.8 * width)


def test_many_rows_are_rasterised_in_their_clusters_colours(user, tmp_path):
    points = np.random.default_rng(0).normal(size=(30_000, 2)) + np.repeat([[0, 0], [20, 0]], [20_000, 10_000], axis=0)
    user.drop(write_csv(tmp_path / "many.csv", numbers(points.round(4))))
    user.run(2)
    chart = user.space.map.chart
    picture = chart.viewport().grab().toImage()
    left, right = (picture.pixelColor(chart.mapFromScene(chart.view.mapViewToScene(QPointF(x, 0.8)))) for x in (0, 20))
    assert left.blue() > 150 > left.red() and right.red() > 150 > right.blue()
    assert "(sampled)" in user.window.status.summary.text()


def test_text_stays_text_and_every_control_has_a_name(user, tmp_path):
    header, *rows = sample_rows("customers")
    user.drop(write_csv(tmp_path / "a&b.csv", [[f"<b>{name}</b>" for name in header], *rows]))
    user.run()
    for place in range(5):
        user.press(f"Ctrl+{place + 1}")
    assert all(x.textFormat() == Qt.TextFormat.PlainText for x in user.window.findChildren(QLabel) if "<" in x.text())
    assert "<b>" not in user.space.columns.model.index(4).data(Qt.ItemDataRole.ToolTipRole)
    assert "<b>" in user.space.map.chart.panels[0].getAxis("bottom").label.toPlainText()
    for widget in user.window.findChildren(QWidget):
        ours = widget.focusPolicy() & Qt.FocusPolicy.TabFocus and not widget.window().inherits(
            "QComboBoxPrivateContainer"
        )
        if ours and isinstance(widget, QAbstractButton | QComboBox | QAbstractSpinBox | QAbstractItemView):
            assert widget.accessibleName() or widget.text() or widget.objectName().startswith(("qt_", "Scroll")), widget


def test_recent_files_the_theme_and_the_layout_are_remembered(user):
    user.drop(DATA / "import" / "clean.csv")
    user.space.setSizes([400, 600, 300])
    sizes = user.space.sizes()
    user.choose(user.commands.themes["dark"])
    user.leave()
    user.start()
    assert user.window.palette().window().color().lightness() < 60
    user.click(next(x for x in user.window.findChildren(QAbstractButton) if x.accessibleName() == "clean.csv"))
    assert user.state.inspection.table.rows == 20 and user.space.sizes() == sizes
