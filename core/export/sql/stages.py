"""Lays named values out as a chain of SELECTs, in which each is worked out once.

A value is worked out as late as it can be, and passed on only while it is needed. So a wide model goes through the
database a run of columns at a time, and no SELECT lists them all beside the table's own.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from sqlglot import exp

from core.base.sql_nodes import MOST_TERMS, Node
from core.export.sql.databases import check_bytes, check_columns, check_stages
from core.export.sql.dialects import Dialect
from core.export.sql.source import Source

#: Each of the four sums of a distance then stays within the terms that are added without brackets.
MOST_INPUTS_AT_ONCE = 4 * (MOST_TERMS - 4)
#: Stands for a line break in a column's name while the query is being indented.
_LINE_BREAK = "\0"


@dataclass(frozen=True)
class _Value:
    #: With its name. Trees are printed at once, since those of a wide model would take gigabytes together.
    printed: str
    #: The other values that it is made from.
    needs: frozenset[str]


class Stages:
    def __init__(self, source: Source, dialect: Dialect) -> None:
        self.source = source
        self.dialect = dialect
        #: The most values that are on their way at once, for each prepared column.
        self.values_for_an_input = 1.0
        self._values: dict[str, _Value] = {}
        self._counts: Counter[str] = Counter()
        self._taken = {name.lower() for name in (*source.columns, source.table.name.strip("`"))}
        self._bytes = 0

    def __len__(self) -> int:
        return len(self._values)

    def define(self, stem: str, value: Node) -> Node:
        name = self._new_name(stem)
        named = exp.Alias(this=value, alias=exp.Identifier(this=name))
        printed = self.dialect.printed(named)
        needs = set()
        for node in named.walk():
            if isinstance(node, exp.Column) and node.name in self._values:
                needs.add(node.name)
            # Without its circles the tree is freed here, rather than by a collection that would stall the window.
            node.parent = None
        self._values[name] = _Value(printed, frozenset(needs))
        self._bytes += len(printed)
        check_bytes(self.dialect.database, self._bytes)
        return exp.Column(this=exp.Identifier(this=name))

    def inputs_at_once(self, beside: int) -> int:
        room = self.dialect.database.most_columns - len(self.source.columns) - beside
        # A category's key may outlast the run in which its first levels lie.
        return min(MOST_INPUTS_AT_ONCE, int(room / self.values_for_an_input) - 1)

    def least(self, values: Sequence[Node]) -> Node:
        return self.dialect.least(values)

    def query(self, outputs: Sequence[Node]) -> str:
        """The whole chain, ending in a SELECT of these."""
        wanted = {column.name for output in outputs for column in output.find_all(exp.Column)}
        layout = self._layout(wanted & self._values.keys())
        widest = max(len(passed_on) + len(new) for passed_on, new in layout)
        check_columns(self.dialect.database, max(len(outputs), len(self.source.columns) + widest))
        check_stages(self.dialect.database, len(self.source.definitions) + len(layout))

        own_columns = [self.dialect.printed(column) for column in self.source.columns.values()]
        definitions = list(self.source.definitions)
        table = self.source.table
        for passed_on, new in layout:
            lines = [", ".join(own_columns + passed_on), *(self._values[name].printed for name in new)]
            alias = exp.Identifier(this=self._new_name("stage"))
            stage = exp.Var(this=self.dialect.laid_out(self.dialect.fenced(_select(lines, table))))
            definitions.append(exp.CTE(this=stage, alias=exp.TableAlias(this=alias)))
            table = exp.Table(this=alias)
        select = _select([self.dialect.printed(output) for output in outputs], table)
        # As one tree, some dialects would look into the stages that are already printed, and log that they cannot.
        parts = map(self.dialect.laid_out, (exp.With(expressions=definitions), select))
        return "\n".join(parts).replace(_LINE_BREAK, "\n")

    def _layout(self, wanted: set[str]) -> list[tuple[list[str], list[str]]]:
        """For each SELECT from the first: the values that it passes on, and those that it works out."""
        # Counted back from the last SELECT: where a value is worked out, and the last in whose list it stands.
        made = dict.fromkeys(wanted, 0)
        last_listed = dict(made)
        for name in reversed(self._values):
            if name not in made:
                continue
            before = made[name] + 1
            for needed in self._values[name].needs:
                made[needed] = max(made.get(needed, before), before)
                last_listed[needed] = min(last_listed.get(needed, before), before)

        layout: list[tuple[list[str], list[str]]] = [([], []) for _ in range(max(made.values()) + 1)]
        for name in filter(made.__contains__, self._values):
            layout[made[name]][1].append(name)
            for passed_on, _ in layout[last_listed[name] : made[name]]:
                passed_on.append(name)
        return layout[::-1]

    def _new_name(self, stem: str) -> str:
        while True:
            self._counts[stem] += 1
            name = f"rime_{stem}{self._counts[stem]}"
            if name not in self._taken:
                return name


def _select(lines: Sequence[str], table: exp.Table) -> exp.Select:
    kept_whole = [exp.Var(this=line.replace("\n", _LINE_BREAK)) for line in lines]
    return exp.Select(expressions=kept_whole).from_(table, copy=False)
