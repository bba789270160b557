"""A random stream for kernels (SplitMix64). Passing numpy's generator in costs more than a small candidate does."""

import numpy as np
from numpy.typing import NDArray

from core.engine.kernels.compiler import helper, inlined

#: The generator's state: one number.
Stream = NDArray[np.uint64]


@helper
def stream_from(seed: int) -> Stream:
    stream = np.empty(1, np.uint64)
    stream[0] = seed
    return stream


@inlined
def uniform(stream: Stream) -> float:
    """The next number in [0, 1). The constants and shifts are SplitMix64's own."""
    stream[0] += np.uint64(0x9E3779B97F4A7C15)
    bits = stream[0]
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    bits = bits ^ (bits >> np.uint64(31))
    # A float64 holds 53 of the 64 bits.
    return (bits >> np.uint64(11)) * 2.0**-53
