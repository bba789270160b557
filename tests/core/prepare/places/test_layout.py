"""The map is north up, in proportion and in one piece."""

import numpy as np
import pytest
from support.places import haversine, scattered

from core.prepare.degrees import latitude_text, longitude_text
from core.prepare.places.layout import layout_of
from core.prepare.places.wording import distance_text


@pytest.mark.parametrize(
    "box",
    [(59.9, 60, 10.6, 10.9), (-22, -15, 175, 188), (50, 53, -3, 2), (78, 90, 0, 360), (-90, -75, 0, 360)],
    ids=["town", "date line", "Greenwich", "North Pole", "South Pole"],
)
@pytest.mark.parametrize("counts_to_360", [False, True])
def test_distances_on_the_map_are_those_on_the_globe(box, counts_to_360):
    latitudes, longitudes = scattered(*box)
    if counts_to_360:
        longitudes %= 360
    layout = layout_of(latitudes, longitudes)

    across, up = layout.flat(latitudes, longitudes)

    on_the_map = np.hypot((across - across[0]) * layout.km_across, (up - up[0]) * layout.km_up)
    assert on_the_map == pytest.approx(haversine(latitudes, longitudes, latitudes[0], longitudes[0]), rel=0.04)


@pytest.mark.parametrize("box", [(30, 50, -120, -70), (-22, -15, 175, 188), (70, 88, 20, 170), (-88, -70, 20, 170)])
def test_north_is_up_and_east_is_right(box):
    south, north, west, east = box
    latitude, longitude = (south + north) / 2, (west + east) / 2

    across, up = layout_of(*scattered(*box)).flat(latitude + np.array([0, 1, 0]), longitude + np.array([0, 0, 1]))

    assert up[1] - up[0] > 10 * abs(across[1] - across[0])
    assert across[2] - across[0] > 10 * abs(up[2] - up[0])


def test_a_map_of_the_world_ends_at_the_date_line_and_has_no_one_scale():
    latitudes, longitudes = scattered(-50, 70, -175, 178, count=3000)

    layout = layout_of(latitudes, longitudes)

    assert layout.unbroken(longitudes).tolist() == longitudes.tolist()
    assert not layout.has_one_scale


def test_degrees_and_distances_are_written_for_reading():
    assert [longitude_text(each) for each in (-94.5, 180, 190, 0, 20)] == ["94.5°W", "180°", "170°W", "0°", "20°E"]
    assert [latitude_text(each, 2) for each in (-33.868, 40, -0.001, 95)] == ["33.87°S", "40.00°N", "0.00°", ""]
    assert [distance_text(each) for each in (0.25, 0.9999, 12.34, 1234.5)] == ["250 m", "1 km", "12.3 km", "1,234 km"]
