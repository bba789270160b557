"""Makes the window's loading, saving, steps and refitting slow or fail, by chance."""

import threading

from core.base.errors import UserError
from core.base.text import Text
from core.jobs import applying
from rimegui.files import opening
from rimegui.state import saves, stepper
from support.holding import HELD

#: How likely each is, against the others.
FATES = {"quick": 5, "slow": 4, "failing": 1}


class Mishaps:
    def __init__(self, monkeypatch, chance):
        self._chance = chance
        self._gates = []
        #: Unless None, it is the fate of every task.
        self.fate = None
        #: Those whose refit has failed.
        self.unfitted_tables = []
        tasks = [(opening, "open_table"), (opening, "resume_project"), (saves, "save_project"), (stepper, "with_steps")]
        for module, name in tasks:
            monkeypatch.setattr(module, name, self._with_mishaps(getattr(module, name)))
        monkeypatch.setattr(applying, "refit", self._failing_on_demand(applying.refit))

    def release(self):
        """Let the slow tasks go on."""
        while self._gates:
            self._gates.pop().set()

    def _with_mishaps(self, make_task):
        def make(*arguments):
            # Drawn here, on the window's thread.
            (fate,) = [self.fate] if self.fate else self._chance.choices(list(FATES), list(FATES.values()))
            gate = threading.Event()
            if fate == "slow":
                self._gates.append(gate)
            else:
                gate.set()
            return _held(make_task(*arguments), gate, fails=fate == "failing")

        return make

    def _failing_on_demand(self, refit):
        def make(table, *arguments):
            if self.fate == "failing":
                self.unfitted_tables.append(table)
                _fail()
            return refit(table, *arguments)

        return make


def _held(task, gate, *, fails):
    while not gate.wait(0.005):
        yield HELD
    if fails:
        _fail()
    return (yield from task)


def _fail():
    raise UserError(Text("A test made this fail."))
