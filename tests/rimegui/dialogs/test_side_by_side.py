"""Two runs side by side, and who changed since last time."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QHelpEvent
from PySide6.QtWidgets import QApplication, QToolTip
from support.order_log import order_log
from support.screen import cells
from support.tables import read_csv, write_csv
from support.two_months import ADDED, FEBRUARY, JANUARY

from core.model.comparing.flows import Flow
from rimegui.charts.flow_layout import Band
from rimegui.dialogs.apply import ApplyDialog
from rimegui.dialogs.side_by_side.last_time import LastTimeDialog
from rimegui.dialogs.side_by_side.runs import RunsDialog
from rimegui.widgets.marks import cluster_colour


def middle_of(chart, origin, destination):
    return chart.flow_layout.ribbons[Flow(origin, destination)].middle_at(0.1).toPoint()


def shown(page, heading):
    """A column of the rows that are selected."""
    model = page.model
    return [model.index(row, model.headings.index(heading)).data() for row in range(model.rowCount())]


def who_changed(user, rows):
    write_csv(user.folder / "new.csv", rows)
    user.press("Ctrl+L", "new.csv")
    user.click(user.dialog(ApplyDialog).changes_button)


def test_two_runs_are_compared_and_swapped(three_clusters, command):
    user = three_clusters
    assert not user.commands.compare_runs.isEnabled()
    user.rename(2, "Flagships")
    user.run(2)

    user.choose(user.commands.compare_runs)
    dialog = user.dialog(RunsDialog)
    assert dialog.headline.text().endswith("Of the 12 rows in both, 67% stayed together.")
    # Of 66 pairs, 22 are together in both runs and 24 more in the second: (22 − 15.3) / (34 − 15.3).
    assert dialog.details.text().startswith("Stayed: 8 · Moved: 4 · Adjusted Rand 0.36")
    assert not dialog.id_chooser.isVisible()
    assert cells(dialog.moves.flow_list)[1:] == [
        ["1 · Low Staff, low Sales", "1 · Low Sales", "6", "100%", "Stayed"],
        ["2 · High Staff", "1 · Low Sales", "4", "100%", "Moved"],
        ["3 · Flagships", "2 · Flagships", "2", "100%", "Stayed"],
    ]
    assert cells(dialog.settings) == [["What differs", "Run 1", "Run 2"], ["Clusters (K)", "3", "2"]]
    assert cells(dialog.profiles)[3:5] == [
        ["2 · High Staff", "Run 1", "4", "33%", "4", "21.5", "31"],
        ["1 · Low Sales", "Run 2", "10", "83%", "4", "9.5", "13"],
    ]

    user.click(dialog.swap_button)
    assert cells(dialog.moves.flow_list)[2] == ["1 · Low Sales", "2 · High Staff", "4", "40%", "Moved"]
    user.pick(dialog.after, "Run 2")
    user.wait()
    assert dialog.headline.text().startswith("The two runs group the rows in the same way.")
    assert not dialog.moves.export_button.isEnabled()

    dialog.close()
    user.focus()
    project = user.press("Ctrl+S", "shops.rime")
    assert command("compare-runs", project, "--json")["differences"][0]["before"] == "3"
    assert command("compare-runs", project, "--from", 2, "--to", 1, "--json")["differences"][0]["before"] == "2"


def test_flows_are_selected_by_mouse_and_keyboard_and_exported(three_clusters):
    user = three_clusters
    user.rename(2, "<b>Flagships</b>")
    user.run(2)
    user.click(user.space.clusters.moves_button)
    page = user.dialog(RunsDialog).moves
    chart = page.chart
    assert shown(page, "Sales") == ["20.5", "20.5", "22.5", "22.5"]

    user.click(chart, pos=middle_of(chart, 2, 1))
    assert page.rows_heading.text() == "2 rows selected"
    assert read_csv(user.click(page.export_button, "moved.csv")) == [
        ["Sales", "Staff", *ADDED],
        ["100.5", "10", "3", "<b>Flagships</b>", "2", "<b>Flagships</b>", "Stayed"],
        ["101.5", "10", "3", "<b>Flagships</b>", "2", "<b>Flagships</b>", "Stayed"],
    ]
    user.click(chart, pos=middle_of(chart, 0, 0), stateKey=Qt.KeyboardModifier.ControlModifier)
    assert shown(page, "Cluster before") == [*"11111133"]
    user.click(chart, pos=chart.flow_layout.slots[Band(True, 0)].label.center().toPoint())
    assert shown(page, "Cluster before") == [*"1111112222"]
    user.press("Down", on=page.flow_list)
    assert (chart.selected, shown(page, "Cluster before")) == ({Flow(1, 0)}, [*"2222"])

    at = middle_of(chart, 2, 1)
    QApplication.sendEvent(chart, QHelpEvent(QEvent.Type.ToolTip, at, chart.mapToGlobal(at)))
    assert "Stayed: 2<br>From “3 · &lt;b&gt;Flagships&lt;/b&gt;”, 100% of it" in QToolTip.text()
    QToolTip.hideText()
    bar = chart.flow_layout.slots[Band(False, 1)].bar.center().toPoint()
    assert chart.grab().toImage().pixelColor(bar) == cluster_colour(1)
    drawing = user.choose(page.figure_button.menu().actions()[0], "flows.svg").read_text("utf-8")
    assert "3 · &lt;b&gt;Flagships&lt;/b&gt;" in drawing
    assert "6 · 50%" in drawing


def test_after_apply_the_id_is_found_and_another_can_be_chosen(user):
    user.drop(write_csv(user.folder / "january.csv", JANUARY))
    user.run(2)

    who_changed(user, [*FEBRUARY, [1, "Ely", 11]])
    dialog = user.dialog(LastTimeDialog)
    assert dialog.id_chooser.before.currentText() == dialog.id_chooser.after.currentText() == "Customer ID"
    assert dialog.details.text().startswith("Stayed: 4 · Moved: 2 · New: 1 · Gone: 1 · Not matched: 3")
    assert any("on several rows of one table" in text for text in user.texts(dialog))
    assert shown(dialog.moves, "Customer ID") == ["8", "4"]
    user.click(dialog.moves.changed_button)
    assert shown(dialog.moves, "Customer ID") == ["9", "8", "4", "1", "1", "001", "005"]

    user.pick(dialog.id_chooser.before, "Town")
    user.wait()
    assert dialog.id_chooser.after.currentText() == "Town"
    assert dialog.details.text().startswith("Stayed: 0 · Moved: 1 · Not matched: 15")
    user.pick(dialog.id_chooser.after, "Choose")
    assert "Choose the ID column of each table." in user.texts(dialog)


def test_a_roll_up_is_matched_by_its_key_and_a_model_only_file_has_no_rows(segments):
    user = segments
    log = order_log()
    gone = log[1][2]

    who_changed(user, [line for line in log if line[2] != gone])
    dialog = user.dialog(LastTimeDialog)
    assert dialog.details.text().startswith("Stayed: 59 · Moved: 0 · Gone: 1")
    user.click(dialog.moves.changed_button)
    assert [(row[0], row[-1]) for row in read_csv(user.click(dialog.moves.export_button, "gone.csv"))[1:]] == [
        (gone, "Gone")
    ]

    dialog.close()
    user.dialog(ApplyDialog).close()
    user.focus()
    user.drop(user.choose(user.commands.save_model, "model.rime"))
    who_changed(user, log)
    assert any(text.startswith("A model-only file holds no rows") for text in user.texts(user.dialog(ApplyDialog)))
