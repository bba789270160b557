"""Tables and clusters, without Qt. Only `cluster` and `UserError` are public."""

from typing import TYPE_CHECKING, Any

from core.base.errors import UserError
from core.base.version import VERSION

if TYPE_CHECKING:
    from core.engine.methods.cluster import cluster

__all__ = ["UserError", "cluster"]
__version__ = VERSION


def __getattr__(name: str) -> Any:
    # Loading numba takes a good part of a second, which reading a file should not pay.
    if name == "cluster":
        from core.engine.methods.cluster import cluster

        return cluster
    raise AttributeError(name)
