"""One SELECT that prepares the columns and assigns each row its cluster, for tables that outgrow the desktop."""

import re
from dataclasses import dataclass

import numpy as np

from core.base.errors import UserError
from core.base.names import unused_name
from core.base.text import Text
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


def _number(value: float) -> str:
    """With an exponent, which makes it a double everywhere."""
    text = repr(float(value))
    text += "" if "e" in text else "e0"
    return f"({text})" if value < 0 or text[0] == "-" else text


def _sum(terms: list[str]) -> str:
    """Bracketed in runs, because parsers limit how deep an expression may nest."""
    while len(terms) > 40:
        terms = ["(" + " + ".join(terms[first : first + 40]) + ")" for first in range(0, len(terms), 40)]
    return " + ".join(terms)


def _amount(feature: Amount, dialect: Dialect, fill: bool) -> list[str]:
    if feature.style == "date":
        raise UserError(
            Text("Databases do not agree on dates: set “{name}” to Describe and run again.", name=feature.name)
        )
    value = dialect.name(feature.name)
    if feature.missing_code is not None:
        value = f"NULLIF({value}, {_number(feature.missing_code)})"
    value = f"{value} * 1e0"
    if fill:
        value = f"COALESCE({value}, {_number(feature.fill)})"
    if feature.log_unit:
        value = f"{dialect.logarithm}(1 + CASE WHEN {value} < 0 THEN 0 ELSE {value} END / {_number(feature.log_unit)})"
    value = f"({value} - {_number(feature.centre)}) / {_number(feature.spread)}"
    if feature.cap:
        low, high = _number(-feature.cap), _number(feature.cap)
        value = f"CASE WHEN {value} < {low} THEN {low} WHEN {value} > {high} THEN {high} ELSE {value} END"
    return [value if feature.factor == 1 else f"{value} * {_number(feature.factor)}"]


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
            return f"{column} = {_number(float(level))}"
        return (
            f"LOWER({text}) = LOWER({dialect.string(level)})" if len(level) > 1 else f"{text} = {dialect.string(level)}"
        )

    left_out = "" if fill else f"WHEN {blank} THEN NULL "
    return [
        f"CASE {left_out}WHEN {test(level)} THEN {_number(feature.factor)} ELSE 0e0 END" for level in feature.levels
    ]


def _score(model: Model, cluster: int, inputs: list[str]) -> str:
    """The lowest wins: the squared distance, or for a mixture minus twice the log density."""
    offsets = [f"({x} - {_number(c)})" for x, c in zip(inputs, model.centres[cluster], strict=True)]
    if model.soft is None or model.soft.fuzziness:
        return _sum([f"POWER({offset}, 2)" for offset in offsets])
    lower = np.linalg.cholesky(model.soft.covariance(cluster))
    whitened = [
        _sum([f"{_number(factor)} * {offset}" for factor, offset in zip(row, offsets, strict=True) if factor])
        for row in np.tril(np.linalg.inv(lower))
    ]
    constant = 2 * np.log(np.diag(lower)).sum() - 2 * np.log(model.soft.shares[cluster])
    return _sum([_number(constant), *(f"POWER({each}, 2)" for each in whitened)])


def as_sql(model: Model, table: str, dialect_name: str = "standard") -> str:
    """The table must have the columns of the one that was clustered. Dots in its name part schema from table."""
    dialect, fill, k = DIALECTS[dialect_name], model.recipe.blanks == "fill", len(model.centres)
    taken = {name.lower() for name in model.recipe.columns}

    def fresh(name: str) -> str:
        return dialect.name(name + unused_name(name.lower(), taken)[len(name) :])

    prepared = [
        expression
        for x in model.transform.features
        for expression in (_amount(x, dialect, fill) if isinstance(x, Amount) else _category(x, dialect, fill))
    ]
    inputs, scores = (
        [fresh(f"rime_x{i + 1}") for i in range(len(prepared))],
        [fresh(f"rime_d{j + 1}") for j in range(k)],
    )
    number, label = fresh("Cluster"), fresh("Cluster name")
    wins = [
        " AND ".join(f"{scores[j]} <= {other}" for other in scores[j + 1 :]) or f"{scores[j]} IS NOT NULL"
        for j in range(k)
    ]
    chosen = "CASE" + "".join(f"\n      WHEN {test} THEN {j + 1}" for j, test in enumerate(wins)) + "\n    END"
    named = f"CASE {number}" + "".join(
        f"\n    WHEN {j + 1} THEN {dialect.string(x)}" for j, x in enumerate(model.names)
    )
    columns = ", ".join(dialect.name(name) for name in model.recipe.columns)
    prepared_list = ",\n        ".join(
        f"{expression} AS {name}" for expression, name in zip(prepared, inputs, strict=True)
    )
    score_list = ",\n      ".join(f"{_score(model, j, inputs)} AS {name}" for j, name in enumerate(scores))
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
