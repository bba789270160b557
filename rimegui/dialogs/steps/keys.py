"""What a roll-up has one row for: a column, or several together."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from core.base.text import Text, tr
from core.jobs.drafted_steps import Incoming
from rimegui.dialogs.steps.form import CONTROL_WIDTH, BadEntry, Unfinished, column_entries
from rimegui.widgets.controls import Choice, button, label, tool
from rimegui.widgets.layouts import STRETCH, frame, row

#: More would not fit in a line. A step from the command line may have more, and keeps them.
MOST_KEYS = 3


class _Key(QWidget):
    def __init__(self, *, is_first: bool) -> None:
        super().__init__()
        self.choice = Choice(tr("One row for each"))
        self.choice.setFixedWidth(CONTROL_WIDTH)
        self.remove_button = tool("close", tr("Remove this column"))
        self.remove_button.setFixedHeight(self.choice.sizeHint().height())
        joining = frame(row(label(tr("and")), margin=(4, 0, 4, 0)))
        self.setLayout(row(joining, self.choice, self.remove_button))
        joining.setVisible(not is_first)
        self.remove_button.setVisible(not is_first)


class KeysField(QWidget):
    edited = Signal()

    def __init__(self, incoming: Incoming, keys: Sequence[str]) -> None:
        super().__init__()
        self._incoming = incoming
        self._likely: Sequence[str] = ()
        self.parts: list[_Key] = []
        self.add_button = button(tr("Add a second column"), self._add_blank, "link")
        self._line = row(self.add_button, STRETCH)
        self.setLayout(self._line)
        self._add(keys[0] if keys else None)
        for key in keys[1:]:
            self._add(key)

    @property
    def chosen(self) -> tuple[str, ...]:
        """As far as they have been."""
        return tuple(dict.fromkeys(part.choice.value for part in self.parts if part.choice.value is not None))

    def keys(self) -> tuple[str, ...]:
        """Raises `Unfinished`."""
        seen = set()
        for choice in (part.choice for part in self.parts):
            if choice.value is None:
                raise Unfinished(Text("Choose the column to have one row for each value of."), choice)
            if choice.value in seen:
                raise BadEntry(Text("“{name}” is chosen twice.", name=choice.currentText()), choice)
            seen.add(choice.value)
        return self.chosen

    def controls(self) -> list[QWidget]:
        return [*(control for part in self.parts for control in (part.choice, part.remove_button)), self.add_button]

    def show_likely(self, likely: Sequence[str], keys: Sequence[str]) -> None:
        """These go first in the lists. `keys` are chosen, unless the user has chosen any."""
        self._likely = likely
        if not self.chosen and keys:
            self._fill(self.parts[0].choice, keys[0])
            for key in keys[1:]:
                self._add(key)
        for part in self.parts:
            self._fill(part.choice, part.choice.value)

    def lock(self) -> None:
        self.setEnabled(False)
        for control in (self.add_button, *(part.remove_button for part in self.parts)):
            control.hide()

    def _fill(self, choice: Choice, key: str | None) -> None:
        entries = column_entries(self._incoming, dict.fromkeys([*self._likely, *self._incoming.fields]))
        prompt = [(tr("Choose a column…"), None)] if key is None else []
        choice.fill([*prompt, *entries], key)

    def _add(self, key: str | None) -> None:
        part = _Key(is_first=not self.parts)
        self._fill(part.choice, key)
        part.choice.currentIndexChanged.connect(self.edited)
        part.remove_button.clicked.connect(partial(self._remove, part))
        self._line.insertWidget(len(self.parts), part)
        self.parts.append(part)
        self._refresh()

    def _add_blank(self) -> None:
        self._add(None)
        self.parts[-1].choice.setFocus()
        self.edited.emit()

    def _remove(self, part: _Key) -> None:
        self.parts.remove(part)
        self.parts[-1].choice.setFocus()
        part.hide()
        part.deleteLater()
        self._refresh()
        self.edited.emit()

    def _refresh(self) -> None:
        self.add_button.setText(tr("Add a second column") if len(self.parts) == 1 else tr("Add another column"))
        self.add_button.setVisible(len(self.parts) < min(MOST_KEYS, len(self._incoming.fields)))
