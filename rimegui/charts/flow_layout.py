"""Where the bands and the ribbons of a flow chart lie, in pixels."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QPainterPath

from core.base.arrays import Vector
from core.model.comparing.flows import Flow, Flows
from core.model.comparing.ordering import BandOrder

HEADING_HEIGHT = 28
#: A band has at least the height of a line for its name, however few rows it has.
LINE_HEIGHT = 14
#: It gets up to so many lines, while those of all the bands take no more than this share of the height.
_MOST_LINES = 3
_LINES_SHARE = 0.6
#: A crowded chart asks for the height at which a band's bar is this thick on average.
_LEAST_MEAN_BAR = 9
_MARGIN = 8
_BAR_WIDTH = 12
#: The names of each side take at most this share of the width.
_NAMES_SHARE = 0.3
#: The gaps between bands take this share of the spare height, within these limits for each.
_GAPS_SHARE = 0.2
_GAPS = (1, 14)
#: No bar or ribbon is drawn thinner, and a click this near to a thin ribbon's middle is on it.
_THINNEST = 1.2
_REACH = 3
#: Only the largest flows are drawn. More would be slow to paint, and could not be told apart.
_MOST_RIBBONS = 1_000
#: Halvings in the search for the scale.
_HALVINGS = 30


class Band(NamedTuple):
    is_after: bool
    #: A cluster, or past the clusters an `Outside`.
    number: int


def flows_of(target: Band | Flow, among: Collection[Flow]) -> list[Flow]:
    """The flow itself, or those that leave or reach the band."""
    if isinstance(target, Band):
        return [flow for flow in among if flow[target.is_after] == target.number]
    return [target]


class Slot(NamedTuple):
    bar: QRectF
    #: Beside the bar, for its name.
    label: QRectF


@dataclass(frozen=True)
class Ribbon:
    #: The middles of its two ends.
    start: QPointF
    end: QPointF
    thickness: float

    def path(self) -> QPainterPath:
        half = QPointF(0, max(self.thickness, _THINNEST) / 2)
        third = QPointF((self.end.x() - self.start.x()) / 3, 0)
        path = QPainterPath(self.start - half)
        path.cubicTo(self.start - half + third, self.end - half - third, self.end - half)
        path.lineTo(self.end + half)
        path.cubicTo(self.end + half - third, self.start + half + third, self.start + half)
        path.closeSubpath()
        return path

    def middle_at(self, share: float) -> QPointF:
        """This share of the way across. With its handles a third of the way in, the curve crosses at an even pace."""
        step = self.end - self.start
        return self.start + QPointF(step.x() * share, step.y() * share**2 * (3 - 2 * share))

    def distance_to(self, point: QPointF) -> float:
        """From its middle, up or down. It is infinite beyond its ends."""
        share = (point.x() - self.start.x()) / (self.end.x() - self.start.x())
        return abs(self.middle_at(share).y() - point.y()) if 0 <= share <= 1 else np.inf


def least_height(flows: Flows, order: BandOrder) -> int:
    sides = _totals(flows, order)
    scale = _LEAST_MEAN_BAR * max(map(len, order)) / float(sides[0].sum())
    needed = max(np.maximum(totals * scale, LINE_HEIGHT).sum() + _GAPS[0] * len(totals) for totals in sides)
    return HEADING_HEIGHT + _MARGIN + math.ceil(needed)


class FlowLayout:
    """A row is as thick on one side as on the other."""

    def __init__(self, flows: Flows, order: BandOrder, size: QSizeF, widest_label: float) -> None:
        self._width = size.width()
        self._label_width = min(widest_label, _NAMES_SHARE * size.width())
        self._height = max(size.height(), least_height(flows, order)) - HEADING_HEIGHT - _MARGIN
        most_bands = max(map(len, order))
        lines = int(_LINES_SHARE * self._height / most_bands / LINE_HEIGHT)
        self._least_slot = LINE_HEIGHT * min(max(lines, 1), _MOST_LINES)
        spare = self._height - (least_height(flows, order) - HEADING_HEIGHT - _MARGIN)
        self._gap = min(_GAPS[0] + _GAPS_SHARE * spare / most_bands, _GAPS[1])
        totals = _totals(flows, order)
        self._scale = min(map(self._largest_scale, totals))
        self.slots = self._slots(False, order.origins, totals[0]) | self._slots(True, order.destinations, totals[1])
        #: From the thickest, which is the order in which they are painted.
        self.ribbons = self._ribbons(flows, order)

    def heading(self, is_after: bool) -> QRectF:
        """Over the bars and their names."""
        width = self._label_width + _BAR_WIDTH
        return QRectF(self._width - _MARGIN - width if is_after else _MARGIN, 0, width, HEADING_HEIGHT - 2)

    def at(self, point: QPointF) -> Band | Flow | None:
        """Where ribbons cross, the thinnest, since that lies on top."""
        for band, slot in self.slots.items():
            if slot.bar.united(slot.label).contains(point):
                return band
        distances = {flow: ribbon.distance_to(point) for flow, ribbon in self.ribbons.items()}
        near = [flow for flow, ribbon in self.ribbons.items() if distances[flow] <= max(ribbon.thickness / 2, _REACH)]
        return min(
            near, key=lambda flow: (max(self.ribbons[flow].thickness, 2 * _REACH), distances[flow]), default=None
        )

    def _largest_scale(self, totals: Vector) -> float:
        """The pixels for a row, at which one side's bands fill the height."""
        room = self._height - self._gap * (len(totals) - 1)
        low, high = 0.0, room / float(totals.sum())
        for _ in range(_HALVINGS):
            middle = (low + high) / 2
            if np.maximum(totals * middle, self._least_slot).sum() <= room:
                low = middle
            else:
                high = middle
        return low

    def _slots(self, is_after: bool, bands: Sequence[int], totals: Vector) -> dict[Band, Slot]:
        heights = np.maximum(totals * self._scale, self._least_slot)
        spare = self._height - heights.sum()
        gap = min(spare / max(len(bands) - 1, 1), 3 * _GAPS[1])
        top = HEADING_HEIGHT + (spare - gap * (len(bands) - 1)) / 2
        label_left = self._width - _MARGIN - self._label_width if is_after else _MARGIN
        bar_left = label_left - _BAR_WIDTH if is_after else label_left + self._label_width
        slots = {}
        for band, total, height in zip(bands, totals.tolist(), heights.tolist(), strict=True):
            thickness = max(total * self._scale, _THINNEST)
            bar = QRectF(bar_left, top + (height - thickness) / 2, _BAR_WIDTH, thickness)
            slots[Band(is_after, band)] = Slot(bar, QRectF(label_left, top, self._label_width, height))
            top += height + gap
        return slots

    def _ribbons(self, flows: Flows, order: BandOrder) -> dict[Flow, Ribbon]:
        """Within a band, they lie in the order of the bands at their other ends."""
        thicknesses = flows.amounts[np.ix_(*order)] * self._scale
        start_depths = np.cumsum(thicknesses, axis=1) - thicknesses / 2
        end_depths = np.cumsum(thicknesses, axis=0) - thicknesses / 2
        rows, columns = ({band: place for place, band in enumerate(bands)} for bands in order)
        ribbons = {}
        for flow in flows.listed[:_MOST_RIBBONS]:
            place = (rows[flow.origin], columns[flow.destination])
            ribbons[flow] = Ribbon(
                start=self.slots[Band(False, flow.origin)].bar.topRight() + QPointF(0, start_depths[place]),
                end=self.slots[Band(True, flow.destination)].bar.topLeft() + QPointF(0, end_depths[place]),
                thickness=float(thicknesses[place]),
            )
        return ribbons


def _totals(flows: Flows, order: BandOrder) -> tuple[Vector, Vector]:
    """Of each side's bands, from the top down."""
    return flows.amounts.sum(axis=1)[order.origins], flows.amounts.sum(axis=0)[order.destinations]
