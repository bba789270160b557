"""Compiles every kernel ahead of its first use, in another process so that this one stays responsive."""

import multiprocessing
import threading
from collections.abc import Iterable
from multiprocessing.process import BaseProcess

import numpy as np

from core.kernels import cache
from core.methods.catalogue import METHODS
from core.tasks import Step, Task, finish
from core.text import Text

COMPILING = Text("Setting up the engine for this computer (first time only, about half a minute)")

_lock = threading.Lock()
_compiler: BaseProcess | None = None


def exercise_kernels(methods: Iterable[str] = tuple(METHODS)) -> None:
    """Call the kernels of these methods once, which compiles it or loads it from the cache."""
    from core.methods.placing import place
    from core.methods.running import cluster

    points = np.random.default_rng(0).random((20_000, 2))
    finish(place(points, cluster(points, 3, effort="quick")))
    cluster(points[:40].round(), 4, "kmeans", start=np.zeros((4, 2)))
    for method in methods:
        cluster(points[:40], 2, method, effort="quick")


def _compile() -> None:
    exercise_kernels()
    cache.mark_warm()


def start_compiling() -> None:
    global _compiler
    with _lock:
        if _compiler is None and not cache.is_warm():
            _compiler = multiprocessing.get_context("spawn").Process(target=_compile, daemon=True)
            _compiler.start()


def wait_for_kernels() -> Task[None]:
    """Wait for the compiler, saying so. If it fails, each kernel is simply compiled when it is first called."""
    start_compiling()
    waited = 0.0
    while _compiler is not None and not cache.is_warm() and _compiler.is_alive():
        yield Step(COMPILING, waited / (waited + 15))
        _compiler.join(0.05)
        waited += 0.05
