"""Works out a formula's tree for each row, on DuckDB."""

from collections.abc import Callable

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from sqlglot import exp

from core.base import sql_nodes as sql
from core.base.arrays import Labels, Mask
from core.base.sql_nodes import Node
from core.base.tasks import Progress, Task
from core.steps.database import ROWS, Array, Database
from core.steps.operands import MadeOperand, Operand
from core.steps.plan import Field
from core.steps.scope import Term
from core.steps.texts import all_keys, all_tidied
from core.table.cells import flags

#: Roughly the processor cycles that getting a column ready takes for each row. Dates and text take the most.
_CYCLES_TO_READ = 150
#: Each row takes its place through the query. DuckDB makes a join of a long list of values, which loses their order.
_PLACE = "place"


class Calculation:
    """The columns that trees stand on, under names of our own. So no text of the user's is a name in a query."""

    def __init__(self, database: Database, rows: int, waiting: Progress) -> None:
        self.rows = rows
        self._database = database
        self._waiting = waiting
        self._getters: dict[str, Callable[[], Array]] = {}
        self._operands: dict[str, Callable[[], Operand]] = {}
        self._definitions: dict[str, Node] = {}

    def term_for(self, field: Field, operand: Callable[[], Operand]) -> Term:
        """What stands for a column, which is asked for only once a tree needs it."""
        if field.type != "text":
            node = self._input(lambda: operand().numbers)
            key = None
        else:
            node = self._input(lambda: all_tidied(operand().cells, operand().field))
            key = node if field.keeps_case else self._input(lambda: all_keys(operand().cells, operand().field))
        self._operands[node.name] = operand
        return Term(node=node, type=field.type, key=key)

    def reused(self, node: Node) -> Node:
        name = f"value{len(self._definitions)}"
        self._definitions[name] = node
        return exp.column(name)

    def operand_of(self, term: Term) -> Task[Operand]:
        """A term that is just a column takes no query."""
        if isinstance(term.node, exp.Column) and term.node.name in self._operands:
            return self._operands[term.node.name]()
        return (yield from self.made_of(term))

    def made_of(self, term: Term) -> Task[MadeOperand]:
        field = Field(name="", type=term.type, keeps_case=term.key is term.node)
        if term.type == "text":
            texts = yield from self._values(sql.cast(term.node, "TEXT"))
            return MadeOperand(field=field, content=pc.fill_null(texts.cast(pa.string()), ""))
        numbers = (yield from self._values(sql.cast(term.node, "DOUBLE"))).to_numpy()
        return MadeOperand(field=field, content=np.where(np.isfinite(numbers), numbers + 0.0, np.nan))

    def holds(self, condition: Node) -> Task[Mask]:
        return flags((yield from self._values(sql.cast(condition, "BOOLEAN"))))

    def _input(self, getter: Callable[[], Array]) -> exp.Column:
        name = f"column{len(self._getters)}"
        self._getters[name] = getter
        return exp.column(name)

    def _values(self, node: Node) -> Task[pa.ChunkedArray]:
        needed = self._names_needed_by(node)
        names = [name for name in self._getters if name in needed]
        getters = [self._getters[name] for name in names]
        cost = _CYCLES_TO_READ * self.rows
        arrays = yield from self._database.workers.map(cost, lambda get: get(), getters, self._waiting)
        places = np.arange(self.rows, dtype=np.int32)
        columns = {_PLACE: places, **dict(zip(names, arrays, strict=True))}
        answer = yield from self._database.answer(self._query(node, needed), columns, self._waiting)
        return _in_order(answer["answer"], answer[_PLACE].to_numpy())

    def _names_needed_by(self, node: Node) -> set[str]:
        needed = _names_in(node)
        for name, definition in reversed(self._definitions.items()):
            if name in needed:
                needed |= _names_in(definition)
        return needed

    def _query(self, node: Node, needed: set[str]) -> exp.Select:
        """Each value that is reused has a SELECT of its own, in which it is worked out once."""
        table = ROWS
        stages = []
        for name, definition in self._definitions.items():
            if name in needed:
                stage = exp.Select(expressions=[exp.Star(), _named(definition, name)]).from_(table, copy=False)
                table = f"with_{name}"
                stages.append(exp.CTE(this=stage, alias=exp.TableAlias(this=exp.to_identifier(table))))
        select = exp.Select(expressions=[_named(node, "answer"), exp.column(_PLACE)]).from_(table, copy=False)
        if stages:
            select.set("with_", exp.With(expressions=stages))
        return select


def _in_order(values: pa.ChunkedArray, places: Labels) -> pa.ChunkedArray:
    if (places[:-1] < places[1:]).all():
        return values
    order = np.empty_like(places)
    order[places] = np.arange(len(places))
    return values.take(order)


def _named(node: Node, name: str) -> Node:
    return exp.Alias(this=node, alias=exp.to_identifier(name))


def _names_in(node: Node) -> set[str]:
    return {column.name for column in node.find_all(exp.Column)}
