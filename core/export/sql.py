"""One SELECT that prepares the columns and assigns each row its cluster, for tables that outgrow the desktop.

This file writes the preparation and the names. Which cluster a prepared row is in comes from the assigner alone.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from textwrap import indent

from core.base.errors import UserError
from core.base.names import unused_name
from core.base.text import Text
from core.engine.assigners.sql import sql_number
from core.model.model import Model
from core.prepare.features import Amount, Category
from core.table.table import BLANKS


@dataclass(frozen=True)
class Dialect:
    label: str
    #: What opens a name, and what closes it.
    brackets: str = '""'
    #: Whether a backslash in a string starts an escape, and so must be doubled.
    backslashes: bool = False
    #: Whether a quote is escaped by a backslash rather than doubled: in a string, and in a name.
    backslash_in_strings: bool = False
    backslash_in_names: bool = False
    logarithm: str = "LN"
    text_type: str = "VARCHAR"
    string_prefix: str = ""

    def name(self, name: str) -> str:
        """A column's or table's name, quoted."""
        opening = self.brackets[0]
        closing = self.brackets[1]
        escaped = _backslashed(name, closing) if self.backslash_in_names else name.replace(closing, 2 * closing)
        return opening + escaped + closing

    def string(self, text: str) -> str:
        if self.backslash_in_strings:
            return "'" + _backslashed(text, "'") + "'"
        if self.backslashes:
            text = text.replace("\\", "\\\\")
        return self.string_prefix + "'" + text.replace("'", "''") + "'"


def _backslashed(text: str, quote: str) -> str:
    return re.sub(rf"[\\{quote}]", r"\\\g<0>", text).replace("\n", r"\n").replace("\r", r"\r")


DIALECTS = {
    "standard": Dialect("PostgreSQL, DuckDB"),
    # SQLite takes a double-quoted name that it cannot find for a string, and would label rows from nothing.
    "sqlite": Dialect("SQLite", brackets="``"),
    "snowflake": Dialect("Snowflake", backslashes=True),
    "mysql": Dialect("MySQL", brackets="``", backslashes=True, text_type="CHAR"),
    "sqlserver": Dialect("SQL Server", brackets="[]", logarithm="LOG", text_type="NVARCHAR(4000)", string_prefix="N"),
    "spark": Dialect("Spark, Databricks", brackets="``", backslash_in_strings=True, text_type="STRING"),
    "bigquery": Dialect(
        "BigQuery", brackets="``", backslash_in_strings=True, backslash_in_names=True, text_type="STRING"
    ),
}

#: It reads from the inside out: prepare the columns, score the centres, choose the cluster, and name it.
_QUERY = """\
SELECT {columns}, {number},
  CASE {number}
    {names}
  END AS {name}
