"""The decorators that compile kernels. None uses fast maths, so results do not depend on the vector width."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np

from core.engine.kernels import cache
from core.engine.kernels.checked_cache import CheckedCache

F = TypeVar("F", bound=Callable[..., Any])

#: Wrap a constant argument in one of these, or numba compiles another copy of the callee for that one value.
as_int64 = cast(Callable[[Any], int], np.int64)
as_bool = cast(Callable[[Any], bool], np.bool_)


def _compiler(cached: bool = False, **options: Any) -> Callable[[F], F]:
    def decorate(function: F) -> F:
        # numba reads the folder as it decorates. Other users of numba in this process keep their own.
        config: Any = numba.config
        njit: Any = numba.njit
        their_folder = config.CACHE_DIR
        config.CACHE_DIR = str(cache.folder())
        try:
            compiled = njit(error_model="numpy", no_cfunc_wrapper=True, **options)(function)
            if cached:
                # What `cache=True` does, with our own kind of cache.
                compiled._cache = CheckedCache(function)
            return cast(F, compiled)
        finally:
            config.CACHE_DIR = their_folder

    return decorate


#: Called from Python, without the interpreter lock.
kernel = _compiler(nogil=True, cached=True)
#: A kernel that allocates nothing, and so is spared the atomic counting of references to its arrays.
lean_kernel = _compiler(nogil=True, cached=True, _nrt=False)
#: Only for other kernels to call: it has no entry for Python, which saves compiling one.
helper = _compiler(no_cpython_wrapper=True)
#: A few lines of an inner loop, merged into the kernel that calls them. Like a lean kernel, it must not return
#: an array: the caller would release a reference that was never taken.
inlined = _compiler(no_cpython_wrapper=True, _nrt=False, forceinline=True)
#: Arithmetic on numbers, without branches. It is pasted into the kernel that calls it, and never compiled by itself.
formula = _compiler(inline="always")
