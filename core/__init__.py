"""Tables and clusters, without Qt. `cluster` is the engine's interface for scripts."""

from typing import TYPE_CHECKING, Any

from core.base.text import UserError

if TYPE_CHECKING:
    from core.engine.methods.running import cluster

__all__ = ["UserError", "cluster"]
__version__ = "0.1.0"


def __getattr__(name: str) -> Any:
    # Loading numba takes a good part of a second, which reading a file should not pay.
    if name == "cluster":
        from core.engine.methods.running import cluster

        return cluster
    raise AttributeError(name)
