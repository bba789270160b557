"""The commands and their options. A declared setting gets its option from its declaration."""

import argparse
from collections.abc import Callable, Collection, Mapping
from pathlib import Path
from typing import Any

from core.base.params import Setting
from core.base.text import tr
from core.base.version import VERSION
from core.engine.methods.catalogue import METHODS
from core.prepare.recipe import Recipe, Search
from rimegui.cli.change_options import add_changes, add_compare_runs
from rimegui.cli.step_options import add_as_of, add_steps

#: Separators that are awkward to type in a shell, by name.
SEPARATORS = {"tab": "\t", "\\t": "\t", "space": " ", "comma": ",", "semicolon": ";"}


def method_settings() -> dict[str, Setting]:
    """Every method's settings by name. Where two share a name, the first describes it."""
    settings: dict[str, Setting] = {}
    for method in reversed(METHODS.values()):
        settings |= method.params.settings()
    return settings


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("rimecluster", description=tr("Cluster a table with RIME-Kmeans."))
    parser.add_argument("--version", action="version", version=f"RimeCluster {VERSION}")
    commands = parser.add_subparsers(dest="command", required=True)
    _add_inspect(commands.add_parser("inspect", help=tr("Show how a file is read, and each column's role.")))
    _add_run(commands.add_parser("run", help=tr("Find clusters.")))
    _add_apply(commands.add_parser("apply", help=tr("Label another table with saved clusters.")))
    _add_compare(commands.add_parser("compare", help=tr("Run several methods many times.")))
    add_compare_runs(commands.add_parser("compare-runs", help=tr("Put two saved runs side by side.")))
    _add_sql(commands.add_parser("sql", help=tr("Print a SELECT that labels a database table with saved clusters.")))
    _add_self_test(commands.add_parser("self-test", help=tr("Check that this installation can do everything.")))
    return parser


def _add_inspect(parser: argparse.ArgumentParser) -> None:
    _add_file(parser)
    _add_recipe(parser, without=Search.settings())


def _add_run(parser: argparse.ArgumentParser) -> None:
    _add_file(parser)
    _add_recipe(parser)
    _add_labelled_output(parser)
    parser.add_argument("--out-merges", type=Path, metavar="X.csv|xlsx", help=tr("Write the merges of Ward's tree."))
    parser.add_argument("--save", type=Path, metavar="X.rime", help=tr("Save a project."))
    parser.add_argument("--model-only", action="store_true", help=tr("Leave the rows out of the saved project."))
    parser.add_argument("--report", type=Path, metavar="X.pdf|html|xlsx", help=tr("Write a report."))
    parser.add_argument(
        "--include-small-groups",
        action="store_true",
        help=tr("Withhold nothing from a report or a model-only file, even if that gives single rows away."),
    )
    _add_settings(parser.add_argument_group(tr("settings of the methods")), method_settings())


