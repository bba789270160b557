"""Which rows the map draws, and in what colours."""

from core.analysis.projection import Axis
from core.base.arrays import Indices, Mask, Matrix, spaced
from core.base.tasks import finish
from core.engine.assigners.assigner import Assigner
from core.jobs.explaining import Explanation
from rimegui.charts.cloud import Cloud
from rimegui.state.selection import Selection

#: While centres move, rows are labelled anew for each frame, on the window's thread. More rows give a fuller picture
#: and a slower frame. The work is in the units of `Assigner.row_cost`.
MOST_MOVING_ROWS = 25_000
FEWEST_MOVING_ROWS = 1_000
WORK_FOR_A_FRAME = 600_000


class Clouds:
    """Gives the same `Cloud` for as long as it would look the same, so that the chart need not paint it again."""

    def __init__(self) -> None:
        #: The rows of the matrix that are in the latest cloud, unless all are.
        self._sample: Indices | None = None
        #: Each with what it was made from.
        self._unlabelled: tuple[object, Cloud] | None = None
        self._final: tuple[object, Cloud] | None = None

    def matrix_row(self, place: int) -> int:
        """Which row of the matrix is at a place in the latest cloud."""
        return place if self._sample is None else int(self._sample[place])

    def moving(self, points: Matrix, axes: tuple[Axis, Axis], assigner: Assigner | None) -> Cloud:
        """A sample of the rows, as one iteration labels them. Before the first there is no assigner."""
        across, up = axes
        affordable = WORK_FOR_A_FRAME / (assigner.row_cost if assigner else 1)
        sample = spaced(len(points), int(max(FEWEST_MOVING_ROWS, min(MOST_MOVING_ROWS, affordable))))
        self._sample = sample
        if assigner:
            labels = finish(assigner.label(points[sample], threads=1))
            return Cloud(across.positions[sample], up.positions[sample], labels)
        if not self._unlabelled or self._unlabelled[0] != axes:
            self._unlabelled = axes, Cloud(across.positions[sample], up.positions[sample])
        return self._unlabelled[1]

    def final(
        self, explanation: Explanation, axes: tuple[Axis, Axis], *, selection: Selection | None, borderline: bool
    ) -> Cloud:
        """Every row, as the result labels it. The selected rows are lit, or the borderline, or those that are both."""
        self._sample = None
        self._unlabelled = None
        key = (explanation.result, axes, selection, borderline)
        if not self._final or self._final[0] != key:
            across, up = axes
            lit = _lit_rows(explanation, selection, borderline)
            self._final = key, Cloud(across.positions, up.positions, labels=explanation.result.fit.labels, lit=lit)
        return self._final[1]


def _lit_rows(explanation: Explanation, selection: Selection | None, borderline: bool) -> Mask | None:
    is_borderline = explanation.findings.assignment.borderline
    if not selection:
        return is_borderline if borderline else None
    is_selected = selection.rows[explanation.result.rows]
    return is_selected & is_borderline if borderline else is_selected
