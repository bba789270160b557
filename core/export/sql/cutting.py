"""Cuts a text into runs of characters, also in databases that have no regular expressions."""

from sqlglot import exp

from core.base import sql_nodes as sql
from core.base.sql_nodes import Node
from core.export.sql.dialects import Dialect
from core.readers.values.endings import any_character_of

#: Ends a text that is being cut. It keeps TRIM from its end, and makes each remainder occur only once in it.
END = "¦"


def ended(text: Node, dialect: Dialect) -> Node:
    return sql.joined(text, dialect.string(END))


def trimmed(text: Node, characters: str, dialect: Dialect) -> Node:
    """Without any of these at either end. MySQL's TRIM would take them as one word."""
    if not dialect.has_regular_expressions:
        return exp.Trim(this=text, expression=dialect.string(characters))
    run = f"{any_character_of(characters)}+"
    return dialect.substituted(text, f"^{run}|{run}$", "")


def after(text: Node, characters: str, dialect: Dialect) -> Node:
    """What is left of an `ended` text after the run of these characters with which it starts."""
    if not dialect.has_regular_expressions:
        return trimmed(text, characters, dialect)
    return dialect.substituted(text, f"^{any_character_of(characters)}+", "")


def before(text: Node, remainder: Node, dialect: Dialect) -> Node:
    """The start of an `ended` text, up to what `after` left of it."""
    return sql.call("REPLACE", text, remainder, dialect.string(""))