def _add_apply(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("project", type=Path, metavar="X.rime")
    _add_file(parser)
    _add_labelled_output(parser)
    parser.add_argument("--map", action="append", default=[], metavar="OLD=NEW", help=tr("A column that was renamed."))
    add_as_of(parser)
    parser.add_argument(
        "--latest-period",
        action="store_true",
        help=tr("Use only the latest lines, over as many days as the clusters had. A filter on dates moves forward."),
    )
    add_changes(parser)


def _add_compare(parser: argparse.ArgumentParser) -> None:
    _add_file(parser)
    _add_recipe(parser, without=["method"])
    parser.add_argument("--methods", metavar="A,B", help=tr("By default, all that minimise the SSE."))
    parser.add_argument("--runs", type=int, default=20, metavar="N")
    parser.add_argument("--out", type=Path, metavar="X.csv|xlsx", help=tr("Write the table of results."))


def _add_sql(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("project", type=Path, metavar="X.rime")
    parser.add_argument(
        "--table", default="my_table", metavar="NAME", help=tr("The table to label. With steps, that of the lines.")
    )
    dialects = "standard|postgres|duckdb|sqlite|mysql|mariadb|snowflake|snowflake-quoted|sqlserver|spark|bigquery"
    parser.add_argument("--dialect", default="standard", metavar=dialects)


def _add_self_test(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--screenshot", type=Path, metavar="X.png", help=tr("Keep a picture of the window."))


def _add_file(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", type=Path, nargs="+", metavar="FILE", help=tr("Several are stacked by column name."))
    parser.add_argument("--json", action="store_true", help=tr("Print one JSON object."))
    group = parser.add_argument_group(tr("reading the file (worked out unless given)"))
    group.add_argument(
        "--sheet",
        action="append",
        default=[],
        metavar="NAME",
        help=tr("A sheet, or the name or number of a table in a text file. Several are stacked."),
    )
    group.add_argument("--all-sheets", action="store_true", help=tr("Stack all the sheets that have the same columns."))
    group.add_argument("--encoding", metavar="NAME")
    group.add_argument("--separator", metavar="CHARACTER|tab|space|fixed", type=lambda text: SEPARATORS.get(text, text))
    group.add_argument("--header-row", type=int, metavar="N", help=tr("The line with the column names, or 0 for none."))
    group.add_argument("--decimal", choices=[".", ","], metavar=".|,")
    group.add_argument(
        "--date-order",
        choices=["dmy", "mdy"],
        metavar="dmy|mdy",
        help=tr("Whether the day or the month comes first, in dates such as 01/02/2024 that do not show it."),
    )


def _add_recipe(parser: argparse.ArgumentParser, *, without: Collection[str] = ()) -> None:
    _add_settings(parser, {name: setting for name, setting in Recipe.settings().items() if name not in without})
    parser.add_argument("--leave-out", metavar="N,N", help=tr("Do not cluster these rows. The first row of data is 1."))
    parser.add_argument(
        "--keep-aggregates",
        action="store_true",
        help=tr("Cluster the rows that stand for groups, such as “World”, too."),
    )
    add_steps(parser)
    _add_columns(parser.add_argument_group(tr("columns (an option may be repeated, and A may be a list)")))


def _add_columns(group: argparse._ActionsContainer) -> None:
    group.add_argument("--columns", metavar="A,B", help=tr("Cluster on these columns; the others only describe."))
    group.add_argument("--truth", metavar="COLUMN", help=tr("A column of true labels to score the clusters against."))
    repeatable = [
        ("--use", "A,B", tr("Cluster on these columns too.")),
        ("--describe", "A,B", tr("Show these columns in the profiles, without clustering on them.")),
        ("--ignore", "A,B", tr("Leave these columns out. They are still exported.")),
        ("--numbers", "A,B", tr("Treat these columns as numbers.")),
        ("--categories", "A,B", tr("Treat these columns as categories.")),
        ("--ordered", "A,B", tr("Treat these columns as ordered scales, with their values in the order they have.")),
        ("--order", "A=LOW,MID,HIGH", tr("An ordered scale or, with --categories, the order of the categories.")),
        ("--points", "A=N,N,N", tr("The number that each level of an ordered scale counts as.")),
        ("--reverse", "A,B", tr("Turn these scales round.")),
        ("--missing", "A=98,99", tr("More codes for “missing”. A= takes away those that the column has so far.")),
        ("--label", "A=TEXT", tr("What to call a column.")),
        ("--unit", "A=TEXT", tr("A column's unit.")),
        ("--value-label", "A=VALUE=TEXT", tr("What to call one of a column's values.")),
        ("--questions", "A,B", tr("Count these columns among a survey's questions, by which dropouts are told.")),
        ("--not-questions", "A,B", tr("Do not count these columns among a survey's questions.")),
        ("--place", "LAT,LON", tr("These two columns are a latitude and a longitude, to be measured on the globe.")),
        ("--not-place", "A,B", tr("These columns are plain numbers, and no latitude or longitude.")),
        ("--weight", "A=N", tr("A column's weight.")),
        ("--keep-extremes", "A,B", tr("Take these columns' lone extreme values as real, not as typing errors.")),
    ]
    for flag, placeholder, purpose in repeatable:
        group.add_argument(flag, action="append", default=[], metavar=placeholder, help=purpose)


def _add_labelled_output(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--out", type=Path, metavar="LABELLED", help=tr("Write the labelled rows, as .csv or .xlsx."))
    parser.add_argument(
        "--out-source",
        type=Path,
        metavar="LINES",
        help=tr("Write the source's own lines, each with the cluster of the row that it went into."),
    )


def _add_settings(group: argparse._ActionsContainer, settings: Mapping[str, Setting]) -> None:
    """An option that is not given is absent from the result, so that the setting keeps its default."""
    for name, setting in settings.items():
        value: dict[str, Any] = {"type": _converter(setting), "metavar": _placeholder(setting)}
        if setting.kind is bool:
            value = {"action": "store_true"}
        purpose = str(setting.help).replace("%", "%%")
        group.add_argument(*_flags(name), dest=name, default=argparse.SUPPRESS, help=purpose, **value)


def _flags(name: str) -> list[str]:
    # Unless it is listed, argparse takes "--k" for the start of a longer option.
    return ["-k", "--k"] if name == "k" else ["--" + name.replace("_", "-")]


def _placeholder(setting: Setting) -> str:
    if setting.choices:
        return "|".join(setting.choices)
    if setting.kind is str:
        return "COLUMN" if setting.names_a_column else "N|N%"
    return "N|auto" if setting.auto else "N"


def _converter(setting: Setting) -> Callable[[str], Any]:
    def convert(text: str) -> Any:
        is_automatic = setting.auto and setting.kind is not str and text.lower() == "auto"
        return None if is_automatic else setting.kind(text)

    convert.__name__ = setting.kind.__name__  # argparse names it when the text will not convert.
    return convert
