"""Says where each cluster lies among the others: "north-east", or "south (TX, LA)" where a column names the regions."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from core.analysis.areas import Areas
from core.analysis.profiles import CategoryProfile, Profile
from core.base.arrays import Matrix
from core.base.formatting import shorten
from core.base.text import Text, tr
from core.prepare.degrees import POLE, longitude_text
from core.prepare.places.globe import KM_IN_A_DEGREE, kilometres_between, unit_vectors
from core.prepare.places.wording import distance_text
from core.table.codes import number_or_none

#: Clockwise.
_COMPASS = (
    Text("north"),
    Text("north-east"),
    Text("east"),
    Text("south-east"),
    Text("south"),
    Text("south-west"),
    Text("west"),
    Text("north-west"),
)
#: A centre within so many deviations of the middle has no direction.
_CENTRAL = 0.45
#: A wide country has a north too, so its height is stretched towards its width, but by no more than this.
_MOST_STRETCH = 2
#: Of two clusters in one direction, one is "far" if it is this many times as far out.
_TIMES_FARTHER = 1.3

#: A column names regions if knowing a row's level removes this share of the doubt about its cluster.
_LEAST_TELLING = 0.5
#: Fewer levels than this are more likely "Yes" and "No" than regions.
_FEWEST_REGIONS = 3
#: A name lists at most so many regions, each with this share of the cluster. Together they have at least a third.
_MOST_REGIONS = 3
_LEAST_SHARE_OF_A_REGION = 0.1
_LEAST_SHARE_LISTED = 1 / 3
#: With this share of the cluster they stand for all of it, and the list does not trail off.
_NEARLY_ALL = 0.85
_LONGEST_REGION = 18


@dataclass(frozen=True, kw_only=True)
class Direction:
    #: Such as "north-east".
    phrase: str
    #: Such as "850 km north-east of the middle".
    sentence: Text
    #: How far that is, in kilometres and in deviations.
    kilometres: float
    effect: float


def directions_of(areas: Areas) -> list[Direction | None]:
    """As the map shows them. None for a cluster that has no place."""
    clusters = range(len(areas.counts))
    return [_direction(areas, cluster) if areas.counts[cluster] else None for cluster in clusters]


def directions_as_names(areas: Areas, profiles: Sequence[Profile]) -> list[Direction | None]:
    """For clusters that nothing else sets apart. Each phrase has its regions, and differs from the others."""
    directions = directions_of(areas)
    regions = _regions(areas, profiles)
    alike = defaultdict(list)
    for cluster, direction in enumerate(directions):
        if direction:
            alike[direction.phrase].append((cluster, direction))
    for group in alike.values():
        group.sort(key=lambda member: member[1].effect)
        if len({regions[cluster] for cluster, _ in group} - {""}) == len(group):
            phrases = [direction.phrase for _, direction in group]
        else:
            phrases = _told_apart([direction for _, direction in group], areas)
        for (cluster, direction), phrase in zip(group, phrases, strict=True):
            if regions[cluster]:
                phrase = tr("{direction} ({regions})", direction=phrase, regions=regions[cluster])
            directions[cluster] = replace(direction, phrase=phrase)
    return directions


def _direction(areas: Areas, cluster: int) -> Direction:
    layout = areas.layout
    latitudes = np.array([areas.middle[0], areas.latitudes[cluster]])
    longitudes = np.array([areas.middle[1], areas.longitudes[cluster]])
    across, up = layout.flat(latitudes, longitudes)
    least_spread = max(areas.spreads) / _MOST_STRETCH or 1.0
    east = (across[1] - across[0]) * layout.km_across / max(areas.spreads[0], least_spread)
    north = (up[1] - up[0]) * layout.km_up / max(areas.spreads[1], least_spread)
    effect = math.hypot(east, north)
    if layout.is_polar:
        return _direction_from_the_pole(areas, cluster, effect)

    middle, centre = unit_vectors(latitudes, longitudes)
    kilometres = kilometres_between(middle[None], centre[None]).item()
    if effect < _CENTRAL:
        sentence = Text("Near the middle of all the places")
        return Direction(phrase=tr("central"), sentence=sentence, kilometres=kilometres, effect=effect)
    point = _COMPASS[round(math.atan2(east, north) / math.tau * len(_COMPASS)) % len(_COMPASS)]
    sentence = Text("{distance} {direction} of the middle", distance=distance_text(kilometres), direction=point)
    return Direction(phrase=str(point), sentence=sentence, kilometres=kilometres, effect=effect)


def _direction_from_the_pole(areas: Areas, cluster: int, effect: float) -> Direction:
    """From there, every way is south, or every way north."""
    kilometres = (POLE - abs(areas.latitudes[cluster])) * KM_IN_A_DEGREE
    if kilometres < _CENTRAL * max(areas.spreads):
        phrase = tr("near the pole")
    else:
        phrase = tr("towards {level}", level=longitude_text(areas.longitudes[cluster], decimals=0))
    sentence = Text("{distance} from the pole", distance=distance_text(kilometres))
    return Direction(phrase=phrase, sentence=sentence, kilometres=kilometres, effect=effect)


def _told_apart(nearest_first: Sequence[Direction], areas: Areas) -> list[str]:
    nearest, *others = nearest_first
    if not others:
        return [nearest.phrase]
    has_a_compass_point = nearest.effect >= _CENTRAL and not areas.layout.is_polar
    if len(others) == 1 and has_a_compass_point and others[0].effect >= _TIMES_FARTHER * nearest.effect:
        return [nearest.phrase, tr("far {direction}", direction=nearest.phrase)]
    return [
        tr("{direction}, {distance} out", direction=each.phrase, distance=distance_text(each.kilometres))
        for each in nearest_first
    ]


def _regions(areas: Areas, profiles: Sequence[Profile]) -> list[str]:
    """For each cluster, its main levels of the column that follows the clusters most closely, or else nothing."""
    candidates = [profile for profile in profiles if isinstance(profile, CategoryProfile)]
    tables = [_rows_by_region(profile, areas) for profile in candidates]
    tellings = [_telling(rows) for rows in tables]
    if max(tellings, default=0) < _LEAST_TELLING:
        return [""] * len(areas.counts)
    best = int(np.argmax(tellings))
    shares = tables[best] / np.maximum(areas.counts, 1)[:, None]
    return [_listed(candidates[best].levels, own_shares) for own_shares in shares]


def _rows_by_region(profile: CategoryProfile, areas: Areas) -> Matrix:
    """Clusters × levels, with no rows in a level that would name nothing."""
    unnamed = (tr("(blank)"), tr("(others)"))
    is_a_name = [level not in unnamed and number_or_none(level) is None for level in profile.levels]
    return profile.shares * areas.counts[:, None] * is_a_name


def _telling(rows: Matrix) -> float:
    """Goodman and Kruskal's lambda: the share of wrong guesses at a row's cluster that knowing its level saves."""
    wrong_without = rows.sum() - rows.sum(axis=1).max()
    if np.count_nonzero(rows.sum(axis=0)) < _FEWEST_REGIONS or wrong_without <= 0:
        return 0.0
    wrong_with = rows.sum() - rows.max(axis=0).sum()
    return float(1 - wrong_with / wrong_without)


def _listed(levels: Sequence[str], shares: np.ndarray) -> str:
    largest = np.argsort(-shares, kind="stable")[:_MOST_REGIONS]
    largest = largest[shares[largest] >= _LEAST_SHARE_OF_A_REGION]
    covered = shares[largest].sum()
    if covered < _LEAST_SHARE_LISTED:
        return ""
    listed = tr(", ").join(shorten(levels[place], _LONGEST_REGION) for place in largest)
    return listed if covered >= _NEARLY_ALL else f"{listed}…"
