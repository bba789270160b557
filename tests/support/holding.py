"""Holds one of the window's jobs back, so that a test can act while it is under way without racing it."""

import threading

from core.base.tasks import Progress
from core.base.text import Text

HELD = Progress(Text("Held by a test"), 0.25)


class Hold:
    """Each task that the named function makes waits for `release`: after its work, unless told otherwise."""

    def __init__(self, monkeypatch, module, name, *, before_work=False):
        self._before_work = before_work
        self._make_task = getattr(module, name)
        self._released = threading.Event()
        self.is_waiting = False
        monkeypatch.setattr(module, name, self._held_task)

    def release(self):
        self._released.set()

    def _held_task(self, *arguments, **options):
        if self._before_work:
            yield from self._wait()
        value = yield from self._make_task(*arguments, **options)
        yield from self._wait()
        return value

    def _wait(self):
        self.is_waiting = True
        while not self._released.wait(0.005):
            yield HELD
