"""What can be checked of the dialects that no database here speaks, and what every query says of itself."""

from dataclasses import replace

import pytest
import sqlglot
from sqlglot import exp
from support.models import model_from, rows_of
from support.tables import as_csv, write_csv

from core.export.sql import DIALECTS, as_sql
from core.export.sql.dialects import dialect_of
from core.model.notations import Notations
from rimegui.cli.main import main

EVERYTHING = rows_of(
    Age=["1,5", "2.709", "3", "", "4", "5"],
    Member=["Yes", "No", "Yes", "No", "", "No"],
    Grade=["A", "a", "Zürich", "A", "O'Neil\\", "two\nlines"],
    Joined=[f"2024-01-0{day}T10:00:00Z" for day in range(1, 7)],
    Order=[1, 0, 1, 0, 1, 1],
    **{"Spend (EUR)": [0, 1, 2, 3, 4, 5]},
)


@pytest.fixture(scope="module")
def model():
    return replace(model_from(as_csv(EVERYTHING, delimiter=";"), scale="auto"), thin_clusters=())


@pytest.mark.parametrize("name", DIALECTS)
@pytest.mark.parametrize("known", ["by name", "by position", "without notations"])
def test_sqlglot_reads_each_dialect_back(model, name, known, caplog):
    notations = {
        "by name": model.notations,
        "by position": replace(model.notations, positions=(None, *EVERYTHING[0])),
        "without notations": Notations(),
    }
    query = as_sql(replace(model, notations=notations[known]), "sales.t", name)

    (select,) = sqlglot.parse(query, read=dialect_of(DIALECTS[name]).printer)

    assert caplog.text == ""
    assert isinstance(select, exp.Select)
    assert len(select.selects) == 8
    assert select.named_selects[-2:] == ["Cluster", "Cluster name"]


@pytest.mark.parametrize(
    ("name", "column", "string"),
    [
        ("standard", '"a""`]b"', r"'a\''b'"),
        ("sqlite", '`a"``]b`', r"'a\''b'"),
        ("snowflake", '"a""`]b"', r"'a\\\'b'"),
        ("mysql", '`a"``]b`', r"'a\\''b'"),
        ("sqlserver", '[a"`]]b]', r"N'a\''b'"),
        ("spark", '`a"``]b`', r"'a\\\'b'"),
        ("bigquery", "`a___b`", r"'a\\\'b'"),
    ],
)
def test_each_dialect_quotes_its_own_way(name, column, string):
    dialect = dialect_of(DIALECTS[name])

    assert dialect.printed(dialect.name('a"`]b')) == column
    assert dialect.printed(dialect.string("a\\'b")) == string


@pytest.mark.parametrize("name", DIALECTS)
def test_no_text_in_a_query_depends_on_how_an_editor_ends_lines(name):
    dialect = dialect_of(DIALECTS[name])

    assert dialect.printed(dialect.string("a\r\nb\0")).isprintable()


def test_snowflake_s_names_are_in_capitals_unless_they_had_to_be_quoted(model):
    query = as_sql(model, "sales.my_table", "snowflake")

    assert '"AGE", "MEMBER", "GRADE", "JOINED", "Order", "Spend (EUR)"' in query
    assert 'FROM "SALES"."MY_TABLE"' in query


def test_snowflake_s_names_can_be_left_as_written(model):
    query = as_sql(model, "sales.my_table", "snowflake-quoted")

    assert '"Age", "Member", "Grade", "Joined", "Order", "Spend (EUR)"' in query
    assert 'FROM "sales"."my_table"' in query


def test_sql_server_compares_text_exactly_and_needs_nothing_from_2022(model):
    query = as_sql(model, "t", "sqlserver")

    assert "CONVERT(NVARCHAR(4000), [Grade], 126) COLLATE Latin1_General_100_BIN2 = N'Zürich'" in query
    assert "LEAST(" not in query
    assert "GREATEST(" not in query


def test_a_model_with_a_thin_centre_says_so_in_the_query_and_on_the_terminal(tmp_path, capsys, command):
    def printed_for(values):
        project = tmp_path / "project.rime"
        command("run", write_csv(tmp_path / "t.csv", rows_of(x=values)), "-k", 2, "--scale", "none", "--save", project)
        assert main(["sql", str(project)]) == 0
        return capsys.readouterr()

    thin = printed_for([0.5, 1.5, 2.5, 3.5, 20.5, 21.5])
    sound = printed_for([0.5, 1.5, 2.5, 3.5, 20.5, 21.5, 22.5])

    assert thin.err.startswith("The centre of cluster 2 rests on fewer than three values")
    assert thin.out.startswith(f"-- {thin.err}WITH")
    assert sound.err == ""
    assert sound.out.startswith("WITH")
