"""How each database is told the few things on which they differ, where sqlglot does not know or would say too much."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import ClassVar

import sqlglot
from sqlglot import exp

from core.base import sql_nodes as sql
from core.base.sql_nodes import Node
from core.export.sql.capitals import CAPITALS, MAY_HAVE_CAPITALS
from core.export.sql.databases import Database

#: As a database prints a number of any type, and as a cast reads it. A larger exponent would fail the query.
_PLAIN_NUMBER = "^[-+]?([0-9]+[.]?[0-9]*|[.][0-9]+)([eE][-+]?[012]?[0-9][0-9]?)?$"
#: SQLite's functions take up to 100 arguments in older releases.
_MOST_ARGUMENTS = 100
#: MySQL has no limit that means none, and its manual advises this one.
_LARGEST_UNSIGNED = 2**64 - 1
_LARGEST_SIGNED = 2**63 - 1


class Dialect:
    """What most databases understand."""

    #: sqlglot's name for it.
    printer: ClassVar[str]
    has_booleans: ClassVar[bool] = True
    has_regular_expressions: ClassVar[bool] = True
    #: Whether `translated` takes more than a few characters.
    translates_many: ClassVar[bool] = True
    #: Whether a string can hold a control character as an escape. A real line break would not survive an editor.
    has_escapes: ClassVar[bool] = True
    #: Whether its importer takes 31/01/24 for a day in 2031.
    may_put_short_years_first: ClassVar[bool] = False

    def __init__(self, database: Database) -> None:
        self.database = database
        self._generator = sqlglot.Dialect.get_or_raise(self.printer).generator()

    def printed(self, node: Node) -> str:
        return self._generator.generate(node, copy=False)

    def laid_out(self, query: Node) -> str:
        """With a line for each clause and each column."""
        return query.sql(self.printer, copy=False, pretty=True)

    def name(self, name: str) -> Node:
        """That of a table or a column which is in the database."""
        return self.new_name(name)

    def new_name(self, name: str) -> exp.Identifier:
        """That of a column which the query gives."""
        return exp.Identifier(this=name, quoted=True)

    def keeps_names(self, names: Sequence[str]) -> bool:
        """Whether a table can have columns of all these names."""
        return len({name.lower() for name in names}) == len(names)

    def renamed(self, rows: exp.Select, names: Sequence[exp.Identifier], alias: exp.Identifier) -> exp.CTE:
        """The rows, with their columns named by position."""
        return exp.CTE(this=rows, alias=exp.TableAlias(this=alias, columns=list(names)))

    def fenced(self, select: exp.Select) -> exp.Select:
        """So that the database works out the select's columns once, rather than wherever they are used."""
        return select

    def string(self, text: str) -> Node:
        # This character would end the query, or fail it.
        text = text.replace("\0", "\N{REPLACEMENT CHARACTER}")
        if self.has_escapes or text.isprintable():
            return self._literal(text)
        pieces = re.findall(r"[\x01-\x1f]|[^\x01-\x1f]+", text)
        parts = [
            exp.Chr(expressions=[sql.whole(ord(piece))]) if piece < " " else self._literal(piece) for piece in pieces
        ]
        return exp.Paren(this=sql.joined(*parts)) if parts[1:] else parts[0]

    def _literal(self, text: str) -> Node:
        return exp.Literal.string(text)

    def text(self, cell: Node) -> Node:
        """A cell of any type as text that is compared exactly. A date starts as 2024-01-31 does."""
        return sql.cast(cell, "TEXT")

    def by_code_point(self, text: Node) -> Node:
        """The same text, to be compared, grouped and ordered by its characters' numbers, whatever the collation."""
        return text

    def lowered(self, text: Node) -> Node:
        """In lower case, in any alphabet."""
        return sql.call("LOWER", text)

    def date(self, days: Node) -> Node:
        """The date that lies so many days after 1970-01-01. It is ISO text where there is no type for dates."""
        return sql.call("DATE_FROM_UNIX_DATE", sql.cast(days, "INT"))

    def as_partition(self, number: Node) -> Node:
        """A double in a form by which a window can be partitioned."""
        return number

    def first_by(self, cell: Node, order: exp.Order) -> Node | None:
        """An aggregate: the cell that comes first, in its own type. None where that takes a window function."""
        return None

    def is_typed(self, cell: Node) -> Node:
        """Whether the cell is stored as something other than text."""
        return sql.unequal(sql.call("LOWER", sql.call("TYPEOF", cell)), self.string("string"))

    def plain_number(self, cell: Node) -> Node:
        """A cell that is stored as a finite number, or is one in bare text, as a double. Any other is NULL."""
        text = self.text(cell)
        return sql.when(self.matches(text, _PLAIN_NUMBER), sql.cast(text, "DOUBLE"))

    def seconds_since_1970(self, cell: Node) -> Node | None:
        """For a cell that is stored as an instant, having lost its time zone. Any other is NULL."""
        return None

    def matches(self, text: Node, pattern: str) -> Node:
        """The regular expression must span the text, from ^ to $: some databases would look anywhere in it."""
        return exp.RegexpLike(this=text, expression=self._pattern(pattern), full_match=True)

    def substituted(self, text: Node, pattern: str, new: str) -> Node:
        """With each match of a regular expression replaced."""
        return exp.RegexpReplace(this=text, expression=self._pattern(pattern), replacement=self.string(new))

    def _pattern(self, pattern: str) -> Node:
        return self.string(pattern if self.has_escapes else pattern.replace("\t", r"\t").replace("\r", r"\r"))

    def is_like(self, text: Node, glob: str) -> Node:
        """`glob` may have *, ? and classes in brackets. Other marks must stand in a class."""
        return self.matches(text, "^" + glob.replace("?", ".").replace("*", ".*") + "$")

    def replaced(self, text: Node, replacements: Mapping[str, str]) -> Node:
        """With each of these replaced in turn."""
        for old, new in replacements.items():
            text = sql.call("REPLACE", text, self.string(old), self.string(new))
        return text

    def translated(self, text: Node, characters: Mapping[str, str]) -> Node:
        """With each of these characters replaced by another. None may be printable ASCII."""
        return sql.call("TRANSLATE", text, self.string("".join(characters)), self.string("".join(characters.values())))

    def least(self, values: Sequence[Node]) -> Node:
        """Of values that are all NULL or none: databases differ on the rest."""
        return _nested(lambda group: sql.call("LEAST", *group), values)

    def greatest(self, values: Sequence[Node]) -> Node:
        return _nested(lambda group: sql.call("GREATEST", *group), values)


