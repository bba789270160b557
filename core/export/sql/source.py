"""The rows that the query starts from, and how it finds their columns."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from sqlglot import exp

from core.base import sql_nodes as sql
from core.base.sql_nodes import Node
from core.export.sql.dialects import Dialect


@dataclass(frozen=True, kw_only=True)
class Source:
    #: What the first stage selects from.
    table: exp.Table
    #: By our name for each, in order.
    columns: Mapping[str, Node]
    #: What must come first in the WITH, for `table` to exist.
    definitions: tuple[exp.CTE, ...] = ()
    is_by_position: bool = False
    #: Whether the columns go by names of the query's own, which must be undone in the end.
    is_renamed: bool = False
    #: The columns that hold a double already, which a formula made, or a date's number of days.
    numbers: Mapping[str, Node] = field(default_factory=dict)

    def over_all_rows(self, aggregate: Node) -> Node:
        """An aggregate of the source's columns, for what no single cell shows."""
        return exp.Subquery(this=exp.Select(expressions=[aggregate]).from_(self.table.copy(), copy=False))

    def anywhere(self, condition: Node) -> Node:
        """Whether any row meets a condition."""
        count = exp.Count(this=sql.when(condition, sql.whole(1)))
        return sql.below(sql.whole(0), self.over_all_rows(count))


def source_of(table_name: str, dialect: Dialect, *, names: Sequence[str], positions: Sequence[str | None]) -> Source:
    """Columns are found by name. But importers each have their own way with a blank, repeated or padded one."""
    table = _table(table_name, dialect)
    if not positions and dialect.keeps_names(names):
        return Source(table=table, columns={name: exp.Column(this=dialect.name(name)) for name in names})

    positions = positions or names
    numbered = [exp.Identifier(this=f"rime_column{number}") for number in range(1, len(positions) + 1)]
    alias = exp.Identifier(this="rime_source")
    rows = exp.Select(expressions=[exp.Star()]).from_(table, copy=False)
    return Source(
        table=exp.Table(this=alias),
        columns={name: exp.Column(this=new) for name, new in zip(positions, numbered, strict=True) if name is not None},
        definitions=(dialect.renamed(rows, numbered, alias),),
        is_by_position=True,
        is_renamed=True,
    )


def _table(name: str, dialect: Dialect) -> exp.Table:
    *containers, table = (dialect.name(part) for part in name.split("."))
    schema = containers.pop() if containers else None
    catalog = exp.Dot.build(containers) if containers[1:] else next(iter(containers), None)
    return exp.Table(this=table, db=schema, catalog=catalog)
