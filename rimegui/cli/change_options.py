"""The options that ask who changed cluster: those of `apply`, and the command `compare-runs`."""

import argparse
from pathlib import Path

from core.base.text import tr


def add_changes(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group(tr("who changed cluster since the project was saved"))
    group.add_argument("--changes", action="store_true", help=tr("Count them. The next two options imply this."))
    _add_id_and_output(group)


def add_compare_runs(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("project", type=Path, metavar="X.rime")
    parser.add_argument(
        "other", type=Path, nargs="?", metavar="Y.rime", help=tr("The project of the second run, if it is another.")
    )
    parser.add_argument("--from", dest="first", type=int, metavar="N", help=tr("The number of the first run."))
    parser.add_argument("--to", dest="second", type=int, metavar="N", help=tr("The number of the second run."))
    _add_id_and_output(parser)
    parser.add_argument("--json", action="store_true", help=tr("Print one JSON object."))


def _add_id_and_output(group: argparse._ActionsContainer) -> None:
    group.add_argument(
        "--id",
        metavar="COLUMN|OLD=NEW",
        help=tr("The column that says who a row is. By default, a roll-up's key or a recognised ID."),
    )
    group.add_argument(
        "--out-changes",
        type=Path,
        metavar="X.csv|xlsx",
        help=tr("Write the rows that changed, each with its cluster before and after."),
    )
