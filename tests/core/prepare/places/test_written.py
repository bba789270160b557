"""Places that are written as text become columns of degrees."""

import pytest
from support.models import rows_of
from support.offers import after_the_offer, inspected
from support.tables import inspection_of

from core.prepare.places.place import places_among

LATITUDES = [40.5125, -12.2575, 51.7625]
LONGITUDES = [-73.2625, 130.7575, -1.2525]

WRITINGS = {
    "one cell": {"Where": ["40.5125, -73.2625", "-12.2575,130.7575", "51.7625, -1.2525"]},
    "brackets": {"Where": ["(40.5125, -73.2625)", "(-12.2575, 130.7575)", "(51.7625, -1.2525)"]},
    "point": {"geom": ["POINT (-73.2625 40.5125)", "POINT (130.7575 -12.2575)", "POINT(-1.2525 51.7625)"]},
    "sides": {"Lat": ["40.5125N", "12.2575° S", "N 51.7625"], "Lon": ["73.2625W", "130.7575° E", "W 1.2525"]},
    "seconds": {
        "Latitude": ["40°30′45″N", "12°15′27″S", "51° 45′ 45″ N"],
        "Longitude": ["73°15'45\"W", "130°45'27\"E", "1°15'9\"W"],
    },
}


@pytest.mark.parametrize("columns", WRITINGS.values(), ids=WRITINGS)
def test_the_offer_gives_a_place(columns):
    after = after_the_offer(columns)

    ((latitude, longitude),) = places_among(after.recipe.preparation.columns)

    assert after.table.named[latitude].values == pytest.approx(LATITUDES)
    assert after.table.named[longitude].values == pytest.approx(LONGITUDES)
    assert after.offer is None


def test_a_side_that_every_cell_has_is_not_taken_for_a_unit():
    after = after_the_offer({"Lat": ["40.5 N", "41.25 N", "42.5 N"], "Lon": ["73.5 W", "74.25 W", "75.5 W"]})

    ((_, longitude),) = places_among(after.recipe.preparation.columns)

    assert after.table.named[longitude].values.tolist() == [-73.5, -74.25, -75.5]
    assert after.recipe.names("use") == ["Latitude °", "Longitude °"]


@pytest.mark.parametrize("cells", [["1.5, 2.5", "30.5, 4.5"], ["0.123, 0.456", "0.789, 0.012"], ["Leeds", "York"]])
def test_other_texts_get_no_offer(cells):
    assert inspected({"Range": cells, "Sales": [1, 2]}).offer is None


def test_nothing_is_offered_beside_a_place_that_is_in_numbers():
    assert inspection_of(rows_of(lat=LATITUDES, lon=LONGITUDES, **WRITINGS["one cell"])).offer is None
