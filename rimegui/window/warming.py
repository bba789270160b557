"""Gets the slow things ready while the user is choosing a file."""

import gc
from importlib import import_module

from core.base.tasks import Task
from rimegui.state.jobs import STARTING
from rimegui.state.lanes import Lane
from rimegui.window.main_window import MainWindow

_NEEDED_TO_RUN = ("scipy.optimize", "scipy.spatial", "core.engine.methods.running", "core.run.choose_k")
_NEEDED_AFTER_A_RUN = ("scipy.stats", "sklearn.tree")


def settle_in(window: MainWindow) -> None:
    window.build_workspace()
    # Modules live for good, and walking through them is most of what collecting garbage costs.
    window.state.jobs.start(Lane.WARM_UP, _warm_up(), lambda _: gc.freeze())


def _warm_up() -> Task[None]:
    """Compile or load the kernels, and import the heavy libraries."""
    from core.engine.methods.warming import exercise_kernels, start_compiling, wait_for_kernels

    start_compiling()
    yield from _import(_NEEDED_TO_RUN)
    yield from wait_for_kernels()
    exercise_kernels(["rime"])
    yield from _import(_NEEDED_AFTER_A_RUN)


def _import(modules: tuple[str, ...]) -> Task[None]:
    for module in modules:
        yield STARTING
        import_module(module)