def _nested(function: Callable[[Sequence[Node]], Node], values: Sequence[Node]) -> Node:
    while values[1:]:
        groups = [values[first : first + _MOST_ARGUMENTS] for first in range(0, len(values), _MOST_ARGUMENTS)]
        values = [function(group) if group[1:] else group[0] for group in groups]
    return values[0]


def _without_rare_capitals(text: Node, dialect: Dialect) -> Node:
    """With none but A to Z."""
    return sql.when(dialect.is_like(text, MAY_HAVE_CAPITALS), dialect.translated(text, CAPITALS), text)


def _days_after_1970(days: Node, dialect: Dialect) -> Node:
    start = sql.cast(dialect.string("1970-01-01"), "DATE")
    return sql.call("DATEADD", exp.Var(this="DAY"), sql.cast(days, "INT"), start)


class Postgres(Dialect):
    """DuckDB understands all of this too."""

    printer = "postgres"
    has_escapes = False
    may_put_short_years_first = True

    def keeps_names(self, names: Sequence[str]) -> bool:
        longest_name = 63
        return super().keeps_names([name.encode()[:longest_name].decode(errors="ignore") for name in names])

    def fenced(self, select: exp.Select) -> exp.Select:
        # The limit is none, but the planner cannot see that, and expects a tenth of the rows. Expecting them all, it
        # would compile the query to machine code first, which takes from seconds to many minutes at this length.
        no_limit = exp.Subquery(this=exp.Select(expressions=[sql.cast(exp.Null(), "BIGINT")]))
        return select.limit(exp.Var(this=self.printed(no_limit)), copy=False).offset(0, copy=False)

    def is_typed(self, cell: Node) -> Node:
        text_types = [self.string(name) for name in ("text", "character varying", "character", "varchar")]
        return sql.negated(sql.is_among(self._type_of(cell), text_types))

    def by_code_point(self, text: Node) -> Node:
        bracketed = exp.Paren(this=text) if isinstance(text, exp.Binary) else text
        # POSITION takes no bare COLLATE.
        return exp.Paren(this=exp.Collate(this=bracketed, expression=exp.Identifier(this="C", quoted=True)))

    def lowered(self, text: Node) -> Node:
        # What LOWER does beyond A to Z depends on the server's locale.
        return super().lowered(self.by_code_point(_without_rare_capitals(text, self)))

    def date(self, days: Node) -> Node:
        return sql.plus(sql.cast(self.string("1970-01-01"), "DATE"), sql.cast(days, "INT"))

    def first_by(self, cell: Node, order: exp.Order) -> Node:
        cells = sql.call("ARRAY_AGG", exp.Order(this=cell, expressions=order.expressions))
        return exp.Bracket(this=exp.Paren(this=cells), expressions=[sql.whole(1)], offset=1)

    def seconds_since_1970(self, cell: Node) -> Node:
        seconds = sql.call("DATE_PART", self.string("epoch"), sql.cast(self.text(cell), "TIMESTAMPTZ"))
        is_instant = sql.equal(self._type_of(cell), self.string("timestamp with time zone"))
        return sql.when(is_instant, sql.cast(seconds, "DOUBLE"))

    def _type_of(self, cell: Node) -> Node:
        return self.text(sql.call("PG_TYPEOF", cell))


