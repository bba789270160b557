"""The `rimecluster` command: its options and its exit status. The work is in `commands`, which loads later."""

import argparse
import gc
import io
import os
import sys
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from core.base.errors import UserError
from core.base.params import Setting
from core.base.text import LANGUAGE_VARIABLE, system_locale, tr, use_language
from core.base.version import VERSION
from core.engine.methods.catalogue import METHODS
from core.prepare.recipe import Recipe

SEPARATORS = {"tab": "\t", "\\t": "\t", "space": " ", "comma": ",", "semicolon": ";"}


def method_settings() -> dict[str, Setting]:
    """Every method's settings by name. Where two share a name, the first describes it."""
    return {name: x for method in reversed(METHODS.values()) for name, x in method.params.settings().items()}


def _converter(setting: Setting) -> Callable[[str], Any]:
    def convert(text: str) -> Any:
        return None if setting.auto and text.lower() == "auto" else setting.kind(text)

    convert.__name__ = setting.kind.__name__  # argparse names it when the text will not convert.
    return convert


def _add_settings(group: Any, settings: Mapping[str, Setting]) -> None:
    for name, setting in settings.items():
        group.add_argument(
            "-k" if name == "k" else "--" + name.replace("_", "-"),
            dest=name,
            type=_converter(setting),
            metavar="|".join(setting.choices) if setting.choices else "N|auto" if setting.auto else "N",
            default=argparse.SUPPRESS,
            help=str(setting.help).replace("%", "%%"),
        )


def _add_file(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE")
    parser.add_argument("--json", action="store_true", help=tr("Print one JSON object."))
    group = parser.add_argument_group(tr("reading the file (worked out unless given)"))
    group.add_argument("--sheet", metavar="NAME")
    group.add_argument("--encoding", metavar="NAME")
    group.add_argument("--separator", metavar="CHARACTER|tab|space", type=lambda text: SEPARATORS.get(text, text))
    group.add_argument("--header-row", type=int, metavar="N", help=tr("The line with the column names, or 0 for none."))
    group.add_argument("--decimal", choices=[".", ","], metavar=".|,")


def _add_preparation(parser: argparse.ArgumentParser, *, without: Sequence[str] = ()) -> None:
    _add_settings(parser, {name: x for name, x in Recipe.settings().items() if name not in without})
    parser.add_argument("--columns", metavar="A,B", help=tr("Cluster on these columns; the others only describe."))
    parser.add_argument("--truth", metavar="COLUMN", help=tr("A column of true labels to score the clusters against."))
    parser.add_argument("--categories", metavar="A,B", help=tr("Treat these number columns as categories."))
    parser.add_argument("--weight", action="append", default=[], metavar="COLUMN=N", help=tr("A column's weight."))
    parser.add_argument("--missing", action="append", default=[], metavar="COLUMN=N", help=tr("A code for “missing”."))


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("rimecluster", description=tr("Cluster a table with RIME-Kmeans."))
    parser.add_argument("--version", action="version", version=f"RimeCluster {VERSION}")
    commands = parser.add_subparsers(dest="command", required=True)
    out = {"type": Path, "metavar": "LABELLED", "help": tr("Write the labelled rows, as .csv or .xlsx.")}

    _add_file(commands.add_parser("inspect", help=tr("Show how a file is read, and each column's role.")))

    run = commands.add_parser("run", help=tr("Find clusters."))
    _add_file(run)
    _add_preparation(run)
    run.add_argument("--out", **out)  # type: ignore[arg-type]
    run.add_argument("--save", type=Path, metavar="X.rime", help=tr("Save a project."))
    run.add_argument("--model-only", action="store_true", help=tr("Leave the rows out of the saved project."))
    run.add_argument("--report", type=Path, metavar="X.pdf|html|xlsx", help=tr("Write a report."))
    _add_settings(run.add_argument_group(tr("settings of the methods")), method_settings())

    apply = commands.add_parser("apply", help=tr("Label another table with saved clusters."))
    apply.add_argument("project", type=Path, metavar="X.rime")
    _add_file(apply)
    apply.add_argument("--out", **out)  # type: ignore[arg-type]
    apply.add_argument("--map", action="append", default=[], metavar="OLD=NEW", help=tr("A column that was renamed."))

    compare = commands.add_parser("compare", help=tr("Run several methods many times."))
    _add_file(compare)
    _add_preparation(compare, without=["method"])
    compare.add_argument("--methods", metavar="A,B", help=tr("By default, all that minimise the SSE."))
    compare.add_argument("--runs", type=int, default=20, metavar="N")
    compare.add_argument("--out", type=Path, metavar="X.csv|xlsx", help=tr("Write the table of results."))

    sql = commands.add_parser("sql", help=tr("Print a SELECT that labels a database table with saved clusters."))
    sql.add_argument("project", type=Path, metavar="X.rime")
    sql.add_argument("--table", default="my_table", metavar="NAME")
    sql.add_argument(
        "--dialect", default="standard", metavar="standard|sqlite|snowflake|mysql|sqlserver|spark|bigquery"
    )

    check = commands.add_parser("self-test", help=tr("Check that this installation can do everything."))
    check.add_argument("--screenshot", type=Path, metavar="X.png", help=tr("Keep a picture of the window."))
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A pipe on Windows would otherwise get the local code page, which lacks most characters.
            stream.reconfigure(encoding="utf-8", errors="replace")
    use_language(os.environ.get(LANGUAGE_VARIABLE) or system_locale())
    options = build_parser().parse_args(arguments)
    from rimegui.cli import commands

    try:
        getattr(commands, options.command.replace("-", "_"))(options)
    except UserError as error:
        print(error, file=sys.stderr)
        return 2
    except MemoryError:
        print(
            tr("The computer ran out of memory: close other programs, or use fewer rows or columns."), file=sys.stderr
        )
        return 2
    except (KeyboardInterrupt, BrokenPipeError):
        return 130
    return 0


def process() -> int:
    """`main`, tuned for a process that does nothing else."""
    # Importing numba makes a million objects that never die, and the collector would keep walking through them.
    gc.set_threshold(2_000_000)
    sys.setswitchinterval(0.0005)
    try:
        return main()
    finally:
        gc.freeze()


if __name__ == "__main__":
    sys.exit(process())
