"""Puts a latitude and a longitude on the globe, with the arithmetic of `OnGlobe.prepared` in the same order."""

from collections.abc import Sequence

from core.base import sql_nodes as sql
from core.base.sql_nodes import Node
from core.export.sql.stages import Stages
from core.prepare.degrees import HALF_TURN, POLE, TURN
from core.prepare.features import Amount
from core.prepare.joints.on_globe import OnGlobe
from core.prepare.places.globe import RADIANS_IN_A_DEGREE


def coordinates_or_null(values: Sequence[Node], stages: Stages) -> list[Node]:
    """Both are NULL where a row has no place. This is the twin of `are_places`."""
    latitude, longitude = values
    zero = sql.whole(0)
    is_place = sql.all_of(
        sql.between(latitude, sql.number(-POLE), sql.number(POLE)),
        sql.between(longitude, sql.number(-HALF_TURN), sql.number(TURN)),
        sql.any_of(sql.unequal(latitude, zero), sql.unequal(longitude, zero)),
    )
    return [stages.define("degrees", sql.when(is_place, value)) for value in values]


def prepared_place(joint: OnGlobe, values: Sequence[Node], amounts: Sequence[Amount], stages: Stages) -> list[Node]:
    # Not every database has RADIANS, and in SQL Server that of a whole number is a whole number.
    up, around = (sql.times(value, sql.number(RADIANS_IN_A_DEGREE)) for value in values)
    from_the_axis = stages.define("cosine", sql.call("COS", up.copy()))
    vector = [
        sql.call("SIN", up),
        sql.times(from_the_axis, sql.call("COS", around.copy())),
        sql.times(from_the_axis, sql.call("SIN", around)),
    ]
    stretch = joint.stretch(amounts)
    return [
        sql.first_present(sql.times(sql.shifted(part, -middle), sql.number(stretch)), sql.number(0))
        for part, middle in zip(vector, joint.middle, strict=True)
    ]