class DuckDb(Postgres):
    printer = "duckdb"

    def fenced(self, select: exp.Select) -> exp.Select:
        return select

    def by_code_point(self, text: Node) -> Node:
        return text

    def lowered(self, text: Node) -> Node:
        return Dialect.lowered(self, text)


class Sqlite(Dialect):
    printer = "sqlite"
    has_booleans = False
    has_regular_expressions = False
    has_escapes = False

    def name(self, name: str) -> Node:
        # SQLite takes a double-quoted name that it cannot find for a string, and would label rows from nothing.
        return exp.Var(this=self.new_name(name).sql("mysql"))

    def keeps_names(self, names: Sequence[str]) -> bool:
        # It renames a subquery's columns of these names.
        return super().keeps_names([*names, "true", "false"])

    def fenced(self, select: exp.Select) -> exp.Select:
        return select.offset(0, copy=False)

    def text(self, cell: Node) -> Node:
        return exp.Collate(this=self._cast(cell, "TEXT"), expression=exp.Var(this="BINARY"))

    def lowered(self, text: Node) -> Node:
        # Its LOWER knows only A to Z.
        return super().lowered(_without_rare_capitals(text, self))

    def date(self, days: Node) -> Node:
        julian_day_of_1970 = 2_440_587.5
        return sql.call("DATE", sql.shifted(days, julian_day_of_1970))

    def is_typed(self, cell: Node) -> Node:
        return sql.unequal(sql.call("TYPEOF", cell), self.string("text"))

    def plain_number(self, cell: Node) -> Node:
        # A cast reads any text as some number. Comparing converts only text that is one from end to end.
        value = self._cast(cell, "REAL")
        is_finite = sql.below(exp.Abs(this=value), sql.number(1e308))
        return sql.when(sql.all_of(sql.equal(cell, value), is_finite), value)

    def _cast(self, value: Node, kind: str) -> Node:
        """To print a `Cast` for SQLite, sqlglot parses the names of four types, which takes longer than all else."""
        return sql.call("CAST", exp.Alias(this=value, alias=exp.Var(this=kind)))

    def is_like(self, text: Node, glob: str) -> Node:
        return exp.Glob(this=text, expression=self.string(glob))

    def translated(self, text: Node, characters: Mapping[str, str]) -> Node:
        """There is no TRANSLATE, and the parser has no room for so many nested calls of REPLACE.

        The loop takes a character of the text at a time. One that is not listed is found after those that are.
        """
        loop = sqlglot.parse_one(
            """(WITH RECURSIVE rime_loop(rime_done, rime_rest) AS (
                SELECT '', :text UNION ALL
                SELECT
                    rime_done || SUBSTR(:new || rime_rest, INSTR(:old || rime_rest, SUBSTR(rime_rest, 1, 1)), 1),
                    SUBSTR(rime_rest, 2)
                FROM rime_loop WHERE rime_rest <> ''
            ) SELECT rime_done FROM rime_loop WHERE rime_rest = '')""",
            read=self.printer,
        )
        filled = exp.replace_placeholders(
            loop,
            text=text.copy(),
            old=self.string("".join(characters)),
            new=self.string("".join(characters.values())),
        )
        return sql.when(self.is_like(text, "*[^ -~]*"), filled, text)

    def least(self, values: Sequence[Node]) -> Node:
        return _nested(lambda group: sql.call("MIN", *group), values)

    def greatest(self, values: Sequence[Node]) -> Node:
        return _nested(lambda group: sql.call("MAX", *group), values)


