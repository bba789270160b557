"""Takes the steps on a table. DuckDB and sqlglot are loaded only if there is one."""

import threading
from importlib import import_module

from core.base.tasks import Progress, Task
from core.steps.describing import TAKING
from core.steps.plan import Plan
from core.steps.steps import Stepping
from core.table.table import Table


def take_steps(lines: Table, stepping: Stepping, like: Plan | None = None) -> Task[Table]:
    """A `SteppedTable`, or else the lines themselves if there is no step. It raises `StepError`.

    With the plan of an earlier table, the lines are read as that table's were, and give the same columns.
    """
    if not stepping.steps:
        return lines
    yield Progress(TAKING, 0.0)
    from core.steps.taking import take_each_step

    return (yield from take_each_step(lines, stepping, like))


def load_database_meanwhile() -> None:
    """Load DuckDB and sqlglot on another thread. Reading a file mostly leaves the interpreter free."""
    threading.Thread(target=import_module, args=["core.steps.taking"]).start()
