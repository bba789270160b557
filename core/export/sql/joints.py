"""Prepares the amounts of a `Joint` together."""

from collections.abc import Callable, Sequence
from itertools import islice
from typing import Any

from core.base import sql_nodes as sql
from core.base.sql_nodes import Node
from core.export.sql.amounts import amount_or_null
from core.export.sql.meanings import PreparedColumn
from core.export.sql.places import coordinates_or_null, prepared_place
from core.export.sql.shapes_of_series import prepared_shape
from core.export.sql.stages import Stages
from core.model.model import Model
from core.prepare.features import Amount
from core.prepare.joints.joint import Joint
from core.prepare.joints.on_globe import OnGlobe
from core.prepare.joints.shape import Shape

#: The twin of each kind's `prepared`. It is given the joint, and a column for each amount, which is NULL for a blank.
_TWINS: dict[type[Joint], Callable[[Any, Sequence[Node], Sequence[Amount], Stages], list[Node]]] = {
    Shape: prepared_shape,
    OnGlobe: prepared_place,
}


def prepared_together(joint: Joint, model: Model, stages: Stages) -> dict[str, PreparedColumn]:
    """By name."""
    amounts = model.transform.amounts_of(joint)
    values = [amount_or_null(amount, model.notations.of(amount.name), stages) for amount in amounts]
    if isinstance(joint, OnGlobe):
        values = coordinates_or_null(values, stages)
    prepared = iter(_TWINS[type(joint)](joint, values, amounts, stages))
    columns = {}
    for name, width, value in zip(joint.names, joint.widths, values, strict=True):
        inputs = list(islice(prepared, width))
        if not model.fills_blanks:
            inputs = [sql.when(sql.is_present(value), each) for each in inputs]
        needed = values if joint.is_blank_as_a_whole else [value]
        blanks = sql.when(sql.all_of(*map(sql.is_present, needed)), sql.whole(0), sql.whole(1))
        columns[name] = PreparedColumn([stages.define("x", each) for each in inputs], blanks=blanks)
    return columns
