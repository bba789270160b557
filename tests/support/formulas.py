"""Works formulas out in DuckDB and in SQLite, on scopes that share no code with the product's own."""

import datetime
import math
import sqlite3
from functools import cache

import duckdb
import pyarrow as pa
import pyarrow.csv
import pytest
from sqlglot import exp

from core.base import sql_nodes as sql
from core.steps.formulas.mistakes import Mistake
from core.steps.formulas.translating import condition_of, measure_of, value_of
from core.steps.plan import Field
from core.steps.scope import Term
from core.steps.steps import FormulaFilter

EPOCH = datetime.date(1970, 1, 1)
#: What `days_since` counts to.
AS_OF = datetime.date(2024, 12, 31)
#: Without these, a database would put each reused value back wherever it is used.
_FENCES = {"sqlite": " LIMIT -1 OFFSET 0", "postgres": " OFFSET 0", "mysql": f" LIMIT {2**64 - 1}"}


def day(text):
    return datetime.date.fromisoformat(text)


def about(answer):
    return pytest.approx(answer, rel=1e-12, abs=0) if isinstance(answer, float) else answer


def fields_for(columns, special=()):
    """`special` are the fields that say more than their values' type."""

    def type_of(values):
        first = next((value for value in values if value is not None), 0)
        return {str: "text", datetime.date: "date"}.get(type(first), "number")

    plain = {name: Field(name=name, type=type_of(values)) for name, values in columns.items()}
    return plain | {field.name: field for field in special}


class Rows:
    """A `Scope`. Its table has the columns c0, c1… and their keys k0, k1…, and each reused value is a SELECT."""

    def __init__(self, fields, stem="r"):
        self.fields = fields
        self.stem = stem
        self.stages = []

    def column(self, name):
        place = list(self.fields).index(name)
        kind = self.fields[name].type
        return Term(node=exp.column(f"c{place}"), type=kind, key=exp.column(f"k{place}") if kind == "text" else None)

    def string(self, text):
        return exp.Literal.string(text)

    def reused(self, node):
        self.stages.append(node)
        return exp.column(f"{self.stem}{len(self.stages)}")

    def counted_to(self, column):
        assert self.fields[column].type == "date"
        return sql.number((AS_OF - EPOCH).days)

    def query(self, node, dialect):
        fence = _FENCES.get(dialect, "")
        stages = ["s0 AS (SELECT * FROM source)"]
        for place, stage in enumerate(self.stages, 1):
            stages.append(
                f"s{place} AS (SELECT *, {stage.sql(dialect)} AS {self.stem}{place} FROM s{place - 1}{fence})"
            )
        return f"WITH {', '.join(stages)} SELECT {node.sql(dialect)} FROM s{len(self.stages)} ORDER BY place"


def _stored(columns, fields):
    stored = {"place": pa.array(range(len(next(iter(columns.values())))))}
    for place, (name, values) in enumerate(columns.items()):
        field = fields[name]
        if field.type == "text":
            keys = [value if field.keeps_case or value is None else value.lower() for value in values]
            stored[f"c{place}"] = pa.array(values, pa.string())
            stored[f"k{place}"] = pa.array(keys, pa.string())
        else:
            numbers = [(value - EPOCH).days if isinstance(value, datetime.date) else value for value in values]
            stored[f"c{place}"] = pa.array([None if value is None else float(value) for value in numbers], pa.float64())
    return pa.table(stored)


@cache
def _duckdb():
    return duckdb.connect(config={"enable_external_access": False, "threads": 1})


def _in_both(rows, node, table):
    """The answer on which the two databases agree."""
    _duckdb().register("source", table)
    first = [value for (value,) in _duckdb().execute(rows.query(node, "duckdb")).fetchall()]
    lite = sqlite3.connect(":memory:")
    lite.execute(f"CREATE TABLE source ({', '.join(table.column_names)})")
    marks = ", ".join("?" * table.num_columns)
    lite.executemany(f"INSERT INTO source VALUES ({marks})", zip(*table.to_pydict().values(), strict=True))
    second = [value for (value,) in lite.execute(rows.query(node, "sqlite"))]
    lite.close()
    assert second == list(map(about, first))
    return first


