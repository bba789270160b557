"""The bar in a map's corner that says how long a kilometre is."""

import math

from PySide6.QtCore import QLineF, QRectF, Qt

from core.prepare.places.wording import distance_text
from rimegui.charts.base import chart_font
from rimegui.charts.canvas import Canvas, pen
from rimegui.widgets.theme import Theme

# In pixels.
_LONGEST = 120
_MARGIN = 10
_END_HEIGHT = 4
_TEXT_HEIGHT = 16
#: The shortest distance that is written, in kilometres.
_ONE_METRE = 0.001


def round_distance(most: float) -> float:
    """The longest of 1, 2 and 5 times a power of ten that is no longer than this."""
    power = 10.0 ** math.floor(math.log10(most))
    return max(step * power for step in (1, 2, 5) if step == 1 or step * power <= most)


def draw_scale_bar(canvas: Canvas, theme: Theme, *, km_for_a_pixel: float) -> None:
    """At the bottom left."""
    longest = _LONGEST * km_for_a_pixel
    if not _ONE_METRE <= longest < math.inf:
        return
    kilometres = round_distance(longest)
    left = canvas.area.left() + _MARGIN
    right = left + kilometres / km_for_a_pixel
    bottom = canvas.area.bottom() - _MARGIN
    painter = canvas.painter
    painter.setPen(pen(theme.text, 1.3))
    painter.drawLine(QLineF(left, bottom, right, bottom))
    for end in (left, right):
        painter.drawLine(QLineF(end, bottom, end, bottom - _END_HEIGHT))
    painter.setFont(chart_font(11))
    above = QRectF(left, bottom - _END_HEIGHT - _TEXT_HEIGHT, _LONGEST, _TEXT_HEIGHT)
    painter.drawText(above, Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter, distance_text(kilometres))
