"""The databases that a query can be written for, and their limits."""

from dataclasses import dataclass

from core.base.errors import UserError
from core.base.formatting import listing
from core.base.text import Text


@dataclass(frozen=True)
class Database:
    label: str | Text
    #: Its class in `dialects.py`.
    dialect: str
    #: In the list of one SELECT. Ours, for a database that has none: a query so wide would not be compiled.
    most_columns: int = 30_000
    #: In the whole query, as UTF-8. Ours, for a database that has none, for the same reason.
    most_bytes: int = 64 * 2**20
    #: In one WITH.
    most_stages: int = 250


DIALECTS = {
    "standard": Database("PostgreSQL, DuckDB", "Postgres", most_columns=1_664),
    "postgres": Database("PostgreSQL", "Postgres", most_columns=1_664),
    "duckdb": Database("DuckDB", "DuckDb"),
    "sqlite": Database("SQLite", "Sqlite", most_columns=2_000),
    "mysql": Database("MySQL", "MySql", most_columns=4_096, most_stages=60),
    "mariadb": Database("MariaDB", "MySql", most_columns=4_096, most_bytes=16 * 2**20, most_stages=60),
    "snowflake": Database("Snowflake", "Snowflake"),
    "snowflake-quoted": Database(Text("Snowflake, names as written"), "QuotedSnowflake"),
    "sqlserver": Database("SQL Server", "SqlServer", most_columns=4_096),
    "spark": Database("Spark, Databricks", "Spark"),
    "bigquery": Database("BigQuery", "BigQuery", most_columns=10_000, most_bytes=1_024_000),
}


def database_named(name: str) -> Database:
    if name not in DIALECTS:
        choices = listing(list(DIALECTS), most=len(DIALECTS))
        raise UserError(Text("The dialect must be one of: {choices}.", choices=choices))
    return DIALECTS[name]


def check_columns(database: Database, count: int) -> None:
    if count > database.most_columns:
        raise UserError(
            Text(
                "The query needs {count:,} columns at once, for the table’s own and for the clusters, and the limit is "
                "{limit:,} in {database}: use fewer columns or clusters, or another database.",
                count=count,
                limit=database.most_columns,
                database=database.label,
            )
        )


def check_stages(database: Database, count: int, has_steps: bool) -> None:
    if count <= database.most_stages:
        return
    values = {"count": count, "limit": database.most_stages, "database": database.label}
    if has_steps:
        raise UserError(
            Text(
                "The query needs {count:,} stages for these steps and columns, and the limit is {limit:,} in "
                "{database}: use fewer steps or simpler formulas, or another database.",
                **values,
            )
        )
    raise UserError(
        Text(
            "The query needs {count:,} stages for so many columns, and the limit is {limit:,} in {database}: "
            "use fewer columns or clusters, or another database.",
            **values,
        )
    )


def check_bytes(database: Database, count: int) -> None:
    if count > database.most_bytes:
        raise UserError(
            Text(
                "The query would be at least {count:,} bytes long, and the limit is {limit:,} for {database}: "
                "use fewer columns or clusters.",
                count=count,
                limit=database.most_bytes,
                database=database.label,
            )
        )
