"""What the names of a log's columns say about its currencies."""

import re
from collections.abc import Iterable

from core.base import vocabulary
from core.base.names import as_words

_MONEY = ("logs.sales", "logs.amount", "logs.price", "logs.profit", "logs.money_out", "logs.money_in")


def names_currencies(name: str) -> bool:
    return _mentions(name, vocabulary.words("logs.currency"))


def names_money(name: str) -> bool:
    return any(_mentions(name, vocabulary.words(kind)) for kind in _MONEY)


def is_converted(name: str, currencies: Iterable[str]) -> bool:
    """Whether an amount is in one currency whatever was paid in, as "Amount USD" is."""
    codes = set(filter(None, map(as_words, currencies)))
    return _mentions(name, vocabulary.words("logs.converted") | codes)


def _mentions(name: str, words: frozenset[str]) -> bool:
    return re.search(vocabulary.any_word_of(words), as_words(name)) is not None
