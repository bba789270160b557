"""Shows how a file is read, as the user changes the options."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QGridLayout, QWidget

from core.base.errors import UserError
from core.base.tasks import Task
from core.base.text import tr
from core.jobs.opening import open_table
from core.prepare.inspection import Inspection
from core.table.table import KINDS, ReadOptions, Table
from rimegui.dialogs.base import Dialog
from rimegui.state.jobs import Jobs
from rimegui.widgets.controls import Choice, ElidedLabel, button, label
from rimegui.widgets.forms import IntegerBox
from rimegui.widgets.layouts import column, row
from rimegui.widgets.placeholder import Placeholder
from rimegui.widgets.row_table import RowModel, fit_columns, row_table

ENCODINGS = {
    "utf-8": "UTF-8", "utf-16le": "UTF-16", "gb18030": "GBK, GB18030 (简体中文)", "big5": "Big5 (繁體中文)",
    "shift_jis": "Shift-JIS (日本語)", "euc-kr": "EUC-KR (한국어)", "windows-1252": "Windows-1252 (Western)",
    "windows-1250": "Windows-1250 (Central European)", "windows-1251": "Windows-1251 (Кириллица)",
    "windows-1253": "Windows-1253 (Ελληνικά)", "windows-1254": "Windows-1254 (Türkçe)",
    "windows-1255": "Windows-1255 (Hebrew)",
    "windows-1256": "Windows-1256 (Arabic)", "windows-874": "Windows-874 (Thai)", "macintosh": "Mac Roman",
}  # fmt: skip


class _HeaderRow(IntegerBox):
    def textFromValue(self, value: int) -> str:
        return str(value) if value else tr("None")


class ImportPreview(Dialog):
    chosen = Signal(object, object)

    def __init__(
        self, jobs: Jobs, reader: Callable[[ReadOptions], Task[Table]], options: ReadOptions, parent: QWidget
    ) -> None:
        super().__init__(tr("Import options"), parent, 940, 560)
        self._jobs, self._reader = jobs, reader
        self._survey: Inspection | None = None
        self._names = {
            "sheet": {} if options.sheet is None else {options.sheet: options.sheet},
            "encoding": ENCODINGS,
            "separator": {",": tr("Comma"), ";": tr("Semicolon"), "\t": tr("Tab"), "|": tr("Bar"), " ": tr("Spaces")},
            "decimal": {".": tr("Point (1.5)"), ",": tr("Comma (1,5)")},
        }
        titles = {
            "sheet": tr("Sheet"),
            "encoding": tr("Encoding"),
            "separator": tr("Separator"),
            "decimal": tr("Decimal mark"),
        }
        self.choices = {name: Choice(title) for name, title in titles.items()}
        self.header_row = _HeaderRow(minimum=-1, maximum=9_999)
        self.header_row.setKeyboardTracking(False)
        self.header_row.setSpecialValueText(tr("Auto"))
        self.header_row.setAccessibleName(tr("Header row"))
        self.header_row.setValue(-1 if options.header_row is None else options.header_row)
        controls = QGridLayout()
        for place, widget in enumerate((*self.choices.values(), self.header_row)):
            controls.addWidget(label(widget.accessibleName(), "muted"), 0, place)
            controls.addWidget(widget, 1, place)
            controls.setColumnStretch(place, 1)
        self.model = RowModel()
        self._table = row_table(self.model)
        self.body, self.notices, self._summary = Placeholder(self._table), label(role="muted", wrap=True), ElidedLabel()
        self.use_button = button(tr("Use this table"), self._use, "primary")
        buttons = row((self._summary, 1), button(tr("Cancel"), self.reject), self.use_button)
        self.setLayout(column(controls, (self.body, 1), self.notices, buttons, margin=14, gap=10))

        self._fill(options, ReadOptions())
        for choice in self.choices.values():
            choice.currentIndexChanged.connect(self._read)
        self.header_row.valueChanged.connect(self._read)
        self.finished.connect(self._stop)
        self._read()

    @property
    def options(self) -> ReadOptions:
        header_row = None if self.header_row.value() < 0 else self.header_row.value()
        return ReadOptions(header_row=header_row, **{name: choice.value for name, choice in self.choices.items()})

    def _fill(self, given: ReadOptions, found: ReadOptions) -> None:
        for name, choice in self.choices.items():
            names, value = self._names[name], getattr(found, name)
            auto = (
                tr("Auto: {value}", value=names.get(value, value))
                if value and getattr(given, name) is None
                else tr("Auto")
            )
            choice.fill([(auto, None), *((text, key) for key, text in names.items())], getattr(given, name))

    def _read(self) -> None:
        self.use_button.setEnabled(False)
        self._summary.setText(tr("Reading…"))
        self._jobs.start("preview", open_table(self._reader(self.options)), self._show, failed=self._refuse)

    def _show(self, inspection: Inspection) -> None:
        self._survey, table, source = inspection, inspection.table, inspection.table.source
        self._names["sheet"] = {name: name for name in source.sheets}
        self._fill(self.options, source.options)
        for name, choice in self.choices.items():
            choice.setEnabled(getattr(source.options, name) is not None)
        self.header_row.setEnabled(source.options.header_row is not None)
        self.header_row.setSpecialValueText(tr("Auto: {value}", value=source.options.header_row or tr("None")))
        self.model.show(
            list(table.columns), np.arange(min(table.rows, 1_000)), [_heading(inspection, name) for name in table.named]
        )
        fit_columns(self._table, self.model)
        self.body.say(None)
        self.notices.setText("\n".join(str(notice) for notice in table.notices[:5]))
        self._summary.setText(
            tr(
                "{name}: {rows:,} rows, {columns:,} columns",
                name=source.name,
                rows=table.rows,
                columns=len(table.columns),
            )
        )
        self.use_button.setEnabled(True)

    def _refuse(self, error: UserError) -> None:
        self.body.say(error.text)
        self.notices.clear()
        self._summary.clear()
        if error.sheets:
            self._names["sheet"] = {name: name for name in error.sheets}
            self._fill(self.options, ReadOptions())

    def _use(self) -> None:
        inspection, options = self._survey, self.options
        self.accept()
        self.chosen.emit(inspection, options)

    def _stop(self) -> None:
        self._jobs.cancel("preview")


def _heading(inspection: Inspection, name: str) -> str:
    """The kind, and for numbers their range, which shows at once how 1,234 was read."""
    facts, kind = inspection.facts[name], inspection.table.named[name].kind
    return (
        tr("{low:z.8g} to {high:z.8g}", low=facts.low, high=facts.high)
        if kind == "number" and facts.distinct
        else str(KINDS[kind])
    )