class MySql(Dialect):
    """MariaDB understands all of this too."""

    printer = "mysql"
    has_booleans = False
    translates_many = False

    def keeps_names(self, names: Sequence[str]) -> bool:
        longest_name = 64
        return super().keeps_names(names) and max(map(len, names)) <= longest_name

    def fenced(self, select: exp.Select) -> exp.Select:
        return select.limit(_LARGEST_UNSIGNED, copy=False)

    def _literal(self, text: str) -> Node:
        # The connection's character set may be one that cannot hold the text.
        literal = super()._literal(text)
        return literal if text.isascii() else exp.Introducer(this="_utf8mb4", expression=literal)

    def text(self, cell: Node) -> Node:
        # The usual collations ignore case and accents.
        unicode = exp.Cast(
            this=cell, to=exp.DataType(this=exp.DataType.Type.CHARACTER_SET, kind=exp.Var(this="utf8mb4"))
        )
        return exp.Collate(this=unicode, expression=exp.Var(this="utf8mb4_bin"))

    def by_code_point(self, text: Node) -> Node:
        return self.text(text)

    def date(self, days: Node) -> Node:
        day_of_1970 = 719_528
        return sql.call("FROM_DAYS", sql.shifted(days, day_of_1970))

    def is_typed(self, cell: Node) -> Node:
        return sql.equal(sql.call("CHARSET", cell), self.string("binary"))

    def matches(self, text: Node, pattern: str) -> Node:
        # MariaDB has no REGEXP_LIKE.
        return sql.below(sql.whole(0), sql.call("REGEXP_INSTR", text, self._pattern(pattern)))

    def translated(self, text: Node, characters: Mapping[str, str]) -> Node:
        return self.replaced(text, characters)


class QuotedSnowflake(Dialect):
    printer = "snowflake"

    def date(self, days: Node) -> Node:
        return _days_after_1970(days, self)

    def is_typed(self, cell: Node) -> Node:
        return sql.negated(sql.call("IS_VARCHAR", sql.call("TO_VARIANT", cell)))

    def plain_number(self, cell: Node) -> Node:
        # As text, a float would lose its last digits.
        stored = sql.call("AS_DOUBLE", sql.call("TO_VARIANT", cell))
        finite = sql.when(sql.below(exp.Abs(this=stored), sql.number(1e308)), stored)
        return sql.first_present(finite, super().plain_number(cell))

    def _pattern(self, pattern: str) -> Node:
        # Its expressions are POSIX's, whose groups all capture.
        return self.string(pattern.replace("(?:", "("))


class Snowflake(QuotedSnowflake):
    """For tables whose names were not quoted, wherever they need not be. Snowflake stores those in capitals."""

    def name(self, name: str) -> Node:
        needs_no_quotes = re.fullmatch("[A-Za-z_][A-Za-z0-9_$]*", name) and name.upper() not in _SNOWFLAKE_RESERVED
        return super().name(name.upper() if needs_no_quotes else name)


#: The words that cannot name a column unless they are quoted, from "Reserved & limited keywords" in Snowflake's manual.
_SNOWFLAKE_RESERVED = frozenset(
    """ALL ALTER AND ANY AS BETWEEN BY CHECK COLUMN CONNECT CONSTRAINT CREATE CURRENT CURRENT_DATE CURRENT_TIME
    CURRENT_TIMESTAMP CURRENT_USER DELETE DISTINCT DROP ELSE EXISTS FOLLOWING FOR FROM GRANT GROUP HAVING ILIKE IN
    INCREMENT INSERT INTERSECT INTO IS LIKE LOCALTIME LOCALTIMESTAMP MINUS NOT NULL OF ON OR ORDER QUALIFY REGEXP REVOKE
    RLIKE ROW ROWS SAMPLE SELECT SET SOME START TABLE TABLESAMPLE THEN TO TRIGGER UNION UNIQUE UPDATE VALUES WHENEVER
    WHERE WITH""".split()  # noqa: SIM905
)


