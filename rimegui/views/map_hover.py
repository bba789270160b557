"""The tooltip that says which row is under the pointer on the map."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QEvent, QObject, QPoint, QTimer
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QToolTip, QWidget

from core.base.formatting import shorten
from core.base.text import tr
from core.export.shown_cells import shown_cell
from core.jobs.explaining import Explanation
from rimegui.widgets.controls import tip
from rimegui.widgets.made_numbers import MadeNumbers, made_number_columns

#: Finding the nearest row reads every row, so it waits until the pointer has rested this long.
_REST_MS = 60
_MOST_COLUMNS = 7
_LONGEST_TITLE = 40


class Hover(QObject):
    """Shows a tooltip wherever the pointer rests on a widget, sooner than Qt would."""

    def __init__(self, widget: QWidget, text_at: Callable[[QPoint], str | None]) -> None:
        super().__init__(widget)
        self._widget = widget
        self._text_at = text_at
        self._rest = QTimer(self, singleShot=True, interval=_REST_MS)
        self._rest.timeout.connect(self._show_tip)
        widget.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.MouseMove:
            self._rest.start()
        # A chart's scene would answer this by hiding the tip that is already up.
        return event.type() == QEvent.Type.ToolTip

    def _show_tip(self) -> None:
        text = self._text_at(self._widget.mapFromGlobal(QCursor.pos()))
        QToolTip.showText(QCursor.pos(), tip(text, wrap=False) if text else "", self._widget)


def row_description(explanation: Explanation, source_row: int, axis_columns: Sequence[str]) -> str:
    """A row's cluster, and its cells: in the first column, which often names it, on the axes, and in those used."""
    table = explanation.result.table
    labelled = explanation.labelled
    titles = explanation.findings.titles
    heading = tr(
        "Row {row:,}, in cluster {number} with confidence {confidence}",
        row=source_row + 1,
        number=labelled.cluster.text(source_row),
        confidence=labelled.confidence.text(source_row),
    )
    lines = [heading, labelled.cluster_name.text(source_row)]
    columns = dict.fromkeys([table.columns[0].name, *axis_columns, *explanation.result.recipe.names("use")])
    made = made_number_columns(table)
    for column in list(columns)[:_MOST_COLUMNS]:
        if column in made:
            cell = MadeNumbers(table.named[column]).text(source_row)
        else:
            cell = shown_cell(table.named[column], source_row, titles.values(column))
        lines.append(f"{titles.short(column, _LONGEST_TITLE)}: {shorten(cell)}")
    return "\n".join(lines)
