"""Text as steps compare it, as in `core.steps.texts`: without regard to case or to stray spaces."""

from sqlglot import exp

from core.base import sql_nodes as sql
from core.base.sql_nodes import Node
from core.export.sql.dialects import Dialect
from core.export.sql.stages import Stages
from core.steps.plan import Field
from core.steps.scope import Term
from core.steps.texts import SPACES

#: No text has it, and it is ordered before every character that one has.
MARK = "\x01"
#: Makes each run of spaces one space.
_SINGLE_SPACES = {" ": f" {MARK}", f"{MARK} ": "", MARK: ""}


def text_term(text: Node, field: Field, stages: Stages) -> Term:
    """Its node and its key are columns, which are compared by code point whatever the database's collation."""
    dialect = stages.dialect
    tidy = stages.define_once("text", dialect.by_code_point(_tidied(text, dialect)))
    lower = stages.define_once("text", dialect.lowered(tidy))
    is_filled = sql.negated(sql.is_among(lower, [dialect.string(blank) for blank in ("", *field.blanks)]))
    node = stages.define_once("text", sql.when(is_filled, tidy))
    key = node if field.keeps_case else stages.define_once("key", sql.when(is_filled, lower))
    return Term(node=node, type="text", key=key)


def keeps_case(term: Term) -> bool:
    return term.key is term.node


def compared(term: Term) -> Node:
    """The form in which a value of any type is compared, grouped and counted."""
    return term.node if term.key is None else term.key


def with_key_before(term: Term, dialect: Dialect) -> Node:
    """Text that is ordered by its key, and then by its spelling."""
    return sql.joined(compared(term), dialect.string(MARK), term.node)


def without_key(text: Node, dialect: Dialect) -> Node:
    """Undoes `with_key_before`."""
    start = sql.plus(exp.StrPosition(this=text, substr=dialect.string(MARK)), sql.whole(1))
    return exp.Substring(this=text, start=start, length=exp.Length(this=text))


def _tidied(text: Node, dialect: Dialect) -> Node:
    if dialect.has_regular_expressions:
        return sql.call("TRIM", dialect.substituted(text, f"[{SPACES}]+", " "))
    spaced = dialect.replaced(text, dict.fromkeys(SPACES.replace(" ", ""), " "))
    return sql.call("TRIM", dialect.replaced(spaced, _SINGLE_SPACES))
