"""Writes named values as a chain of SELECTs, in which each is worked out once.

`Stages` are about one set of rows. Where rows are left out or rolled up, other `Stages` follow them in the chain.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace

from sqlglot import exp

from core.base.sql_nodes import MOST_TERMS, Node
from core.export.sql.databases import check_bytes, check_columns, check_stages
from core.export.sql.dialects import Dialect
from core.export.sql.layout import lay_out
from core.export.sql.source import Source

#: Each of the four sums of a distance then stays within the terms that are added without brackets.
MOST_INPUTS_AT_ONCE = 4 * (MOST_TERMS - 4)
#: Stands for a line break in a column's name while the query is being indented.
_LINE_BREAK = "\0"


@dataclass(frozen=True)
class _Value:
    #: Trees are printed at once, since those of a wide model would take gigabytes together.
    printed: str
    #: The columns and the other values that it is made from.
    needs: frozenset[str]
    #: How many aggregates it calls. SQLite and MariaDB take no more in a SELECT than they take columns.
    aggregates: int = 0
    #: Whether it is an aggregate of all the rows, which each of them is given.
    is_over_all_rows: bool = False


class _Names:
    """What all the stages of one query share."""

    def __init__(self, source: Source, dialect: Dialect) -> None:
        #: How each of the source's columns and each value is written, in the order in which they came.
        self.printed = {column.name: dialect.printed(column) for column in source.columns.values()}
        self.bytes = 0
        self._counts: Counter[str] = Counter()
        self._taken = {name.lower() for name in (*source.columns, source.table.name.strip("`"))}

    def new(self, stem: str) -> str:
        while True:
            self._counts[stem] += 1
            name = f"rime_{stem}{self._counts[stem]}"
            if name not in self._taken:
                return name


@dataclass(frozen=True, kw_only=True)
class _Joint:
    """The SELECT that makes one set of rows out of another."""

    earlier: "Stages"
    condition: _Value | None
    #: The values that it groups by, if it does.
    keys: tuple[str, ...] = ()
    aggregates: dict[str, _Value] = field(default_factory=dict)
    #: It groups by those of these that are wanted too. That keeps a value of any type, as no aggregate does everywhere.
    constants: set[str] = field(default_factory=set)


class Stages:
    def __init__(self, source: Source, dialect: Dialect, joint: _Joint | None = None) -> None:
        self.source = source
        self.dialect = dialect
        #: The most values that are on their way at once, for each prepared column.
        self.values_for_an_input = 1.0
        #: How many more are passed on all the while that the prepared columns are being made.
        self.held_values = 0
        self._joint = joint
        self._names: _Names = joint.earlier._names if joint else _Names(source, dialect)
        self._values: dict[str, _Value] = {}
        self._reused: dict[_Value, Node] = {}

    def __len__(self) -> int:
        return len(self._values)

    def define(self, stem: str, value: Node) -> Node:
        return self._add(stem, self._printed(value), self._values)

    def define_once(self, stem: str, value: Node) -> Node:
        """As `define`, but a value that was asked for before keeps its column."""
        return self._add_once(stem, self._printed(value), self._values)

    def define_over_all_rows(self, stem: str, aggregate: Node) -> Node:
        """The same in each row. So it may also be used once the rows have been rolled up."""
        return self._add_once(stem, replace(self._printed(aggregate), is_over_all_rows=True), self._values)

    def define_aggregate(self, stem: str, aggregate: Node) -> Node:
        """For stages that `rolled_up` gave. The aggregate is of the values of the earlier ones."""
        assert self._joint is not None
        return self._add_once(stem, self._printed(aggregate), self._joint.aggregates)

    def group_by_too(self, column: Node) -> Node:
        """For stages that `rolled_up` gave: a column of the earlier ones, which is the same in all of a row's lines."""
        assert self._joint is not None
        self._joint.constants.add(column.name)
        return column

    def rolled_up(self, keys: Sequence[Node], condition: Node) -> "Stages":
        """Stages with a row for each value of the keys, among the rows that meet the condition. Keys are columns."""
        joint = _Joint(earlier=self, condition=self._printed(condition), keys=tuple(key.name for key in keys))
        return Stages(Source(table=self.new_table(), columns={}), self.dialect, joint)

    def continued(self, source: Source, condition: Node | None) -> "Stages":
        """Stages of the rows that meet the condition. The source has a `new_table`, and columns from these stages."""
        joint = _Joint(earlier=self, condition=None if condition is None else self._printed(condition))
        return Stages(source, self.dialect, joint)

    def new_table(self) -> exp.Table:
        return exp.Table(this=exp.Identifier(this=self._names.new("rows")))

    def inputs_at_once(self, beside: int) -> int:
        room = self.dialect.database.most_columns - len(self.source.columns) - self.held_values - beside
        # A category's key may outlast the run in which its first levels lie.
        return min(MOST_INPUTS_AT_ONCE, int(room / self.values_for_an_input) - 1)

    def least(self, values: Sequence[Node]) -> Node:
        return self.dialect.least(values)

    def query(self, outputs: Sequence[Node]) -> str:
        """The whole chain, ending in a SELECT of these."""
        listed = [self._printed(output) for output in outputs]
        definitions, table = self._chain(_needs_of(listed))
        check_stages(self.dialect.database, len(definitions), has_steps=self._joint is not None)
        select = self._select([output.printed for output in listed], table)
        # As one tree, some dialects would look into the stages that are already printed, and log that they cannot.
        parts = map(self.dialect.laid_out, (exp.With(expressions=definitions), select))
        return "\n".join(parts).replace(_LINE_BREAK, "\n")

    def _printed(self, value: Node) -> _Value:
        printed = self.dialect.printed(value)
        needs = set()
        aggregates = 0
        for node in value.walk():
            if isinstance(node, exp.Column) and node.name in self._names.printed:
                needs.add(node.name)
            aggregates += isinstance(node, exp.AggFunc)
            # Without its circles the tree is freed here, rather than by a collection that would stall the window.
            node.parent = None
        return _Value(printed, frozenset(needs), aggregates)

    def _add(self, stem: str, value: _Value, values: dict[str, _Value]) -> Node:
        name = self._names.new(stem)
        values[name] = value
        self._names.printed[name] = name
        self._names.bytes += len(value.printed)
        check_bytes(self.dialect.database, self._names.bytes)
        return exp.Column(this=exp.Identifier(this=name))

    def _add_once(self, stem: str, value: _Value, values: dict[str, _Value]) -> Node:
        if value not in self._reused:
            self._reused[value] = self._add(stem, value, values)
        return self._reused[value]

    def _chain(self, wanted: Collection[str]) -> tuple[list[exp.CTE], exp.Table]:
        """The definitions from the query's first, and the last of them, which has the wanted columns."""
        needs = {name: value.needs for name, value in self._values.items()}
        layout = lay_out(wanted, needs, order=list(self._names.printed))
        widths = (len(passed_on) + len(new) for passed_on, new in layout.selects)
        check_columns(self.dialect.database, max(widths, default=0))
        definitions = self._opening(layout.given)
        table = self.source.table
        for passed_on, new in layout.selects:
            lines = [", ".join(self._names.printed[name] for name in passed_on)] if passed_on else []
            lines += [self._named(name, self._values[name], table) for name in new]
            select = self._select(lines, table)
            table = exp.Table(this=exp.Identifier(this=self._names.new("stage")))
            definitions.append(self._definition(self.dialect.fenced(select), table))
        return definitions, table

    def _opening(self, wanted: Sequence[str]) -> list[exp.CTE]:
        """The definitions up to that of the source's table, which has the wanted columns."""
        joint = self._joint
        if joint is None:
            return list(self.source.definitions)
        values = {name: self._through(joint, name) for name in wanted}
        check_columns(self.dialect.database, sum(value.aggregates for value in values.values()))
        conditions = [joint.condition] if joint.condition else []
        definitions, table = joint.earlier._chain({*joint.keys, *_needs_of([*values.values(), *conditions])})
        select = self._select([self._named(name, value, table) for name, value in values.items()], table)
        if joint.condition:
            select = select.where(_verbatim(joint.condition.printed), copy=False)
        if joint.keys:
            keys = [*joint.keys, *filter(joint.constants.__contains__, wanted)]
            select = select.group_by(*map(_verbatim, keys), copy=False)
        return [*definitions, self._definition(self.dialect.fenced(select), self.source.table)]

    def _through(self, joint: _Joint, name: str) -> _Value:
        if name in joint.aggregates:
            return joint.aggregates[name]
        printed = self._names.printed[name]
        # What else passes through a roll-up is the same in all rows.
        is_listed_bare = not joint.keys or name in joint.keys or name in joint.constants
        return _Value(printed if is_listed_bare else f"MAX({printed})", frozenset([name]))

    def _named(self, name: str, value: _Value, table: exp.Table) -> str:
        if value.is_over_all_rows:
            return f"(SELECT {value.printed} FROM {self.dialect.printed(table)}) AS {name}"
        return value.printed if value.printed == self._names.printed[name] else f"{value.printed} AS {name}"

    def _select(self, lines: Sequence[str], table: exp.Table) -> exp.Select:
        check_columns(self.dialect.database, len(lines))
        return exp.Select(expressions=list(map(_verbatim, lines))).from_(table, copy=False)

    def _definition(self, select: exp.Select, table: exp.Table) -> exp.CTE:
        return exp.CTE(this=exp.Var(this=self.dialect.laid_out(select)), alias=exp.TableAlias(this=table.this.copy()))


def _needs_of(values: Iterable[_Value]) -> set[str]:
    return {name for value in values for name in value.needs}


def _verbatim(printed: str) -> Node:
    return exp.Var(this=printed.replace("\n", _LINE_BREAK))
