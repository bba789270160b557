"""The window's exports. Each asks where, takes a snapshot, and writes it in the background."""

from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QApplication, QWidget

from core.base.errors import UserError
from core.base.files import check_not_source
from core.base.formatting import abridge, paragraph
from core.base.names import file_stem
from core.base.notices import Notice
from core.base.tasks import Task
from core.base.text import Text, plural, tr
from core.export.grids import Grid, write_grid
from core.export.labelled import Labelled
from core.export.labelled_files import write_labelled
from core.export.merges import write_merges
from core.jobs.exporting import write_file, write_lines
from core.steps.stepped_table import lines_of, row_keys_of
from core.table.table import Table
from rimegui.files import asking
from rimegui.files.asking import Button
from rimegui.state.app_state import AppState
from rimegui.state.lanes import FileLane
from rimegui.state.listing import Listing
from rimegui.state.messages import Message, Offer
from rimegui.state.table_words import keys_text

if TYPE_CHECKING:
    from core.model.comparing.flows import Flow
    from core.model.comparing.side_by_side import SideBySide
    from rimegui.charts.base import Chart
    from rimegui.files.figures import Paper

#: Twice the screen's: sharp on a slide, and still quick to paste.
CLIPBOARD_DPI = 192

_SHOWN_ROWS = Button.Yes
_ALL_ROWS = Button.No


