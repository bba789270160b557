"""What becomes of a workbook's hidden columns and rows in a file that cannot hide anything."""

from core.base.formatting import quoted_listing
from core.base.notices import Notice
from core.base.text import plural
from core.export.labelled import Labelled


def without_hidden_columns(labelled: Labelled) -> tuple[Labelled, list[Notice]]:
    """The table without the hidden columns that were not used, and notices of what is left out and what now shows."""
    hidden = [column.name for column in labelled.table.columns if column.hidden]
    left_out = [name for name in hidden if name not in labelled.used]
    shown = [name for name in hidden if name in labelled.used]
    sentences = []
    if left_out:
        sentences.append(
            plural(
                "Left out {n:,} column that is hidden in the workbook: {names}. XLSX keeps it, hidden.",
                "Left out {n:,} columns that are hidden in the workbook: {names}. XLSX keeps them, hidden.",
                len(left_out),
                names=quoted_listing(left_out),
            )
        )
    if shown:
        sentences.append(
            plural(
                "{n:,} hidden column was used, so it shows in this file: {names}. XLSX keeps it hidden.",
                "{n:,} hidden columns were used, so they show in this file: {names}. XLSX keeps them hidden.",
                len(shown),
                names=quoted_listing(shown),
            )
        )
    if labelled.table.hidden_rows:
        sentences.append(
            plural(
                "{n:,} row that is hidden in the workbook shows in this file. XLSX keeps it hidden.",
                "{n:,} rows that are hidden in the workbook show in this file. XLSX keeps them hidden.",
                len(labelled.table.hidden_rows),
            )
        )
    return labelled.without(left_out), [Notice(sentence) for sentence in sentences]
