"""Reads a chart as a person would: from what is drawn, with values taken from the ticks printed on its axes."""

import re
from dataclasses import dataclass
from xml.etree import ElementTree

import numpy as np
from PySide6.QtCore import QPoint, QPointF, QRect
from PySide6.QtGui import QFontMetricsF, QPainter
from PySide6.QtSvg import QSvgGenerator

from rimegui.charts.base import chart_font
from rimegui.files.figures import MemoryFile, Paper, draw_figure

#: The first clusters' colours, from Okabe and Ito's set.
BLUE = "#0f7fc0"
ORANGE = "#e69f00"
GREEN = "#009e73"
PINK = "#cc79a7"
SKY = "#56b4e9"

_TICK_LENGTH = 4


@dataclass(frozen=True, eq=False)
class Shape:
    #: The SVG element: "circle", "path", "polygon", "polyline" or "rect".
    kind: str
    #: In pixels, a row for each. For a circle or a rectangle, two opposite corners.
    points: np.ndarray
    #: Where its own (0, 0) is. A cluster's mark has its middle there.
    origin: np.ndarray
    fill: str
    opacity: float
    stroke: str
    dashed: bool

    @property
    def low(self):
        return self.points.min(axis=0)

    @property
    def high(self):
        return self.points.max(axis=0)

    @property
    def size(self):
        return self.high - self.low

    @property
    def middle(self):
        return (self.low + self.high) / 2

    def holds(self, point, slack=0.0):
        return bool((point >= self.low - slack).all() and (point <= self.high + slack).all())


@dataclass(frozen=True, eq=False)
class Writing:
    text: str
    middle: np.ndarray
    width: float
    colour: str
    #: False for the caption that runs up beside an axis.
    is_level: bool


class Drawing:
    def __init__(self, svg):
        self.shapes = []
        self.writings = []
        self._read(ElementTree.fromstring(svg), {})

    @property
    def texts(self):
        return [writing.text for writing in self.writings]

    @property
    def panels(self):
        """The areas between pairs of axes, in reading order. pyqtgraph puts an invisible rectangle around each."""
        frames = [shape for shape in self.find("rect", fill="none", stroke="none") if shape.size.all()]
        frames.sort(key=lambda frame: (round(frame.low[1] / 50), frame.low[0]))
        return [Panel(self, frame) for frame in frames]

    @property
    def panel(self):
        (only,) = self.panels
        return only

    def find(self, kind, **style):
        return [
            shape
            for shape in self.shapes
            if shape.kind == kind and all(getattr(shape, name) == value for name, value in style.items())
        ]

    def writing(self, text):
        (only,) = (writing for writing in self.writings if writing.text == text)
        return only

    def texts_in(self, shape):
        return [writing.text for writing in self.writings if shape.holds(writing.middle)]

    def _read(self, element, inherited):
        kind = element.tag.partition("}")[2]
        if kind == "defs":
            return
        style = {**inherited, **element.attrib}
        a, b, c, d, *origin = _numbers(style.get("transform", "1 0 0 1 0 0"))
        matrix = np.array([[a, b], [c, d]])
        if kind == "text":
            self._read_text((element.text or "").strip(), style, matrix=matrix, origin=origin)
        elif kind in ("circle", "path", "polygon", "polyline", "rect"):
            shape = Shape(
                kind=kind,
                points=_points(kind, element.attrib) @ matrix + origin,
                origin=np.array(origin),
                fill=style["fill"],
                opacity=float(style.get("fill-opacity", 1)),
                stroke=style["stroke"],
                dashed="stroke-dasharray" in style,
            )
            self.shapes.append(shape)
        for child in element:
            self._read(child, style)

    def _read_text(self, text, style, *, matrix, origin):
        size = int(style["font-size"])
        width = QFontMetricsF(chart_font(size, bold=style["font-weight"] == "700")).horizontalAdvance(text)
        middle = np.array([float(style["x"]) + width / 2, float(style["y"]) - size / 3]) @ matrix + origin
        is_level = matrix[0, 1] == 0
        self.writings.append(Writing(text, middle=middle, width=width, colour=style["fill"], is_level=is_level))


