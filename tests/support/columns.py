"""Tables written as columns by name, and the notices about them."""

from core.base.tasks import finish
from core.prepare.inspection import inspect_table
from support.tables import table_with


def inspected(**columns):
    return finish(inspect_table(table_with(**columns)))


def notice_saying(words, notices):
    """The one notice that holds these words, or None."""
    matching = [notice for notice in notices if words in str(notice)]
    assert len(matching) <= 1
    return matching[0] if matching else None
