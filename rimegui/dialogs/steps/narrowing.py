"""The filters that a spread needs first, so that only one line falls into each cell."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from core.base.formatting import shorten
from core.base.text import Text, tr
from core.jobs.drafted_steps import MOST_VALUES_OFFERED, Crowded, Incoming
from core.steps.choices.ticks import filter_of
from core.steps.choices.values import ValueList
from core.steps.steps import ValueFilter
from rimegui.dialogs.steps.form import Remedy
from rimegui.widgets.controls import Choice, label, tool
from rimegui.widgets.layouts import STRETCH, column, row

_VALUE_CHARACTERS = 18


class _Narrowing(QWidget):
    def __init__(self, values: ValueList, title: str, place: int) -> None:
        super().__init__()
        self.values = values
        sentence = tr("First keep only the lines whose “{name}” is", name=title)
        offered = sorted(values.commonest(MOST_VALUES_OFFERED))
        self.choice = Choice(sentence, _VALUE_CHARACTERS)
        self.choice.fill([(shorten(values.title(each)), each) for each in offered], place)
        self.remove_button = tool("close", tr("Remove this filter"))
        self.setLayout(row(label(sentence), self.choice, self.remove_button, STRETCH))


class Narrowings(QWidget):
    """Each becomes a step of its own. It is hidden while there is none."""

    edited = Signal()

    def __init__(self, incoming: Incoming) -> None:
        super().__init__()
        self._incoming = incoming
        self.lines: list[_Narrowing] = []
        self._layout = column()
        self.setLayout(self._layout)
        self.hide()

    def filters(self) -> list[ValueFilter]:
        return [filter_of(line.values, [line.choice.value]) for line in self.lines]

    def controls(self) -> list[QWidget]:
        return [control for line in self.lines for control in (line.choice, line.remove_button)]

    def remedy(self, crowded: Crowded) -> Remedy:
        values = crowded.values
        place = crowded.likeliest
        text = Text("Keep only “{value}”", value=shorten(values.label(place)))
        return Remedy(text, partial(self._add, values, place))

    def _add(self, values: ValueList, place: int) -> None:
        # The button stays until the next trial has ended, and may be clicked again.
        if any(line.values.column == values.column for line in self.lines):
            return
        line = _Narrowing(values, self._incoming.titles.short(values.column), place)
        line.choice.currentIndexChanged.connect(self.edited)
        line.remove_button.clicked.connect(partial(self._remove, line))
        self.lines.append(line)
        self._layout.addWidget(line)
        self.show()
        line.choice.setFocus()
        self.edited.emit()

    def _remove(self, line: _Narrowing) -> None:
        self.lines.remove(line)
        line.hide()
        line.deleteLater()
        self.setVisible(bool(self.lines))
        self.edited.emit()
