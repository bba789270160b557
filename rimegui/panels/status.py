"""The status bar: the table and the result in one line, and the progress of whatever is under way."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QProgressBar, QStatusBar

from core.analysis.findings import Findings
from core.analysis.summary import summary_of
from core.base.formatting import readable
from core.base.text import Text, plural, tr
from core.engine.methods.catalogue import METHODS
from rimegui.state.app_state import AppState
from rimegui.state.lanes import AnyLane, Lane
from rimegui.state.table_words import origin_text
from rimegui.widgets.controls import ElidedLabel, button, label, tip
from rimegui.widgets.layouts import frame, row

#: Work that the user did not ask for, or that a dialog shows itself.
_UNSHOWN_LANES = (Lane.AUTOSAVE, Lane.WARM_UP, Lane.COLUMN_EDITOR, Lane.STEP_EDITOR, Lane.STEP_CHOICES)
#: Cancelling these would leave the document's run without what the screen shows of it.
_UNCANCELLABLE_LANES = (Lane.FINDINGS, Lane.REBUILD)
#: Progress is read on a timer, since a task may report it thousands of times a second.
_PROGRESS_EVERY_MS = 50
_FULL_BAR = 1_000
_SCORE_DIGITS = 6


class StatusBar(QStatusBar):
    def __init__(self, state: AppState) -> None:
        super().__init__(sizeGripEnabled=False)
        self._state = state
        self.summary = ElidedLabel("muted")
        self.summary.setContentsMargins(10, 4, 4, 4)
        self.phase = label(role="muted")
        self.progress = QProgressBar(textVisible=False, maximum=_FULL_BAR)
        self.progress.setFixedWidth(150)
        self.progress.setAccessibleName(tr("Progress"))
        self.cancel = button(tr("Cancel"), self._cancel, "link")
        self._busy = frame(row(self.phase, self.progress, self.cancel, margin=(0, 0, 8, 0), gap=8))
        self.addWidget(self.summary, 1)
        self.addPermanentWidget(self._busy)

        self._timer = QTimer(self, interval=_PROGRESS_EVERY_MS)
        self._timer.timeout.connect(self._show_progress)
        state.jobs.changed.connect(self._show_progress)
        for signal in (state.document_changed, state.result_changed, state.details_changed):
            signal.connect(self._show_summary)
        self._show_progress()

    def _shown_lane(self) -> AnyLane | None:
        """That of the newest job, unless that only fills in findings."""
        lanes = [lane for lane in self._state.jobs.busy_lanes if lane not in _UNSHOWN_LANES]
        if len(lanes) > 1 and lanes[-1] is Lane.FINDINGS:
            return lanes[-2]
        return lanes[-1] if lanes else None

    def _cancel(self) -> None:
        lane = self._shown_lane()
        if lane is Lane.RUN:
            self._state.stop()
        elif lane:
            self._state.jobs.cancel(lane)

    def _show_progress(self) -> None:
        lane = self._shown_lane()
        self._busy.setVisible(lane is not None)
        if lane is None:
            self._timer.stop()
            return
        self._timer.start()
        progress = self._state.jobs.progress_in(lane)
        self.phase.setText(str(progress.phase))
        self.progress.setValue(round(_FULL_BAR * progress.fraction))
        self.cancel.setVisible(lane not in _UNCANCELLABLE_LANES)

    def _show_summary(self) -> None:
        summary = " · ".join(map(str, _summary_parts(self._state)))
        self.summary.setText(summary)
        self.summary.setToolTip(tip(summary))


def _summary_parts(state: AppState) -> list[Text | str]:
    """They are of the result on screen, or of the panel's settings if there is none."""
    inspection = state.inspection
    if not inspection:
        return []
    result = state.result
    recipe = result.recipe if result else state.recipe
    rows = inspection.table.rows

    parts: list[Text | str] = [plural("{n:,} row", "{n:,} rows", rows)]
    if origin := origin_text(inspection.table):
        parts.append(origin)
    if result and len(result.rows) < rows:
        parts.append(Text("{n:,} left out", n=rows - len(result.rows)))
    if recipe.preparation.blanks != "drop" and (blanks := state.advice_on(recipe).blanks):
        filled = plural("{n:,} blank filled", "{n:,} blanks filled", blanks)
        estimated = plural("{n:,} blank estimated", "{n:,} blanks estimated", blanks)
        parts.append(filled if recipe.preparation.blanks == "fill" else estimated)
    if state.explanation:
        parts += _scores(state.explanation.findings)
    parts.append(Text("seed {seed}", seed=recipe.search.seed))
    if state.result_is_outdated:
        parts.append(Text("from earlier settings"))
    return parts


def _scores(findings: Findings) -> list[Text | str]:
    """Those that are known so far."""
    fit = findings.result.fit
    parts: list[Text | str] = [plural("{n:,} cluster", "{n:,} clusters", fit.k)]
    if findings.result.follows_shapes:
        parts.append(Text("found by {method}", method=METHODS[findings.result.method].label))
    else:
        parts += _scores_of_round_clusters(findings)
    if findings.agreement:
        parts.append(Text("accuracy {value:.2%}", value=findings.agreement.accuracy))
    if findings.verdict:
        parts.append(summary_of(findings).headline)
    return parts


def _scores_of_round_clusters(findings: Findings) -> list[Text | str]:
    fit = findings.result.fit
    parts: list[Text | str] = [Text("SSE {sse}", sse=readable(fit.sse, _SCORE_DIGITS))]
    if fit.objective is not None:
        method = METHODS[findings.result.method]
        parts.append(f"{method.objective} {readable(fit.objective, _SCORE_DIGITS)}")
    silhouette = findings.silhouette
    if silhouette and silhouette.sample:
        parts.append(Text("silhouette {value:.2f} (sampled)", value=silhouette.mean))
    elif silhouette:
        parts.append(Text("silhouette {value:.2f}", value=silhouette.mean))
    return parts
