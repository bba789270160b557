"""The column editor's values: their histogram or list, the tools that order them, and what counts as blank."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from core.base.formatting import percent
from core.base.text import Text, plural, tr
from core.prepare.editing.distribution import Distribution, Gap
from core.prepare.editing.draft import COUNTING, Preview, Step
from rimegui.dialogs.column_editor.histogram_view import HistogramView
from rimegui.dialogs.column_editor.level_model import LevelModel
from rimegui.dialogs.column_editor.level_table import LevelTable
from rimegui.dialogs.column_editor.shares import SharesBar
from rimegui.state.drafting import Drafting
from rimegui.widgets.controls import button, label, tip, tool
from rimegui.widgets.layouts import STRETCH, column, frame, row
from rimegui.widgets.placeholder import Placeholder


class ValuesPane(QWidget):
    #: A value was ticked while the typed list of codes has a bad entry, which the tick would overwrite.
    blocked = Signal()

    def __init__(self, drafting: Drafting) -> None:
        super().__init__()
        self._drafting = drafting
        self._edits = drafting.edits
        self.model = LevelModel(self)
        self.table = LevelTable(self.model)
        self.histogram = HistogramView()
        self.up_button = tool("up", tr("Move up (Alt+Up)"), partial(self.table.move_current, -1))
        self.down_button = tool("down", tr("Move down (Alt+Down)"), partial(self.table.move_current, 1))
        self.reverse_button = button(tr("Reverse"), self._reverse)
        self.reverse_button.setToolTip(tip(tr("Put the values in the opposite order.")))
        self.hint = label(role="muted", wrap=True)
        self.shares = SharesBar()
        self.summary = label(wrap=True)
        self._lay_out()

        self.model.ticked.connect(self._set_missing)
        self.model.labelled.connect(self._set_label)
        self.model.scored.connect(self._set_point)
        self.table.reordered.connect(self._set_order)
        self.table.selectionModel().currentChanged.connect(self._enable_tools)
        self.model.rowsMoved.connect(self._enable_tools)
        drafting.settled.connect(self._refresh)
        drafting.failed.connect(self._body.say)

    def _lay_out(self) -> None:
        self._tools = frame(row(self.up_button, self.down_button, self.reverse_button, gap=4))
        self._tools.hide()
        heading = frame(row(label(tr("Values"), "heading"), STRETCH, self._tools))
        # The list stays where it is when the tools come and go.
        heading.setFixedHeight(self._tools.sizeHint().height())
        self._box = frame(column((self.histogram, 2), (self.table, 3), margin=3, gap=0), "box")
        self._body = Placeholder(frame(column((self._box, 1), self.hint, self.shares, self.summary)))
        self._body.say(COUNTING)
        self.setLayout(column(heading, (self._body, 1), gap=4))

    def _set_missing(self, level: str, is_missing: bool) -> None:
        preview = self._drafting.preview
        if preview and preview.draft.problems:
            self._refresh()
            self.blocked.emit()
            return
        change = partial(self._edits.with_level_missing, level=level, is_missing=is_missing)
        self._drafting.take(Step(("missing", level), change))

    def _set_label(self, level: str, text: str) -> None:
        self._drafting.take(Step(("label", level), partial(self._edits.with_value_label, level=level, label=text)))

    def _set_point(self, level: str, value: float) -> None:
        self._drafting.take(Step(("point", level), partial(self._edits.with_point, level=level, value=value)))

    def _set_order(self, moved: str) -> None:
        self._drafting.take(Step("order", partial(self._edits.with_order, levels=self.model.order(moved))))

    def _reverse(self) -> None:
        self.table.finish_typing()
        if self.model.is_scale:
            self._drafting.take(Step("reverse", self._edits.with_reversed_scales, replaces=False))
        else:
            self.table.reverse()

    def _refresh(self) -> None:
        assert self._drafting.preview
        distribution = self._drafting.preview.distribution
        self.histogram.show_histogram(distribution.histogram)
        self.table.show_distribution(distribution)
        self.table.setVisible(bool(distribution.levels) or not distribution.histogram)
        self._tools.setVisible(self.model.can_reorder)
        self._enable_tools()
        self.hint.setText(str(_hint(self._drafting.preview, self.model.can_reorder)))
        self.hint.setVisible(bool(distribution.levels))
        self.shares.show_distribution(distribution)
        self.summary.setText(" · ".join(map(str, _summary(distribution))))
        self._body.show_content()

    def _enable_tools(self) -> None:
        place = self.table.currentIndex().row()
        self.up_button.setEnabled(place > 0)
        self.down_button.setEnabled(0 <= place < self.model.rowCount() - 1)


def _hint(preview: Preview, can_reorder: bool) -> Text:
    distribution = preview.distribution
    if distribution.histogram:
        return Text("The list has the lowest, highest and commonest values, and the missing codes.")
    if distribution.unlisted:
        return plural("{n:,} rarer value is not listed.", "{n:,} rarer values are not listed.", distribution.unlisted)
    if can_reorder:
        return Text("Drag a value to change the order. Double-click a label to type in it.")
    if distribution.kind == "number" and "scale" in preview.offers:
        return Text("To change the order, choose Ordered scale. Double-click a label to type in it.")
    return Text("Double-click a label to type in it.")


def _summary(distribution: Distribution) -> list[Text]:
    valued = distribution.valued
    share = percent(valued / distribution.cells)
    first = plural("{n:,} cell has a value ({share})", "{n:,} cells have a value ({share})", valued, share=share)
    return [first, *(_gap_text(gap, cells) for gap, cells in distribution.gaps.items())]


def _gap_text(gap: Gap, n: int) -> Text:
    texts = {
        "blank": plural("{n:,} blank", "{n:,} blanks", n),
        "coded": plural("{n:,} has a missing code", "{n:,} have a missing code", n),
        "not a number": plural("{n:,} is not a number", "{n:,} are not numbers", n),
        "off the scale": plural("{n:,} is not on the scale", "{n:,} are not on the scale", n),
        "typing error": plural("{n:,} typing error", "{n:,} typing errors", n),
    }
    return texts[gap]
