"""Who changed cluster between the table that was clustered and the one that Apply has labelled."""

from PySide6.QtWidgets import QWidget

from core.base.tasks import Task
from core.base.text import tr
from core.jobs.applying import under_own_names
from core.jobs.comparing_runs import compare_with_last_time, new_names
from core.model.apply import Applied
from core.model.comparing.id_columns import IdColumns
from core.model.comparing.side_by_side import SideBySide
from core.model.history import HistoryEntry
from rimegui.dialogs.side_by_side.base import SideBySideDialog
from rimegui.files.exporting import Exporter
from rimegui.state.app_state import AppState


class LastTimeDialog(SideBySideDialog):
    def __init__(
        self, parent: QWidget, *, state: AppState, exporter: Exporter, run: HistoryEntry, applied: Applied
    ) -> None:
        super().__init__(tr("Who changed cluster since last time"), parent, state=state, exporter=exporter)
        self._run = run
        self._applied = applied
        self._lay_out((self.id_chooser, 1))
        self.id_chooser.offer(run.result.table, under_own_names(applied), new_names(applied))
        self.id_chooser.show()
        self._compare()

    def _comparing(self, ids: IdColumns | None) -> Task[SideBySide]:
        return compare_with_last_time(self._run, self._applied, ids)
