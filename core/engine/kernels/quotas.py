"""Size limits as kernels see them."""

from typing import NamedTuple

from core.base.arrays import Vector


class Quotas(NamedTuple):
    #: What each row adds to its cluster's size. None is negative.
    loads: Vector
    #: Every cluster's loads must add up to between these. Some assignment meets them, if rows may be shared.
    low: float
    high: float