class SqlServer(Dialect):
    printer = "tsql"
    has_booleans = False
    has_regular_expressions = False
    has_escapes = False

    def fenced(self, select: exp.Select) -> exp.Select:
        return select.limit(_LARGEST_SIGNED, copy=False)

    def _literal(self, text: str) -> Node:
        return exp.National(this=text)

    def text(self, cell: Node) -> Node:
        iso_8601 = sql.whole(126)
        unicode = sql.call("CONVERT", exp.Var(this="NVARCHAR(4000)"), cell, iso_8601)
        # The usual collations ignore case and width.
        return exp.Collate(this=unicode, expression=exp.Var(this="Latin1_General_100_BIN2"))

    def by_code_point(self, text: Node) -> Node:
        return self.text(text)

    def date(self, days: Node) -> Node:
        return _days_after_1970(days, self)

    def is_typed(self, cell: Node) -> Node:
        # SQL_VARIANT_PROPERTY refuses VARCHAR(MAX). But this text is converted to the cell's type, and loses its zero.
        probe = self.string("01")
        converted = sql.when(sql.equal(sql.whole(0), sql.whole(1)), cell, probe)
        return sql.unequal(self.text(converted), probe)

    def plain_number(self, cell: Node) -> Node:
        # A cast reads an empty text as 0, and 1d2 as 100.
        text = self.text(cell)
        is_bare = sql.all_of(self.is_like(text, "*[0-9]*"), sql.negated(self.is_like(text, "*[^-+.0-9eE]*")))
        return sql.when(is_bare, exp.TryCast(this=cell, to=exp.DataType(this=exp.DataType.Type.DOUBLE)))

    def is_like(self, text: Node, glob: str) -> Node:
        return exp.Like(this=text, expression=self.string(glob.replace("*", "%").replace("?", "_")))

    def least(self, values: Sequence[Node]) -> Node:
        return self._extreme("MIN", values)

    def greatest(self, values: Sequence[Node]) -> Node:
        return self._extreme("MAX", values)

    def _extreme(self, function: str, values: Sequence[Node]) -> Node:
        """LEAST and GREATEST came only in 2022."""
        name = exp.Identifier(this="rime_each")
        rows = exp.Values(
            expressions=[exp.Tuple(expressions=[value]) for value in values],
            alias=exp.TableAlias(this=exp.Identifier(this="rime_all"), columns=[name]),
        )
        select = exp.Select(expressions=[sql.call(function, exp.Column(this=name))])
        return exp.Subquery(this=select.from_(rows, copy=False))


class Spark(Dialect):
    printer = "spark"

    def seconds_since_1970(self, cell: Node) -> Node:
        is_instant = sql.equal(sql.call("TYPEOF", cell), self.string("timestamp"))
        return sql.when(is_instant, sql.call("UNIX_SECONDS", sql.cast(self.text(cell), "TIMESTAMPTZ")))


class BigQuery(Dialect):
    printer = "bigquery"

    def new_name(self, name: str) -> exp.Identifier:
        """No column's name may hold these marks, and the importer's character map makes each an underscore."""
        return super().new_name(re.sub(r'[!"$()*,./;?@[\\\]^`{}~\x00-\x1f]', "_", name))

    def keeps_names(self, names: Sequence[str]) -> bool:
        return super().keeps_names([self.name(name).name for name in names])

    def as_partition(self, number: Node) -> Node:
        # It groups by a FLOAT64, but partitions by none. Adding 0 makes -0 the same as 0.
        return self.text(sql.plus(number, sql.whole(0)))

    def renamed(self, rows: exp.Select, names: Sequence[exp.Identifier], alias: exp.Identifier) -> exp.CTE:
        # A WITH cannot list its columns, but a union takes the names of its first part.
        nothing = exp.Select(expressions=[exp.Alias(this=exp.Null(), alias=name) for name in names]).limit(0)
        both = exp.Union(this=exp.Subquery(this=nothing), expression=rows, distinct=False)
        return exp.CTE(this=both, alias=exp.TableAlias(this=alias))

    def seconds_since_1970(self, cell: Node) -> Node:
        is_instant = sql.equal(sql.call("TYPEOF", cell), self.string("TIMESTAMP"))
        return sql.when(is_instant, sql.call("UNIX_SECONDS", sql.cast(self.text(cell), "TIMESTAMPTZ")))


_CLASSES = (Postgres, DuckDb, Sqlite, MySql, Snowflake, QuotedSnowflake, SqlServer, Spark, BigQuery)


def dialect_of(database: Database) -> Dialect:
    return next(kind for kind in _CLASSES if kind.__name__ == database.dialect)(database)
