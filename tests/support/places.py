"""Made-up places, and distances worked out without the application's geometry."""

import numpy as np

from core.base.tasks import finish
from core.engine.methods.catalogue import params_for
from core.jobs.running import find_clusters
from support.models import rows_of
from support.tables import inspection_of

EARTH_KM = 6371.0088

#: The middle of each town, and its state.
TOWNS = {"MA": (42.4, -71.1), "FL": (27.9, -82.5), "WA": (47.6, -122.3), "AZ": (33.4, -112.1)}


def haversine(latitudes, longitudes, latitude, longitude):
    """In kilometres."""
    first, second = np.radians(latitudes), np.radians(latitude)
    across = np.radians(np.subtract(longitudes, longitude))
    half_chord = np.sin((first - second) / 2) ** 2 + np.cos(first) * np.cos(second) * np.sin(across / 2) ** 2
    return 2 * EARTH_KM * np.arcsin(np.sqrt(half_chord))


def scattered(south, north, west, east, count=300, seed=0):
    """Latitudes, and longitudes from -180 to 180."""
    rng = np.random.default_rng(seed)
    longitudes = (rng.uniform(west, east, count) + 180) % 360 - 180
    return rng.uniform(south, north, count).round(6), longitudes.round(6)


def rows_at(latitudes, longitudes, **others):
    return rows_of(lat=np.asarray(latitudes).tolist(), lon=np.asarray(longitudes).tolist(), **others)


def stores(each=12, *, with_sales=False):
    """So many round each town, in the towns' order."""
    rng = np.random.default_rng(1)
    places = np.repeat(list(TOWNS.values()), each, axis=0) + rng.normal(0, 0.4, (each * len(TOWNS), 2))
    others = {"State": np.repeat(list(TOWNS), each).tolist()}
    if with_sales:
        others["Sales"] = rng.uniform(100, 900, len(places)).round().tolist()
    return rows_at(*places.round(4).T, **others)


def by_default(rows, k, change=lambda recipe: recipe, method="rime", **settings):
    """The explanation of a quick run with the table's default columns."""
    inspection = inspection_of(rows)
    params = params_for(method, {"effort": "quick"})
    recipe = change(inspection.recipe).with_settings(k=k, method=method, params=params, **settings)
    return finish(find_clusters(inspection.table, recipe))
