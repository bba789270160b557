"""The points of an ordered scale: those that it starts with, and what becomes of them when its order changes."""

from collections.abc import Iterable, Sequence

from core.table.codes import number_or_none
from core.table.meaning import Point
from core.table.table import level_key

#: More levels than this are nobody's ordered scale, and could not be put in order by hand.
MOST_POINTS = 100
#: Whole numbers no farther apart than this, as on a scale from 0 to 10, keep their values as points.
WIDEST_RATING = 10


def numbered(levels: Sequence[str], lowest: float = 1) -> tuple[Point, ...]:
    """In equal steps. A blank that comes first is a box that was not ticked, and counts as 0."""
    if levels and not levels[0]:
        lowest = 0
    return tuple(Point(level, float(lowest + place)) for place, level in enumerate(levels))


def first_points(levels: Sequence[str]) -> tuple[Point, ...]:
    """For levels in this order. A single one is a tick box."""
    if len(levels) == 1:
        return numbered(["", *levels])
    values = [value for value in map(number_or_none, levels) if value is not None and value.is_integer()]
    if values and len(values) == len(levels) and max(values) - min(values) <= WIDEST_RATING:
        return tuple(map(Point, levels, sorted(values)))
    return numbered(levels)


def lowest_first(points: Iterable[Point]) -> tuple[Point, ...]:
    return tuple(sorted(points, key=lambda point: point.value))


def pooled(scales: Iterable[Sequence[Point]]) -> tuple[Point, ...]:
    """Each level of any of the scales, with its point on the first that has it."""
    points: dict[str, Point] = {}
    for scale in dict.fromkeys(map(tuple, scales)):
        for point in scale:
            points.setdefault(level_key(point.level), point)
    return lowest_first(points.values())


def reordered(points: Sequence[Point], levels: Sequence[str]) -> tuple[Point, ...]:
    """The levels take the scale's values in their new order. If there is not one for each, they get equal steps."""
    if [level_key(point.level) for point in points] == [*map(level_key, levels)]:
        return tuple(points)
    values = sorted({point.value for point in points})
    if len(values) == len(levels):
        return tuple(map(Point, levels, values))
    return numbered(levels, lowest=min(values, default=1))


def mirrored(points: Sequence[Point]) -> tuple[Point, ...]:
    """The highest becomes the lowest. The steps keep their sizes, and levels that share a point still do."""
    values = [point.value for point in points]
    ends = min(values) + max(values)
    return lowest_first(Point(level, ends - value) for level, value in reversed(points))


def with_point(points: Sequence[Point], level: str, value: float) -> tuple[Point, ...]:
    """The level joins the scale, if it was not on it."""
    others = [point for point in points if level_key(point.level) != level_key(level)]
    return lowest_first([*others, Point(level, value)])


def reaching(points: tuple[Point, ...], level: str) -> tuple[Point, ...]:
    """A scale that lacks the level gets it at its top."""
    if not points or any(level_key(point.level) == level_key(level) for point in points):
        return points
    return with_point(points, level, max(point.value for point in points) + 1)
