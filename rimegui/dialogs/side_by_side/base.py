"""What the two dialogs share: the agreement, and a tab each for the flows, the profiles and the settings."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHeaderView, QTabWidget, QWidget

from core.base.errors import UserError
from core.base.tasks import Task
from core.base.text import tr
from core.export.comparing import words
from core.export.comparing.grids import differences_grid, paired_profiles_grid
from core.model.comparing.id_columns import IdColumns
from core.model.comparing.side_by_side import SideBySide
from rimegui.dialogs.base import Dialog, dialog_layout
from rimegui.dialogs.side_by_side.id_chooser import IdChooser
from rimegui.dialogs.side_by_side.moves_page import MovesPage
from rimegui.files.exporting import Exporter
from rimegui.panels.banner import Banner
from rimegui.panels.notices import notice_box
from rimegui.state.app_state import AppState
from rimegui.state.lanes import Lane
from rimegui.widgets.controls import button, label
from rimegui.widgets.grid_view import GridView
from rimegui.widgets.layouts import Item, column, empty, frame, row
from rimegui.widgets.placeholder import Placeholder

#: It fits a screen of 1,366 by 768.
_WIDTH = 1240
_HEIGHT = 680


class SideBySideDialog(Dialog):
    """A subclass calls `_lay_out` with its own controls, and then `_compare`."""

    def __init__(self, title: str, parent: QWidget, *, state: AppState, exporter: Exporter) -> None:
        super().__init__(title, parent, width=_WIDTH, height=_HEIGHT)
        self._state = state
        self._exporter = exporter
        self.compared: SideBySide | None = None
        self.id_chooser = IdChooser()
        self.headline = label(role="strong", wrap=True)
        self.details = label(role="muted", wrap=True)
        self._notices = column(gap=4)
        self.moves = MovesPage(state.jobs, exporter)
        self.tabs = QTabWidget()
        self.tabs.setAccessibleName(tr("Views"))
        self.tabs.addTab(self.moves, tr("Who moved where"))
        self.tabs.addTab(self._build_profiles(), tr("Profiles"))
        self.tabs.addTab(self._build_settings(), "")
        summary = column(self.headline, self.details, gap=2)
        self.body = Placeholder(frame(column(summary, self._notices, (self.tabs, 1), gap=4)))
        self.id_chooser.changed.connect(self._compare)
        self.finished.connect(self._stop)

    def _comparing(self, ids: IdColumns | None) -> Task[SideBySide]:
        raise NotImplementedError

    def _build_profiles(self) -> QWidget:
        self.profiles = GridView(tr("Profiles"))
        self.profiles.show_in_pairs()
        self._profiles_note = label(role="muted", wrap=True)
        self.export_profiles_button = button(tr("Export the table…"), self._export_profiles)
        heading = row((self._profiles_note, 1), self.export_profiles_button, margin=(8, 4, 8, 4))
        return frame(column(heading, (self.profiles, 1), gap=0))

    def _build_settings(self) -> QWidget:
        self.settings = GridView(tr("Settings"))
        self.settings.setTextElideMode(Qt.TextElideMode.ElideNone)
        self._settings_body = Placeholder(self.settings)
        return self._settings_body

    def _lay_out(self, *controls: Item) -> None:
        self.close_button = button(tr("Close"), self.accept)
        top = row(*controls, self.close_button)
        self.setLayout(dialog_layout(top, (self.body, 1), Banner(self._state)))

    def _compare(self) -> None:
        self._stop()
        if self.id_chooser.is_half_chosen and not self.id_chooser.isHidden():
            self._say(tr("Choose the ID column of each table."))
            return
        self._say(tr("Comparing…"))
        ids = None if self.id_chooser.isHidden() else self.id_chooser.ids
        self._state.jobs.start(Lane.SIDE_BY_SIDE, self._comparing(ids), self._show, failed=self._refuse)

    def _say(self, sentence: object) -> None:
        self.compared = None
        self.body.say(sentence)

    def _refuse(self, error: UserError) -> None:
        self._say(error.text)

    def _show(self, compared: SideBySide) -> None:
        self.compared = compared
        if compared.ids:
            self.id_chooser.show_ids(compared.ids)
        self.headline.setText(str(words.headline(compared)))
        self.details.setText("\n".join(filter(None, [words.details(compared), words.explanation(compared)])))
        empty(self._notices)
        for notice in compared.pairing.notices:
            self._notices.addWidget(notice_box(notice))
        self.moves.show_comparison(compared)
        self._show_profiles(compared)
        self._show_settings(compared)
        self.body.show_content()

    def _show_profiles(self, compared: SideBySide) -> None:
        marks = [
            side.palette[cluster]
            for match in compared.matches
            for side, cluster in zip((compared.before, compared.after), match, strict=True)
        ]
        self.profiles.show_grid(paired_profiles_grid(compared), marks)
        if compared.same_clusters:
            self._profiles_note.setText(tr("Each cluster last time and now, with its means and commonest values."))
        else:
            self._profiles_note.setText(
                tr("Each cluster and its best match in the other run, with their means and commonest values.")
            )

    def _show_settings(self, compared: SideBySide) -> None:
        self.settings.show_grid(differences_grid(compared))
        self.settings.horizontalHeader().setMaximumSectionSize(-1)
        self.settings.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.settings.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self._settings_body.say(None if compared.differences else tr("No setting differs."))
        title = tr("What differs ({n:,})", n=len(compared.differences))
        self.tabs.setTabText(self.tabs.indexOf(self._settings_body), title)

    def _export_profiles(self) -> None:
        self._exporter.export_grid(self.profiles.grid)

    def _stop(self) -> None:
        self._state.jobs.cancel(Lane.SIDE_BY_SIDE, Lane.MOVED_ROWS)
