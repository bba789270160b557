"""Decides in which SELECT of a chain each value is worked out, and which SELECTs pass it on.

A value is worked out as late as it can be, and passed on only while it is needed. So a wide model goes through the
database a run of columns at a time, and no SELECT lists them all beside the table's own.
"""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple


class Listed(NamedTuple):
    """The columns of one SELECT."""

    passed_on: list[str]
    new: list[str]


class Layout(NamedTuple):
    #: The columns that the table before the chain must have.
    given: list[str]
    #: From the first.
    selects: list[Listed]


def lay_out(wanted: Collection[str], needs: Mapping[str, Collection[str]], order: Sequence[str]) -> Layout:
    """`needs` has what each value is made from, and lists it after those. `order` has the table's columns too."""
    # Counted back from the last SELECT: where a value is worked out, and the last in whose list it stands.
    made = dict.fromkeys(wanted, 0)
    last_listed = dict(made)
    for name in reversed(list(needs)):
        if name not in made:
            continue
        before = made[name] + 1
        for needed in needs[name]:
            made[needed] = max(made.get(needed, before), before)
            last_listed[needed] = min(last_listed.get(needed, before), before)

    count = max((place + 1 for name, place in made.items() if name in needs), default=0)
    selects = [Listed([], []) for _ in range(count)]
    given = []
    for name in filter(made.__contains__, order):
        if name in needs:
            selects[made[name]].new.append(name)
        else:
            given.append(name)
            made[name] = count
        for select in selects[last_listed[name] : made[name]]:
            select.passed_on.append(name)
    return Layout(given, selects[::-1])
