"""Real databases, each of which loads a CSV file with its own importer, into a table called `source`.

`load` takes a type for each column, in the database's words. Without them the importer chooses, or, where it cannot,
every column is text. `rows` gives a query's header and rows as text, with "" for NULL.
"""

import csv
import io
import os
import re
import subprocess
import tempfile
import warnings
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

import duckdb

from support import servers

TABLE = "source"


class QueryFailed(Exception):
    pass


def run_client(command, script):
    done = subprocess.run(command, input=script.encode(), capture_output=True)
    if done.returncode:
        raise QueryFailed(done.stderr.decode(errors="replace")[-600:])
    return done.stdout.decode()


def parsed_csv(text, **style):
    return list(csv.reader(io.StringIO(text, newline=""), **style))


def as_text(table):
    columns = [column.cast("string").fill_null("").to_pylist() for column in table.columns]
    return [table.column_names, *map(list, zip(*columns, strict=True))]


def definitions(path, types, separator, quote='"'):
    """The columns of a CREATE TABLE for the file, named as somebody would who had to make them all differ."""
    with path.open(encoding="utf-8-sig", newline="") as file:
        header = next(csv.reader(file, delimiter=separator))
    names = []
    for place, cell in enumerate(header):
        is_usable = 0 < len(cell.strip()) <= 63 and cell.strip().lower() not in map(str.lower, names)
        names.append(cell.strip() if is_usable else f"field_{place}")
    quoted = [quote + name.replace(quote, 2 * quote) + quote for name in names]
    return quoted, ", ".join(map(" ".join, zip(quoted, types or ["TEXT"] * len(names), strict=True)))


class DuckDb:
    def __init__(self, dialect):
        self.dialect = dialect
        self.connection = duckdb.connect(config={"autoinstall_known_extensions": False})

    def load(self, path, types=None, separator=","):
        options = f", types = {list(types)}" if types else ""
        reading = f"read_csv(?, header = true, delim = ?, quote = '\"', escape = '\"'{options})"
        self.connection.execute(f"CREATE OR REPLACE TABLE {TABLE} AS FROM {reading}", [str(path), separator])

    def execute(self, statement):
        return str(self.connection.execute(statement).fetchall())

    def rows(self, query):
        with warnings.catch_warnings():
            # `sql` would spare a copy of these few rows, but takes seconds longer to read a wide model's query.
            warnings.filterwarnings("ignore", "Arrow output on a DB-API result")
            return as_text(self.connection.execute(query).to_arrow_table())


class Sqlite:
    dialect = "sqlite"

    def __init__(self, folder):
        self.client = [servers.program("sqlite3", "sqlite3"), "-bail", "-init", "/dev/null", folder / "tests.db"]

    def load(self, path, types=None, separator=","):
        script = f"PRAGMA synchronous = OFF;\nDROP TABLE IF EXISTS {TABLE};\n.mode csv\n.separator {separator}\n"
        if types:
            script += f"CREATE TABLE {TABLE} ({definitions(path, types, separator)[1]});\n"
        self.execute(f"{script}.import --skip {int(bool(types))} '{path}' {TABLE}\n")

    def execute(self, statement):
        return run_client(self.client, statement)

    def rows(self, query):
        return parsed_csv(self.execute(f".mode csv\n.headers on\n{query};"))


class Postgres:
    dialect = "standard"

    def __init__(self, client):
        self.client = [*client, "--csv"]

    def load(self, path, types=None, separator=","):
        creating = f"DROP TABLE IF EXISTS {TABLE}; CREATE TABLE {TABLE} ({definitions(path, types, separator)[1]});"
        self.execute(
            f"{creating}\n\\copy {TABLE} FROM '{path}' (FORMAT csv, HEADER, DELIMITER '{separator}')\nANALYZE {TABLE};"
        )

    def execute(self, statement):
        return run_client(self.client, statement)

    def rows(self, query):
        return parsed_csv(self.execute(f"{query};"))


