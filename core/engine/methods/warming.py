"""Compiles every kernel ahead of its first use, in another process so that this one stays responsive."""

import atexit
import subprocess
import sys
import threading
import time
from collections.abc import Iterable

import numpy as np

from core.base.tasks import Progress, Task, finish
from core.base.text import Text
from core.engine.kernels import cache
from core.engine.methods.catalogue import METHODS, WITH_LIMITS

COMPILING = Text("Setting up the engine for this computer (first time only)")
#: These are compiled first, and need not wait for the rest.
FIRST = ("auto", "shapes", "rime", "kmeans", "kmeans++")
#: What a frozen application is started with to run `compile_all`.
FROZEN_FLAG = "--compile-kernels"

#: The compiler does not say how far it is, so the bar creeps on, and is half full after this many seconds.
SECONDS_TO_HALFWAY = 10
SECONDS_BETWEEN_LOOKS = 0.05
#: Enough rows that the default method searches a sample, and few enough that any method is quick.
SAMPLED_ROWS = 20_000
FEW_ROWS = 40
RAGGED_ROWS = 1_000

_lock = threading.Lock()
_compiler: subprocess.Popen[bytes] | None = None


def exercise_kernels(methods: Iterable[str]) -> None:
    """Call the kernels of these methods once, which compiles them or loads them from the cache."""
    from core.engine.methods.cluster import cluster

    many = np.random.default_rng(0).random((SAMPLED_ROWS, 2))
    few = many[:FEW_ROWS]
    fit = cluster(many, 3, effort="quick")
    finish(fit.assigner.assign(many))
    # Centres that all start in one place leave clusters empty, which takes a kernel of its own.
    cluster(few.round(), 4, method="kmeans", start=np.zeros((4, 2)))
    for method in methods:
        if method == WITH_LIMITS:
            cluster(few, 3, min_size=len(few) // 3, effort="quick")
            continue
        cluster(few, 2, method=method, effort="quick")
        if METHODS[method].builds_tree:
            # Only a cut whose borders are ragged has its centres nudged.
            cluster(many[:RAGGED_ROWS], 5, method=method)


def compile_all() -> None:
    exercise_kernels(FIRST)
    cache.mark_warm("first")
    exercise_kernels([WITH_LIMITS, *METHODS])
    cache.mark_warm("all")


def start_compiling() -> None:
    global _compiler
    with _lock:
        if _compiler is None and not cache.is_warm("all"):
            arguments = [FROZEN_FLAG] if getattr(sys, "frozen", False) else ["-P", "-m", __name__]
            _compiler = subprocess.Popen(
                [sys.executable, *arguments],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )
            atexit.register(_compiler.kill)


def wait_for_kernels(*methods: str) -> Task[None]:
    """Wait for the compiler, saying so. If it fails, each kernel is simply compiled when it is first called."""
    stage = "first" if set(methods) <= set(FIRST) else "all"
    start = time.monotonic()
    if not cache.is_warm(stage):
        start_compiling()
    while not cache.is_warm(stage) and _compiler is not None and _compiler.poll() is None:
        waited = time.monotonic() - start
        yield Progress(COMPILING, waited / (waited + SECONDS_TO_HALFWAY))
        time.sleep(SECONDS_BETWEEN_LOOKS)


def load_kernels_meanwhile() -> None:
    """Load numba and the compiled kernels on another thread. Reading a file mostly leaves the interpreter free."""

    def load() -> None:
        if cache.is_warm("first"):
            from core.engine.methods.cluster import cluster

            cluster([[0.0], [1.0], [3.0]], 2, effort="quick")

    threading.Thread(target=load).start()


if __name__ == "__main__":
    compile_all()
