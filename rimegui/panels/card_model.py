"""What the card of each cluster says."""

import numpy as np
from PySide6.QtCore import QAbstractListModel, Qt

from core.base.arrays import Indices
from core.base.formatting import one_line, percent, readable
from core.base.text import Text, plural, tr
from core.export.area_summaries import area_sentences
from core.export.captions import from_sample
from core.export.summaries import TOTAL_DIGITS
from core.jobs.explaining import Explanation
from rimegui.state.app_state import AppState
from rimegui.widgets.controls import tip
from rimegui.widgets.items import TEXT, TOOLTIP, Index


class CardModel(QAbstractListModel):
    """It keeps its own explanation, because Qt may lay the cards out between a change and the signal that says so."""

    def __init__(self, state: AppState) -> None:
        super().__init__()
        self._state = state
        self.explanation: Explanation | None = None
        self.names: list[str] = []
        #: The cluster whose card was clicked.
        self.chosen: int | None = None
        #: How many of each cluster's rows are selected, if that was done elsewhere than on a card.
        self.selected_counts: Indices | None = None

    def show_result(self) -> None:
        self.beginResetModel()
        self.show_details()
        self.endResetModel()

    def show_details(self) -> None:
        """Read the names, the findings and the selection again, for the same clusters."""
        explanation = self._state.explanation
        selection = self._state.selection
        self.explanation = explanation
        self.names = explanation.model.names if explanation else []
        self.chosen = selection.cluster if selection else None
        self.selected_counts = None
        if explanation and selection and selection.cluster is None:
            labels = explanation.result.labels[selection.rows]
            self.selected_counts = np.bincount(labels[labels >= 0], minlength=len(self.names))

    def mark(self, cluster: int) -> int:
        assert self.explanation
        return self.explanation.model.palette[cluster]

    def share(self, cluster: int) -> float:
        assert self.explanation
        return float(self.explanation.result.shares[cluster])

    def size_line(self, cluster: int) -> str:
        assert self.explanation
        size = int(self.explanation.result.sizes[cluster])
        share: Text | str = percent(self.share(cluster))
        if self.explanation.result.cases is not None:
            share = Text("{share} weighted", share=share)
        parts = [plural("{n:,} row", "{n:,} rows", size), share]
        if self.selected_counts is not None:
            parts.append(Text("{n:,} selected", n=int(self.selected_counts[cluster])))
        return " · ".join(map(str, parts))

    def traits(self, cluster: int) -> str:
        """A line for each, even if a column's name has several."""
        assert self.explanation
        findings = self.explanation.findings
        sentences = [*self._total_line(cluster), *area_sentences(findings.profiles, cluster)]
        sentences += [str(trait.sentence) for trait in findings.traits[cluster]]
        return "\n".join(one_line(sentence) for sentence in sentences)

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.names)

    def flags(self, index: Index) -> Qt.ItemFlag:
        if self._state.is_rebuilding:
            # These cards are about to give way to another run's.
            return super().flags(index)
        return super().flags(index) | Qt.ItemFlag.ItemIsEditable

    def data(self, index: Index, role: int = TEXT) -> str | None:
        cluster = index.row()
        if role in (TEXT, Qt.ItemDataRole.EditRole):
            return self.names[cluster]
        if role == TOOLTIP:
            return tip(self._in_full(cluster))
        if role == Qt.ItemDataRole.AccessibleTextRole:
            return self._in_full(cluster)
        return None

    def setData(self, index: Index, value: object, role: int = Qt.ItemDataRole.EditRole) -> bool:
        self._state.rename(index.row(), str(value))
        return True

    def _total_line(self, cluster: int) -> list[str]:
        """Where sizes are measured by a column."""
        assert self.explanation
        result = self.explanation.result
        totals = result.size_totals
        if totals is None or result.limits is None:
            return []
        total = readable(totals[cluster], TOTAL_DIGITS)
        share = percent(totals[cluster] / totals.sum())
        return [tr("{name}: {total} in all ({share})", name=result.limits.name, total=total, share=share)]

    def _in_full(self, cluster: int) -> str:
        assert self.explanation
        lines = [self.names[cluster], self.size_line(cluster), self.traits(cluster)]
        if stability := self.explanation.findings.stability:
            overlap = tr(
                "Overlap with its match when the rows are resampled: {value:.2f}, {word}{sample}.",
                value=stability.jaccard[cluster],
                word=stability.word(cluster),
                sample=from_sample(stability.sample),
            )
            lines.append(overlap)
        return "\n".join(lines)