class MariaDb:
    dialect = "mariadb"

    def __init__(self, client):
        self.client = [*client, "--batch", "--binary-mode"]

    def load(self, path, types=None, separator=","):
        """LOAD DATA would store 0 for an empty cell of a typed column, so its manual's way to store NULL is taken."""
        names, columns = definitions(path, types, separator, quote="`")
        nulling = ""
        if types:
            variables = ", ".join(f"@v{place}" for place in range(len(names)))
            settings = ", ".join(f"{name} = NULLIF(@v{place}, '')" for place, name in enumerate(names))
            nulling = f"({variables}) SET {settings}"
        with path.open("rb") as file:
            line_end = r"\r\n" if file.readline().endswith(b"\r\n") else r"\n"
        self.execute(
            # InnoDB holds only 1,017 columns.
            f"DROP TABLE IF EXISTS {TABLE}; CREATE TABLE {TABLE} ({columns}) ENGINE = MyISAM;"
            f"LOAD DATA LOCAL INFILE '{path}' INTO TABLE {TABLE} CHARACTER SET utf8mb4 "
            f"FIELDS TERMINATED BY '{separator}' OPTIONALLY ENCLOSED BY '\"' ESCAPED BY '' "
            f"LINES TERMINATED BY '{line_end}' IGNORE 1 LINES {nulling};"
        )

    def execute(self, statement):
        return run_client(self.client, statement)

    def rows(self, query):
        lines = self.execute(f"{query};").split("\n")[:-1]
        return [[self._unescaped(cell) for cell in line.split("\t")] for line in lines]

    @staticmethod
    def _unescaped(cell):
        escapes = {"n": "\n", "t": "\t", "0": "\0", "\\": "\\"}
        return "" if cell == "NULL" else re.sub(r"\\([nt0\\])", lambda match: escapes[match[1]], cell)


class Spark:
    dialect = "spark"

    def __init__(self, session):
        self.session = session

    def load(self, path, types=None, separator=","):
        schema = None
        if types:
            own_types = [re.sub(r"(VAR)?CHAR.*", "STRING", kind).removesuffix(" PRECISION") for kind in types]
            _, schema = definitions(path, own_types, separator, quote="`")
        style = {"sep": separator, "escape": '"', "multiLine": True, "header": True}
        frame = self.session.read.csv(str(path), schema, inferSchema=not types, **style)
        frame.createOrReplaceTempView(TABLE)

    def execute(self, statement):
        self.session.sql(statement)

    def rows(self, query):
        return as_text(self.session.sql(query).toArrow())


@contextmanager
def _spark_session():
    """On this computer alone, with its files in a temporary folder."""
    from pyspark.sql import SparkSession

    with tempfile.TemporaryDirectory() as folder, patch.dict(os.environ, SPARK_LOCAL_IP="127.0.0.1"):
        settings = {
            "spark.master": "local[*]",
            "spark.driver.bindAddress": "127.0.0.1",
            "spark.driver.host": "127.0.0.1",
            "spark.driver.memory": "4g",
            "spark.ui.enabled": "false",
            "spark.ui.showConsoleProgress": "false",
            "spark.log.level": "OFF",
            "spark.sql.warehouse.dir": folder,
        }
        with SparkSession.builder.config(map=settings).getOrCreate() as session:
            yield session


@contextmanager
def started(name):
    """duckdb, duckdb-standard, sqlite, postgres, mariadb or spark. It may raise `servers.NotInstalled`."""
    if name == "postgres":
        with servers.postgres() as client:
            yield Postgres(client)
    elif name == "mariadb":
        with servers.mariadb() as client:
            yield MariaDb(client)
    elif name == "spark":
        with _spark_session() as session:
            yield Spark(session)
    elif name == "sqlite":
        with tempfile.TemporaryDirectory() as folder:
            yield Sqlite(Path(folder))
    else:
        database = DuckDb("duckdb" if name == "duckdb" else "standard")
        with database.connection:
            yield database
