"""The rows of a roll-up, as a measure's scope in the user's database."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from sqlglot import exp

from core.base import sql_nodes as sql
from core.base.sql_nodes import Node
from core.export.sql.steps.rows import Operand, Rows
from core.export.sql.steps.sums import sum_of
from core.export.sql.steps.texts import compared, keeps_case, with_key_before, without_key
from core.steps.scope import Aggregate, Term


class Cell(NamedTuple):
    """Those of a key's lines that count in one column of a spread."""

    #: A column: the place of each line's value among those of the spread.
    places: Node
    place: int


class Groups:
    """The lines of each key. A line in which any key is blank is left out."""

    def __init__(self, lines: Rows, keys: Sequence[str]) -> None:
        self.lines = lines
        self._keys = [lines.operands[name] for name in keys]
        conditions = [sql.any_of(*map(sql.is_present, key.identity)) for key in self._keys]
        if lines.is_kept is not None:
            conditions.append(lines.is_kept)
        #: Of the rows.
        self.stages = lines.stages.rolled_up(
            [part for key in self._keys for part in key.identity], sql.all_of(*conditions)
        )
        #: By name, the columns of the lines that are above 0 in a crowded cell.
        self._crowdings = {} if lines.crowding is None else {lines.crowding.name: lines.crowding}

    def aggregate(self, aggregate: Aggregate, cell: Cell | None = None) -> Term:
        if aggregate.ignores_spread:
            cell = None
        if aggregate.argument is None:
            return self._number("count", exp.Count(this=_within(cell, sql.whole(1))))
        operand = self.lines.operand_of(aggregate.argument)
        term = operand.term
        identity = [_within(cell, part) for part in operand.identity]
        match aggregate.function:
            case "count":
                return self._number("count", sql.total([exp.Count(this=part) for part in identity]))
            case "countd":
                counts = [exp.Count(this=exp.Distinct(expressions=[part])) for part in identity]
                return self._number("count", sql.total(counts))
            case "sum":
                return self._number("sum", self._sum(term.node, cell), if_blank=sql.number(0))
            case "avg":
                return self._number("mean", self._sum(term.node, cell, is_mean=True), like=term)
            case "median":
                return self._number("median", self._median(term.node, cell), like=term)
            case "only":
                self._note_crowding(compared(term), cell)
                return self._extreme(exp.Min, term, cell)
            case "min":
                return self._extreme(exp.Min, term, cell)
            case "max":
                return self._extreme(exp.Max, term, cell)

    def carried(self, operand: Operand) -> Operand:
        """With the least value that is not blank, in its first spelling."""
        term = self._extreme(exp.Min, operand.term, None)
        cell = None if operand.cell is None else self._first_cell(operand.cell, operand)
        lettered_id = None
        if operand.lettered_id is not None:
            has_no_number = sql.is_null(exp.Min(this=operand.term.node))
            lettered_id = self.stages.define_aggregate("id", sql.when(has_no_number, exp.Min(this=operand.lettered_id)))
        return Operand(field=operand.field, term=term, cell=cell, lettered_id=lettered_id)

    def crowding(self) -> Node | None:
        """See `Rows.crowding`. It is about the measures that have been asked for."""
        if not self._crowdings:
            return None
        return self.stages.define_aggregate("crowding", exp.Max(this=sql.total(list(self._crowdings.values()))))

    def _number(self, stem: str, aggregate: Node, *, like: Term | None = None, if_blank: Node | None = None) -> Term:
        # In the SELECT that groups, MariaDB would keep a hidden column for each aggregate that is not bare.
        value = self.stages.define_aggregate(stem, aggregate)
        if if_blank is not None:
            value = sql.first_present(value, if_blank)
        return Term(node=self.stages.define_once(stem, sql.cast(value, "DOUBLE")), type=like.type if like else "number")

    def _sum(self, value: Node, cell: Cell | None, is_mean: bool = False) -> Node:
        """An aggregate. For a spread, each line is first given its cell's sum, which its column then only picks out.

        Else each column would take several aggregates, of which a SELECT may have only as many as it may have columns.
        """
        lines = self.lines.stages

        def over_the_cell(function: Node) -> Node:
            if cell is None:
                return function
            return lines.define_once("part", exp.Window(this=function, partition_by=self._partition(cell)))

        result = sum_of(value, lines, add_up=lambda column: over_the_cell(exp.Sum(this=column)))
        if is_mean:
            count = over_the_cell(exp.Count(this=value))
            result = sql.divided(result, exp.Nullif(this=count, expression=sql.whole(0)))
        return result if cell is None else exp.Max(this=_within(cell, lines.define_once("sum", result)))

    def _median(self, value: Node, cell: Cell | None) -> Node:
        """The mean of the one or two values in the middle. All the columns of a spread share one ordering."""
        define = self.lines.stages.define_once
        partition = [*self._partition(cell), _blankness(value)]
        place = define("place", exp.Window(this=exp.RowNumber(), partition_by=partition, order=_order([value])))
        count = define("count", exp.Window(this=exp.Count(this=value), partition_by=partition))
        is_middle = sql.between(sql.times(place, sql.whole(2)), count, sql.plus(count, sql.whole(2)))
        return exp.Avg(this=_within(cell, define("middle", sql.when(is_middle, value))))

    def _note_crowding(self, value: Node, cell: Cell | None) -> None:
        # MariaDB works out a window's MIN anew for each line.
        least = _first_value(value, [*self._partition(cell), _blankness(value)], ranks=[value])
        conditions = [sql.unequal(value, least)]
        if cell:
            conditions.append(sql.is_present(cell.places))
        differs = self.lines.stages.define_once("differs", _flag(sql.all_of(*conditions)))
        self._crowdings[differs.name] = differs

    def _extreme(self, function: type[exp.Min | exp.Max], term: Term, cell: Cell | None) -> Term:
        define = self.stages.define_aggregate
        extreme = define("extreme", function(this=_within(cell, compared(term))))
        if term.key is None:
            return Term(node=extreme, type=term.type)
        if keeps_case(term):
            return Term(node=extreme, type="text", key=extreme)
        dialect = self.stages.dialect
        both = define("extreme", function(this=_within(cell, with_key_before(term, dialect))))
        return Term(node=self.stages.define_once("text", without_key(both, dialect)), type="text", key=extreme)

    def _first_cell(self, cell: Node, operand: Operand) -> Node:
        dialect = self.stages.dialect
        ranks = [rank for part in operand.identity for rank in (_blankness(part), part)]
        text = dialect.text(cell)
        if operand.field.type == "text":
            # A cell without stray spaces comes first.
            ranks += [operand.term.node, exp.Length(this=text)]
        else:
            ranks.append(dialect.by_code_point(text))
        if (aggregate := dialect.first_by(cell, _order(ranks))) is not None:
            return self.stages.define_aggregate("cell", aggregate)
        window = _first_value(cell, self._partition(None), ranks=ranks)
        return self.stages.group_by_too(self.lines.stages.define_once("cell", window))

    def _partition(self, cell: Cell | None) -> list[Node]:
        """For window functions, which still see the lines that a filter leaves out."""
        partition = []
        for key in self._keys:
            value, *others = key.identity
            partition += [value if key.field.type == "text" else self.stages.dialect.as_partition(value), *others]
        return [*partition, *self.lines.filters, *([cell.places] if cell else [])]


