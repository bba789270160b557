"""The Map tab: the live scatter, the convergence plot and the replay."""

from collections.abc import Sequence

from PySide6.QtCore import QPoint, QRectF, Qt
from PySide6.QtWidgets import QCheckBox, QWidget

from core.analysis.projection import Axis, Projection
from core.analysis.replay import Moment, moment_at
from core.base.arrays import by_source_row
from core.base.text import tr
from core.engine.assigners.assigner import Assigner
from core.engine.iteration import Iteration
from core.engine.methods.catalogue import METHODS
from core.jobs.explaining import Explanation
from core.prepare.recipe import Recipe
from core.run.recorder import Recorder
from core.run.result import Result
from rimegui.charts.convergence import ConvergenceChart, ConvergenceData
from rimegui.charts.scatter import MapChart, MapData
from rimegui.state.app_state import AppState
from rimegui.state.selection import Selection
from rimegui.views.base import FigureButton, View
from rimegui.views.map_axes import AxisChooser
from rimegui.views.map_clouds import Clouds
from rimegui.views.map_hover import Hover, row_description
from rimegui.widgets.controls import button, label, tip, tool
from rimegui.widgets.layouts import STRETCH, column, frame, one_above_other, row
from rimegui.widgets.placeholder import Placeholder
from rimegui.widgets.player import Player


