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
from core.engine.methods.catalogue import METHODS

COMPILING = Text("Setting up the engine for this computer (first time only)")
#: These are compiled first, and need not wait for the rest.
FIRST = ("rime", "kmeans", "kmeans++")
#: What a frozen application is started with to run `compile_all`.
FROZEN_FLAG = "--compile-kernels"

_lock = threading.Lock()
_compiler: subprocess.Popen[bytes] | None = None


def exercise_kernels(methods: Iterable[str]) -> None:
    """Call the kernels of these methods once, which compiles them or loads them from the cache."""
    from core.engine.methods.running import cluster

    points = np.random.default_rng(0).random((20_000, 2))
    fit = cluster(points, 3, effort="quick")
    finish(fit.assigner.assign(points))
    cluster(points[:40].round(), 4, "kmeans", start=np.zeros((4, 2)))
    for method in methods:
        cluster(points[:40], 2, method, effort="quick")


def compile_all() -> None:
    for stage, methods in (("first", FIRST), ("all", METHODS)):
        exercise_kernels(methods)
        cache.mark_warm(stage)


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
    stage, start = "first" if set(methods) <= set(FIRST) else "all", time.monotonic()
    if not cache.is_warm(stage):
        start_compiling()
    while not cache.is_warm(stage) and _compiler is not None and _compiler.poll() is None:
        waited = time.monotonic() - start
        yield Progress(COMPILING, waited / (waited + 10))
        time.sleep(0.05)


if __name__ == "__main__":
    compile_all()
