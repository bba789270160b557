"""Tables written as columns by name, and the notices about them."""

from support.tables import inspection_of


def inspected(**columns):
    return inspection_of([list(columns), *zip(*columns.values(), strict=True)])


def notice_saying(words, notices):
    """The one notice that holds these words, or None."""
    matching = [notice for notice in notices if words in str(notice)]
    assert len(matching) <= 1
    return matching[0] if matching else None
