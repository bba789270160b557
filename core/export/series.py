"""A series' lines and bands, as sentences, a table and JSON."""

import math

from core.analysis.series.lines import SeriesProfile
from core.base.formatting import paragraph
from core.base.text import tr
from core.export.grids import NO_FIGURE, Cell, Figure, Grid

#: The figures of a report's series are called by this and their place.
SERIES_FIGURE = "series-"


def series_sentence(profile: SeriesProfile) -> str:
    sentences = [tr("Each line is a cluster’s mean, and its band holds the middle half of its rows.")]
    if profile.by_shape:
        sentences.append(tr("A row’s own average is 100%."))
    if profile.sample:
        sentences.append(tr("Up to {n:,} rows of each cluster were looked at.", n=profile.sample))
    return paragraph(*sentences)


def series_grid(profile: SeriesProfile, place: int) -> Grid:
    """A row for each period, from the earliest. Its title may name a sheet, and so is by its place among the series."""

    def cell(value: float) -> Cell:
        return Figure(value, profile.height(value)) if math.isfinite(value) else NO_FIGURE

    clusters = [tr("Cluster {n}", n=cluster + 1) for cluster in range(len(profile.lines))]
    periods = zip(profile.series.periods, profile.lines.T.tolist(), strict=True)
    rows: list[list[Cell]] = [[period, *map(cell, means)] for period, means in periods]
    title = tr("Series {n}", n=place + 1) if place else tr("Series")
    return Grid(title, [tr("Period"), *clusters], rows)


def series_heading(profile: SeriesProfile) -> str:
    if profile.by_shape:
        return tr("{title}, by shape", title=profile.title)
    return tr("{title}, by size", title=profile.title)


def series_json(profile: SeriesProfile) -> dict[str, object]:
    """Each of the lists of figures has a list for each cluster, with an item for each period."""
    return {
        "title": profile.title,
        "columns": profile.series.columns,
        "periods": profile.series.periods,
        "by": "shape" if profile.by_shape else "size",
        "means": profile.lines,
        "first_quartiles": profile.lows,
        "third_quartiles": profile.highs,
        "sample": profile.sample,
    }