class Exporter(QObject):
    """The drawing code is imported where it is used, so that the first window does not wait for pyqtgraph."""

    def __init__(self, state: AppState, window: QWidget) -> None:
        super().__init__(window)
        self._state = state
        self._window = window

    def export_rows(self, listing: Listing) -> None:
        """The open table, labelled by the result on screen. `listing` is that of the Rows tab."""
        labelled = listing.labelled
        if not labelled:
            return
        caveats = self._caveats()
        chosen = self.choose_rows(listing)
        if not chosen:
            return
        if chosen.filter == "all":
            self.export_labelled(labelled, self._window, caveats, offer=self._offer_of_the_lines(labelled))
        else:
            self._export_listed(chosen, caveats)

    def export_source(self) -> None:
        """The lines that the open table was made from, labelled by the result on screen."""
        if explanation := self._state.explanation:
            self.export_lines(explanation.labelled, self._window, self._caveats())

    def choose_rows(self, listing: Listing) -> Listing | None:
        """With a filter on, the user says whether the rows shown or all are meant. None if they cancel."""
        shown = len(listing.rows())
        answer = self._ask_which_rows(listing, shown) if shown < listing.table.rows else _ALL_ROWS
        if answer == _ALL_ROWS:
            return listing.unfiltered()
        return listing if answer == _SHOWN_ROWS else None

    def export_labelled(
        self, labelled: Labelled, parent: QWidget, caveats: Sequence[Text] = (), *, offer: Offer | None = None
    ) -> None:
        """Every row, in the source's order."""
        table = labelled.table
        title = tr("Export labelled rows")
        if path := self.choose_file(title, stem=_rows_stem(table), kinds=_table_kinds(), parent=parent):
            done = _exported_rows(table.rows, path)
            self.write(path, write_labelled(labelled, path), done=done, caveats=caveats, offer=offer)

    def export_lines(self, labelled: Labelled, parent: QWidget, caveats: Sequence[Text] = ()) -> None:
        """Every line of a stepped table's source, with the cluster of the row that it went into."""
        lines = lines_of(labelled.table)
        name = file_stem(lines.source.name)
        is_rolled_up = bool(row_keys_of(labelled.table))
        stem = tr("{name} lines with clusters", name=name) if is_rolled_up else tr("{name} all rows", name=name)
        title = tr("Export the source with its clusters")
        path = self.choose_file(title, stem=stem, kinds=_table_kinds(), parent=parent)
        if not path:
            return
        if is_rolled_up:
            done = plural(
                "Exported {n:,} line to “{name}”.", "Exported {n:,} lines to “{name}”.", lines.rows, name=path.name
            )
        else:
            done = _exported_rows(lines.rows, path)
        self.write(path, write_lines(labelled, path), done=done, caveats=caveats)

    def export_moved_rows(self, compared: "SideBySide", flows: Sequence["Flow"], parent: QWidget) -> None:
        """Those of some flows between two clusterings."""
        from core.export.comparing.moved_rows import write_moved_rows

        stem = tr("{name} changes", name=file_stem(compared.after.table.source.name))
        if path := self.choose_file(tr("Export labelled rows"), stem=stem, kinds=_table_kinds(), parent=parent):
            done = _exported_rows(len(compared.flows.entries_in(flows)), path)
            self.write(path, write_moved_rows(compared, flows, path), done=done)

    def export_grid(self, grid: Grid) -> None:
        if path := self.choose_file(grid.title, stem=f"{self._state.stem} {grid.title}", kinds=_table_kinds()):
            self.write(path, write_grid(grid, path))

    def export_merges(self) -> None:
        """Those of the tree on screen."""
        result = self._state.result
        title = tr("Merges")
        if result and (path := self.choose_file(title, stem=f"{self._state.stem} {title}", kinds=_table_kinds())):
            self.write(path, write_merges(result, path))

    def export_sql(self, query: str, parent: QWidget) -> None:
        if path := self.choose_file(tr("Save SQL"), stem=self._state.stem, kinds={".sql": "SQL"}, parent=parent):
            self.write(path, write_file(path, query.encode))

    def export_figure(self, chart: "Chart[Any]", paper: "Paper | None" = None) -> None:
        """With no `paper`, at the chart's own best size."""
        from rimegui.files.figures import Paper, draw_figure, encoded

        if chart.data is None:
            return
        kinds = {".png": tr("PNG picture"), ".svg": tr("SVG drawing"), ".pdf": "PDF"}
        path = self.choose_file(tr("Save figure"), stem=f"{self._state.stem} {chart.title}", kinds=kinds)
        if not path:
            return
        try:
            figure = draw_figure(chart, path.suffix.lower(), paper or Paper())
        except UserError as error:
            self._state.report(error)
            return
        self.write(path, write_file(path, lambda: encoded(figure)))

    def copy_figure(self, chart: "Chart[Any]") -> None:
        from rimegui.files.figures import Paper, figure_image

        if chart.data is not None:
            QApplication.clipboard().setImage(figure_image(chart, Paper(dpi=CLIPBOARD_DPI)))
            self._state.tell(Message(Text("The figure is on the clipboard.")))

    def choose_file(
        self, title: str, *, stem: str, kinds: Mapping[str, str], parent: QWidget | None = None
    ) -> Path | None:
        """Never a file that the open table came from, or that of any run in the history."""
        path = asking.file_to_save(parent or self._window, title, stem=stem, kinds=kinds)
        if not path:
            return None
        try:
            check_not_source(path, self._state.document.source_paths)
        except UserError as error:
            self._state.report(error)
            return None
        return path

    def write(
        self,
        path: Path,
        task: Task[list[Notice] | None],
        *,
        done: Text | None = None,
        caveats: Sequence[Text] = (),
        offer: Offer | None = None,
    ) -> None:
        """The user is told `done`, followed by the caveats and by any notices that the task returns."""

        def tell(notices: list[Notice] | None) -> None:
            warnings = [*caveats, *(notices or [])]
            sentences = [done or Text("Exported “{name}”.", name=path.name), *warnings]
            self._state.tell(Message(paragraph(*sentences), warning=bool(warnings), offer=offer))

        self._state.jobs.start(FileLane(path), task, tell)

    def _offer_of_the_lines(self, labelled: Labelled) -> Offer | None:
        """They get the very clusters and names that the rows got, whatever is on screen by then."""
        if not row_keys_of(labelled.table):
            return None
        return Offer(Text("Export the lines too…"), partial(self.export_lines, labelled, self._window, self._caveats()))

    def _caveats(self) -> list[Text]:
        if self._state.result_is_outdated:
            return [Text("They are labelled by the result on screen, which is from earlier settings.")]
        return []

    def _ask_which_rows(self, listing: Listing, shown: int) -> Button:
        total = listing.table.rows
        question = tr(
            "The Rows tab shows “{filter}”: {shown:,} of {total:,} rows. Which do you want to export?",
            filter=abridge(listing.title),
            shown=shown,
            total=total,
        )
        labels = {_ALL_ROWS: tr("All {n:,} rows", n=total)}
        buttons = _ALL_ROWS | Button.Cancel
        if shown:
            labels[_SHOWN_ROWS] = str(plural("The {n:,} row shown", "The {n:,} rows shown", shown))
            buttons |= _SHOWN_ROWS
        detail = ""
        if shown and listing.is_sorted:
            detail = tr("The rows shown go in the order shown. All the rows go in the order of the source.")
        default = _SHOWN_ROWS if shown else _ALL_ROWS
        return asking.ask(self._window, question, buttons, default=default, detail=detail, labels=labels)

    def _export_listed(self, listing: Listing, caveats: Sequence[Text]) -> None:
        stem = f"{self._state.stem} {abridge(listing.title)}"
        if path := self.choose_file(tr("Export labelled rows"), stem=stem, kinds=_table_kinds()):
            done = Text(
                "Exported {shown:,} of {total:,} rows to “{name}”.",
                shown=len(listing.rows()),
                total=listing.table.rows,
                name=path.name,
            )
            self.write(path, _write_listed(listing, path), done=done, caveats=caveats)


def _write_listed(listing: Listing, path: Path) -> Task[list[Notice]]:
    labelled = yield from listing.labelled_rows()
    return (yield from write_labelled(labelled, path))


def _rows_stem(table: Table) -> str:
    name = file_stem(table.source.name)
    if keys := keys_text(table):
        return tr("{name} clusters by {keys}", name=name, keys=keys)
    return tr("{name} clusters", name=name)


def _exported_rows(rows: int, path: Path) -> Text:
    return plural("Exported {n:,} row to “{name}”.", "Exported {n:,} rows to “{name}”.", rows, name=path.name)


def _table_kinds() -> dict[str, str]:
    return {".csv": tr("CSV"), ".xlsx": tr("Excel workbook")}
