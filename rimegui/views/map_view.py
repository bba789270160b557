"""The Map tab: the live scatter, the convergence plot and the replay."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import QEvent, QObject, QRectF, Qt, QTimer
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QCheckBox, QSlider, QSplitter, QToolTip

from core.analysis.projection import Axis, Projection, column_axis
from core.analysis.replay import Moment, moment_at, trail_of
from core.base.arrays import Indices, spaced
from core.base.formatting import abridge, shorten
from core.base.tasks import finish
from core.base.text import tr
from core.engine.assigners.assigner import Assigner
from core.engine.iteration import Iteration
from core.prepare.recipe import Recipe
from core.run.result import by_source_row
from rimegui.charts.cloud import Cloud
from rimegui.charts.convergence import ConvergenceChart, ConvergenceData
from rimegui.charts.scatter import MapChart, MapData
from rimegui.state.app_state import AppState, Selection
from rimegui.views.base import View
from rimegui.widgets.controls import Choice, button, label, tip, tool
from rimegui.widgets.icons import icon
from rimegui.widgets.layouts import STRETCH, column, frame, row
from rimegui.widgets.placeholder import Placeholder

#: While centres move, this many rows at most are coloured anew for each frame.
LIVE_ROWS = 25_000


class MapView(View):
    def __init__(self, state: AppState, figure_button: Callable[[Any], Any]) -> None:
        super().__init__(
            state, state.result_changed, state.details_changed, state.live_changed, state.selection_changed
        )
        self.chart, self.convergence = MapChart(), ConvergenceChart()
        self.across, self.up = Choice(tr("Across"), 6), Choice(tr("Up"), 6)
        self.borderline = QCheckBox(tr("Borderline"))
        self.borderline.setToolTip(tip(tr("Light up the rows that could as well be in another cluster.")))
        self.select_button = tool("select", tr("Drag to select rows (or hold Shift)"))
        self.select_button.setCheckable(True)
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setAccessibleName(tr("Replay"))
        self.play_button = tool("run", tr("Replay the run"), self._toggle_play)
        self.caption = label(role="muted")
        self.caption.setMinimumWidth(190)
        controls = row(
            label(tr("Across"), "muted"), (self.across, 2), label(tr("Up"), "muted"), (self.up, 2),
            self.borderline, STRETCH,
            self.select_button, tool("fit", tr("Show all rows"), self.chart.fit), figure_button(self.chart),
            margin=(10, 6, 6, 0),
        )  # fmt: skip
        replay = row(
            self.play_button, (self.slider, 1), self.caption, figure_button(self.convergence), margin=(6, 0, 6, 4)
        )
        splitter = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False, handleWidth=1)
        splitter.setObjectName("map")
        splitter.addWidget(frame(column(controls, (self.chart, 1), gap=0)))
        splitter.addWidget(frame(column((self.convergence, 1), replay, gap=0)))
        splitter.setSizes([4_200, 1_900])
        self._body = Placeholder(splitter)
        self._run_button = button(tr("Run"), state.run, "primary")
        self._body.offer(self._run_button)
        self.setLayout(column(self._body))

        self._player, self._hover = QTimer(self), QTimer(self, singleShot=True, interval=60)
        self._player.timeout.connect(self._advance)
        self._hover.timeout.connect(self._identify)
        self.chart.viewport().installEventFilter(self)
        self.chart.view.selected.connect(self._select_area)
        self.chart.scene().sigMouseClicked.connect(self._clear_selection)
        self.select_button.toggled.connect(self._set_selecting)
        self.slider.valueChanged.connect(self.invalidate)
        self.borderline.toggled.connect(self.invalidate)
        for choice in (self.across, self.up):
            choice.currentIndexChanged.connect(self._choose_axes)
        state.result_changed.connect(self._rewind)
        self.forget()
        self._rewind()

    def forget(self) -> None:
        self._axes: dict[tuple[Projection, int | str], Axis] = {}
        self._final: tuple[object, Cloud] | None = None
        self._taken: Indices | None = None
        self._last_assigner: Assigner | None = None
        self.chart.clear_data()
        self.invalidate()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.MouseMove:
            self._hover.start()
        # The scene would answer this by hiding the tip that is already up.
        return event.type() == QEvent.Type.ToolTip

    def _rewind(self) -> None:
        """The slider's last position is the result itself."""
        self._set_playing(False)
        self.slider.blockSignals(True)
        self.slider.setRange(0, len(self._state.result.trace) if self._state.result else 0)
        self.slider.setValue(self.slider.maximum())
        self.slider.blockSignals(False)
        self.invalidate()

    def _toggle_play(self) -> None:
        if not self._player.isActive() and self.slider.value() == self.slider.maximum():
            self.slider.setValue(0)
        self._set_playing(not self._player.isActive())

    def _set_playing(self, playing: bool) -> None:
        self.play_button.setIcon(icon("pause" if playing else "run"))
        self._player.start(max(33, min(350, 6_000 // (self.slider.maximum() + 1)))) if playing else self._player.stop()

    def _advance(self) -> None:
        self.slider.setValue(self.slider.value() + 1)
        if self.slider.value() == self.slider.maximum():
            self._set_playing(False)

    def _set_selecting(self, selecting: bool) -> None:
        self.chart.view.selecting = selecting
        self.chart.viewport().setCursor(Qt.CursorShape.CrossCursor if selecting else Qt.CursorShape.ArrowCursor)

    def _select_area(self, area: QRectF) -> None:
        if (result := self._state.result) and not self._state.is_running:
            self._state.select(
                Selection(by_source_row(self.chart.rows_within(area), result.rows, result.table.rows, False))
            )

    def _clear_selection(self) -> None:
        self._state.select(None)

    def _choose_axes(self) -> None:
        self._state.view["axes"] = [self.across.value, self.up.value]
        self.invalidate()

    def _axis(self, projection: Projection, recipe: Recipe, key: int | str) -> Axis:
        assert self._state.inspection
        if isinstance(key, int):
            return projection.axes[key]
        if (projection, key) not in self._axes:
            self._axes = dict([item for item in self._axes.items() if item[0][0] is projection][-3:])
            self._axes[projection, key] = column_axis(self._state.inspection.table, recipe, projection.prepared, key)
        return self._axes[projection, key]

    def _chosen_axes(self, projection: Projection, recipe: Recipe) -> tuple[Axis, Axis]:
        assert self._state.inspection
        used, columns = recipe.names("use"), self._state.inspection.table.named
        numbers = [name for name in recipe.names("use", "describe") if columns[name].kind == "number"]
        entries: list[tuple[str, int | str]] = [
            (tr("PC{number}", number=i + 1), i) for i in range(len(projection.axes))
        ]
        entries += [(abridge(name), name) for name in numbers]
        # Two columns need no projection.
        defaults = (
            used if len(used) == projection.prepared.transform.width == 2 and set(used) <= set(numbers) else [0, 1]
        )
        wanted = self._state.view.get("axes", defaults)
        for choice, key, default in zip((self.across, self.up), wanted, defaults, strict=False):
            choice.fill(entries, key if key in [value for _, value in entries] else default)
        return self._axis(projection, recipe, self.across.value), self._axis(projection, recipe, self.up.value)

    def _refresh(self) -> None:
        state, live, explanation = self._state, self._state.live, self._state.explanation
        projection = state.live_projection if live else explanation and explanation.projection
        self._run_button.setVisible(not live)
        for widget in (self.slider, self.play_button, self.borderline):
            widget.setEnabled(not live)
        if not projection:
            if not (live and self.chart.data):
                self._body.say(
                    tr("Preparing the columns…")
                    if live
                    else tr("Check the columns on the left, then press Run to find clusters.")
                )
            return
        self._body.say(None)
        if live:
            recipe, frames, position = live.recipe, live.frames, len(live.frames) - 1
            reference = self._last_assigner
        else:
            assert explanation
            recipe, frames, position = explanation.result.recipe, list(explanation.result.trace), self.slider.value()
            reference = explanation.result.fit.assigner
        across, up = self._chosen_axes(projection, recipe)
        if live or position < len(frames):
            moment = moment_at(frames, position, reference) if frames else None
            self._last_assigner = moment.assigner if moment else None
            cloud = self._moving_cloud(projection, across, up, moment)
            self.caption.setText(_describe(frames[position]) if frames else "")
        else:
            assert explanation
            fit, self._taken = explanation.result.fit, None
            moment, cloud = Moment(fit.assigner, trail_of(frames, fit.assigner)), self._final_cloud(across, up)
            self.caption.setText(tr("Result after {n:,} iterations", n=frames[-1].number) if frames else "")
        self.chart.show_data(
            MapData(across, up, cloud, moment, explanation.model.names if explanation and not live else ())
        )
        self.convergence.show_data(
            ConvergenceData(tuple(frames), recipe.search.method, position if 0 <= position < len(frames) else None)
        )

    def _moving_cloud(self, projection: Projection, across: Axis, up: Axis, moment: Moment | None) -> Cloud:
        points, labels = projection.prepared.points, None
        cost = moment.assigner.row_cost if moment else 1
        self._taken = taken = spaced(len(points), int(max(1_000, min(LIVE_ROWS, 600_000 / cost))))
        if moment:
            labels = finish(moment.assigner.label(points[taken], threads=1))
        elif (
            self.chart.data
            and self.chart.data.cloud.labels is None
            and self.chart.data.across is across
            and self.chart.data.up is up
        ):
            return self.chart.data.cloud
        return Cloud(across.positions[taken], up.positions[taken], labels)

    def _final_cloud(self, across: Axis, up: Axis) -> Cloud:
        """The same object for as long as it would look the same, so that the chart need not paint it again."""
        explanation, selection = self._state.explanation, self._state.selection
        assert explanation
        key = (explanation.result, across, up, selection, self.borderline.isChecked())
        if not self._final or self._final[0] != key:
            lit = selection.rows[explanation.result.rows] if selection else None
            if self.borderline.isChecked():
                lit = explanation.findings.assignment.borderline & (True if lit is None else lit)
            self._final = key, Cloud(across.positions, up.positions, explanation.result.fit.labels, lit)
        return self._final[1]

    def describe_row(self, place: int) -> str:
        """Which row is at a place in the cloud, and what it holds."""
        explanation = self._state.explanation
        assert explanation
        table, recipe = explanation.result.table, explanation.result.recipe
        source = int(explanation.result.rows[place if self._taken is None else self._taken[place]])
        labelled = explanation.labelled
        names = [table.columns[0].name, self.across.value, self.up.value, *recipe.names("use")]
        shown: Sequence[str] = [each for each in dict.fromkeys(names) if isinstance(each, str)][:7]
        lines = [f"{abridge(each)}: {shorten(table.named[each].cells[source].as_py())}" for each in shown]
        heading = tr(
            "Row {row:,}, in cluster {number} with confidence {confidence}",
            row=source + 1,
            number=labelled.cluster.text(source),
            confidence=labelled.confidence.text(source),
        )
        return "\n".join([heading, labelled.cluster_name.text(source), *lines])

    def _identify(self) -> None:
        ready = self._state.explanation and not self._state.is_running and self.isVisible()
        place = self.chart.row_near(self.chart.viewport().mapFromGlobal(QCursor.pos())) if ready else None
        text = "" if place is None else tip(self.describe_row(place)).replace("<qt>", "<qt><p style='white-space:pre'>")
        QToolTip.showText(QCursor.pos(), text, self.chart)


def _describe(step: Iteration) -> str:
    return tr("{phase} · iteration {n:,}", phase=step.phase, n=step.number)
