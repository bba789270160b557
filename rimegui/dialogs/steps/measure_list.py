"""A roll-up's measures, a line each, and the buttons that add one."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtWidgets import QLayout, QMenu, QPushButton, QSizePolicy, QWidget

from core.base.formatting import abridge
from core.base.names import unused_name
from core.base.text import Text, tr
from core.steps.choices.measures import fresh_measure
from core.steps.steps import Measure
from rimegui.dialogs.steps.form import Unfinished
from rimegui.dialogs.steps.measure_choices import MeasureChoices
from rimegui.dialogs.steps.measure_controls import MeasureControls
from rimegui.widgets.controls import ElidedLabel, button, literal, tool
from rimegui.widgets.layouts import STRETCH, column, frame, row, scrolling

#: How the name, what, its column or formula, and the spread divide a line's width.
_SHARES = (6, 5, 8, 6)
#: In pixels, at the end of a line.
_REMOVE_WIDTH = 36


class MeasureLine(QWidget):
    def __init__(self, choices: MeasureChoices) -> None:
        super().__init__()
        self.parts = MeasureControls(choices, self)
        self.remove_button = tool("close", tr("Remove this measure"))
        parts = self.parts
        for tool_button in (self.remove_button, parts.formula.inserting):
            tool_button.setFixedHeight(parts.what.sizeHint().height())
        self.setLayout(_line([parts.name, parts.what, parts.subject, parts.spread], self.remove_button))

    def controls(self) -> list[QWidget]:
        parts = self.parts
        return [parts.name, parts.what, parts.column, parts.formula, parts.spread, self.remove_button]


class MeasureList(QWidget):
    edited = Signal()

    def __init__(self, choices: MeasureChoices) -> None:
        super().__init__()
        self._choices = choices
        self._suggested: Sequence[Measure] = ()
        self.lines: list[MeasureLine] = []
        self.add_button = button(tr("Add a measure"), self._add_fresh)
        self.suggested_menu = QMenu(self)
        self.suggested_button = QPushButton(tr("Add a suggested one…"), autoDefault=False)
        self.suggested_button.setMenu(self.suggested_menu)
        self._lay_out()
        self.edited.connect(self._offer_the_rest)
        self._offer_the_rest()

    def measures(self) -> tuple[Measure, ...]:
        """Raises `Unfinished`."""
        if not self.lines:
            raise Unfinished(Text("Add a measure."), self.add_button)
        return tuple(line.parts.measure() for line in self.lines)

    def controls(self) -> list[QWidget]:
        of_lines = [control for line in self.lines for control in line.controls()]
        return [*of_lines, self.add_button, self.suggested_button]

    def show_measures(self, measures: Sequence[Measure], *, keep_names: bool) -> None:
        """In place of those that are there."""
        for line in list(self.lines):
            self._drop(line)
        for measure in measures:
            self._add(measure, keeps_name=keep_names)
        self._offer_the_rest()

    def offer(self, suggested: Sequence[Measure]) -> None:
        self._suggested = suggested
        self._offer_the_rest()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """The headings do not scroll, and leave as much room for the scroll bar as the lines do."""
        if event.type() == QEvent.Type.Resize:
            lines = self._area.viewport().geometry()
            self._heading_line.setContentsMargins(lines.x(), 0, self._area.width() - lines.x() - lines.width(), 0)
        return super().eventFilter(watched, event)

    def _lay_out(self) -> None:
        self.headings = [ElidedLabel("heading") for _ in _SHARES]
        titles = (tr("Measure"), tr("What"), tr("Column or formula"), tr("A column for each"))
        for heading, title in zip(self.headings, titles, strict=True):
            heading.setText(title)
            heading.setIndent(7)
        self._heading_line = _line(self.headings, QWidget())
        self._lines = column(STRETCH, gap=4)
        self._area = scrolling(frame(self._lines))
        self._area.viewport().installEventFilter(self)
        #: Where the form may put more, at the end of the buttons' line.
        self.bottom = row(self.add_button, self.suggested_button, STRETCH)
        self.setLayout(column(column(frame(self._heading_line), (self._area, 1), gap=4), self.bottom))

    def _add(self, measure: Measure, *, keeps_name: bool) -> MeasureLine:
        line = MeasureLine(self._choices)
        line.parts.show(measure, keeps_name=keeps_name)
        line.parts.edited.connect(self.edited)
        line.remove_button.clicked.connect(partial(self._remove, line))
        self._lines.insertWidget(len(self.lines), line)
        self.lines.append(line)
        return line

    def _drop(self, line: MeasureLine) -> None:
        self.lines.remove(line)
        line.hide()
        line.deleteLater()

    def _add_fresh(self) -> None:
        listed = fresh_measure(self._choices.incoming.fields, self._finished_measures())
        self._add_by_hand(Measure(self._choices.name_of(listed), listed.formula))

    def _add_by_hand(self, measure: Measure) -> None:
        taken = {line.parts.name.text() for line in self.lines if line.parts.spread.value == measure.spread_by}
        line = self._add(replace(measure, name=unused_name(measure.name, taken)), keeps_name=False)
        line.show()
        line.parts.what.setFocus()
        # It has no place to scroll to until the list has been laid out.
        QTimer.singleShot(0, line, partial(self._area.ensureWidgetVisible, line))
        self.edited.emit()

    def _remove(self, line: MeasureLine) -> None:
        place = self.lines.index(line)
        others = [other for other in self.lines if other is not line]
        neighbour = others[min(place, len(others) - 1)].parts.name if others else self.add_button
        neighbour.setFocus()
        self._drop(line)
        self.edited.emit()

    def _finished_measures(self) -> list[Measure]:
        return [line.parts.measure() for line in self.lines if line.parts.is_finished]

    def _offer_the_rest(self) -> None:
        present = {(measure.formula, measure.spread_by) for measure in self._finished_measures()}
        self.suggested_menu.clear()
        for measure in self._suggested:
            if (measure.formula, measure.spread_by) not in present:
                self.suggested_menu.addAction(literal(self._title_of(measure)), partial(self._add_by_hand, measure))
        self.suggested_button.setEnabled(not self.suggested_menu.isEmpty())

    def _title_of(self, measure: Measure) -> str:
        name = abridge(measure.name)
        if not measure.spread_by:
            return name
        return tr("{name} for each {column}", name=name, column=self._choices.spread_title(measure.spread_by))


def _line(cells: Sequence[QWidget], last: QWidget) -> QLayout:
    """Only their shares decide the cells' widths, so that those of all lines stand under one another."""
    for cell in cells:
        cell.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
    last.setFixedWidth(_REMOVE_WIDTH)
    layout = row(*zip(cells, _SHARES, strict=True), last)
    # A long formula takes several lines.
    for cell in (*cells, last):
        layout.setAlignment(cell, Qt.AlignmentFlag.AlignTop)
    return layout
