"""One SELECT that prepares the columns and assigns each row its cluster, for tables that outgrow the desktop."""

import re
from dataclasses import dataclass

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
    brackets: str = '""'
    #: Whether a backslash escapes in a string, and whether it is the only way to escape a quote.
    backslashes: bool = False
    backslash_quotes: bool = False
    logarithm: str = "LN"
    text_type: str = "VARCHAR"
    string_prefix: str = ""

    def name(self, name: str) -> str:
        opening, closing = self.brackets[0], self.brackets[1]
        if self.label == "BigQuery":
            return opening + _backslashed(name, closing) + closing
        return opening + name.replace(closing, 2 * closing) + closing

    def string(self, text: str) -> str:
        if self.backslash_quotes:
            return "'" + _backslashed(text, "'") + "'"
        return (
            self.string_prefix
            + "'"
            + (text.replace("\\", "\\\\") if self.backslashes else text).replace("'", "''")
            + "'"
        )


def _backslashed(text: str, quote: str) -> str:
    return re.sub(rf"[\\{quote}]", r"\\\g<0>", text).replace("\n", r"\n").replace("\r", r"\r")


DIALECTS = {
    "standard": Dialect("PostgreSQL, DuckDB"),
    # SQLite takes a double-quoted name that it cannot find for a string, and would label rows from nothing.
    "sqlite": Dialect("SQLite", "``"),
    "snowflake": Dialect("Snowflake", backslashes=True),
    "mysql": Dialect("MySQL", "``", backslashes=True, text_type="CHAR"),
    "sqlserver": Dialect("SQL Server", "[]", logarithm="LOG", text_type="NVARCHAR(4000)", string_prefix="N"),
    "spark": Dialect("Spark, Databricks", "``", backslash_quotes=True, text_type="STRING"),
    "bigquery": Dialect("BigQuery", "``", backslash_quotes=True, text_type="STRING"),
}


def _amount(feature: Amount, dialect: Dialect, fill: bool) -> list[str]:
    if feature.style == "date":
        raise UserError(
            Text("Databases do not agree on dates: set “{name}” to Describe and run again.", name=feature.name)
        )
    value = dialect.name(feature.name)
    if feature.missing_code is not None:
        value = f"NULLIF({value}, {sql_number(feature.missing_code)})"
    value = f"{value} * 1e0"
    if fill:
        value = f"COALESCE({value}, {sql_number(feature.fill)})"
    if feature.log_unit:
        value = (
            f"{dialect.logarithm}(1 + CASE WHEN {value} < 0 THEN 0 ELSE {value} END / {sql_number(feature.log_unit)})"
        )
    value = f"({value} - {sql_number(feature.centre)}) / {sql_number(feature.spread)}"
    if feature.cap:
        low, high = sql_number(-feature.cap), sql_number(feature.cap)
        value = f"CASE WHEN {value} < {low} THEN {low} WHEN {value} > {high} THEN {high} ELSE {value} END"
    return [value if feature.factor == 1 else f"{value} * {sql_number(feature.factor)}"]


def _category(feature: Category, dialect: Dialect, fill: bool) -> list[str]:
    column = dialect.name(feature.name)
    text = f"TRIM(CAST({column} AS {dialect.text_type}))"
    blank = f"{column} IS NULL"
    if not feature.numeric:
        blank += f" OR LOWER({text}) IN ({', '.join(dialect.string(word) for word in sorted(BLANKS))})"

    def test(level: str) -> str:
        if not level:
            return blank
        if feature.numeric:
            return f"{column} = {sql_number(float(level))}"
        return (
            f"LOWER({text}) = LOWER({dialect.string(level)})" if len(level) > 1 else f"{text} = {dialect.string(level)}"
        )

    left_out = "" if fill else f"WHEN {blank} THEN NULL "
    return [
        f"CASE {left_out}WHEN {test(level)} THEN {sql_number(feature.factor)} ELSE 0e0 END" for level in feature.levels
    ]


def as_sql(model: Model, table: str, dialect_name: str = "standard") -> str:
    """The table must have the columns of the one that was clustered. Dots in its name part schema from table."""
    dialect = DIALECTS[dialect_name]
    fill = model.recipe.preparation.blanks == "fill"
    taken = {name.lower() for name in model.recipe.columns}

    def fresh(name: str) -> str:
        return dialect.name(name + unused_name(name.lower(), taken)[len(name) :])

    prepared = [
        expression
        for x in model.transform.features
        for expression in (_amount(x, dialect, fill) if isinstance(x, Amount) else _category(x, dialect, fill))
    ]
    inputs = [fresh(f"rime_x{i + 1}") for i in range(len(prepared))]
    form = model.assigner.sql_form(inputs, fresh)
    number, label = fresh("Cluster"), fresh("Cluster name")
    chosen = form.cluster.replace("\n", "\n    ")
    named = f"CASE {number}" + "".join(
        f"\n    WHEN {j + 1} THEN {dialect.string(x)}" for j, x in enumerate(model.names)
    )
    columns = ", ".join(dialect.name(name) for name in model.recipe.columns)
    prepared_list = ",\n        ".join(
        f"{expression} AS {name}" for expression, name in zip(prepared, inputs, strict=True)
    )
    score_list = ",\n      ".join(f"{score} AS {name}" for name, score in form.scores.items())
    return f"""SELECT {columns}, {number},
  {named}
  END AS {label}
FROM (
  SELECT scored.*,
    {chosen} AS {number}
  FROM (
    SELECT prepared.*,
      {score_list}
    FROM (
      SELECT {columns},
        {prepared_list}
      FROM {".".join(dialect.name(part) for part in table.split("."))}
    ) prepared
  ) scored
) labelled
"""
