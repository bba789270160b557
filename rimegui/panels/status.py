"""The banner for messages, and the status bar with its progress."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QProgressBar, QStatusBar, QWidget

from core.base.formatting import readable
from core.base.text import Text, plural, tr
from core.engine.methods.catalogue import METHODS
from rimegui.state.app_state import AppState, Message
from rimegui.state.jobs import Job
from rimegui.widgets.controls import ElidedLabel, button, label, literal, set_role, tip, tool
from rimegui.widgets.layouts import frame, row

#: Lanes whose work the user did not ask for.
SILENT = ("autosave", "warm")


class Banner(QWidget):
    def __init__(self, state: AppState) -> None:
        super().__init__()
        self.message: Message | None = None
        self.text = label(wrap=True)
        self.text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.offer = button(tr("Import options…"), self._take_offer)
        self.discard = button(tr("Discard it"), self._take_discard)
        self._box = frame(
            row((self.text, 1), self.offer, self.discard, tool("close", tr("Dismiss"), self.hide), margin=(12, 4, 4, 4))
        )
        self.setLayout(row(self._box, margin=(10, 6, 10, 6)))
        self.hide()
        state.message.connect(self._show)

    def _show(self, message: Message | None) -> None:
        if message is None and self.message and self.message.discard:
            return
        self.message = message
        self.setVisible(message is not None)
        if message:
            self.text.setText(str(message.text))
            self.offer.setVisible(message.offer is not None)
            self.discard.setVisible(message.discard is not None)
            if message.offer:
                self.offer.setText(literal(message.offer[0]))
            set_role(self._box, "caution" if message.warning else "note")

    def _take_discard(self) -> None:
        self.hide()
        if self.message and self.message.discard:
            self.message.discard()

    def _take_offer(self) -> None:
        self.hide()
        if self.message and self.message.offer:
            self.message.offer[1]()


class StatusBar(QStatusBar):
    def __init__(self, state: AppState) -> None:
        super().__init__(sizeGripEnabled=False)
        self._state = state
        self.summary, self.phase = ElidedLabel("muted"), label(role="muted")
        self.summary.setContentsMargins(10, 4, 4, 4)
        self.progress = QProgressBar(textVisible=False, maximum=1_000)
        self.progress.setFixedWidth(150)
        self.progress.setAccessibleName(tr("Progress"))
        self.cancel = button(tr("Cancel"), self._cancel, "link")
        self._busy = frame(row(self.phase, self.progress, self.cancel, margin=(0, 0, 8, 0), gap=8))
        self.addWidget(self.summary, 1)
        self.addPermanentWidget(self._busy)
        self._timer = QTimer(self, interval=50)
        self._timer.timeout.connect(self._show_progress)
        state.jobs.changed.connect(self._show_progress)
        for signal in (state.recipe_changed, state.result_changed, state.details_changed):
            signal.connect(self._refresh)
        self._show_progress()

    def _job(self) -> Job | None:
        """The newest, unless that only fills in findings."""
        jobs = [job for lane, job in self._state.jobs.lanes.items() if lane not in SILENT]
        return max(reversed(jobs), key=lambda job: job.lane != "findings", default=None)

    def _cancel(self) -> None:
        if job := self._job():
            self._state.stop() if job.lane == "run" and self._state.is_running else self._state.jobs.cancel(job.lane)

    def _show_progress(self) -> None:
        job = self._job()
        self._busy.setVisible(job is not None)
        if not job:
            return self._timer.stop()
        self._timer.start()
        self.phase.setText(str(job.step.phase))
        self.progress.setValue(round(1_000 * job.step.fraction))
        self.cancel.setVisible(job.lane != "findings")

    def _refresh(self) -> None:
        state, parts = self._state, list[object]()
        if state.inspection:
            rows = state.inspection.table.rows
            recipe = state.result.recipe if state.result else state.recipe
            parts.append(plural("{n:,} row", "{n:,} rows", rows))
            if state.result and len(state.result.rows) < rows:
                parts.append(tr("{n:,} left out", n=rows - len(state.result.rows)))
            if recipe.preparation.blanks == "fill" and (blanks := sum(state.inspection.blanks(recipe).values())):
                parts.append(plural("{n:,} blank filled", "{n:,} blanks filled", blanks))
            if state.explanation:
                parts += self._scores()
            parts.append(tr("seed {seed}", seed=recipe.search.seed))
            parts += [tr("from earlier settings")] * state.result_is_outdated
        self.summary.setText(" · ".join(map(str, parts)))
        self.summary.setToolTip(tip(self.summary.text()))

    def _scores(self) -> list[object]:
        assert self._state.explanation
        findings = self._state.explanation.findings
        fit, silhouette = findings.result.fit, findings.silhouette
        parts: list[object] = [
            plural("{n:,} cluster", "{n:,} clusters", fit.k),
            tr("SSE {sse}", sse=readable(fit.sse, 6)),
        ]
        if fit.objective is not None:
            parts.append(f"{METHODS[findings.result.recipe.search.method].objective} {readable(fit.objective, 6)}")
        if silhouette:
            parts.append(
                (
                    Text("silhouette {value:.2f} (sampled)") if silhouette.sample else Text("silhouette {value:.2f}")
                ).filled(value=silhouette.mean)
            )
        if findings.agreement:
            parts.append(tr("accuracy {value:.2%}", value=findings.agreement.accuracy))
        return parts + ([findings.verdict.headline] if findings.verdict else [])