def _shown(values, kind):
    if kind == "text":
        return values
    assert all(value is None or (isinstance(value, float) and math.isfinite(value)) for value in values)
    if kind == "date":
        return [None if value is None else EPOCH + datetime.timedelta(value) for value in values]
    return values


def values(formula, columns=None, special=()):
    """For each row."""
    columns = columns or {"unused": [0]}
    rows = Rows(fields_for(columns, special))
    term = value_of(formula, rows)
    return _shown(_in_both(rows, term.node, _stored(columns, rows.fields)), term.type)


class Server:
    """PostgreSQL or MariaDB, as `support.databases` starts them, with a table loaded."""

    def __init__(self, database, columns, folder):
        self.database = database
        self.fields = fields_for(columns)
        self.dialect = "mysql" if database.dialect == "mariadb" else "postgres"
        table = _stored(columns, self.fields)
        text = "VARCHAR(500) COLLATE utf8mb4_bin" if self.dialect == "mysql" else "TEXT"
        path = folder / "table.csv"
        pyarrow.csv.write_csv(table, path)
        database.load(path, [text if kind == pa.string() else "DOUBLE PRECISION" for kind in table.schema.types])

    def values(self, formula):
        rows = Rows(self.fields)
        term = value_of(formula, rows)
        _, *lines = self.database.rows(rows.query(term.node, self.dialect))
        cells = ["".join(line) for line in lines]
        read = str if term.type == "text" else float
        return _shown([read(cell) if cell else None for cell in cells], term.type)


def keys(formula, columns, special=()):
    rows = Rows(fields_for(columns, special))
    return _in_both(rows, value_of(formula, rows).key, _stored(columns, rows.fields))


def value(formula, **cells):
    """For one row."""
    (answer,) = values(formula, {name: [cell] for name, cell in cells.items()})
    return answer


def kept(step, columns, special=()):
    """The places of the rows that a filter, or its formula, keeps."""
    rows = Rows(fields_for(columns, special))
    holds = condition_of(FormulaFilter(step) if isinstance(step, str) else step, rows)
    flags = _in_both(rows, sql.when(holds, sql.whole(1), sql.whole(0)), _stored(columns, rows.fields))
    return [place for place, is_kept in enumerate(flags) if is_kept]


class Group:
    """A `GroupScope` of one row. Its aggregates are worked out in Python, over the lines of `cell`."""

    def __init__(self, columns, special, cell):
        self.lines = Rows(fields_for(columns, special))
        self.row = Rows({})
        self.reused = self.row.reused
        self._table = _stored(columns, self.lines.fields)
        self._cell = cell

    def aggregate(self, aggregate):
        argument = aggregate.argument or Term(node=sql.whole(1), type="number")
        is_by_key = aggregate.function == "countd" and argument.key is not None
        found = _in_both(self.lines, argument.key if is_by_key else argument.node, self._table)
        if self._cell is not None and not aggregate.ignores_spread:
            found = [found[place] for place in self._cell]
        result = _aggregated(aggregate.function, sorted(value for value in found if value is not None))
        kind = argument.type if aggregate.function in ("min", "max", "only") else "number"
        if kind == "text":
            return Term(node=exp.Literal.string(result), type=kind, key=exp.Literal.string(result.lower()))
        return Term(node=sql.cast(exp.Null() if result is None else sql.number(result), "DOUBLE"), type=kind)


def _aggregated(function, ordered):
    if function in ("sum", "count", "countd"):
        return {"sum": math.fsum, "count": len, "countd": lambda found: len(set(found))}[function](ordered)
    if not ordered:
        return None
    if function == "avg":
        return math.fsum(ordered) / len(ordered)
    if function == "median":
        return (ordered[len(ordered) // 2] + ordered[(len(ordered) - 1) // 2]) / 2
    return ordered[-1 if function == "max" else 0]


def measured(formula, columns, special=(), cell=None):
    """For lines that all have one key. `cell` has the places of those with one value to spread by."""
    group = Group(columns, special, cell)
    term = measure_of(formula, group, is_spread=cell is not None)
    (answer,) = _shown(_in_both(group.row, term.node, pa.table({"place": [0]})), term.type)
    return answer


def mistake_in(formula, check):
    """What the mistake underlines, and its sentence."""
    with pytest.raises(Mistake) as raised:
        check(formula)
    return formula[raised.value.start : raised.value.end], str(raised.value.text)
