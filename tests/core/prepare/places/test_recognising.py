"""Which columns are taken for a place, and what that does to the defaults."""

import numpy as np
import pytest
from support.models import notices_with, rows_of
from support.places import rows_at, scattered, stores
from support.tables import inspection_of

from core.prepare.places.place import Place, places_among, with_place, without_places

LATITUDES, LONGITUDES = (values.tolist() for values in scattered(30, 48, -120, -95, count=30))
RNG = np.random.default_rng(0)


def places_in(**columns):
    return places_among(inspection_of(rows_of(**columns)).recipe.columns)


@pytest.mark.parametrize(
    ("latitude", "longitude"),
    [
        ("LAT", "LON"),
        ("lat", "long"),
        ("Lat.", "Lng."),
        ("Latitude (deg)", "Longitude (deg)"),
        ("pickup_latitude", "pickup_longitude"),
        ("decimalLatitude", "decimalLongitude"),
        ("INTPTLAT", "INTPTLONG"),
        ("ylat", "xlong"),
        ("Store latitude", "Longitude"),
        ("门店纬度", "门店经度"),
        ("Breitengrad", "Längengrad"),
        ("Latitud", "Longitud"),
        ("Широта", "Долгота"),
        ("위도", "경도"),
    ],
)
def test_a_pair_is_known_by_its_names_in_either_order(latitude, longitude):
    assert places_in(**{latitude: LATITUDES, longitude: LONGITUDES}) == [(latitude, longitude)]
    assert places_in(**{longitude: LONGITUDES, latitude: LATITUDES}) == [(latitude, longitude)]


@pytest.mark.parametrize(
    ("first", "second"),
    [("Y", "X"), ("lat_accel", "long_accel"), ("Flat", "Long"), ("Latency", "Longest"), ("lat error", "lon error")],
)
def test_other_names_are_no_place(first, second):
    assert places_in(**{first: LATITUDES, second: LONGITUDES}) == []


@pytest.mark.parametrize(
    ("latitudes", "longitudes"),
    [
        (RNG.normal(size=30), RNG.normal(size=30)),
        (RNG.uniform(4e6, 5e6, 30), RNG.uniform(3e5, 6e5, 30)),
        (RNG.integers(5, 80, 30), RNG.integers(5, 80, 30)),
        (RNG.uniform(50, 300, 30), RNG.uniform(5, 80, 30)),
    ],
    ids=["z-scores", "metres", "counts", "latencies"],
)
def test_other_values_are_no_place(latitudes, longitudes):
    assert places_in(lat=latitudes.tolist(), long=longitudes.tolist()) == []


def test_longitudes_may_count_to_360():
    assert places_in(lat=LATITUDES, lon=[value + 360 for value in LONGITUDES]) == [("lat", "lon")]


def test_values_that_no_latitude_can_have_overrule_the_names():
    assert places_in(lat=LONGITUDES, lon=LATITUDES) == [("lon", "lat")]


def test_many_stand_ins_do_not_hide_a_place():
    stand_ins = [0] * 30 + [-999] * 30

    assert places_in(lat=LATITUDES + stand_ins, lon=LONGITUDES + stand_ins) == [("lat", "lon")]


def test_several_pairs_are_told_apart_by_the_rest_of_their_names():
    found = places_in(end_lng=LONGITUDES[::-1], start_lat=LATITUDES, end_lat=LATITUDES[::-1], start_lng=LONGITUDES)

    assert sorted(found) == [("end_lat", "end_lng"), ("start_lat", "start_lng")]


def test_a_place_beside_categories_is_all_that_is_used_and_nothing_is_asked():
    kinds = {name: RNG.choice(["Red", "Green", "Blue"], 30).tolist() for name in ("Roof", "Door", "Wall")}

    inspection = inspection_of(rows_at(LATITUDES, LONGITUDES, **kinds))

    assert inspection.recipe.names("use") == ["lat", "lon"]
    assert inspection.recipe_offers == ()


def test_beside_other_amounts_it_is_offered_until_it_is_taken():
    inspection = inspection_of(stores(with_sales=True))
    (offer,) = inspection.offers_on(inspection.recipe)

    taken = offer.apply(inspection.recipe)

    assert notices_with("add: --columns", inspection.notices(inspection.recipe))
    assert inspection.recipe.names("use") == ["lat", "lon", "Sales"]
    assert (taken.names("use"), taken.role("Sales")) == (["lat", "lon"], "describe")
    assert inspection.offers_on(taken) == []


def test_a_place_ends_when_a_half_of_it_is_put_to_another_use():
    recipe = inspection_of(stores(with_sales=True)).recipe

    assert places_among(without_places(recipe, ["lon"]).columns) == []
    assert places_among(recipe.with_columns(["lon"], role="describe").columns) == []
    assert places_among(recipe.with_columns(["lon"], kind="category").columns) == []
    assert places_among(with_place(recipe, Place("lat", "Sales")).columns) == [("lat", "Sales")]


def test_a_scaling_that_was_picked_by_hand_is_warned_of():
    inspection = inspection_of(stores())
    by_hand = inspection.recipe.with_settings(scale="zscore")

    (notice,) = notices_with("plain numbers", inspection.notices(by_hand))

    assert notice.fix.apply(by_hand) == inspection.recipe
    assert not notices_with("plain numbers", inspection.notices(inspection.recipe))


def test_the_rows_without_a_place_are_named():
    whole = inspection_of(rows_at(LATITUDES, LONGITUDES))
    inspection = inspection_of(rows_of(lat=[0, 95.5, None, *LATITUDES], lon=[0, -100.5, -100.5, *LONGITUDES]))

    notices = inspection.notices(inspection.recipe)

    assert [notice.rows for notice in notices_with("have no place", notices)] == [(0, 1, 2)]
    assert not notices_with("estimated", notices)
    assert not notices_with("no place", whole.notices(whole.recipe))