class MapView(View):
    def __init__(self, state: AppState, figure_button: FigureButton) -> None:
        super().__init__(
            state,
            state.result_changed,
            state.details_changed,
            state.live_changed,
            state.selection_changed,
            state.rebuilding_started,
            state.stepping_changed,
        )
        self._clouds = Clouds()
        #: That of the last iteration drawn. The next is matched to it, so that each cluster keeps its colour.
        self._last_assigner: Assigner | None = None

        self.chart = MapChart()
        self.convergence = ConvergenceChart()
        self._axes = AxisChooser()
        self.across = self._axes.across
        self.up = self._axes.up
        self.borderline = QCheckBox(tr("Borderline"))
        self.borderline.setToolTip(tip(tr("Light up the rows that could as well be in another cluster.")))
        self.select_button = tool("select", tr("Drag to select rows (or hold Shift)"))
        self.select_button.setCheckable(True)
        self._player = Player(self)
        self.slider = self._player.slider
        self.play_button = self._player.button
        self.caption = label(role="muted")
        # Room for its usual texts, so that the slider keeps its length during a replay.
        self.caption.setMinimumWidth(190)
        self._run_button = button(tr("Run"), state.run, "primary")
        self._hover = Hover(self.chart.viewport(), self._description_at)

        self._body = Placeholder(self._lay_out(figure_button))
        self._body.offer(self._run_button)
        self.setLayout(column(self._body))

        self.chart.view.selected.connect(self._select_area)
        self.chart.scene().sigMouseClicked.connect(self._clear_selection)
        self.select_button.toggled.connect(self._set_selecting)
        self.slider.valueChanged.connect(self.invalidate)
        self.borderline.toggled.connect(self.invalidate)
        self.across.currentIndexChanged.connect(self._choose_axes)
        self.up.currentIndexChanged.connect(self._choose_axes)
        state.result_changed.connect(self._end_replay)
        self._end_replay()

    def forget(self) -> None:
        self._axes.forget()
        self._clouds = Clouds()
        self._last_assigner = None
        self.chart.clear_data()
        self.invalidate()

    def describe_row(self, place: int) -> str:
        """Which row is at a place in the cloud, and what it holds."""
        explanation = self._state.explanation
        assert explanation
        source_row = int(explanation.result.rows[self._clouds.matrix_row(place)])
        axis_columns = [key for key in self._axes.chosen if isinstance(key, str)]
        return row_description(explanation, source_row, axis_columns)

    def _lay_out(self, figure_button: FigureButton) -> QWidget:
        # The map's menu has this above the entries of every figure.
        self.chart.addAction(tr("Show all rows"), self.chart.fit)
        controls = row(
            label(tr("Across"), "muted"),
            (self.across, 2),
            label(tr("Up"), "muted"),
            (self.up, 2),
            self.borderline,
            STRETCH,
            self.select_button,
            tool("fit", tr("Show all rows"), self.chart.fit),
            figure_button(self.chart),
            margin=(10, 6, 6, 0),
        )
        replay = row(
            self.play_button, (self.slider, 1), self.caption, figure_button(self.convergence), margin=(6, 0, 6, 4)
        )
        self._search_pane = frame(column((self.convergence, 1), replay, gap=0))
        splitter = one_above_other(frame(column(controls, (self.chart, 1), gap=0)), self._search_pane, shares=(42, 19))
        # The window saves each splitter's sizes under its name.
        splitter.setObjectName("map")
        return splitter

    def _refresh(self) -> None:
        live = self._state.live
        explanation = self._state.explanation
        self._run_button.setVisible(self._state.is_settled)
        for widget in (self.slider, self.play_button, self.borderline):
            widget.setEnabled(not live)

        if live and self._state.live_projection:
            self._body.show_content()
            self._show_run(live, self._state.live_projection)
        elif live:
            # An earlier map stays up until the new one is ready.
            if not self.chart.data:
                self._body.say(tr("Preparing the columns…"))
        elif explanation and explanation.projection:
            self._body.show_content()
            if self.slider.value() < len(explanation.result.trace):
                self._show_replay(explanation, explanation.projection)
            else:
                self._show_result(explanation, explanation.projection)
        elif self._state.is_rebuilding or self._state.is_stepping:
            self._body.say(tr("Working this out…"))
        else:
            self._body.say(tr("Check the columns on the left, then press Run to find clusters."))

    def _show_run(self, live: Recorder, projection: Projection) -> None:
        frames = tuple(live.frames)
        if frames:
            moment = moment_at(frames, len(frames) - 1, reference=self._last_assigner)
            caption = _describe(frames[-1])
        else:
            moment = None
            caption = ""
        self._show_moment(moment, recipe=live.recipe, projection=projection, names=())
        trace = live.trace
        method = live.recipe.search.method
        self._show_search(ConvergenceData(trace, method, len(trace) - 1 if trace else None), method)
        self.caption.setText(caption)

    def _show_replay(self, explanation: Explanation, projection: Projection) -> None:
        result = explanation.result
        position = self.slider.value()
        moment = moment_at(result.trace, position, reference=result.fit.assigner)
        self._show_moment(moment, recipe=result.recipe, projection=projection, names=explanation.model.names)
        self._show_search(ConvergenceData.of(result, position), result.method)
        self.caption.setText(_describe(result.trace[position]))

    def _show_result(self, explanation: Explanation, projection: Projection) -> None:
        result = explanation.result
        across, up = self._offer_axes(result.recipe, projection)
        cloud = self._clouds.final(
            explanation, (across, up), selection=self._state.selection, borderline=self.borderline.isChecked()
        )
        moment = Moment(result.fit.assigner)
        model = explanation.model
        self.chart.show_data(MapData(across, up, cloud=cloud, moment=moment, names=model.names, palette=model.palette))
        self._show_search(ConvergenceData.of(result), result.method, is_edited=result.edits is not None)
        self.caption.setText(_describe_end(result))

    def _show_search(self, search: ConvergenceData, method: str, *, is_edited: bool = False) -> None:
        """Joined pieces and edited clusters have no search to plot or replay, and leave that room to the map."""
        self._search_pane.setVisible(bool(search.frames) or not (is_edited or METHODS[method].joins_pieces))
        self.convergence.show_data(search)

    def _show_moment(
        self, moment: Moment | None, *, recipe: Recipe, projection: Projection, names: Sequence[str]
    ) -> None:
        """Draw one iteration, or with None only the rows."""
        assigner = moment.assigner if moment else None
        across, up = self._offer_axes(recipe, projection)
        cloud = self._clouds.moving(projection.prepared.points, (across, up), assigner)
        self.chart.show_data(MapData(across, up, cloud=cloud, moment=moment, names=names))
        self._last_assigner = assigner

    def _offer_axes(self, recipe: Recipe, projection: Projection) -> tuple[Axis, Axis]:
        assert self._state.inspection
        table = self._state.inspection.table
        return self._axes.offer(table, recipe, projection=projection, wanted=self._state.view.get("axes"))

    def _choose_axes(self) -> None:
        self._state.note_view(axes=self._axes.chosen)
        self.invalidate()

    def _end_replay(self) -> None:
        """The slider has a position for each iteration, and then one for the result itself."""
        result = self._state.result
        self._player.stop_at_end(len(result.trace) if result else 0)
        self.invalidate()

    def _set_selecting(self, selecting: bool) -> None:
        self.chart.view.selecting = selecting
        self.chart.viewport().setCursor(Qt.CursorShape.CrossCursor if selecting else Qt.CursorShape.ArrowCursor)

    def _select_area(self, area: QRectF) -> None:
        result = self._state.result
        if result and not self._state.is_running:
            inside = self.chart.rows_within(area)
            self._state.select(Selection(by_source_row(inside, result.rows, result.table.rows, False)))

    def _clear_selection(self) -> None:
        self._state.select(None)

    def _description_at(self, position: QPoint) -> str | None:
        if not self._state.explanation or self._state.is_running or not self.isVisible():
            return None
        place = self.chart.row_near(position)
        return None if place is None else self.describe_row(place)


def _describe_end(result: Result) -> str:
    if result.follows_shapes:
        return tr("Result of {method}", method=METHODS[result.method].label)
    return tr("Result after {n:,} iterations", n=result.trace[-1].number) if result.trace else ""


def _describe(iteration: Iteration) -> str:
    return tr("{phase} · iteration {n:,}", phase=iteration.phase, n=iteration.number)
