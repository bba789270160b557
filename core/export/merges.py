"""Ward's tree in words and as a table of its merges, for the window, the command line and the reports."""

from pathlib import Path

from core.analysis.dendrogram import Branch, Dendrogram, TreeTop
from core.base.tasks import Progress, Task
from core.base.text import plural, tr
from core.export.grids import Cell, Grid, amount, count, write_grid
from core.export.labelled import EXPORTING
from core.run.result import Result

HEIGHT_DIGITS = 4


def tip_title(tip: Branch) -> str:
    return tip.name or str(plural("{n:,} row", "{n:,} rows", tip.rows))


def heights_sentence() -> str:
    return tr("The further right two branches join, the more they differ.")


def merges_grid(dendrogram: Dendrogram) -> Grid:
    """The last merge comes first. Each is known by the K that it leaves, and each tip by its place from the top."""
    header = [
        "K",
        tr("Merge height"),
        tr("Rise in SSE"),
        tr("First branch"),
        tr("Second branch"),
        tr("Rows in the first"),
        tr("Rows in the second"),
    ]
    rows = []
    for merge in dendrogram.merges:
        first, second = merge.parts
        cells: list[Cell] = [
            count(merge.clusters_left),
            amount(merge.height, HEIGHT_DIGITS),
            amount(merge.height**2 / 2, HEIGHT_DIGITS),
            _branch_title(first),
            _branch_title(second),
            count(first.rows),
            count(second.rows),
        ]
        rows.append(cells)
    return Grid(tr("Merges"), header, rows)


def write_merges(result: Result, path: Path) -> Task[None]:
    """Every merge of the result's tree."""
    assert result.fit.tree
    yield Progress(EXPORTING, 0.0)
    whole = TreeTop(result, tips=result.fit.tree.leaf_count).dendrogram()
    yield from write_grid(merges_grid(whole), path)


def _branch_title(branch: Branch) -> str:
    if branch.parts:
        return tr("Merge at K = {k}", k=branch.clusters_left)
    return branch.name or tr("Branch {n}", n=int(branch.place) + 1)
