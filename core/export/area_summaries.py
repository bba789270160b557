"""Each cluster's centre and reach, as the cards, the command line and the reports give them."""

from collections.abc import Sequence

from core.analysis.areas import Areas
from core.analysis.profiles import Profile, used_areas
from core.base.text import tr
from core.export.captions import titled
from core.export.grids import Cell, Grid
from core.prepare.places.wording import distance_text, place_title


def area_sentences(profiles: Sequence[Profile], cluster: int) -> list[str]:
    """Two for each place, which they name if there are several."""
    all_areas = used_areas(profiles)
    sentences = []
    for areas in all_areas:
        if not areas.counts[cluster]:
            continue
        centre = tr("Centre {centre}", centre=areas.centre_text(cluster))
        if len(all_areas) > 1:
            centre = tr("{label}: {value}", label=place_title(areas.place), value=centre)
        mean = distance_text(areas.mean_distances[cluster])
        sentences += [centre, tr("Reach {reach}, {mean} on average", reach=_reach_text(areas, cluster), mean=mean)]
    return sentences


def areas_grid(profiles: Sequence[Profile], names: Sequence[str]) -> Grid | None:
    """None unless a place was clustered on."""
    all_areas = used_areas(profiles)
    names_the_place = len(all_areas) > 1
    rows: list[list[Cell]] = []
    for cluster, title in enumerate(titled(names)):
        for areas in all_areas:
            if areas.counts[cluster]:
                which = [place_title(areas.place)] if names_the_place else []
                rows.append([title, *which, *_area_cells(areas, cluster)])
    if not rows:
        return None
    which = [tr("Place")] if names_the_place else []
    return Grid(tr("Areas"), [tr("Cluster"), *which, tr("Centre"), tr("Reach"), tr("Mean distance")], rows)


def areas_json(profiles: Sequence[Profile], cluster: int) -> list[dict[str, object]]:
    return [
        {
            "columns": list(areas.place),
            "latitude": areas.latitudes[cluster],
            "longitude": areas.longitudes[cluster],
            "reach_km": areas.reaches[cluster],
            "mean_distance_km": areas.mean_distances[cluster],
        }
        for areas in used_areas(profiles)
    ]


def _area_cells(areas: Areas, cluster: int) -> list[Cell]:
    """Distances are text even in a workbook, since they may be in metres or in kilometres."""
    return [areas.centre_text(cluster), _reach_text(areas, cluster), distance_text(areas.mean_distances[cluster])]


def _reach_text(areas: Areas, cluster: int) -> str:
    distance = distance_text(areas.reaches[cluster])
    return tr("at most {distance}", distance=distance) if areas.is_rounded_up else distance