FROM (
  SELECT scored.*,
    {cluster} AS {number}
  FROM (
    SELECT prepared.*,
      {scores}
    FROM (
      SELECT {columns},
        {inputs}
      FROM {table}
    ) prepared
  ) scored
) labelled
"""


def as_sql(model: Model, table: str, dialect_name: str = "standard") -> str:
    """The table must have the columns of the one that was clustered. Dots in its name part schema from table."""
    dialect = DIALECTS[dialect_name]
    taken = {name.lower() for name in model.recipe.columns}

    def new_name(name: str) -> str:
        # Many databases take names that differ only in case for the same.
        suffix = unused_name(name.lower(), taken).removeprefix(name.lower())
        return dialect.name(name + suffix)

    expressions = _prepared_columns(model, dialect)
    inputs = {new_name(f"rime_x{number}"): expression for number, expression in enumerate(expressions, 1)}
    form = model.assigner.sql_form(list(inputs), new_name)
    return _QUERY.format(
        columns=", ".join(dialect.name(name) for name in model.recipe.columns),
        number=new_name("Cluster"),
        name=new_name("Cluster name"),
        names=_name_cases(model.names, dialect),
        cluster=indent(form.cluster, "    ").lstrip(),
        scores=_select_list(form.scores, margin=6),
        inputs=_select_list(inputs, margin=8),
        table=".".join(dialect.name(part) for part in table.split(".")),
    )


def _name_cases(names: Sequence[str], dialect: Dialect) -> str:
    return "\n    ".join(f"WHEN {number} THEN {dialect.string(name)}" for number, name in enumerate(names, 1))


def _select_list(expressions: Mapping[str, str], margin: int) -> str:
    """Each expression under its name, on a line of its own after so many spaces."""
    separator = ",\n" + " " * margin
    return separator.join(f"{expression} AS {name}" for name, expression in expressions.items())


def _prepared_columns(model: Model, dialect: Dialect) -> list[str]:
    """An expression for each column of the matrix. A blank that is not filled is NULL, and so is its row's cluster."""
    expressions = []
    for feature in model.transform.features:
        if isinstance(feature, Amount):
            expressions.append(_amount(feature, dialect, fill=model.fills_blanks))
        else:
            expressions += _category(feature, dialect, fill=model.fills_blanks)
    return expressions


def _amount(feature: Amount, dialect: Dialect, fill: bool) -> str:
    """The same arithmetic as `Amount.write`, in the same order."""
    if feature.style == "date":
        raise UserError(
            Text("Databases do not agree on dates: set “{name}” to Describe and run again.", name=feature.name)
        )
    value = dialect.name(feature.name)
    if feature.missing_code is not None:
        value = f"NULLIF({value}, {sql_number(feature.missing_code)})"
    # This makes a float of an integer, without a type's name, on which databases differ.
    value = f"{value} * 1e0"
    if fill:
        value = f"COALESCE({value}, {sql_number(feature.fill)})"
    if feature.log_unit:
        not_negative = f"CASE WHEN {value} < 0 THEN 0 ELSE {value} END"
        value = f"{dialect.logarithm}(1 + {not_negative} / {sql_number(feature.log_unit)})"
    value = f"({value} - {sql_number(feature.centre)}) / {sql_number(feature.spread)}"
    if feature.cap:
        low = sql_number(-feature.cap)
        high = sql_number(feature.cap)
        value = f"CASE WHEN {value} < {low} THEN {low} WHEN {value} > {high} THEN {high} ELSE {value} END"
    if feature.factor != 1:
        value = f"{value} * {sql_number(feature.factor)}"
    return value


def _category(feature: Category, dialect: Dialect, fill: bool) -> list[str]:
    """An expression for each level."""
    left_out = "" if fill else f"WHEN {_is_blank(feature, dialect)} THEN NULL "
    return [
        f"CASE {left_out}WHEN {_is_level(feature, level, dialect)} THEN {sql_number(feature.factor)} ELSE 0e0 END"
        for level in feature.levels
    ]


def _is_level(feature: Category, level: str, dialect: Dialect) -> str:
    if not level:
        return _is_blank(feature, dialect)
    if feature.numeric:
        return f"{dialect.name(feature.name)} = {sql_number(float(level))}"
    text = _trimmed_text(feature, dialect)
    # As in `level_key`, a single letter keeps its case.
    if len(level) == 1:
        return f"{text} = {dialect.string(level)}"
    return f"LOWER({text}) = LOWER({dialect.string(level)})"


def _is_blank(feature: Category, dialect: Dialect) -> str:
    is_null = f"{dialect.name(feature.name)} IS NULL"
    if feature.numeric:
        return is_null
    words = ", ".join(dialect.string(word) for word in sorted(BLANKS))
    return f"{is_null} OR LOWER({_trimmed_text(feature, dialect)}) IN ({words})"


def _trimmed_text(feature: Category, dialect: Dialect) -> str:
    return f"TRIM(CAST({dialect.name(feature.name)} AS {dialect.text_type}))"
