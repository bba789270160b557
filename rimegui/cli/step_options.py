"""The options for steps. They are kept in one list, since their order matters."""

import argparse
from collections.abc import Sequence
from datetime import date
from typing import Any, NamedTuple

from core.base.text import tr


class StepOption(NamedTuple):
    #: Such as "--where".
    flag: str
    words: tuple[str, ...]


class _InOrder(argparse.Action):
    def __call__(
        self,
        parser: argparse.ArgumentParser,
        namespace: argparse.Namespace,
        values: str | Sequence[Any] | None,
        option_string: str | None = None,
    ) -> None:
        namespace.steps = (*namespace.steps, StepOption(self.option_strings[0], tuple(values or ())))


def add_steps(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group(tr("steps (taken in the order given, and an option may be repeated)"))
    named = '"NAME = FORMULA"'
    declared = [
        ("--where", ("FORMULA",), tr("Keep the rows for which this holds, as in “Sales > 0”.")),
        ("--compute", (named,), tr("Add a column, as in “Margin = Profit / Sales”.")),
        ("--per", ("COLUMN",), tr("Roll up to one row for each value. Alone, it takes the suggested measures.")),
        ("--measure", (named,), tr("With --per: a column of the roll-up, as in “Spend = sum(Sales)”.")),
        ("--spread", ("COLUMN",), tr("With --per: each measure once for each value of this column.")),
        ("--measure-by", ("COLUMN", named), tr("With --per: this measure once for each value of a column.")),
    ]
    for flag, placeholders, purpose in declared:
        group.add_argument(
            flag, action=_InOrder, dest="steps", default=(), nargs=len(placeholders), metavar=placeholders, help=purpose
        )
    add_as_of(group)


def add_as_of(group: argparse._ActionsContainer) -> None:
    group.add_argument(
        "--as-of",
        type=_day,
        metavar="YYYY-MM-DD",
        help=tr("The date that days_since counts to. Otherwise it is the latest date in that column."),
    )


def _day(text: str) -> date:
    """Only this form, since 01/02/2024 is another day in another country."""
    try:
        return date.fromisoformat(text.strip())
    except ValueError:
        raise argparse.ArgumentTypeError(tr("“{value}” is not a date: write it as 2024-01-31.", value=text)) from None
