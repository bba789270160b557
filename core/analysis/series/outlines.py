"""What each cluster's line looks like: flat, rising, falling, or with a peak or a dip."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from core.analysis.series.lines import SeriesProfile
from core.base.arrays import Vector

Kind = Literal["blank", "zero", "mostly zero", "flat", "rising", "falling", "peak", "dip"]

#: By shape, a line below this share of its rows' average is that of rows which mostly have nothing.
_MOSTLY_ZERO = 0.5
#: A line is flat if it stays within this share of its level. Or within the next, if another line swings so many times
#: as far. Or within the last, if it stays within so many standard errors.
_FLAT = 0.04
_FLAT_BESIDE_OTHERS = 0.15
_TIMES_AS_FAR = 4
_FLAT_BY_CHANCE = 0.3
_ERRORS_BY_CHANCE = 3
#: A line is judged by its means over this share of the periods, so that the noise of a long one hides no trend.
_SMOOTHED_SHARE = 0.1
#: Where that leaves less than this share of its range, spikes or a short cycle are what the line shows.
_LEFT_BY_SMOOTHING = 0.5
#: A line rises or falls only if its ends are this share of its range apart, as those of a season's wave are not.
_ENDS_APART = 0.5
#: It must also correlate with time by this much. Or by the next, if its median lies that far inside its range.
_STEADY_TREND = 0.85
_ROUGH_TREND = 0.6
_MEDIAN_INSIDE = 0.2
#: A wave is called by its peak, unless its dip is this many times as far from the median.
_DEEPER_DIP = 1.3
#: Another peak counts if it has this share of the highest one's height, and the line falls to that share between them.
_RIVAL_HEIGHT = 0.7
_VALLEY_HEIGHT = 0.3


@dataclass(frozen=True, kw_only=True)
class Outline:
    kind: Kind
    #: How far the line gets from its mean, as a share of its level.
    swing: float = 0.0
    #: The places of the peaks or of the dips, from the most marked.
    turns: tuple[int, ...] = ()


def outlines_of(profile: SeriesProfile) -> list[Outline]:
    """One for each cluster."""
    empty = [_emptiness(profile, cluster) for cluster in range(len(profile.lines))]
    swings = [0.0 if kind else _swing(profile, cluster) for cluster, kind in enumerate(empty)]
    outlines = []
    for cluster, (kind, swing) in enumerate(zip(empty, swings, strict=True)):
        if kind:
            outlines.append(Outline(kind=kind))
        elif _is_flat(swing, widest_swing=max(swings), error=profile.errors[cluster] / _height(profile, cluster)):
            outlines.append(Outline(kind="flat", swing=swing))
        else:
            outlines.append(_outline(profile.lines[cluster], swing))
    return outlines


def level_of(line: Vector) -> float:
    """The mean size of its known values."""
    return float(np.nanmean(np.abs(line)))


def _emptiness(profile: SeriesProfile, cluster: int) -> Kind | None:
    line = profile.lines[cluster]
    if np.isnan(line).all():
        return "blank"
    if _height(profile, cluster) == 0:
        return "zero"
    has_no_band = not np.nan_to_num([profile.lows[cluster], profile.highs[cluster]]).any()
    is_thin = profile.by_shape and _height(profile, cluster) < _MOSTLY_ZERO
    return "mostly zero" if has_no_band or is_thin else None


def _height(profile: SeriesProfile, cluster: int) -> float:
    """Gains and losses may cancel in a line, and would make a large swing of what little is left."""
    return float(np.fmax(level_of(profile.lines[cluster]), profile.magnitudes[cluster]))


def _swing(profile: SeriesProfile, cluster: int) -> float:
    line = profile.lines[cluster]
    return float(np.nanmax(np.abs(line - np.nanmean(line)))) / _height(profile, cluster)


def _is_flat(swing: float, *, widest_swing: float, error: float) -> bool:
    beside_others = min(_FLAT_BESIDE_OTHERS, widest_swing / _TIMES_AS_FAR)
    by_chance = min(_FLAT_BY_CHANCE, _ERRORS_BY_CHANCE * error)
    return swing <= max(_FLAT, beside_others, by_chance)


def _outline(line: Vector, swing: float) -> Outline:
    places = np.flatnonzero(~np.isnan(line))
    values = line[places] / level_of(line)
    if trend := _trend(values):
        return Outline(kind=trend, swing=swing)
    offsets = values - np.median(values)
    is_dip = -offsets.min() > _DEEPER_DIP * offsets.max()
    turns = places[_peaks(-offsets if is_dip else offsets)]
    return Outline(kind="dip" if is_dip else "peak", swing=swing, turns=tuple(turns.tolist()))


def _trend(values: Vector) -> Kind | None:
    window = max(1, round(_SMOOTHED_SHARE * len(values)))
    smooth = np.convolve(values, np.ones(window) / window, "valid")
    extent = np.ptp(smooth)
    if extent <= _LEFT_BY_SMOOTHING * np.ptp(values):
        return None
    correlation = np.corrcoef(np.arange(len(smooth)), smooth)[0, 1]
    rise = np.sign(correlation) * (smooth[-1] - smooth[0]) / extent
    median_place = (np.median(smooth) - smooth.min()) / extent
    is_steady = abs(correlation) >= _STEADY_TREND
    is_rough = abs(correlation) >= _ROUGH_TREND and _MEDIAN_INSIDE <= median_place <= 1 - _MEDIAN_INSIDE
    if rise >= _ENDS_APART and (is_steady or is_rough):
        return "rising" if correlation > 0 else "falling"
    return None


def _peaks(heights: Vector) -> list[int]:
    """The top of each stretch that stands out above the median, from the highest."""
    top = heights.max()
    stretches = np.cumsum(heights <= _VALLEY_HEIGHT * top)
    peaks: dict[int, int] = {}
    for place in np.argsort(-heights, kind="stable").tolist():
        if heights[place] >= _RIVAL_HEIGHT * top:
            peaks.setdefault(stretches[place], place)
    return list(peaks.values())
