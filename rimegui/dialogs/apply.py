"""Labelling another table with the clusters on screen."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFormLayout, QWidget

from core.base.errors import UserError
from core.base.formatting import abridge
from core.base.text import plural, tr
from core.export.summaries import applied_grid
from core.jobs.applying import labelled_rows, refit_clusters
from core.model.apply import Applied, apply_model
from core.model.matching import MissingColumns
from core.model.model import Model
from core.model.refit import refit_recipe
from core.prepare.inspection import Inspection, inspect_table
from core.readers.reading import read_table
from core.table.table import ReadOptions, Table
from rimegui.dialogs.base import Dialog
from rimegui.dialogs.import_preview import ImportPreview
from rimegui.files.exporting import Exporter
from rimegui.files.opening import Opener
from rimegui.files.saving import Saver
from rimegui.panels.notices import notice_box
from rimegui.panels.status import Banner
from rimegui.state.app_state import AppState
from rimegui.widgets.controls import Choice, button, label, tip
from rimegui.widgets.grid_view import GridView
from rimegui.widgets.layouts import STRETCH, column, empty, frame, row, scrolling
from rimegui.widgets.placeholder import Placeholder


class ApplyDialog(Dialog):
    def __init__(
        self, state: AppState, model: Model, path: Path, flows: tuple[Opener, Saver, Exporter], parent: QWidget
    ) -> None:
        super().__init__(tr("Apply to new file"), parent, 720, 560)
        self._state, self._model, self._reader = state, model, partial(read_table, path)
        self._opener, self._saver, self._exporter = flows
        self._options = ReadOptions()
        self._table: Table | None = None
        self.applied: Applied | None = None
        self.mapping: dict[str, Choice] = {}
        self.heading, self.sheet = label(path.name, "strong", wrap=True), Choice(tr("Sheet"), 12)
        self.sheet.hide()
        self._mapping_form = QFormLayout()
        self._mapping_area = scrolling(frame(self._mapping_form))
        self._mapping_area.hide()
        self.grid, self.notices = GridView(tr("Clusters")), column()
        self.body = Placeholder(
            frame(column((self.grid, 1), (scrolling(frame(column(self.notices, STRETCH))), 1), gap=10))
        )
        self.export_button = button(tr("Export labelled rows…"), self._export, "primary")
        self.refit_button = button(tr("Refit from these centres"), self._refit)
        self.refit_button.setToolTip(
            tip(tr("Open this table, and let the centres settle on its rows. The names stay."))
        )
        top = row((self.heading, 1), self.sheet, button(tr("Import options…"), self._preview))
        buttons = row(self.refit_button, STRETCH, button(tr("Close"), self.reject), self.export_button)
        self.setLayout(column(top, self._mapping_area, (self.body, 1), Banner(state), buttons, margin=14, gap=10))
        self.sheet.currentIndexChanged.connect(self._choose_sheet)
        self.finished.connect(self._stop)
        self._read()

    def _wait(self, sentence: object) -> None:
        self.applied = None
        self.body.say(sentence)
        self.export_button.setEnabled(False)
        self.refit_button.setEnabled(False)

    def _choose_sheet(self) -> None:
        self._options = ReadOptions(sheet=self.sheet.value)
        self._read()

    def _preview(self) -> None:
        dialog = ImportPreview(self._state.jobs, self._reader, self._options, self)
        dialog.chosen.connect(self._use_previewed)
        dialog.open()

    def _use_previewed(self, inspection: Inspection, options: ReadOptions) -> None:
        self._options = options
        self._use(inspection.table)

    def _read(self) -> None:
        self._wait(tr("Reading…"))
        self._state.jobs.start("apply", self._reader(self._options), self._use, failed=self._refuse)

    def _use(self, table: Table) -> None:
        self._table, self.mapping = table, {}
        empty(self._mapping_form)
        self._mapping_area.hide()
        self.sheet.fill([(name, name) for name in table.source.sheets], table.source.options.sheet)
        self.sheet.setVisible(len(table.source.sheets) > 1)
        self._apply()

    def _apply(self) -> None:
        assert self._table
        self._wait(tr("Labelling the rows…"))
        mapping = {name: choice.value for name, choice in self.mapping.items() if choice.value}
        self._state.jobs.start("apply", apply_model(self._model, self._table, mapping), self._show, failed=self._refuse)

    def _refuse(self, error: UserError) -> None:
        self._wait(error.text)
        if isinstance(error, MissingColumns) and self._table and not self.mapping:
            for name in error.names[:100]:
                choice = self.mapping[name] = Choice(name)
                choice.fill(
                    [(tr("Choose the column that holds it"), None), *((abridge(x), x) for x in self._table.named)]
                )
                choice.currentIndexChanged.connect(self._apply)
                self._mapping_form.addRow(label(abridge(name)), choice)
            self._mapping_area.setFixedHeight(min(170, 22 + 34 * len(self.mapping)))
            self._mapping_area.show()

    def _show(self, applied: Applied) -> None:
        self.applied = applied
        self.heading.setText(
            str(
                plural(
                    "Labelled {n:,} row of “{name}”.",
                    "Labelled {n:,} rows of “{name}”.",
                    len(applied.rows),
                    name=applied.table.source.name,
                )
            )
        )
        self.grid.show_grid(applied_grid(applied), list(range(len(applied.sizes))))
        empty(self.notices)
        for notice in sorted(applied.notices, key=lambda notice: not notice.warning)[:40]:
            self.notices.addWidget(notice_box(notice))
        self.body.say(None)
        self.export_button.setEnabled(True)
        self.refit_button.setEnabled(True)
        self.export_button.setFocus()

    def _export(self) -> None:
        if applied := self.applied:
            self._exporter.export_rows(labelled_rows(applied), self)

    def _refit(self) -> None:
        applied, model = self.applied, self._model
        state, opener, reader, options = self._state, self._opener, self._reader, self._options
        assert applied

        def begin(inspection: Inspection) -> None:
            opener.show_table(inspection, reader, options)
            state.set_recipe(refit_recipe(inspection.recipe, model, applied.matches))
            state.follow(refit_clusters(applied, state.recipe))

        saver = self._saver
        self.accept()
        saver.before_replacing(lambda: state.jobs.start("open", inspect_table(applied.table), begin))

    def _stop(self) -> None:
        self._state.jobs.cancel("apply")
