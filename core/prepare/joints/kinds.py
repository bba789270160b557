"""Every kind of joint."""

from collections.abc import Callable

from core.base.arrays import Indices, Vector
from core.prepare.joints.joint import Joint
from core.prepare.joints.on_globe import OnGlobe, fit_places
from core.prepare.joints.shape import Shape
from core.prepare.joints.shape_fitting import fit_shapes
from core.prepare.recipe import Preparation
from core.table.table import Table

#: By the name under which they are saved.
JOINTS: dict[str, type[Joint]] = {"shape": Shape, "place": OnGlobe}

_FITTERS: list[Callable[[Table, Preparation, Indices | slice, Vector | None], list[Joint]]] = [fit_shapes, fit_places]


def fit_joints(
    table: Table, preparation: Preparation, rows: Indices | slice, weights: Vector | None = None
) -> tuple[Joint, ...]:
    """Those that the preparation calls for, fitted to these rows and their weights. No column is in two of them."""
    return tuple(joint for fit in _FITTERS for joint in fit(table, preparation, rows, weights))
