"""Each cluster's centre and reach, and the words for where it lies."""

import numpy as np
import pytest
from support.models import rows_of
from support.places import TOWNS, by_default, haversine, rows_at, scattered, stores
from support.tables import inspection_of

from core.analysis.profiles import used_areas
from core.base.tasks import finish
from core.export.area_summaries import area_sentences, areas_grid
from core.export.as_json import findings_json
from core.export.public import make_public


def round_about(*centres, each=8, reach=0.3):
    rng = np.random.default_rng(2)
    places = np.repeat(centres, each, axis=0) + rng.uniform(-reach, reach, (each * len(centres), 2))
    return places[:, 0].round(4), ((places[:, 1] + 180) % 360 - 180).round(4)


def names_in_order(explanation, each=8):
    return [explanation.model.names[cluster] for cluster in explanation.result.labels[::each]]


def test_a_cluster_across_the_date_line_has_its_centre_there():
    rows = rows_at([1.0, -1.0, 0.0, 0.0, 40.5, 40.6], [180.0, -180.0, 178.0, -178.0, 140.5, 140.6])

    explanation = by_default(rows, k=2)

    cluster = findings_json(explanation.findings, explanation.model.names)["clusters"][0]
    (place,) = cluster["places"]
    assert (place["latitude"], abs(place["longitude"])) == pytest.approx((0, 180))
    assert cluster["centre"] == {"lat": place["latitude"], "lon": place["longitude"]}
    assert place["reach_km"] == pytest.approx(haversine(0, 178, 0, 180))
    assert area_sentences(explanation.findings.profiles, 0) == [
        "Centre 0.00° 180.00°",
        "Reach 222 km, 167 km on average",
    ]


def test_reaches_are_those_of_the_haversine_formula():
    latitudes, longitudes = scattered(60, 90, 0, 360)
    explanation = by_default(rows_at(latitudes, longitudes), k=3)

    (areas,) = used_areas(explanation.findings.profiles)

    for cluster in range(3):
        own = explanation.result.labels == cluster
        distances = haversine(latitudes[own], longitudes[own], areas.latitudes[cluster], areas.longitudes[cluster])
        assert (areas.reaches[cluster], areas.mean_distances[cluster]) == pytest.approx(
            (max(distances), distances.mean())
        )


def test_names_are_directions_also_across_the_date_line():
    places = round_about((-10, 175), (-10, 185), (-20, 175), (-20, 185), (-15, 180))

    names = names_in_order(by_default(rows_at(*places), k=5))

    assert names == ["North-west", "North-east", "South-west", "South-east", "Central"]


def test_the_farther_of_two_in_one_direction_is_far():
    places = round_about((40, -108), (40, -102), (40, -90), (40, -84))

    assert names_in_order(by_default(rows_at(*places), k=4)) == ["Far west", "West", "East", "Far east"]


def test_round_a_pole_names_give_the_meridian():
    places = round_about((75, 10), (75, 130), (75, -110), reach=0.1)

    assert names_in_order(by_default(rows_at(*places), k=3)) == ["Towards 10°E", "Towards 130°E", "Towards 110°W"]


def test_a_column_of_regions_goes_into_the_names():
    names = names_in_order(by_default(stores(each=8), k=4))

    assert names == ["East (MA)", "South-east (FL)", "North-west (WA)", "South-west (AZ)"]


def test_a_column_that_does_not_follow_the_clusters_stays_out_of_them():
    header, *rows = stores(each=8)
    mixed = [[*row[:2], list(TOWNS)[number % 4]] for number, row in enumerate(rows)]

    assert names_in_order(by_default([header, *mixed], k=4)) == ["East", "South-east", "North-west", "South-west"]


def test_beside_other_columns_a_direction_is_one_part_of_a_name():
    places = round_about((50, 10), (40, 10))

    names = names_in_order(by_default(rows_at(*places, Sales=[900.5, 910.5] * 4 + [100.5, 110.5] * 4), k=2))

    assert names == ["High Sales, north", "Low Sales, south"]


def test_each_of_several_places_is_named():
    start = round_about((50, 10), (40, 10))
    end = round_about((45, 0), (45, 20))
    columns = dict(zip(["start_lat", "start_lon", "end_lat", "end_lon"], map(list, [*start, *end]), strict=True))

    explanation = by_default(rows_of(**columns), k=2)

    grid = areas_grid(explanation.findings.profiles, explanation.model.names)
    assert set(names_in_order(explanation)[0].lower().split(", ")) == {"start: north", "end: west"}
    assert [row[1] for row in grid.rows] == ["end", "start"] * 2


def test_a_report_has_no_row_s_place_or_distance():
    rows = [*stores(), [61.2, -149.9, "AK"]]
    explanation = by_default(rows, k=5)

    public = finish(make_public(inspection_of(rows), explanation.findings, explanation.model))

    (own,) = used_areas(explanation.findings.profiles)
    (areas,) = used_areas(public.findings.profiles)
    latitudes, longitudes = np.array([row[:2] for row in rows[1:]]).T
    marks = public.marks
    assert np.isnan([areas.latitudes[4], areas.reaches[4]]).all()
    assert set(areas.reaches[:4]) <= {70, 80, 90, 100, 120, 140, 160, 180, 200}
    assert (areas.reaches[:4] < 1.25 * own.reaches[:4]).all()
    assert "Each reach is rounded up, since it is the distance of one row." in map(str, public.withheld)
    assert (areas.reaches[:4] > own.reaches[:4]).all()
    assert np.bincount(marks.labels).tolist() == [4] * 4
    assert haversine(latitudes[:, None], longitudes[:, None], marks.up, marks.across).min() > 0.1
    assert [row[2][:7] for row in areas_grid(public.findings.profiles, public.names).rows] == ["at most"] * 4
