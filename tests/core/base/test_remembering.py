from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from core.base.remembering import remembered


class Meeting:
    def __init__(self, barrier):
        self.barrier = barrier
        self.calls = 0

    @remembered
    def place(self):
        self.calls += 1
        return self.barrier.wait(timeout=10)


def test_two_objects_work_side_by_side_and_each_only_once():
    barrier = Barrier(2)
    meetings = [Meeting(barrier), Meeting(barrier)]

    with ThreadPoolExecutor(2) as pool:
        places = list(pool.map(lambda meeting: meeting.place, meetings))

    assert sorted(places) == [0, 1]
    assert [meeting.place for meeting in meetings] == places
    assert [meeting.calls for meeting in meetings] == [1, 1]