@dataclass(frozen=True)
class MeasureScope:
    """The `GroupScope` of one of a roll-up's columns."""

    groups: Groups
    #: None unless the measure is spread.
    cell: Cell | None

    @property
    def lines(self) -> Rows:
        return self.groups.lines

    def aggregate(self, aggregate: Aggregate) -> Term:
        return self.groups.aggregate(aggregate, self.cell)

    def reused(self, node: Node) -> Node:
        return node if isinstance(node, exp.Column) else self.groups.stages.define_once("value", node)


def _within(cell: Cell | None, value: Node) -> Node:
    return value if cell is None else sql.when(sql.equal(cell.places, sql.whole(cell.place)), value)


def _first_value(value: Node, partition: list[Node], ranks: Sequence[Node]) -> Node:
    # The usual frame is a RANGE, which SQL Server does not order by more than 900 bytes.
    frame = exp.WindowSpec(kind="ROWS", start="UNBOUNDED", start_side="PRECEDING", end="CURRENT ROW")
    return exp.Window(this=exp.FirstValue(this=value), partition_by=partition, order=_order(ranks), spec=frame)


def _flag(condition: Node) -> Node:
    return sql.when(condition, sql.whole(1), sql.whole(0))


def _blankness(value: Node) -> Node:
    """Databases differ on where blanks are ordered."""
    return _flag(sql.is_null(value))


def _order(values: Sequence[Node]) -> exp.Order:
    # As bare values, which sqlglot prints without a word on blanks.
    return exp.Order(expressions=list(values))
