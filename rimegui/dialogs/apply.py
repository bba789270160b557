"""Labelling another table with the clusters on screen."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QFormLayout, QWidget

from core.base.errors import UserError
from core.base.formatting import abridge, listing, shorten
from core.base.notices import Notice, warnings_first
from core.base.text import Text, plural, tr
from core.export.summaries import applied_grid
from core.jobs.applying import Refitted, as_of_in_force, labelled_rows, refit_clusters
from core.jobs.comparing_runs import NO_ROWS_OF_LAST_TIME
from core.jobs.wanted import Wanted
from core.model.apply import Applied, apply_model
from core.model.latest_period import LatestPeriodNotice, OutOfPeriod
from core.model.matching import MissingColumns
from core.model.model import Model
from core.prepare.inspection import Inspection
from core.steps.describing import step_text
from core.steps.stepped_table import SteppedTable
from core.table.table import Table
from rimegui.dialogs.apply_files import FileList
from rimegui.dialogs.base import Dialog, dialog_layout
from rimegui.dialogs.import_preview import ImportPreview
from rimegui.dialogs.side_by_side.last_time import LastTimeDialog
from rimegui.files import asking
from rimegui.files.exporting import Exporter
from rimegui.files.opening import Opener
from rimegui.files.reading import Reading
from rimegui.panels.banner import Banner
from rimegui.panels.notices import MOST_NOTICES_SHOWN, notice_box
from rimegui.state.app_state import AppState
from rimegui.state.lanes import Lane
from rimegui.state.messages import Message, Offer
from rimegui.state.table_words import lines_export_text, origin_text, rows_export_text
from rimegui.widgets.controls import Choice, button, label, literal, tip
from rimegui.widgets.grid_view import GridView
from rimegui.widgets.layouts import STRETCH, column, empty, frame, row, scrolling
from rimegui.widgets.placeholder import Placeholder

if TYPE_CHECKING:
    from rimegui.dialogs.steps.as_of import AsOfField

#: Each missing column gets a drop-down of all the table's columns, so many of them are slow to make.
MOST_COLUMNS_TO_MAP = 100
# In pixels. The drop-downs scroll rather than take more than the greatest height.
_MAPPING_MARGINS = 22
_MAPPING_LINE = 34
_MAPPING_GREATEST_HEIGHT = 170
#: Width and height. Steps bring more notices and a second export.
_SIZE = (720, 560)
_SIZE_WITH_STEPS = (880, 620)
#: In characters. Long keys would widen the dialog.
_LONGEST_BUTTON = 40


class ApplyDialog(Dialog):
    def __init__(
        self,
        parent: QWidget,
        *,
        state: AppState,
        model: Model,
        paths: Sequence[Path],
        opener: Opener,
        exporter: Exporter,
    ) -> None:
        width, height = _SIZE_WITH_STEPS if model.replay else _SIZE
        super().__init__(tr("Apply to new file"), parent, width=width, height=height)
        self._state = state
        self._jobs = state.jobs
        self._model = model
        #: The run that made the model. None if that came from a model-only file.
        self._last_run = state.document.shown_run
        self._opener = opener
        self._exporter = exporter
        self._reading = Reading.of_files(paths)
        self._table: Table | None = None
        self.applied: Applied | None = None
        #: For each of the model's columns that the table lacks, the user's choice of another.
        self.mapping: dict[str, Choice] = {}
        #: Those choices, as they were last made. They hold for another sheet or other options too.
        self._chosen_columns: dict[str, str] = {}
        #: Only once the steps have counted days.
        self.as_of: AsOfField | None = None
        #: Until the user chooses a date, the model's own holds, or lapses, as the table has it.
        self._is_date_chosen = False
        self._uses_latest_period = False

        self._build(state)
        self.files.removed.connect(self._remove_file)
        self.sheet.currentIndexChanged.connect(self._choose_sheet)
        self.finished.connect(self._stop)
        self._read()

    def _build(self, state: AppState) -> None:
        self.heading = label(role="strong", wrap=True)
        self.files = FileList()
        self.sheet = Choice(tr("Sheet"), characters=12)
        self.sheet.hide()
        self._mapping_form = QFormLayout()
        self._mapping_area = scrolling(frame(self._mapping_form))
        self._mapping_area.hide()
        self._date_row = row()
        self.grid = GridView(tr("Clusters"))
        self._notices = column()
        notice_area = scrolling(frame(column(self._notices, STRETCH)))
        self.body = Placeholder(frame(column((self.grid, 1), (notice_area, 1), gap=10)))
        self.move_button = button("", partial(self._use_latest_period, True))
        self.body.offer(self.move_button)
        self._export_label = label(tr("Export:"))
        self._export_label.setIndent(12)
        self._export_label.hide()
        self.export_button = button(tr("Export labelled rows…"), self._export, "primary")
        self.lines_button = button("", self._export_lines)
        self.lines_button.hide()
        self.add_button = button(tr("Add files…"), self._add_files)
        self.add_button.setToolTip(tip(tr("Stack more files under these, such as those of earlier months.")))
        self.refit_button = button(tr("Refit from these centres"), self._refit)
        self.refit_button.setToolTip(
            tip(tr("Open this table, and let the centres settle on its rows. The names stay."))
        )
        self.changes_button = button(tr("Who changed…"), self._show_changes)
        self.changes_button.setToolTip(
            tip(tr("Match the rows with last time's by an ID, and see who changed cluster."))
        )
        options_button = button(tr("Import options…"), self._preview)
        top = row((self.heading, 1), self.sheet, self.add_button, options_button)
        exports = row(self._export_label, self.lines_button, self.export_button)
        buttons = row(self.refit_button, self.changes_button, STRETCH, button(tr("Close"), self.reject), exports)
        self.setLayout(
            dialog_layout(top, self.files, self._mapping_area, self._date_row, (self.body, 1), Banner(state), buttons)
        )
        self.add_button.setVisible(self._model.replay is not None)

    def _add_files(self) -> None:
        if paths := asking.files_to_open(self, tr("Add files…"), projects=False):
            self._use_files([*self._reading.files, *Reading.of_files(paths).files])

    def _remove_file(self, removed: int) -> None:
        self._use_files([file for place, file in enumerate(self._reading.files) if place != removed])

    def _use_files(self, files: Sequence[Wanted]) -> None:
        self._reading = self._reading.with_files(files)
        self._read()

    def _show_files(self) -> None:
        self.files.show_files([file.path for file in self._reading.files])
        self._name_files()

    def _name_files(self) -> None:
        self.heading.setText(listing([file.path.name for file in self._reading.files]))

    def _choose_sheet(self) -> None:
        self._reading = self._reading.with_options(sheet=self.sheet.value)
        self._read()

    def _preview(self) -> None:
        dialog = ImportPreview(self._jobs, self._reading, self)
        dialog.chosen.connect(self._use_previewed)
        dialog.open()

    def _use_previewed(self, inspection: Inspection, reading: Reading) -> None:
        self._reading = reading
        self._show_files()
        self._use_table(inspection.table)

    def _read(self) -> None:
        self._table = None
        self._show_files()
        self._show_instead(Text("Reading…"))
        self._jobs.start(Lane.APPLY, self._reading.read(), self._use_table, failed=self._refuse)

    def _use_table(self, table: Table) -> None:
        self._table = table
        self._chosen_columns |= {name: choice.value for name, choice in self.mapping.items() if choice.value}
        self.mapping = {}
        empty(self._mapping_form)
        self._mapping_area.hide()
        self.sheet.fill([(name, name) for name in table.source.sheets], table.source.options.sheet)
        self.sheet.setVisible(len(table.source.sheets) > 1 and not table.source.parts)
        self._apply()

    def _apply(self) -> None:
        """While the files are being read, a choice waits for them."""
        if self._table is None:
            return
        model = self._model
        if self.as_of and self._is_date_chosen:
            try:
                model = model.counting_to(self.as_of.value())
            except UserError as error:
                self._jobs.cancel(Lane.APPLY)
                self._show_instead(error.text)
                return
        self._show_instead(Text("Labelling the rows…"))
        mapping = {name: choice.value for name, choice in self.mapping.items() if choice.value}
        applying = apply_model(model, self._table, mapping, latest_period=self._uses_latest_period)
        self._jobs.start(Lane.APPLY, applying, self._show, failed=self._refuse)

    def _use_latest_period(self, is_used: bool) -> None:
        self._uses_latest_period = is_used
        self._apply()

    def _choose_date(self) -> None:
        self._is_date_chosen = True
        self._apply()

    def _refuse(self, error: UserError) -> None:
        self._show_instead(error.text)
        self._name_files()
        if isinstance(error, OutOfPeriod) and not self._uses_latest_period:
            self.move_button.setText(literal(error.label))
            self.move_button.show()
        if isinstance(error, MissingColumns):
            self._ask_for_columns(error.names)

    def _ask_for_columns(self, names: Sequence[str]) -> None:
        unasked = [name for name in names if name not in self.mapping]
        missing = unasked[: MOST_COLUMNS_TO_MAP - len(self.mapping)]
        if not missing:
            return
        assert self._table
        entries: list[tuple[str, str | None]] = [(tr("Choose the column that holds it"), None)]
        entries += [(abridge(name), name) for name in self._table.named]
        for name in missing:
            choice = Choice(name)
            choice.fill(entries, self._chosen_columns.get(name))
            choice.currentIndexChanged.connect(self._apply)
            self._mapping_form.addRow(label(abridge(name)), choice)
            self.mapping[name] = choice
        height = _MAPPING_MARGINS + _MAPPING_LINE * len(self.mapping)
        self._mapping_area.setFixedHeight(min(height, _MAPPING_GREATEST_HEIGHT))
        self._mapping_area.show()
        if any(self.mapping[name].value for name in missing):
            self._apply()

    def _show_instead(self, sentence: Text) -> None:
        """Say why there are no labels to show."""
        self.applied = None
        self.body.say(sentence)
        self.move_button.hide()
        self._enable_buttons()

    def _show(self, applied: Applied) -> None:
        self.applied = applied
        self.heading.setText(_heading(applied))
        self.grid.show_grid(applied_grid(applied), marks=applied.model.marks)
        empty(self._notices)
        for notice in _notices_of(applied)[:MOST_NOTICES_SHOWN]:
            self._notices.addWidget(notice_box(notice, self._offers_for(notice)))
        self.body.show_content()
        self._show_date(applied.table)
        self._name_exports(applied.table)
        self._enable_buttons()
        if not (self.as_of and self.as_of.isAncestorOf(self.focusWidget())):
            self.export_button.setFocus()
        self._ask_for_columns(applied.maybe_renamed)

    def _offers_for(self, notice: Notice) -> list[Offer]:
        if isinstance(notice, LatestPeriodNotice) and notice.turns_on != self._uses_latest_period:
            return [Offer(notice.label, partial(self._use_latest_period, notice.turns_on))]
        return []

    def _name_exports(self, table: Table) -> None:
        """As the Export menu does."""
        for each in (self._export_label, self.lines_button):
            each.setVisible(isinstance(table, SteppedTable))
        if isinstance(table, SteppedTable):
            self.export_button.setText(literal(shorten(str(rows_export_text(table)), _LONGEST_BUTTON)))
            self.lines_button.setText(literal(lines_export_text(table)))
        else:
            self.export_button.setText(tr("Export labelled rows…"))

    def _enable_buttons(self) -> None:
        for each in (self.export_button, self.lines_button, self.refit_button, self.changes_button):
            each.setEnabled(self.applied is not None)

    def _show_date(self, table: Table) -> None:
        if not self._is_date_chosen:
            empty(self._date_row)
            self.as_of = None
        if not isinstance(table, SteppedTable) or not table.counted_to:
            return
        if self.as_of is None:
            # It brings the editors of steps with it, which a model without steps has no need of.
            from rimegui.dialogs.steps.as_of import AsOfField

            self.as_of = AsOfField(as_of_in_force(table))
            self.as_of.edited.connect(self._choose_date)
            self._date_row.addWidget(self.as_of)
            self._date_row.addStretch()
        self.as_of.show_counted_to(table)

    def _export_lines(self) -> None:
        assert self.applied
        self._exporter.export_lines(labelled_rows(self.applied), self)

    def _export(self) -> None:
        assert self.applied
        self._exporter.export_labelled(labelled_rows(self.applied), self)

    def _show_changes(self) -> None:
        assert self.applied
        if self._last_run is None:
            self._state.tell(Message(NO_ROWS_OF_LAST_TIME, warning=True))
            return
        LastTimeDialog(
            self, state=self._state, exporter=self._exporter, run=self._last_run, applied=self.applied
        ).open()

    def _refit(self) -> None:
        """The dialog stays until the table has been opened, so that whatever stops that loses nothing."""
        applied = self.applied
        assert applied
        self._show_instead(Text("Letting the centres settle…"))

        def use(refitted: Refitted) -> None:
            self._show(applied)
            self._state.table_changed.connect(self.accept)
            self._opener.use_refitted(refitted, self._reading)

        def refuse(error: UserError) -> None:
            self._show(applied)
            self._state.report(error)

        self._jobs.start(Lane.APPLY, refit_clusters(applied), use, failed=refuse)

    def _stop(self) -> None:
        self._jobs.cancel(Lane.APPLY)
        # A refit may end, and close this dialog, while its import options are open.
        for preview in self.findChildren(ImportPreview):
            preview.reject()


def _heading(applied: Applied) -> str:
    rows = len(applied.rows)
    name = applied.table.source.name
    if origin := origin_text(applied.table):
        return str(
            plural(
                "Labelled {n:,} row of “{name}”, {origin}.",
                "Labelled {n:,} rows of “{name}”, {origin}.",
                rows,
                name=name,
                origin=origin,
            )
        )
    return str(plural("Labelled {n:,} row of “{name}”.", "Labelled {n:,} rows of “{name}”.", rows, name=name))


def _notices_of(applied: Applied) -> list[Notice]:
    """What was done about the period stays at the top, where the warning was that offered it."""
    notices = warnings_first([*_step_notices(applied.table), *applied.notices])
    return sorted(notices, key=lambda notice: not (isinstance(notice, LatestPeriodNotice) and not notice.turns_on))


def _step_notices(table: Table) -> list[Notice]:
    """One, with a line for each step."""
    if not isinstance(table, SteppedTable):
        return []
    lines = [
        tr("{step}: {before:,} → {after:,}", step=step_text(step), before=rows.before, after=rows.after)
        for step, rows in zip(table.plan.stepping.steps, table.counts, strict=True)
    ]
    return [Notice(Text("{text}", text="\n".join(lines)))]