class Panel:
    def __init__(self, drawing, frame):
        self._drawing = drawing
        self._frame = frame

    def find(self, kind, **style):
        return [shape for shape in self._drawing.find(kind, **style) if self._frame.holds(shape.middle)]

    @property
    def x_ticks(self):
        """Each printed text with the pixel of its tick."""
        bottom = self._frame.high[1]
        ticks = {}
        for x, y in self._tick_middles(size=(0, _TICK_LENGTH)):
            if abs(y - bottom) < 5:
                for writing in self._drawing.writings:
                    if abs(writing.middle[0] - x) < 3 and 0 < writing.middle[1] - y < 20:
                        ticks[writing.text] = x
        return ticks

    @property
    def y_ticks(self):
        left = self._frame.low[0]
        ticks = {}
        for x, y in self._tick_middles(size=(_TICK_LENGTH, 0)):
            if abs(x - left) < 5:
                for writing in self._drawing.writings:
                    end = writing.middle[0] + writing.width / 2
                    if writing.is_level and abs(writing.middle[1] - y) < 3 and 0 < x - end < 10:
                        ticks[writing.text] = y
        return ticks

    def x_of(self, pixels):
        """On a linear axis."""
        return _read_off(self.x_ticks, pixels)

    def y_of(self, pixels):
        return _read_off(self.y_ticks, pixels)

    def values_of(self, points):
        """A row of x and y for each point."""
        xs, ys = np.transpose(points)
        return np.column_stack([self.x_of(xs), self.y_of(ys)])

    def _tick_middles(self, size):
        lines = self._drawing.find("polyline")
        ticks = [line for line in lines if np.allclose(line.size, size, atol=0.01)]
        return [tick.middle for tick in ticks if self._frame.holds(tick.middle, slack=5)]


def on_paper(chart, data=None, size=None):
    """The chart as it is exported."""
    if data is not None:
        chart.show_data(data)
    return Drawing(draw_figure(chart, ".svg", Paper(size)))


def on_screen(plot):
    """A chart with axes, as its widget paints it now. The map's rows are a picture there: see `colour_at`."""
    file = MemoryFile()
    writer = QSvgGenerator()
    writer.setOutputDevice(file)
    writer.setResolution(plot.logicalDpiX())
    writer.setSize(plot.viewport().size())
    writer.setViewBox(QRect(QPoint(), plot.viewport().size()))
    with QPainter(writer) as painter:
        plot.scene().render(painter, plot.viewport().rect(), plot.viewport().rect())
    return Drawing(file.contents())


def settled(qtbot, plot):
    """Axes make room for their numbers only once they have been painted."""
    for _ in range(2):
        plot.viewport().grab()
        qtbot.wait(1)
    return plot


def pixel_of(map_chart, x, y):
    return map_chart.mapFromScene(map_chart.view.mapViewToScene(QPointF(x, y)))


def colour_at(map_chart, x, y):
    """Red, green and blue on the screen, at a point in the units of the axes."""
    return map_chart.viewport().grab().toImage().pixelColor(pixel_of(map_chart, x, y)).getRgb()[:3]


def blend(colour, opacity, background):
    def channels(name):
        return np.array(list(bytes.fromhex(name[1:])))

    return tuple(opacity * channels(colour) + (1 - opacity) * channels(background))


def _numbers(text):
    return [float(number) for number in re.findall(r"-?\d+\.?\d*(?:e[-+]?\d+)?", text)]


def _points(kind, attributes):
    if kind == "circle":
        x, y, radius = (float(attributes[name]) for name in ("cx", "cy", "r"))
        return np.array([[x - radius, y - radius], [x + radius, y + radius]])
    if kind == "rect":
        x, y, width, height = (float(attributes[name]) for name in ("x", "y", "width", "height"))
        return np.array([[x, y], [x + width, y + height]])
    return np.reshape(_numbers(attributes["d" if kind == "path" else "points"]), (-1, 2))


def _read_off(ticks, pixels):
    assert len(ticks) >= 2
    values = [float(text.replace(",", "")) for text in ticks]
    return np.polyval(np.polyfit(list(ticks.values()), values, deg=1), pixels)
